"""One kind of forest, grown and tested again on each of several seeds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from forest_core import Forest, Ranked
from forest_core.cells import factorize
from forest_walk.forests.excerpt import within_budget
from forest_walk.forests.fitting import Rows, features_of, fit, losses, shuffled
from forest_walk.forests.gap import SEEDS, Spread
from forest_walk.forests.grown import Grown, grow
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.table import Columns, Table

HELD_OUT_SHARE = 0.3
MOST_TRIAL_TREES = 200
_MOST_CELLS, _MOST_EFFORT = 20_000, 40_000
_MANY_CATEGORIES = 7


Rest = ParamSpec("Rest")
Result = TypeVar("Result")


class Part(NamedTuple):
    """Some of a table's rows."""

    table: Table
    rows: Rows

    @property
    def X(self) -> Ranked | Columns:
        return features_of(self.table, self.rows)


@dataclass(frozen=True)
class Trial:
    """A table small enough to learn from many times over, and the rules to learn by."""

    table: Table
    settings: Settings

    @classmethod
    def within_budget(cls, table: Table, settings: Settings) -> "Trial":
        trees = min(settings.trees, MOST_TRIAL_TREES)
        cells = min(_MOST_CELLS, _MOST_EFFORT * len(table.columns) / _effort_a_row(table))
        return cls(within_budget(table, cells=cells), replace(settings, trees=trees))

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

    def division(self, seed: int) -> tuple[Rows, Rows]:
        """The rows to learn from, and those held out."""
        held_out, training = np.split(shuffled(len(self.table), seed), [self.held_out_rows])
        return np.sort(training), np.sort(held_out)

    def one_tree(self) -> "Trial":
        return self.bagging().but(trees=1, replace="no", sample=100)

    def bagging(self) -> "Trial":
        return self.random_forest().but(features=self.all_features)

    def random_forest(self) -> "Trial":
        return self.but(replace="yes", draw="split")

    def part(self, rows: Rows) -> Part:
        return Part(_coded(self.table), np.sort(rows))

    def learn(self, part: Part, seed: int) -> Forest:
        parameters = self.settings.forest_parameters(part.table) | {"random_state": seed}
        if parameters["max_samples"] is not None:
            parameters["max_samples"] = self.settings.draws(part.rows)
        return fit(part.table, parameters, part.rows)


class Errors(NamedTuple):
    """The share wrong, or the mean squared error."""

    training: Spread
    out_of_bag: Spread | None  # None when some seed left no row out
    held_out: Spread


class Crowd(NamedTuple):
    """A crowd of trees on held-out rows."""

    alone: Spread  # a tree's own error, averaged over the trees
    together: Spread
    disagreement: float | None  # how often, or how far, two trees differ; None for one tree


class _Cut(NamedTuple):
    """One seed's division of the rows."""

    training: Part
    held_out: Part


def remembered(
    maxsize: int,
) -> Callable[
    [Callable[Concatenate[Trial, Rest], Result]], Callable[Concatenate[Trial, Rest], Result]
]:
    """`memo` for a function of a trial: the results are kept on its table, and go with it."""

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        @memo(maxsize)
        def on_table(table: Table, settings: Settings, *more: Any) -> Result:
            return function(Trial(table, settings), *more)

        return wraps(function)(lambda trial, *more: on_table(trial.table, trial.settings, *more))

    return decorate


@remembered(64)
def held_out_error(trial: Trial) -> Spread:
    return Spread.of(error_on(cut.held_out, forest) for cut, forest in _forests(trial))


@remembered(64)
def errors(trial: Trial) -> Errors:
    return _gather(
        [
            (error_on(c.training, f), out_of_bag_error(c.training, f), error_on(c.held_out, f))
            for c, f in _forests(trial)
        ]
    )


@remembered(8)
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


@remembered(32)
def members(trial: Trial) -> Crowd:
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
    return Crowd(Spread.of(alone), Spread.of(together), disagreement)


def error_on(part: Part, forest: Forest) -> float:
    return _error(part, forest.predict(part.X))


def out_of_bag_error(part: Part, forest: Forest) -> float | None:
    return _covered_error(part, forest.oob_prediction_, forest.oob_rows_)


def _effort_a_row(table: Table) -> float:
    """In cells of numbers. With three classes or more, categories are tried in many groupings."""
    classes = len(table.classes)
    slow = sum(len(values) >= _MANY_CATEGORIES for values in table.categories.values())
    return len(table.columns) + slow * (4 + classes / 4) * (classes > 2)


@memo(1)
def _coded(table: Table) -> Table:
    """With classes as numbers, which compare faster. Names never steer a forest."""
    return (
        table
        if table.is_regression
        else replace(table, target_values=factorize(table.target_values)[0])
    )


def _forests(trial: Trial) -> Iterator[tuple[_Cut, Forest]]:
    for seed in trial.seeds:
        cut = _Cut(*map(trial.part, trial.division(seed)))
        yield cut, trial.learn(cut.training, seed)


def _error(part: Part, answers: NDArray[Any]) -> float:
    return float(losses(part.table, answers, part.rows).mean())


def _covered_error(part: Part, answers: NDArray[Any], covered: NDArray[Any]) -> float | None:
    return (
        _error(part._replace(rows=part.rows[covered]), answers[covered]) if covered.any() else None
    )


def _gather(by_seed: Sequence[tuple[float, float | None, float]]) -> Errors:
    training, left_out, held_out = zip(*by_seed, strict=True)
    out_of_bag = None if None in left_out else Spread.of(left_out)
    return Errors(Spread.of(training), out_of_bag, Spread.of(held_out))
