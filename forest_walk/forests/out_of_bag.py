"""The out-of-bag test, and the two things often mistaken for it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.fitting import losses
from forest_walk.forests.gap import Gap, gap_between
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo


@dataclass(frozen=True)
class OutOfBag:
    """Errors are the share wrong, or the mean squared error. None means nothing to test on."""

    grown: Grown

    @cached_property
    def left_out(self) -> NDArray[np.bool_]:
        """(trees, rows)"""
        return np.asarray(self.grown.forest.draw_counts_ == 0)

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.grown.forest.oob_rows_)

    @cached_property
    def answers(self) -> NDArray[Any]:
        return np.asarray(self.grown.forest.oob_prediction_)[self.rows]

    @cached_property
    def losses(self) -> NDArray[np.float64]:
        return losses(self.grown.table, self.answers, self.rows)

    @property
    def error(self) -> float | None:
        return float(self.losses.mean()) if len(self.rows) else None

    def jury(self, row: int) -> list[int]:
        return [int(tree) for tree in np.flatnonzero(self.left_out[:, row])]

    def verdict(self, row: int) -> Verdict | None:
        trees = self.jury(row)
        return self.grown.verdict(Case.of_row(self.grown.table, row), trees) if trees else None

    @cached_property
    def baseline(self) -> tuple[Any, float]:
        """The best single answer for all the tested rows, and its error."""
        table = self.grown.table
        values = table.target_values[self.rows]
        guess = values.mean() if table.is_regression else Counter(values).most_common(1)[0][0]
        return guess, float(losses(table, np.full(len(self.rows), guess), self.rows).mean())

    @property
    def against_baseline(self) -> Gap:
        guesses = np.full(len(self.rows), self.baseline[0])
        return gap_between(self.losses, losses(self.grown.table, guesses, self.rows))

    @cached_property
    def confusion(self) -> Counter[tuple[Any, Any]]:
        """How many rows there are of each (true class, out-of-bag answer)."""
        return Counter(zip(self.grown.table.target_values[self.rows], self.answers, strict=True))

    @cached_property
    def by_size(self) -> tuple[list[float | None], list[float]]:
        """Error and coverage after 1, 2, ... trees."""
        answers, covered = self.grown.forest.oob_prediction_by_size()
        errors = [
            float(losses(self.grown.table, column[mask], mask).mean()) if mask.any() else None
            for column, mask in zip(answers.T, covered.T, strict=True)
        ]
        return errors, covered.mean(axis=0).tolist()

    @property
    def mean_tree_error(self) -> float | None:
        """Wrong: it measures a single tree, not the forest."""
        return self._alone[0] if len(self.rows) else None

    @property
    def against_one_tree(self) -> Gap:
        """Row for row, against the mean of the trees on that row's jury."""
        return gap_between(self.losses, self._alone[1])

    @cached_property
    def _alone(self) -> tuple[float, NDArray[np.float64]]:
        """The trees' own out-of-bag losses: the mean over the trees, and each row's mean."""
        table, errors, by_row = self.grown.table, [], np.zeros(len(self.grown.table))
        for votes, mask in zip(
            self.grown.forest.votes(table.columns).T, self.left_out, strict=True
        ):
            if mask.any():
                missed = losses(table, votes[mask], mask)
                errors.append(missed.mean())
                by_row[mask] += missed
        return float(np.mean(errors)), by_row[self.rows] / self.left_out.sum(axis=0)[self.rows]

    @cached_property
    def leaky_error(self) -> tuple[int, float] | None:
        """Wrong: the whole forest on one tree's left-out rows, which other trees have seen."""
        trees = np.flatnonzero(self.left_out.any(axis=1))
        if not len(trees):
            return None
        table, mask = self.grown.table, self.left_out[trees[0]]
        answers = np.asarray(self.grown.forest.predict(table.features_at(mask)))
        return int(trees[0]), float(losses(table, answers, mask).mean())


@memo(1)
def out_of_bag(grown: Grown) -> OutOfBag:
    return OutOfBag(grown)
