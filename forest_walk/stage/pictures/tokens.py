"""Rows as things you recognise: a token each, with its class's hue and shape."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Group, Tree
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.stage.palette import class_shape, class_style
from forest_walk.stage.pictures.pixels import row_picture
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, el, join

_BINS = 20


def answer_style(table: Table, answer: Any) -> str:
    """Hue and shape for a class. A number has no class, so it gets a grey: darker is larger."""
    if not table.is_regression:
        return class_style(table.classes[answer])
    low, high = table.target_range
    return f"shape0 grey{min(4, int(5 * (answer - low) / (high - low))) if high > low else 2}"


def token(table: Table, row: int, cls: str = "", **attributes: object) -> Html:
    style, said = _looks(table, row)
    face = row_picture(table, row) if table.has_pictures else row + 1
    return el("i.token", face, cls=f"{style} {cls}", role="img", aria_label=said, **attributes)


@memo(1024)
def _looks(table: Table, row: int) -> tuple[str, str]:
    """A row's style, and the same in words."""
    value = table.target_values[row]
    return answer_style(table, value), f"{table.row_name(row)}: {table.answer_text(value)}"


def dot(table: Table, answer: Any, **attributes: object) -> Html:
    return el("i.dot", cls=answer_style(table, answer), **attributes)


def svg_mark(style: str, x: str | None = None, y: str | None = None) -> Html:
    """A dot for within an SVG. The stylesheet shapes it, and where it can, sizes it too."""
    return el("rect.tip", cls=style, x=x, y=y, width=8, height=8)


def answer(table: Table, value: Any) -> Html:
    """A class's name beside its mark, or a number."""
    if table.is_regression:
        return el("span.answer", table.answer_text(value))
    name = table.short(whole := table.answer_text(value), table.target)
    title = None if name == whole else whole
    return el("span.answer", dot(table, value), name, cls=_hue(table, value), title=title)


def glyph(table: Table, label: Any) -> str:
    return class_shape(table.classes[label]).glyph


def legend(table: Table) -> Html:
    return el("span.legend", [answer(table, label) for label in table.classes])


def group_picture(
    grown: Grown, tree: Tree, group: Group, key: str | None = "draw", narrow: bool = False
) -> Html:
    """A group's draws: tokens on a small table, a bar or a histogram on a large one.

    Tokens with the same `key` fly from their place in the last scene. Any other key makes
    copies, which fly out of the originals. A `narrow` bar gives its classes' marks alone.
    """
    table = grown.table
    if not table.is_small:
        if table.is_regression:
            return histogram(table, group.rows, tree.draw_counts[group.rows])
        counts = grown.counts(group)
        return el("div", class_bar(table, counts), class_counts(table, counts, named=not narrow))
    rows = set(group.rows.tolist())
    draws = [(at, row) for at, row in enumerate(tree.sample.tolist()) if row in rows]
    draws.sort(key=lambda draw: (_rank(table, draw[1]), draw[1]))
    return el(
        "div.tokens",
        [
            token(table, row, data_key=key and f"{key}-{at}", data_from=key and f"draw-{at}")
            for at, row in draws
        ],
    )


def class_bar(table: Table, amounts: Mapping[Any, float]) -> Html:
    return el(
        "div.bar",
        [
            el("i", cls=_hue(table, label), style=f"flex-grow:{1000 * amount:.6g}")
            for label, amount in amounts.items()
            if amount
        ],
    )


def class_counts(table: Table, counts: Mapping[Any, int], named: bool = True) -> Html:
    def part(label: Any, amount: int) -> Html:
        if named:
            return el("span", f"{amount:,} ", answer(table, label))
        mark = dot(table, label, role="img", aria_label=str(label))
        return el("span", mark, f" {amount:,}", title=str(label))

    parts = [part(label, amount) for label, amount in counts.items() if amount]
    return el("div.counts", parts)


def histogram(table: Table, rows: Any, weights: Any) -> Html:
    """The target's values in a group, always on the whole table's scale."""
    low, high = table.target_range
    places = (table.target_values[rows] - low) / ((high - low) or 1)
    heights, _ = np.histogram(places, _BINS, (0, 1), weights=weights)
    peak = table.answer_text(low + (high - low) * ((heights.argmax() + 0.5) / _BINS))
    said = f"Histogram of {table.target}, tallest near {peak}"
    return el("div", bars(heights, [table.answer_text(end) for end in (low, high)], said))


def bars(heights: NDArray[Any], ticks: Sequence[str], said: str) -> Html:
    """A histogram, with its `ticks` spread evenly under it."""
    columns = [el("i", style=f"height:{100 * h / heights.max():.0f}%") for h in heights]
    return join(
        el("div.histogram", columns, role="img", aria_label=said),
        el("div.histogram-ends", [el("span", tick) for tick in ticks]),
    )


def counts_text(grown: Grown, group: Group) -> str:
    """Such as "8 Yes · 6 No". With many classes, only those that are there."""
    counts = grown.counts(group)
    return " · ".join(f"{n:,} {label}" for label, n in counts.items() if n or len(counts) == 2)


def _hue(table: Table, label: Any) -> str:
    return class_style(table.classes[label]).split()[0]


def _rank(table: Table, row: int) -> float:
    value = table.target_values[row]
    return float(value if table.is_regression else table.classes[value])
