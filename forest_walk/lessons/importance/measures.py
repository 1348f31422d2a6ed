"""The two measures of importance, how each is made, and columns that put them to the test."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import Group, Split, Tree, gain
from forest_walk.forests.excerpt import at_most, within_budget
from forest_walk.forests.fitting import Rows, losses
from forest_walk.forests.gap import Gap, luck_of
from forest_walk.forests.grown import Grown, grow
from forest_walk.memo import memo
from forest_walk.tables.doubts import rows_without_copies

Scores = dict[Hashable, float]

MOST_ROWS = 2000
_MOST_WORK = 20_000_000  # trees times rows times features


class Gain(NamedTuple):
    """What one split earns for its feature."""

    group: Group
    split: Split
    amount: float


@dataclass(frozen=True, eq=False)
class Measure:
    """One measure of importance, tree by tree. NaN stands for a tree that has no say."""

    by_tree: dict[Hashable, NDArray[np.float64]]

    @cached_property
    def trees(self) -> list[int]:
        """Those that have a say."""
        return np.flatnonzero(~np.isnan(next(iter(self.by_tree.values())))).tolist()

    @cached_property
    def scores(self) -> Scores:
        columns = self.by_tree.items()
        return {n: float(each[self.trees].mean()) if self.trees else 0.0 for n, each in columns}

    def above_zero(self, feature: Hashable) -> Gap:
        return Gap(self.scores[feature], 0, luck_of(self.by_tree[feature][self.trees]))

    def against(self, feature: Hashable, rival: Hashable, other: "Measure | None" = None) -> Gap:
        """The rival may be from another forest whose trees have the same samples."""
        other = other or self
        pairs = self.by_tree[feature] - other.by_tree[rival]
        return Gap(self.scores[feature], other.scores[rival], luck_of(pairs[~np.isnan(pairs)]))


@dataclass(frozen=True, eq=False)
class Measures:
    grown: Grown
    rows: Rows  # of the visitor's table, which may be larger

    @cached_property
    def impurity(self) -> Measure:
        return self._named(self.grown.forest.impurity_shares())

    @cached_property
    def permutation(self) -> Measure:
        """A tree that left no row out has no say."""
        return self._named(self.grown.forest.oob_permutation_importances())

    def _named(self, values: NDArray[np.float64]) -> Measure:
        return Measure(dict(zip(self.grown.table.columns, values.T, strict=True)))


@dataclass(frozen=True)
class Shuffle:
    """One tree's out-of-bag rows, before and after one column is shuffled among them."""

    feature: Hashable
    rows: Rows
    donors: Rows  # whose value each row is given
    answers: tuple[NDArray[Any], NDArray[Any]]
    losses: tuple[NDArray[np.float64], NDArray[np.float64]]

    @property
    def changed(self) -> NDArray[np.bool_]:
        return np.asarray(self.answers[0] != self.answers[1])


@memo(1)
def measure(grown: Grown) -> Measures:
    """Of this very forest, or if it is too big, of a smaller one that `size_note` owns up to."""
    if grown.forest.from_sklearn_:  # whose trees we could not grow again
        return Measures(grown, np.arange(len(grown.table)))
    table = within_budget(grown.table, MOST_ROWS, cells=np.inf)
    rows = at_most(rows_without_copies(grown.table), len(table))
    trees = min(grown.settings.trees, _MOST_WORK // (len(table) * len(table.columns)))
    if table is grown.table and trees == grown.settings.trees:
        return Measures(grown, rows)
    settings = replace(
        grown.settings, trees=max(1, trees), leaf=min(grown.settings.leaf, len(table))
    )
    return Measures(grow(table, settings), rows)


def ranked(scores: Scores) -> list[Hashable]:
    return sorted(scores, key=lambda name: -scores[name])


def split_nodes(grown: Grown, index: int) -> list[int]:
    return [int(node) for node in np.flatnonzero(~grown.tree(index).is_leaf)]


def gain_at(grown: Grown, index: int, node: int) -> Gain:
    tree = grown.tree(index)
    split = tree.split(node)
    assert split is not None
    return Gain(tree.group(node), split, float(_gains(tree)[node]))


def totals(grown: Grown, index: int, splits: int) -> Scores:
    """What each feature has earned in a tree's first few splits."""
    tree, nodes, names = grown.tree(index), split_nodes(grown, index)[:splits], grown.table.columns
    sums = np.bincount(tree.feature[nodes], _gains(tree)[nodes], len(names))
    return dict(zip(names, sums.astype(float).tolist(), strict=True))


def asks_about(grown: Grown, index: int, feature: Hashable) -> bool:
    return list(grown.table.columns).index(feature) in grown.tree(index).feature


@memo(32)
def shuffle(grown: Grown, index: int, feature: Hashable) -> Shuffle:
    table, (rows, donors) = grown.table, grown.forest.oob_shuffle(index, feature)
    cases = table.features_at(np.append(rows, rows))
    cases[feature] = table.columns[feature][np.append(rows, donors)]
    before, after = np.split(grown.forest.votes(cases)[:, index], 2)
    missed = losses(table, before, rows), losses(table, after, rows)
    return Shuffle(feature, rows, donors, (before, after), missed)


@memo(3)
def with_noise(plain: Measures, values: int | None) -> Measures:
    """With a last column of random numbers: `values` different ones, or None for all different."""
    table = plain.grown.table
    # The second number keeps this stream apart from those that made the simulated tables.
    noise = np.random.RandomState([plain.grown.settings.seed, 1]).rand(len(table))
    return _with_columns(plain, {"Noise": noise if values is None else np.floor(noise * values)})


@memo(4)
def with_copies(plain: Measures, feature: Hashable, copies: int) -> Measures:
    column = plain.grown.table.columns[feature]
    return _with_columns(plain, {f"Copy {n} of {feature}": column for n in range(1, copies + 1)})


def changes(plain: Measures, wider: Measures, feature: Hashable) -> tuple[Gap, Gap]:
    """What the added columns did to a feature's impurity and permutation importance."""
    return (
        wider.impurity.against(feature, feature, plain.impurity),
        wider.permutation.against(feature, feature, plain.permutation),
    )


def added_columns(plain: Measures, wider: Measures) -> list[Hashable]:
    return list(wider.grown.table.columns)[len(plain.grown.table.columns) :]


def _with_columns(plain: Measures, columns: dict[str, Any]) -> Measures:
    grown, wider = plain.grown, dict(plain.grown.table.columns)
    for name, column in columns.items():
        while name in wider:
            name += "′"
        wider[name] = column
    # The default number of features a split grows with the table, which would muddy the test.
    settings = replace(grown.settings, features=grown.forest.max_features_)
    return Measures(grow(replace(grown.table, columns=wider), settings), plain.rows)


@memo(1)
def _gains(tree: Tree) -> NDArray[np.float64]:
    """Of each node that splits: its share of the draws times its fall in impurity."""
    draws, impurity, above = tree.groups.draws, tree.groups.impurity, tree.parent[1:]
    after = np.bincount(above, draws[1:] / draws[above] * impurity[1:], len(tree))
    return np.asarray(draws / draws[0] * gain(impurity, after))
