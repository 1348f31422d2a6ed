"""The forest's answer for one case, as trees are added."""

from collections.abc import Sequence

from forest_core import TreeVoted
from forest_walk.figures.chart import (
    Spec,
    axis,
    class_marker,
    count_axis,
    figure,
    line,
    points,
    rule,
    share_axis,
)
from forest_walk.palette import role
from forest_walk.summaries.votes import Settling
from forest_walk.tables.table import Table


def settling_chart(table: Table, path: Settling, ballots: Sequence[TreeVoted], now: int) -> Spec:
    sizes = range(1, len(ballots) + 1)
    shapes = [rule("x", now, role("accent"), "solid", 2) | {"layer": "below"}]
    across = count_axis("Trees", len(ballots))
    if table.is_regression:
        each = points(sizes, (b.vote for b in ballots), "Each tree", color=role("edge"), size=6)
        mean = line(sizes, path.answers.round(12), role("ink"), "Mean so far")
        return figure([each, mean], across, axis(table.target), legend=True, shapes=shapes)
    traces = []
    for label, shares in path.vote_shares.items():
        marker = class_marker(table, label)
        if shares.any() or path.mean_shares[label].any() or len(table.classes) == 2:
            votes = line(sizes, shares.round(4), marker["color"], label)
            traces.append(votes | _marked(marker, len(sizes)))
            if path.shares_differ:
                means = line(sizes, path.mean_shares[label].round(4), marker["color"], label, "dot")
                hollow = marker | {"symbol": f"{marker['symbol']}-open"}
                traces.append(means | _marked(hollow, len(sizes)) | {"showlegend": False})
    if len(table.classes) == 2:
        shapes.append(rule("y", 0.5, role("muted"), "dash", 1))
    return figure(traces, across, share_axis("Share of votes"), legend=True, shapes=shapes)


def _marked(marker: Spec, trees: int) -> Spec:
    """A class's shape along its line, since the hue alone is not enough."""
    shown = trees if trees <= 20 else 10
    return {"mode": "lines+markers", "marker": marker | {"size": 8, "maxdisplayed": shown}}
