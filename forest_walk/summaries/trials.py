"""One kind of forest, grown and tested again on each of several seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_core import Forest
from forest_walk.grown import Grown, grow
from forest_walk.links.settings import Settings
from forest_walk.memo import memo
from forest_walk.summaries.excerpt import within_budget
from forest_walk.summaries.holdout import Rows, fit, losses, shuffled
from forest_walk.summaries.spread import SEEDS, Spread
from forest_walk.tables.table import Table

HELD_OUT_SHARE = 0.3
MOST_TRIAL_TREES = 200
_MOST_CELLS = 20_000


@dataclass(frozen=True)
class Trial:
    """A table small enough to learn from many times over, and the rules to learn by.

    Its table is never a large one, so results can be kept in plain caches, by the trial's value.
    """

    table: Table
    settings: Settings

    @classmethod
    def within_budget(cls, table: Table, settings: Settings) -> "Trial":
        trees = min(settings.trees, MOST_TRIAL_TREES)
        return cls(within_budget(table, cells=_MOST_CELLS), replace(settings, trees=trees))

    def but(self, **changes: Any) -> "Trial":
        return Trial(self.table, replace(self.settings, **changes))

    @property
    def seeds(self) -> range:
        return range(self.settings.seed, self.settings.seed + SEEDS)

    @property
    def all_features(self) -> int:
        return len(self.table.columns)

    @property
    def features(self) -> int:
        """How many are drawn, whether that was set or left to the forest."""
        return self.but(trees=1).grown.forest.max_features_

    @property
    def grown(self) -> Grown:
        """The first seed's forest on all the rows, for looking at."""
        return grow(self.table, self.settings)

    @property
    def held_out_rows(self) -> int:
        return max(1, round(HELD_OUT_SHARE * len(self.table)))

    def one_tree(self) -> "Trial":
        return self.bagging().but(trees=1, replace="no", sample=100)

    def bagging(self) -> "Trial":
        return self.random_forest().but(features=self.all_features)

    def random_forest(self) -> "Trial":
        return self.but(replace="yes", draw="split")

    def learn(self, rows: Table, seed: int) -> Forest:
        return fit(rows, self.settings.forest_parameters(rows) | {"random_state": seed})


class Errors(NamedTuple):
    """The share wrong, or the mean squared error."""

    training: Spread
    out_of_bag: Spread | None  # None when some seed left no row out
    held_out: Spread


class Members(NamedTuple):
    """A crowd of trees on held-out rows."""

    alone: Spread  # a tree's own error, averaged over the trees
    together: Spread
    disagreement: float | None  # how often, or how far, two trees differ; None for one tree


class _Cut(NamedTuple):
    """One seed's division of the rows."""

    training: Table
    held_out: Table


@lru_cache(maxsize=512)
def held_out_error(trial: Trial) -> Spread:
    return Spread.of(error_on(cut.held_out, forest) for cut, forest in _forests(trial))


@lru_cache(maxsize=512)
def errors(trial: Trial) -> Errors:
    return _gather(
        [
            (error_on(c.training, f), out_of_bag_error(c.training, f), error_on(c.held_out, f))
            for c, f in _forests(trial)
        ]
    )


@lru_cache(maxsize=64)
def errors_by_size(trial: Trial, sizes: tuple[int, ...]) -> list[Errors]:
    """A smaller forest is the start of a larger one, so each seed is fitted once."""
    by_seed, columns = [], np.array(sizes) - 1
    for cut, forest in _forests(trial.but(trees=max(sizes))):
        training, held_out = (
            [_error(rows, answers) for answers in forest.predict_by_size(rows.X).T[columns]]
            for rows in (cut.training, cut.held_out)
        )
        said, covered = forest.oob_prediction_by_size()
        left_out = [_covered_error(cut.training, said[:, at], covered[:, at]) for at in columns]
        by_seed.append(list(zip(training, left_out, held_out, strict=True)))
    return [_gather(at_size) for at_size in zip(*by_seed, strict=True)]


@lru_cache(maxsize=256)
def members(trial: Trial) -> Members:
    lone = trial.one_tree().but(cuts="best")
    if trial != lone and trial.but(trees=1) == lone:  # with no luck, every tree is the first again
        return members(lone)._replace(disagreement=0.0)
    alone, together, apart = [], [], []
    for cut, forest in _forests(trial):
        votes = forest.votes(cut.held_out.X).T
        alone.append(_error(cut.held_out, votes))
        together.append(error_on(cut.held_out, forest))
        steps = np.diff(votes, axis=0)  # neighbouring trees are as good a pair as any
        apart.append(np.abs(steps) if trial.table.is_regression else steps != 0)
    disagreement = float(np.mean(apart)) if trial.settings.trees > 1 else None
    return Members(Spread.of(alone), Spread.of(together), disagreement)


def error_on(rows: Table, forest: Forest) -> float:
    return _error(rows, forest.predict(rows.X))


def out_of_bag_error(rows: Table, forest: Forest) -> float | None:
    return _covered_error(rows, forest.oob_prediction_, forest.oob_rows_)


def part(table: Table, rows: Rows) -> Table:
    return replace(table, X=table.X.take(rows), y=table.y.take(rows))


@memo(1)
def coded(table: Table) -> Table:
    """With classes as numbers, which compare faster. Names never steer a forest."""
    return table if table.is_regression else replace(table, y=pd.Series(table.y.factorize()[0]))


@memo(2 * SEEDS)
def _cut(table: Table, held_out: int, seed: int) -> _Cut:
    test, train = np.split(shuffled(len(table), seed), [held_out])
    return _Cut(part(coded(table), np.sort(train)), part(coded(table), np.sort(test)))


def _forests(trial: Trial) -> Iterator[tuple[_Cut, Forest]]:
    for seed in trial.seeds:
        cut = _cut(trial.table, trial.held_out_rows, seed)
        yield cut, trial.learn(cut.training, seed)


def _error(rows: Table, answers: NDArray[Any]) -> float:
    return float(losses(rows, answers, slice(None)).mean())


def _covered_error(rows: Table, answers: NDArray[Any], covered: NDArray[Any]) -> float | None:
    return float(losses(rows, answers[covered], covered).mean()) if covered.any() else None


def _gather(by_seed: Sequence[tuple[float, float | None, float]]) -> Errors:
    training, left_out, held_out = zip(*by_seed, strict=True)
    out_of_bag = None if None in left_out else Spread.of(left_out)
    return Errors(Spread.of(training), out_of_bag, Spread.of(held_out))
