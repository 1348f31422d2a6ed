"""How often rows are drawn: the expected shares, and their charts."""

import math

import numpy as np
from numpy.typing import NDArray

from forest_core import count_draws
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import Spec, axis, figure, label, line, points, rule, share_axis
from forest_walk.stage.palette import role
from forest_walk.tables.table import Table
from forest_walk.text.numbers import percent

OFTEN_QUOTED = 0.3


def left_out_histogram(left_out: NDArray[np.int64], rows: int, expected: float) -> Spec:
    values, samples = np.unique(left_out, return_counts=True)
    bars = {
        "type": "bar",
        "x": (values / rows).tolist(),
        "y": samples.tolist(),
        "width": 0.85 / rows,
        "marker": {"color": role("edge"), "line": {"width": 0}},
        "hovertemplate": "%{y} left out %{x:.1%}<extra></extra>",
    }
    reach = max(np.abs(values / rows - expected).max() + 1 / rows, 0.03)
    span = [max(expected - reach, -1 / rows), expected + reach]
    ticks = {"tick0": 0, "dtick": 2 / rows} if span[0] < 0 and reach < 3 / rows else {}
    top = int(samples.max())
    text = f" expected {percent(expected, 1)}"
    return figure(
        [bars],
        axis("Share of rows left out", range=span, tickformat=".0%", showgrid=False, **ticks),
        axis("Samples", range=[0, top * 1.2], **({"dtick": 1} if top <= 5 else {})),
        shapes=[rule("x", expected, role("ink"))],
        annotations=[label(text, expected, top * 1.12, role("ink"), xanchor="left")],
    )


def left_out_curve(rows: int, draws: int, share: float, replace: bool) -> Spec:
    """The chance of being left out, for tables of any size sampled as this one is."""
    largest = max(1000, 2 * rows)
    sizes = np.unique(np.geomspace(2, largest, 60).round()).astype(int).tolist()
    chances = [chance_left_out(n, share * n, replace) for n in sizes]
    limit, here = limit_left_out(share, replace), chance_left_out(rows, draws, replace)
    edge = {"xref": "paper", "xanchor": "right"}
    shapes = [rule("y", limit, role("ink"))]
    notes = [
        label(f"tends to {percent(limit, 1)}", 1, limit, role("ink"), yanchor="bottom", **edge)
    ]
    if replace and share == 1:
        shapes.append(rule("y", OFTEN_QUOTED, role("muted"), "dot", 1))
        text = f"not the {percent(OFTEN_QUOTED)} often quoted"
        notes.append(label(text, 1, OFTEN_QUOTED, role("muted"), yanchor="top", **edge))
    span = [max(min(*chances, here) - 0.02, -0.004), max(limit, here) + 0.04]
    return figure(
        [
            line(sizes, chances, role("muted")),
            points([rows], [here], color=role("accent"), size=12),
        ],
        axis("Rows in the table, n", type="log", tickvals=[2, 5, 10, 100, 1000, 10_000, 100_000]),
        share_axis("Left out") | {"range": span, "hoverformat": ".1%"},
        shapes=shapes,
        annotations=notes,
    )


def chance_left_out(rows: int, draws: float, replace: bool) -> float:
    return math.pow(1 - 1 / rows, draws) if replace else 1 - draws / rows


def limit_left_out(sample_share: float, replace: bool) -> float:
    """What `chance_left_out` tends to as the table grows."""
    return math.exp(-sample_share) if replace else 1 - sample_share


@memo(16)
def rows_left_out(table: Table, settings: Settings, samples: int) -> NDArray[np.int64]:
    """For the samples of trees 1 to `samples`, whether or not the forest is that large."""
    draws, replace = settings.draws(table), settings.replace == "yes"
    counts = count_draws(settings.seed, samples, len(table), draws, replace)
    return np.asarray((counts == 0).sum(axis=1), np.int64)
