"""What if one feature were different? For this case, and then for all the rows and their mean."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from forest_core.cells import missing_in
from forest_walk.lessons.explain.asking import Asking
from forest_walk.lessons.explain.estimates import Floats, as_columns, curves, grid_of, rows_to_try
from forest_walk.lessons.explain.pictures import push_map
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import (
    Spec,
    axis,
    chart,
    feature_axis,
    figure,
    grip,
    line,
    padded,
    plain,
    points,
    rule,
    share_axis,
)
from forest_walk.stage.controls import field, over_chart, select
from forest_walk.stage.guessing import Guess, after_a_guess
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.pixels import ink_board
from forest_walk.stage.tabbed import Slide, Tab, unsuited
from forest_walk.tables.table import FULL_INK, PIXELS, Column
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import capital, count

_CASES_GRID, _MOST_CURVES = 120, 60
_FEW_VALUES = 12
_WIDE_GAP = 1 / 12  # of the feature's range
_NOTHING_VARIES = "No feature has two different values."


@dataclass(frozen=True)
class Varied:
    """One feature. A category's place on the axis is its number."""

    asking: Asking
    feature: Hashable
    grid: Column

    @property
    def is_category(self) -> bool:
        return self.feature in self.asking.table.categories

    @cached_property
    def places(self) -> list[float]:
        return list(map(float, range(len(self.grid)) if self.is_category else self.grid))

    @property
    def ends(self) -> tuple[float, float]:
        return (
            (-0.5, len(self.grid) - 0.5)
            if self.is_category
            else padded(self.places[0], self.places[-1])
        )

    @property
    def name(self) -> str:
        return self.asking.table.short(self.feature)

    def value(self, at: int) -> str:
        return self.asking.table.cell(self.feature, self.grid[at])

    def figure(self, traces: list[Spec], **layout: Any) -> Spec:
        table = self.asking.table
        across = feature_axis(table, self.feature, self.ends)
        if self.is_category:
            names = [plain(table.short(value, self.feature)) for value in self.grid]
            across |= {"tickvals": self.places, "ticktext": names, "tickangle": 0}
        up = share_axis(capital(self.asking.name))
        if table.is_regression:
            up = axis(self.asking.name, range=list(padded(*table.target_range)))
        return figure(traces, across, up, **layout)

    def line(self, heights: Floats, width: float, **look: Any) -> Spec:
        trace = line(self.places, heights.tolist(), role("ink"))
        marked = self.is_category and width > 1  # categories have no order to draw a line through
        return trace | {
            "mode": "markers" if marked else "lines",
            "marker": {"color": role("ink"), "size": 14},
            "line": trace["line"] | {"width": width},
            **look,
        }


@memo(1)
def _features(asking: Asking) -> list[Hashable]:
    """Those that vary. Those with many values come first, and then the strongest for this case."""
    table = asking.table
    varying = [name for name in asking.strongest if len(grid_of(table, name, 2)) > 1]
    return sorted(
        varying,
        key=lambda name: name in table.categories or len(grid_of(table, name, 1000)) <= _FEW_VALUES,
    )


def _read(asking: Asking, most: int = 30) -> Varied:
    names = list(asking.table.columns)
    options = {str(names.index(name) + 1): name for name in _features(asking)}
    feature = options[asking.visit.link.choice("feature", options)]
    return Varied(
        asking,
        feature,
        grid_of(asking.table, feature, 12 if feature in asking.table.categories else most),
    )


def _number(asking: Asking, feature: Hashable) -> int:
    return list(asking.table.columns).index(feature) + 1


def _choice(varied: Varied) -> Html:
    asking = varied.asking
    names = {_number(asking, name): asking.table.short(name) for name in _features(asking)}
    options = {str(number): names[number] for number in sorted(names)}
    control = select("feature", options, _number(asking, varied.feature), resets=["value"])
    return el("div.one-field", field("Feature", control))


def _way(varied: Varied, heights: Floats, subject: str, setting: str) -> Guess:
    first, last = (varied.asking.rounded(heights[end]) for end in (0, -1))
    return Guess(
        setting,
        f"As {varied.name} goes from {varied.value(0)} to {varied.value(-1)}, where does {subject} "
        "end?",
        ["Higher", "Lower", "The same"],
        0 if last > first else 1 if last < first else 2,
        varied.asking.case_panel(varied.feature),
    )


def curve_view(asking: Asking, tab: Tab) -> Slide:
    if not _features(asking):
        return unsuited(tab, _NOTHING_VARIES, ["heart"])
    varied, case = _read(asking, _CASES_GRID), as_columns(asking.table, asking.visit.case)
    heights = curves(asking.estimate, case, varied.feature, varied.grid)[0]
    setting = f"Keep all else about {asking.visit.case.name} as it is, and change one feature."
    return after_a_guess(
        tab,
        lambda: _curve_slide(varied, heights, case, tab),
        lambda: _way(varied, heights, asking.name, setting),
    )


def _curve_slide(
    varied: Varied, heights: Floats, case: Mapping[Hashable, Column], tab: Tab
) -> Slide:
    asking, places, number = varied.asking, varied.places, _number(varied.asking, varied.feature)
    table, cells = asking.table, dict(asking.visit.case.cells)
    own, really = float(asking.estimate.of(case)[0]), cells[varied.feature]
    most_changed = int(np.abs(heights - own).round(9).argmax())
    wanted = tab.visit.link.number("value", *varied.ends, places[most_changed])
    at = int(np.abs(np.array(places) - wanted).argmin())
    traces = [
        varied.line(heights, 3),
        points([places[at]], [heights[at]], color=role("accent"), size=16),
    ]
    if really is not None and (not varied.is_category or really in varied.grid):
        place = varied.grid.tolist().index(really) if varied.is_category else really
        traces.append(points([place], [own], color=role("ink"), size=18, symbol="circle-open"))
    where = f"{varied.name}: {varied.value(at)}"
    marks = {
        "shapes": [rule("x", places[at], role("accent"), "solid", 3)],
        "annotations": [grip(places[at], 0.08 if heights[at] > heights.mean() else 0.92)],
    }
    handle = over_chart("value", places[at], varied.ends, where, tab.to(feature=number), places)
    picture = chart(varied.figure(traces, **marks), f"The estimate against {varied.name}", handle)
    panels = [
        asking.case_panel(varied.feature),
        panel("Its curve", "ring: as it really is", picture),
    ]
    if table.has_pictures:
        changed = ink_board(cells | {varied.feature: float(varied.grid[at])}, [varied.feature])
        panels[0] = panel("The changed picture", None, changed)
        panels.insert(1, _pixel_panel(varied, case, tab))
    return Slide(
        values={"feature": number, "value": places[at]},
        narration=f"If {varied.name} were {bold(varied.value(at))} and all else the same, the "
        f"forest would put {asking.name} at {bold(asking.text(heights[at]))}. It is really "
        f"{table.cell(varied.feature, really)}, which gives {asking.text(own)}.",
        panels=panels,
        columns="30 32 56" if table.has_pictures else "36 64",
        controls=[el("div.scrubber"), _choice(varied), asking.controls()],
        next=("Do it for every row", tab.to("average")),
        spare=0,
    )


def _pixel_panel(varied: Varied, rows: Mapping[Hashable, Column], tab: Tab) -> Html:
    """Every pixel at once: each row is tried with that pixel blank, and with it full."""
    asking, size = varied.asking, len(rows[varied.feature])
    columns = {name: np.tile(cells, 2 * len(PIXELS)) for name, cells in rows.items()}
    for at, name in enumerate(PIXELS):
        columns[name].reshape(-1, 2, size)[at] = [[0], [FULL_INK]]
    blank, full = asking.estimate.of(columns).reshape(-1, 2, size).mean(axis=2).T
    pushes: dict[Hashable, float] = dict(zip(PIXELS, (full - blank).tolist(), strict=True))
    varying = _features(asking)

    def link(name: Hashable) -> str:
        return tab.to(feature=_number(asking, name if name in varying else varied.feature))

    picture = push_map(asking, pushes, link, varied.feature)
    subtitle = f"the mean of {size:,}" if size > 1 else None
    return panel("Inking each pixel", subtitle, picture, how="click one")


def average_view(asking: Asking, tab: Tab) -> Slide:
    if not _features(asking):
        return unsuited(tab, _NOTHING_VARIES, ["heart"])
    varied, table = _read(asking), asking.table
    rows = rows_to_try(asking.estimate.grown, len(varied.grid))
    heights = curves(asking.estimate, table.features_at(rows), varied.feature, varied.grid)
    setting = (
        f"Now give every {table.story.noun} its own curve, and take the mean of {asking.name}."
    )
    return after_a_guess(
        tab,
        lambda: _average_slide(varied, heights, tab),
        lambda: _way(varied, heights.mean(axis=0), "that mean", setting),
    )


def _average_slide(varied: Varied, heights: Floats, tab: Tab) -> Slide:
    asking, table, mean = varied.asking, varied.asking.table, heights.mean(axis=0)
    drawn = heights[:: 1 + len(heights) // _MOST_CURVES]
    threads = varied.line(mean, 1, opacity=0.25, hoverinfo="skip") | {
        "x": [*varied.places, None] * len(drawn),
        "y": [height for curve in drawn.tolist() for height in (*curve, None)],
    }
    rug, gaps, key = _where_the_data_are(varied)
    spec = varied.figure([threads, varied.line(mean, 6), *rug], shapes=gaps)
    some = "" if len(heights) == len(table) else "a random "
    main = panel(
        f"The curves of {count(len(drawn), table.story.noun)}",
        f"bold: the mean of {some}{len(heights):,}",
        chart(spec, f"Each row’s estimate against {varied.name}, and their mean"),
        foot=[
            definitions("Partial dependence"),
            aside(key, "Some of these made-up rows could not exist."),
        ],
    )
    panels = [main]
    if table.has_pictures:
        rows = table.features_at(rows_to_try(asking.estimate.grown, 2 * len(PIXELS)))
        panels.insert(0, _pixel_panel(varied, rows, tab))
    return Slide(
        values={"feature": _number(asking, varied.feature)},
        narration=_on_average(varied, heights),
        panels=panels,
        columns="36 64" if table.has_pictures else "1",
        controls=[el("div.scrubber"), _choice(varied), asking.controls()],
    )


def _on_average(varied: Varied, heights: Floats) -> str:
    asking, mean = varied.asking, heights.mean(axis=0).round(9)
    low, high = int(mean.argmin()), int(mean.argmax())
    least, most = (bold(asking.text(mean[at])) for at in (low, high))
    if least == most:
        return f"On average {asking.name} stays at {least}, whatever {varied.name} is."
    rises = int(sum(asking.rounded(curve[high]) > asking.rounded(curve[low]) for curve in heights))
    return (
        f"On average {asking.name} is lowest, {least}, when {varied.name} is {varied.value(low)}, "
        f"and highest, {most}, at {varied.value(high)}. That change raises it for {rises:,} of "
        f"{count(len(heights), asking.table.story.noun)}."
    )


def _where_the_data_are(varied: Varied) -> tuple[list[Spec], list[Spec], Content]:
    """A tick for each value, and shading over any wide stretch that has none."""
    if varied.is_category:
        return [], [], None
    table = varied.asking.table
    cells = table.columns[varied.feature]
    known = np.unique(cells[~missing_in(cells)]).astype(float)
    ticks = known[:: 1 + len(known) // 300].tolist()
    floor = table.target_range[0] if table.is_regression else 0
    rug = points(ticks, [floor] * len(ticks), color=role("accent"), symbol="line-ns-open", size=14)
    steps = np.diff(known)
    wide = np.flatnonzero((steps > _WIDE_GAP * np.ptp(known)) & (steps > 2 * steps.min()))
    margin = np.ptp(known) / 200  # so that a lone value between two gaps stands clear of both
    stretches = [
        (varied.ends[0], known[0]),
        *((known[at] + margin, known[at + 1] - margin) for at in wide),
        (known[-1], varied.ends[1]),
    ]
    look = {
        "type": "rect",
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "layer": "below",
        "line": {"width": 0},
    }
    gaps = [
        look | {"x0": a, "x1": b, "fillcolor": role("line"), "opacity": 0.6} for a, b in stretches
    ]
    return [rug], gaps, "Ticks: values in the table. Shaded: no data. "
