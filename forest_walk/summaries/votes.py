"""How the forest's answer for one case moves as trees are added."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_core import ForestClassifier, gain
from forest_walk.grown import Grown
from forest_walk.links.case import Case
from forest_walk.memo import memo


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
    frame = pd.DataFrame([dict(case.cells)])
    answers = np.asarray(grown.forest.predict_by_size(frame))[0]
    if not isinstance(grown.forest, ForestClassifier):
        return Settling(answers, {}, {})
    sizes = np.arange(1, len(answers) + 1)
    votes = np.asarray(grown.forest.votes(frame))[0]
    shares = grown.forest.leaf_shares(frame)[0].cumsum(axis=0) / sizes[:, None]
    vote_shares = {label: np.cumsum(votes == label) / sizes for label in grown.table.classes}
    return Settling(answers, vote_shares, grown.by_class(shares.T))
