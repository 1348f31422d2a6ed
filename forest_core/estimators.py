"""The two forests: one answers with a class, the other with a number."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from .algorithm.descend import Cases
from .algorithm.layout import Array
from .checks import one_of
from .forest import Forest
from .model import shares_of
from .targets import (
    Classes,
    Numbers,
    as_column,
    check_comparable,
    check_not_amounts,
    learn_classes,
    learn_numbers,
    r_squared,
)


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(Forest):
    """A random forest whose trees vote for a class."""

    criterion: str = "gini"
    max_features: int | float | str | None = "sqrt"
    voting: str = "hard"
    class_weight: Any = None

    _criteria = ("gini", "entropy")

    @property
    def classes_(self) -> Array:
        return self._classes.labels[self._classes.order]

    def predict_proba(self, X: Any, soft: bool | None = None) -> Array:
        """(rows, classes): each class's share of the votes, or its mean leaf share if soft."""
        return self._shares(self._model.encode(X), None, soft)

    @property
    def oob_decision_function_(self) -> Array:
        """As `predict_proba`, among the trees that left each row out; NaN if there are none."""
        return self._shares(self._model.own_cases, self._model.draw_counts == 0, None)

    def _shares(self, cases: Cases, voters: Array | None, soft: bool | None) -> Array:
        tally, _ = self._model.poll(cases, voters)
        counts = (
            tally.votes + tally.sums
            if (self._model.soft if soft is None else soft)
            else tally.votes
        )
        with np.errstate(invalid="ignore"):
            return np.asarray(counts[:, self._classes.order] / tally.votes.sum(axis=1)[:, None])

    def leaf_shares(self, X: Any) -> Array:
        """(rows, trees, classes): each class's share of the draws in the row's leaf."""
        model = self._model
        shares = [
            shares_of(grove, leaves, model.table.n_classes)
            for grove, leaves in model.leaves(model.encode(X))
        ]
        return np.concatenate(shares).transpose(1, 0, 2)[:, :, self._classes.order]

    def score(self, X: Any, y: Any) -> float:
        """The share of rows that are classified right."""
        answers = self.predict(X)
        truth = as_column(y, len(answers))
        check_comparable(truth[answers != truth], self._classes.labels, y)
        return self._score(answers, truth)

    @property
    def _classes(self) -> Classes:
        return cast(Classes, self._model.target)

    def _learn_target(self, y: Any, n_rows: int) -> tuple[Classes, Array]:
        classes, codes = learn_classes(as_column(y, n_rows))
        check_not_amounts(classes.labels.tolist(), y)
        return classes, codes

    def _score(self, answers: Array, truth: Array) -> float:
        return float(np.mean(answers == truth))

    def _votes_softly(self) -> bool:
        return bool(one_of("voting", self.voting, ("hard", "soft")))


@dataclass(eq=False, repr=False, kw_only=True)
class ForestRegressor(Forest):
    """A random forest that answers with the mean of its trees."""

    criterion: str = "squared_error"
    max_features: int | float | str | None = "third"

    _criteria = ("squared_error",)

    def score(self, X: Any, y: Any) -> float:
        """R²: the share of the target's variance that the answers explain."""
        answers = self.predict(X)
        target, truth = learn_numbers(as_column(y, len(answers)))
        return self._score(answers / target.scale, truth)

    def _learn_target(self, y: Any, n_rows: int) -> tuple[Numbers, Array]:
        return learn_numbers(as_column(y, n_rows))

    def _score(self, answers: Array, truth: Array) -> float:
        return r_squared(answers, truth)
