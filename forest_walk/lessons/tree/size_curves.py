"""A tree's training and cross-validated error at every depth, and after every cut of pruning.

A shallower or pruned tree is the top of the full one. So each fold grows just one tree, and a row's
answer at any size is read off its path through that tree.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Group, Split, Tree
from forest_walk.forests.fitting import Rows, features_of, folds, losses
from forest_walk.forests.gap import Gap, gap_between
from forest_walk.forests.grown import Grown
from forest_walk.forests.plain_tree import Nodes, paths, regrown
from forest_walk.memo import memo

FOLDS = 5
_LEVEL = 1e-9  # errors or prices this close, relatively, are the same

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Curve:
    """Errors for a run of trees. `tested` is (trees, rows); NaN for a tree that has no test."""

    sizes: NDArray[np.int64]  # depths, or numbers of leaves
    training: Floats
    tested: Floats

    @cached_property
    def validated(self) -> Floats:
        return np.asarray(self.tested.mean(axis=1))

    @cached_property
    def lowest(self) -> list[int]:
        """The trees that tie for the lowest cross-validated error, smallest first."""
        tied = np.flatnonzero(self.validated <= np.nanmin(self.validated) * (1 + _LEVEL))
        return sorted(tied.tolist(), key=lambda at: self.sizes[at])

    @property
    def largest(self) -> int:
        return int(self.sizes.argmax())

    def against_best(self, at: int) -> Gap:
        return gap_between(self.tested[at], self.tested[self.lowest[0]])


class _Paths:
    """Some rows on their way down a tree, with their loss if it stopped at each depth."""

    def __init__(self, grown: Grown, rows: Rows, leaves: Nodes) -> None:
        self.tree = grown.tree(0)
        nodes = paths(self.tree, leaves)
        self.nodes = np.where(nodes < 0, leaves, nodes)  # a path waits at its leaf
        self.losses = losses(grown.table, self.tree.groups.answer[self.nodes], rows)

    def at_depths(self, depths: NDArray[np.int64]) -> Floats:
        return self.losses[np.minimum(depths, len(self.losses) - 1)]

    def cut_at(self, limits: Floats, cuts: list[tuple[float, int]]) -> Floats:
        """(limits, rows): the losses once every (price, node) cut up to a limit has been made."""
        price = np.where(self.tree.is_leaf, -np.inf, np.inf)
        for cost, node in cuts:
            price[node] = cost
        standing = np.minimum.accumulate(price[self.nodes])
        depths = sum(level > limits[:, None] for level in standing)
        return np.asarray(self.losses[depths, np.arange(self.losses.shape[1])])


@memo(1)
def _paths(grown: Grown) -> tuple[_Paths, list[_Paths]]:
    """Of all the rows in the full tree, and of each fold's test rows in that fold's tree."""
    table = grown.table
    tests = []
    for train, test in folds(len(table), FOLDS, grown.settings.seed):
        fold = regrown(grown, train)
        tests.append(_Paths(fold, test, fold.tree(0).apply(features_of(table, test))))
    return _Paths(grown, np.arange(len(table)), grown.tree(0).apply()), tests


@memo(1)
def by_depth(grown: Grown) -> Curve:
    own, tests = _paths(grown)
    depths = np.arange(len(own.nodes))
    tested = np.hstack([test.at_depths(depths) for test in tests])
    return Curve(depths, own.at_depths(depths).mean(axis=1), tested)


@memo(1)
def pruning_cuts(grown: Grown) -> list[tuple[float, int]]:
    """(gain a leaf, node) for each branch, weakest first."""
    return grown.tree(0).pruning_path()


@memo(1)
def by_pruning(grown: Grown) -> Curve:
    """After 0, 1, 2, ... cuts.

    As in CART, a fold's tree is pruned at the geometric mean of the range of α that gives the full
    table's tree this size. No α stops between two cuts that tie, so that tree has no test.
    """
    (own, tests), cuts = _paths(grown), pruning_cuts(grown)
    turns = [(float(turn), node) for turn, (_, node) in enumerate(cuts, 1)]
    training = own.cut_at(np.arange(len(cuts) + 1.0), turns).mean(axis=1)
    prices = np.array([price for price, _ in cuts])
    between = np.sqrt(prices[:-1]) * np.sqrt(prices[1:]) * (1 + _LEVEL)
    limits = np.array([-1.0, *between, np.finfo(float).max][: len(cuts) + 1])
    tested = np.hstack([test.cut_at(limits, test.tree.pruning_path()) for test in tests])
    tested[1:-1][prices[1:] <= prices[:-1]] = np.nan
    return Curve(_leaves_left(own.tree, [node for _, node in cuts]), training, tested)


def _leaves_left(tree: Tree, cuts: list[int]) -> NDArray[np.int64]:
    parent, below = tree.parent.tolist(), tree.is_leaf.astype(int).tolist()
    for node in range(len(tree) - 1, 0, -1):
        below[parent[node]] += below[node]
    left = [below[0]]
    for node in cuts:
        fewer = below[node] - 1
        while node >= 0:
            below[node] -= fewer
            node = parent[node]
        left.append(below[0])
    return np.array(left)


class Pruned:
    """A tree with some nodes turned into leaves. The rest keep their numbers."""

    def __init__(self, tree: Tree, cut: list[int]) -> None:
        self._tree, self.parent, self.depth = tree, tree.parent, tree.depth
        self.is_leaf = tree.is_leaf.copy()
        self.is_leaf[cut] = True
        self.nodes = self.under(0)

    def __len__(self) -> int:
        return len(self.nodes)

    def under(self, top: int) -> list[int]:
        """This node and all that are left below it."""
        nodes = [top]
        for node in nodes:
            nodes += self.children(node)
        return nodes

    def children(self, node: int) -> tuple[int, ...]:
        return () if self.is_leaf[node] else self._tree.children(node)

    def split(self, node: int) -> Split | None:
        return None if self.is_leaf[node] else self._tree.split(node)

    def group(self, node: int) -> Group:
        return self._tree.group(node)

    def answer(self, node: int) -> Any:
        return self._tree.answer(node)


@memo(64)
def pruned(grown: Grown, cuts: int) -> Pruned:
    return Pruned(grown.tree(0), [node for _, node in pruning_cuts(grown)[:cuts]])
