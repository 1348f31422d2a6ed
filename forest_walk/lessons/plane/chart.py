"""The plane's axes and points. Its regions are drawn underneath, by `pictures/regions.py`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.lessons.plane.plane import Axis, Plane
from forest_walk.stage.charts.chart import Spec, class_marker, feature_axis, figure, points
from forest_walk.stage.palette import role
from forest_walk.tables.table import Table


def grey_strength(table: Table, answers: Any) -> Any:
    """How much ink stands for a number, on points and regions alike."""
    low, high = table.target_range
    return 0.03 + 0.72 * (answers - low) / ((high - low) or 1)


def plane_figure(plane: Plane, draws: NDArray[Any] | None = None) -> Spec:
    """With one tree's `draws`, a point's area shows them, and a point never drawn is hollow."""
    table = plane.table
    draws = np.ones(len(table)) if draws is None else draws
    sizes = ((9 if len(table) <= 350 else 7) * np.sqrt(np.maximum(draws, 0.5))).round(1)

    def marks(chosen: NDArray[np.bool_], name: object = "", **marker: Any) -> Spec:
        across, up = plane.points[chosen].T.tolist()
        return points(across, up, name, **{"size": sizes[chosen].tolist(), "opacity": 1} | marker)

    traces, drawn = [], draws > 0
    if table.is_regression:
        strengths = grey_strength(table, table.target_values[drawn]).round(2).tolist()
        traces += [
            marks(~drawn, color=role("muted"), symbol="x-thin-open", size=4),
            marks(drawn, color=role("panel"), line={"color": role("ink"), "width": 1}),
            marks(drawn, color=role("ink"), opacity=strengths, line={"width": 0}),
        ]
    for label in table.classes:
        marker, own = class_marker(table, label), table.target_values == label
        traces += [
            marks(own & ~drawn, label, **marker | {"symbol": f"{marker['symbol']}-open"}),
            marks(own & drawn, label, **marker, line={"color": role("panel"), "width": 1}),
        ]
    added = np.arange(len(table)) >= len(plane.rows)
    ring = {"symbol": "circle-open", "size": 22, "line": {"width": 2.5}}
    traces.append(marks(added, "your points", color=role("accent"), **ring))
    traces = [trace for trace in traces if trace["x"]]
    return figure(
        traces, _axis(plane.whole, plane.across), _axis(plane.whole, plane.up), hovermode=False
    )


def _axis(table: Table, along: Axis) -> Spec:
    ticks = {"ticks": "outside", "ticklen": 4, "tickcolor": role("edge")}
    return feature_axis(table, along.name, along.ends, **ticks)
