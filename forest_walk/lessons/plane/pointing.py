"""Marks that follow the pointer over a plane. `pointing.js` looks up what is written here."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.lessons.plane.plane import Axis, Plane
from forest_walk.lessons.plane.regions import Field, Poll
from forest_walk.stage.charts.chart import MARGIN, Spec, chart
from forest_walk.stage.palette import class_style
from forest_walk.stage.pictures.tokens import answer, dot
from forest_walk.text.markup import Content, Html, classes, el, join

CROSSHAIR = el("i.plane-crosshair", data_pointer=True)


def board(
    plane: Plane, spec: Spec, about: str, link: str, under: Html, over: Content = None
) -> Html:
    """A chart to point at. A click opens `link`, with the place added to its `click` value."""
    cells = {"across": plane.across.texts, "down": plane.up.texts[::-1]}
    dates = {
        way: [_place(plane, along, text) for text in cells[way]]
        for way, along in zip(cells, (plane.across, plane.up), strict=True)
        if along.name in plane.whole.dates
    }
    surface = el(
        "div.plane-surface",
        over,
        CROSSHAIR,
        data_surface=_compact(cells | {"dates": dates}),
        data_opens=link,
        tabindex=0,
        role="application",
        aria_label="The plane. Arrow keys move the pointer, faster with Shift. Enter clicks.",
    )
    inset = " ".join(f"{MARGIN[side] / 16}rem" for side in "trbl")
    layers = [el("div.plane-under", under), surface]
    return el("div.plane-board", chart(spec, about, layers), style=f"--inset:{inset}")


def reading(plane: Plane, field: Field, unit: str, detail: Content = None) -> Html:
    """The answer under the pointer, and the counts (of `unit`) behind it."""
    row, column = divmod(_middle(plane), plane.across.cells)
    place = el(
        "span.plane-place",
        f"At {plane.across.name} ",
        el("b", _place(plane, plane.across, plane.across.texts[column]), data_axis="across"),
        f", {plane.up.name} ",
        el("b", _place(plane, plane.up, plane.up.texts[::-1][row]), data_axis="down"),
    )
    says: Content = "says "
    if plane.labels:
        says = _one_of(plane, field.lead == 0, [says, "a tie, settled for "])
        detail = _tally(plane, field, unit)
    first = el(
        "div", place, el("span.plane-said", says, answer_at(plane, field.answers, named=True))
    )
    return el("div.plane-reading", first, el("div", detail), aria_live="polite")


def poll_reading(plane: Plane, votes: Poll) -> Html:
    detail = None
    if not plane.labels:
        low, high = (answer_at(plane, extreme) for extreme in votes.extremes)
        detail = el("span", "The mean of the trees’ answers, which run from ", low, " to ", high)
    return reading(plane, votes.field, "Votes", detail)


def tree_reading(plane: Plane, field: Field) -> Html:
    return reading(plane, field, "Draws", "The mean of the draws in that region")


def answer_at(plane: Plane, answers: NDArray[Any], named: bool = False) -> Html:
    table = plane.whole
    if plane.labels:
        mark = answer if named else dot
        return _one_of(plane, answers, [mark(table, label) for label in plane.labels])
    low, high = table.target_range
    places = 2 - math.floor(math.log10(high - low)) if high > low else 12
    return _slot("b", plane, np.round(answers, places))


def _place(plane: Plane, along: Axis, number: str) -> str:
    return plane.whole.cell(along.name, number)


def _tally(plane: Plane, field: Field, unit: str) -> Html:
    parts = [
        el(
            "span.plane-count",
            _slot("b", plane, counts),
            " ",
            answer(plane.whole, label),
            cls=class_style(number),
        )
        for number, (label, counts) in enumerate(zip(plane.labels, field.counts, strict=True))
    ]
    many = classes(many=len(parts) > 3)
    return join(el("span", f"{unit} there"), el("span.plane-tally", parts, cls=many))


def _one_of(plane: Plane, picks: NDArray[Any], options: Sequence[Content]) -> Html:
    now = int(picks[_middle(plane)])
    shown = [el("span", option, hidden=at != now) for at, option in enumerate(options)]
    return el("span", shown, data_runs=_runs(picks.astype(int)))


def _slot(tag: str, plane: Plane, values: NDArray[Any]) -> Html:
    now = values[_middle(plane)].item()
    return el(tag, now, data_runs=_runs(values), data_value=now)


def _runs(values: NDArray[Any]) -> str:
    """Cell by cell, as the lengths of the runs of equal values and then those values."""
    starts = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
    return _compact([np.diff(starts, append=len(values)).tolist(), values[starts].tolist()])


def _middle(plane: Plane) -> int:
    return plane.up.cells // 2 * plane.across.cells + plane.across.cells // 2


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
