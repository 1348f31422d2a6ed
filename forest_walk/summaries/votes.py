"""How the forest's answer for one case moves as trees are added."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_core import ForestClassifier
from forest_walk.grown import Grown
from forest_walk.links.case import Case


@dataclass(frozen=True)
class Settling:
    """Entry k - 1 of each array is about the first k trees."""

    answers: NDArray[Any]
    vote_shares: dict[Any, NDArray[np.float64]]
    mean_shares: dict[Any, NDArray[np.float64]]

    def last_change(self, trees: int) -> int:
        """The number of trees from which the answer stays as it is at `trees`."""
        other = np.flatnonzero(self.answers[:trees] != self.answers[trees - 1])
        return int(other[-1]) + 2 if len(other) else 1


@lru_cache(maxsize=128)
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
