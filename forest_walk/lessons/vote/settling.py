"""How a forest's answer settles as trees are added, and the chart of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier, TreeVoted, gain
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import (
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
from forest_walk.stage.palette import role
from forest_walk.tables.table import Table


@dataclass(frozen=True)
class Settling:
    """Entry k - 1 of each array is about the first k trees."""

    answers: NDArray[Any]
    vote_shares: dict[Any, NDArray[np.float64]]
    mean_shares: dict[Any, NDArray[np.float64]]

    @cached_property
    def shares_differ(self) -> bool:
        """Whether the mean leaf shares ever part from the shares of the votes."""
        pairs = ((votes, self.mean_shares[label]) for label, votes in self.vote_shares.items())
        return not all(np.allclose(*pair) for pair in pairs)

    def leading_since(self, trees: int, soft: bool) -> int:
        """The number of trees from which the answer at `trees` has led, with no tie."""
        shares = dict(self.mean_shares if soft else self.vote_shares)
        ours = shares.pop(self.answers[trees - 1])[:trees]
        rival = np.max([np.zeros(trees), *(theirs[:trees] for theirs in shares.values())], axis=0)
        behind = np.flatnonzero(gain(ours, rival) == 0)
        return int(behind[-1]) + 2 if len(behind) else 1


@memo(16)
def settling(grown: Grown, case: Case) -> Settling:
    asked = {feature: [cell] for feature, cell in case.cells}
    answers = np.asarray(grown.forest.predict_by_size(asked))[0]
    if not isinstance(grown.forest, ForestClassifier):
        return Settling(answers, {}, {})
    sizes = np.arange(1, len(answers) + 1)
    votes = np.asarray(grown.forest.votes(asked))[0]
    shares = grown.forest.leaf_shares(asked)[0].cumsum(axis=0) / sizes[:, None]
    vote_shares = {label: np.cumsum(votes == label) / sizes for label in grown.table.classes}
    return Settling(answers, vote_shares, grown.by_class(shares.T))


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
