"""A fitted forest together with its table and settings: what every scene is drawn from."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from forest_core import ForestClassifier, ForestRegressor, Group, Tree, TreeVoted, Verdict
from forest_walk.links.case import Case
from forest_walk.links.settings import Settings
from forest_walk.summaries.holdout import fit
from forest_walk.tables.table import Table
from forest_walk.words.numbers import telling_apart


@dataclass(frozen=True, eq=False)
class Grown:
    table: Table
    settings: Settings
    forest: ForestClassifier | ForestRegressor

    @property
    def score(self) -> str:
        """What the trees make small, as it is written mid-sentence."""
        if self.table.is_regression:
            return "squared error"
        return "Gini" if self.settings.score == "gini" else "entropy"

    @cached_property
    def classes(self) -> list[Any]:
        """In the forest's order, which the counts in its steps follow."""
        return list(self.forest.classes_) if isinstance(self.forest, ForestClassifier) else []

    def by_class(self, values: Iterable[Any]) -> dict[Any, Any]:
        """One of the forest's per-class tuples, named and put in the order shown on screen."""
        named = dict(zip(self.classes, values, strict=True))
        return {label: named[label] for label in self.table.classes}

    def counts(self, group: Group) -> dict[Any, int]:
        return self.by_class(group.counts)

    def score_format(self, scores: Iterable[float] = ()) -> Callable[[float], str]:
        return telling_apart(scores, fixed=not self.table.is_regression)

    def score_text(self, score: float) -> str:
        return self.score_format()(score)

    def tree(self, index: int) -> Tree:
        return _tree(self, index)

    def ballots(self, case: Case) -> tuple[TreeVoted, ...]:
        return _ballots(self, case)

    def verdict(self, case: Case, trees: Iterable[int] | None = None) -> Verdict:
        return self.forest.verdict(dict(case.cells), None if trees is None else list(trees))

    def tally(self, ballots: Iterable[TreeVoted]) -> dict[Any, int]:
        votes = Counter(ballot.vote for ballot in ballots)
        return {label: votes[label] for label in self.table.classes}


@lru_cache(maxsize=256)
def grow(table: Table, settings: Settings) -> Grown:
    return Grown(table, settings, fit(table, settings.forest_parameters(table)))


@lru_cache(maxsize=512)
def _tree(grown: Grown, index: int) -> Tree:
    return grown.forest.tree(index)


@lru_cache(maxsize=256)
def _ballots(grown: Grown, case: Case) -> tuple[TreeVoted, ...]:
    return tuple(grown.forest.vote_steps(dict(case.cells)))
