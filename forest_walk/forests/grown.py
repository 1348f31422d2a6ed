"""A fitted forest together with its table and settings: what every scene is drawn from."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

from numpy.typing import NDArray

from forest_core import ForestClassifier, ForestRegressor, Group, Tree, TreeVoted, Verdict
from forest_walk import host
from forest_walk.forests.case import Case
from forest_walk.forests.fitting import fit
from forest_walk.forests.settings import Settings, features_a_split
from forest_walk.memo import SizedCache, forget, memo
from forest_walk.tables.table import Table
from forest_walk.text.numbers import Digits, telling_apart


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

    def score_format(self, scores: Iterable[float] = ()) -> Digits:
        return telling_apart(scores, fixed=not self.table.is_regression)

    def score_text(self, score: float) -> str:
        return self.score_format()(score)

    def tree(self, index: int) -> Tree:
        opened = self._open_trees
        if (tree := opened.get(index)) is None:
            size = 100 * len(self.table) + 5 * self.table.size  # with its root's candidates
            tree = opened.put(index, self.forest.tree(index), size)
        return tree

    @cached_property
    def _open_trees(self) -> SizedCache[int, Tree]:
        return SizedCache(forget, _OPEN_TREES)

    def release(self) -> None:
        """Lets go of all that was worked out from the forest."""
        forget(self)
        self._open_trees.make_room(_OPEN_TREES)
        if self.table.size > _MANY_CELLS:
            forget(self.table)  # which keeps its ranked cells for the next forest

    def ballots(self, case: Case) -> tuple[TreeVoted, ...]:
        return _ballots(self, case)

    def verdict(self, case: Case, trees: Iterable[int] | None = None) -> Verdict:
        return self.forest.verdict(dict(case.cells), None if trees is None else list(trees))

    def tally(self, ballots: Iterable[TreeVoted]) -> dict[Any, int]:
        votes = Counter(ballot.vote for ballot in ballots)
        return {label: votes[label] for label in self.table.classes}


_QUICK_WORK = 3_000_000  # about a third of a second
_SMALL = 25_000_000  # bytes: room for the usual forest of every bundled table
_MANY_CELLS = 100_000
_OPEN_TREES = 70_000_000  # bytes: every tree of a bundled table, or a few of a large one

# Apart from the large ones, so that one of those cannot cost a whole class its forests.
small_forests = SizedCache[Hashable, Grown](Grown.release)
large_forests = SizedCache[Hashable, Any](
    lambda kept: kept.release() if isinstance(kept, Grown) else None
)


class Subject(NamedTuple):
    table: Table
    settings: Settings
    name: str  # such as "the two-way tree". It is never a user's text
    draw_counts: NDArray[Any] | None = None  # if its trees were given their samples

    @classmethod
    def of(cls, grown: Grown, name: str) -> Self:
        return cls(grown.table, grown.settings, name)


def grow(table: Table, settings: Settings) -> Grown:
    """On a page, a slow forest raises `NotYet` until it is ready."""
    key = table, settings
    if (grown := small_forests.get(key) or large_forests.get(key)) is not None:
        return grown

    work = partial(fit_forest, table, settings)
    size = _size(table, settings)
    if size < _SMALL and _work(table, settings) < _QUICK_WORK:
        return small_forests.put(key, work(), size)
    return host.current.result(large_forests, key, work, settings.trees, size)


def fit_forest(
    table: Table, settings: Settings, advance: host.Advance = lambda trees: None
) -> Grown:
    return Grown(table, settings, fit(table, settings.forest_parameters(table), advance=advance))


def drop_forests(table: Table) -> None:
    """Lets go of all that is cached about a table that is no longer kept."""
    for forests in (small_forests, large_forests):
        for key, grown, _ in forests.entries():
            if grown.table is table:
                forests.drop(key)
    forget(table)


def _work(table: Table, settings: Settings) -> int:
    """Each cell is ranked once. Then each tree passes over its rows for each feature tried."""
    passes = features_a_split(table, settings.features) + 2
    return table.size + len(table) * settings.trees * passes


def _size(table: Table, settings: Settings) -> int:
    """In bytes, near enough: its pictures, its copies of the cells, and its trees, some open."""
    trees = 50 * len(table) * settings.trees
    return 1_000_000 + 20 * table.size + trees + min(trees, _OPEN_TREES)


@memo(16)
def _ballots(grown: Grown, case: Case) -> tuple[TreeVoted, ...]:
    return tuple(grown.forest.vote_steps(dict(case.cells)))
