"""A feature's score at every threshold or grouping."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Group, Splits, Tree
from forest_walk.forests.grown import Grown
from forest_walk.stage.charts.chart import (
    Spec,
    axis,
    class_marker,
    feature_axis,
    figure,
    grip,
    label,
    line,
    points,
    rule,
)
from forest_walk.stage.palette import SHAPES, class_shape, role
from forest_walk.stage.trees.layout import shortened
from forest_walk.tables.table import Table
from forest_walk.text.numbers import brief
from forest_walk.text.phrases import capital

_MOST_POINTS = 600
_LONGEST_LABEL = 400  # px


def value_span(grown: Grown, group: Group, feature: Hashable) -> tuple[float, float]:
    values = grown.table.columns[feature][group.rows].astype(float)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = high / 25 - low / 25
    return low - margin, high + margin


def threshold_curve(
    grown: Grown,
    tree: Tree,
    group: Group,
    feature: Hashable,
    splits: Splits,
    cuts: NDArray[Any],
    chosen: int,
) -> Spec:
    """The node's rows along the feature, and under them the score of each threshold."""
    scores = splits.impurities
    # With missing cells a threshold has two scores, one for each side they can take.
    order = np.lexsort((scores, cuts))
    _, first = np.unique(cuts[order], return_index=True)
    curve = order[first][np.isfinite(cuts[order[first]])]
    curve = curve[:: 1 + len(curve) // _MOST_POINTS]
    best = np.flatnonzero(splits.best & np.isfinite(cuts))[:_MOST_POINTS]
    ring = {"symbol": "circle-open", "size": 17, "color": role("ink"), "line": {"width": 2}}
    traces = [
        *_rows_along(grown, tree, group, feature),
        line(cuts[curve], scores[curve], role("muted")),
        points(cuts[best], scores[best], **ring),
    ]
    shapes = [rule("y", group.impurity, role("muted"), "dot", 1)]
    cut, span = float(cuts[chosen]), value_span(grown, group, feature)
    notes = [_before_label(grown, group.impurity, "left" if cut > sum(span) / 2 else "right")]
    if np.isfinite(cut):
        # All that moves with the threshold is layout, so that a step redraws none of the points.
        shapes += [rule("x", cut, role("accent"), "solid", 3), _spot(cut, float(scores[chosen]))]
        notes.append(grip(cut, 0.66))
    top = (group.impurity or 1) * 1.22
    above = axis(grown.table.target if grown.table.is_regression else "Draws", domain=[0.7, 1])
    above["nticks"] = 3
    if not grown.table.is_regression:
        above |= {"showticklabels": False, "showgrid": False}
        if not grown.table.is_small:
            above |= {"type": "category", "dtick": 1}
            above["showticklabels"] = len(grown.table.classes) <= len(SHAPES)
    return figure(
        traces,
        feature_axis(grown.table, feature, span),
        axis(capital(grown.score), domain=[0, 0.62], range=[-top / 15, top]),
        yaxis2=above,
        shapes=shapes,
        annotations=notes,
    )


def grouping_bars(
    grown: Grown, group: Group, names: Sequence[str], scores: Sequence[float], chosen: int
) -> Spec:
    places = list(range(len(names)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": list(scores),
        "y": places,
        "width": 0.34,
        "marker": {
            "color": [role("accent" if at == chosen else "edge") for at in places],
            "line": {"width": 0},
        },
        "text": [brief(score) if score >= 1e6 else grown.score_text(score) for score in scores],
        "textposition": "outside",
        "constraintext": "none",  # or plotly shrinks the text to the bar's thickness
        "hoverinfo": "skip",
    }
    notes = [
        label(
            shortened(name, 14, _LONGEST_LABEL),
            0,
            at - 0.17,
            role("ink"),
            xanchor="left",
            yanchor="bottom",
        )
        for at, name in enumerate(names)
    ]
    before = f"{capital(grown.score)} before: {grown.score_text(group.impurity)} "
    notes.append(
        label(
            before,
            group.impurity,
            1,
            role("muted"),
            yref="paper",
            xanchor="right",
            yanchor="bottom",
        )
    )
    return figure(
        [bars],
        axis(range=[0, (group.impurity or 1) * 1.2]),
        axis(range=[max(len(names), 2) - 0.7, -0.75], visible=False),
        shapes=[rule("x", group.impurity, role("muted"), "dot", 1) | {"layer": "below"}],
        annotations=notes,
        margin={"l": 8, "r": 8, "t": 20, "b": 22},
    )


def _spot(x: float, y: float, radius: float = 5.5) -> Spec:
    across = {"xsizemode": "pixel", "xanchor": x, "x0": -radius, "x1": radius}
    up = {"ysizemode": "pixel", "yanchor": y, "y0": -radius, "y1": radius}
    return {"type": "circle", "fillcolor": role("accent"), "line": {"width": 0}} | across | up


def _before_label(grown: Grown, impurity: float, side: str) -> Spec:
    text = f"before the split: {grown.score_text(impurity)}"
    return label(
        text,
        int(side == "right"),
        impurity,
        role("muted"),
        xref="paper",
        xanchor=side,
        yanchor="bottom",
    )


def _rows_along(grown: Grown, tree: Tree, group: Group, feature: Hashable) -> list[Spec]:
    table = grown.table
    rows = group.rows[np.isfinite(table.columns[feature][group.rows].astype(float))]
    rows = rows[:: 1 + len(rows) // _MOST_POINTS]
    if not table.is_regression:  # there a repeat would only cover its own dot
        rows = np.repeat(rows, tree.draw_counts[rows])
    x, answers = table.columns[feature][rows].astype(float), table.target_values[rows]
    if table.is_regression:
        size = 11 if table.is_small else 5
        traces = [points(x, answers, color=role("muted"), size=size, opacity=0.7)]
    else:
        traces = (_stacks if table.is_small else _lanes)(table, x, answers)
    return [trace | {"yaxis": "y2", "hoverinfo": "skip", "cliponaxis": False} for trace in traces]


def _stacks(table: Table, x: NDArray[Any], answers: NDArray[Any]) -> list[Spec]:
    """A mark for each draw. Those with the same value are stacked, so that none hides another."""
    order = np.lexsort((np.array([table.classes[name] for name in answers]), x))
    height = np.empty(len(x), int)
    height[order] = np.arange(len(x)) - np.searchsorted(x[order], x[order])
    return [
        points(x[mine], height[mine], name, size=11, **class_marker(table, name))
        for name in table.classes
        if (mine := answers == name).any()
    ]


def _lanes(table: Table, x: NDArray[Any], answers: NDArray[Any]) -> list[Spec]:
    """A lane for each class, and a mark for each value: the more draws, the larger."""
    lanes = {
        name: np.unique(x[mine], return_counts=True)
        for name in reversed(table.classes)  # from the bottom up
        if (mine := answers == name).any()
    }
    most = max(10, *(draws.max() for _, draws in lanes.values()))
    traces = []
    for name, (values, draws) in lanes.items():
        sizes = (4 + 14 * np.sqrt(draws / most) / max(1, len(lanes) / 2)).round(1).tolist()
        marker = class_marker(table, name) | {"opacity": 0.8, "line": {"width": 0}}
        # Crowded marks lose their shapes, so a lane is named by its shape. Spaces keep names apart.
        place = table.classes[name]
        lane = class_shape(place).glyph + " " * (1 + place // len(SHAPES))
        traces.append(points(values, [lane] * len(values), name, size=sizes, **marker))
    return traces
