"""Gradient boosting and AdaBoost. Each small tree is a forest of one, with no luck in it."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier, ForestRegressor, Ranked

Floats = NDArray[np.float64]

_NO_LUCK: dict[str, Any] = {"bootstrap": False, "max_features": None, "random_state": 0}
_ALL_DRAWS = 90_000_000  # the learner counts draws, so a weight becomes its share of this many


class Mend(NamedTuple):
    """One round of gradient boosting."""

    left_over: Floats  # what its tree was asked to predict
    tree: ForestRegressor
    answers: Floats  # of all the trees so far, on the rows that they learned from


def mends(X: Any, y: Floats, rate: float, depth: int) -> Iterator[Mend]:
    """Without end. Before the first round, every answer is the mean."""
    answers = np.full(len(y), y.mean())
    while True:
        left_over = y - answers
        tree = ForestRegressor(1, max_depth=depth, **_NO_LUCK).fit(X, left_over)
        answers = answers + rate * tree.predict(X)
        yield Mend(left_over, tree, answers)


class Round(NamedTuple):
    """One round of AdaBoost."""

    weights: Floats  # that its stump learned by. They add up to 1
    stump: ForestClassifier
    wrong: NDArray[np.bool_]
    factor: float  # by which the weight of each wrong row then grows

    @property
    def error(self) -> float:
        return float(self.weights[self.wrong].sum())

    @property
    def say(self) -> float:
        return math.log(self.factor)


def rounds(X: Ranked, y: NDArray[Any]) -> Iterator[Round]:
    """SAMME, which for two classes is AdaBoost itself. It ends at a perfect or a useless stump."""
    weights, others = np.full(len(y), 1 / len(y)), len(np.unique(y)) - 1
    while True:
        draws = np.ceil(weights * _ALL_DRAWS).astype(np.int64)
        stump = ForestClassifier(1, max_depth=1, **_NO_LUCK).fit(X, y, draw_counts=[draws])
        wrong = stump.predict(X) != y
        error = weights[wrong].sum()
        if not 0 < error < others / (others + 1) - 1e-9:
            return
        yield (made := Round(weights, stump, wrong, float(others * (1 - error) / error)))
        weights = np.where(wrong, made.factor * weights, weights)
        weights /= weights.sum()
