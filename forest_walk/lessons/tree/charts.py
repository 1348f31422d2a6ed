"""The two ways to score a mix, and a tree's errors against its size."""

from collections.abc import Sequence

import numpy as np

from forest_core import Group
from forest_walk.forests.grown import Grown
from forest_walk.lessons.tree.size_curves import Curve
from forest_walk.stage.charts.chart import (
    RING,
    Spec,
    axis,
    count_axis,
    figure,
    label,
    line,
    points,
    rule,
    share_axis,
)
from forest_walk.stage.palette import role
from forest_walk.tables.table import Table
from forest_walk.text.phrases import capital


def score_curves(marked: Sequence[tuple[Grown, Sequence[Group]]]) -> Spec:
    """Gini and entropy for every mix of two classes, with each tree's groups on its own curve."""
    shares = np.linspace(0, 1, 101)
    inner = shares[1:-1]
    entropy = [0, *(-inner * np.log2(inner) - (1 - inner) * np.log2(1 - inner)).round(4), 0]
    gini = (2 * shares * (1 - shares)).round(4)
    traces = [line(shares, entropy, role("muted"), dash="dash"), line(shares, gini, role("ink"))]
    first = next(iter(marked[0][0].table.classes))
    for grown, groups in marked:
        across = [grown.counts(group)[first] / group.draws for group in groups]
        dots = points(across, [g.impurity for g in groups], color=role("accent"), size=11)
        traces.append(dots | {"cliponaxis": False})
    notes = [label("entropy", 0.5, 0.85, role("muted")), label("Gini", 0.5, 0.34, role("ink"))]
    return figure(
        traces,
        share_axis(f"Share of {first} in a group"),
        axis("How mixed", range=[-0.06, 1.08], dtick=0.5, hoverformat=".3f"),
        annotations=notes,
    )


def gain_against_gain(gini: Sequence[float], entropy: Sequence[float], chosen: int) -> Spec:
    """A dot for each feature. They rise together when the two scores agree."""
    now = points([gini[chosen]], [entropy[chosen]], color=role("accent"), size=13)
    return figure(
        [points(gini, entropy, color=role("muted"), size=9), now],
        axis("Gain in Gini", rangemode="tozero"),
        axis("Gain in bits", rangemode="tozero"),
    )


def errors_by_size(table: Table, curve: Curve, now: int, title: str) -> Spec:
    tested = np.isfinite(curve.validated)
    sizes, best = curve.sizes, curve.lowest
    training = line(sizes, curve.training, role("muted"), "Training", "dash")
    validated = line(sizes[tested], curve.validated[tested], role("ink"), "Cross-validated")
    lowest = points(sizes[best], curve.validated[best], "Lowest", **RING)
    here = [error for error in (curve.training[now], curve.validated[now]) if np.isfinite(error)]
    dots = points([sizes[now]] * len(here), here, color=role("accent"), size=12)
    top = 1.1 * max(curve.training.max(), np.nanmax(curve.validated)) or 1
    up = share_axis("Error", top) | {"hoverformat": ".1%"}
    if table.is_regression:
        up = axis("Squared error", range=[-top / 25, top])
    across = axis(title, showgrid=False) | ({"dtick": 1} if sizes.max() <= 20 else {})
    if sizes.max() > 20 and sizes.min() > 0:
        ticks = [first * 10**power for power in range(4) for first in (1, 2, 5)]
        across |= {"type": "log", "tickvals": ticks}
    return figure(
        [training, validated, lowest, dots | {"showlegend": False}],
        across,
        up,
        legend=True,
        shapes=[rule("x", int(sizes[now]), role("accent"), "solid") | {"layer": "below"}],
    )


def leaf_for_leaf(score: str, mine: dict[int, float], greedy: dict[int, float]) -> Spec:
    return figure(
        [
            line(greedy, greedy.values(), role("muted"), "Greedy", "dash"),
            line(mine, mine.values(), role("accent"), "Yours"),
        ],
        count_axis("Leaves", max(*mine, *greedy, 2)),
        axis(capital(score), rangemode="tozero", nticks=4),
        legend=True,
    )
