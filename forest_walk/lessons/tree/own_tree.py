"""A tree whose splits the learner picks, scored by the code that scores the greedy tree's."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from forest_core import Group, Split, Splits, gain
from forest_walk.forests.grown import Grown
from forest_walk.forests.plain_tree import regrown, unlimited
from forest_walk.memo import memo

_TRIED_AHEAD = 6


class Pick(NamedTuple):
    node: int  # nodes are numbered as they are made
    feature: Hashable
    cut: int  # its place among all the feature's splits at that node


class OwnTree:
    def __init__(self, grown: Grown, picks: tuple[Pick, ...]) -> None:
        self.grown, self.picks = grown, picks
        self._groups, parent, depth = [grown.tree(0).group(0)], [-1], [0]
        self._splits: dict[int, Split] = {}
        for node, feature, cut in picks:
            split = self._splits[node] = self.splits(node, feature)[cut]
            self._groups += [branch.group for branch in split.branches]
            parent += [node] * len(split.branches)
            depth += [depth[node] + 1] * len(split.branches)
        self.parent, self.depth = np.array(parent), np.array(depth)
        self.is_leaf = np.array([node not in self._splits for node in range(len(parent))])

    def __len__(self) -> int:
        return len(self._groups)

    def children(self, node: int) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self.parent == node).tolist())

    def group(self, node: int) -> Group:
        return self._groups[node]

    def split(self, node: int) -> Split | None:
        return self._splits.get(node)

    def answer(self, node: int) -> Any:
        return self.grown.tree(0).answer_of(self.group(node).rows)

    def splits(self, node: int, feature: Hashable) -> Splits:
        return _splits(self.grown, self.group(node).rows.tobytes(), feature)

    def offers(self, node: int) -> list[Pick]:
        """Each feature's best split of a node, in column order."""
        every = {feature: self.splits(node, feature) for feature in self.grown.table.columns}
        return [Pick(node, f, int(s.best.argmax())) for f, s in every.items() if len(s)]

    def score(self, pick: Pick) -> float:
        return float(self.splits(pick.node, pick.feature).impurities[pick.cut])

    def can_split(self, node: int) -> bool:
        mixed = self.is_leaf[node] and self.group(node).impurity > 0
        return bool(mixed and any(len(self.splits(node, f)) for f in self.grown.table.columns))

    @cached_property
    def open_leaves(self) -> list[int]:
        """The leaves that can still be split, with the most to gain first."""
        nodes = [node for node in range(len(self)) if self.can_split(node)]
        return sorted(nodes, key=lambda n: -self.group(n).draws * self.group(n).impurity)


@memo(32)
def own_tree(grown: Grown, picks: tuple[Pick, ...]) -> OwnTree:
    return OwnTree(grown, picks)


@memo(1024)
def _splits(grown: Grown, rows: bytes, feature: Hashable) -> Splits:
    return grown.tree(0).splits_of(np.frombuffer(rows, np.intp), feature)


@memo(16)
def worth_trying(tree: OwnTree, node: int) -> Pick:
    """A split to suggest, which need not be the greedy one.

    On a small table it is the one that ends in the fewest leaves when finished greedily. On a large
    one it is the runner-up at the root and the best after that, to show what a first choice costs.
    """
    offers = sorted(tree.offers(node), key=lambda pick: float(f"{tree.score(pick):.12g}"))
    if not tree.grown.table.is_small:
        return offers[node == 0 and len(offers) > 1]

    def leaves_in_the_end(pick: Pick) -> int:
        branches = tree.splits(node, pick.feature)[pick.cut].branches
        return sum(regrown(tree.grown, b.group.rows).leaves for b in branches)

    return min(offers[:_TRIED_AHEAD], key=leaves_in_the_end)


class Standing(NamedTuple):
    """How well a tree's leaves sort the rows that they were grown on."""

    leaves: int
    impurity: float  # weighted by their rows
    wrong: int  # 0 for regression


def standing(leaves: Iterable[Group]) -> Standing:
    groups = list(leaves)
    rows = sum(group.draws for group in groups)
    impurity = sum(group.draws / rows * group.impurity for group in groups)
    wrong = sum(group.draws - max(group.counts) for group in groups if group.counts)
    return Standing(len(groups), impurity, wrong)


def progress(root: Group, splits: Iterable[tuple[Group, Split]]) -> dict[int, float]:
    """A tree's weighted impurity by its number of leaves, as each (node, split) is made."""
    leaves, left, steps = 1, root.impurity, {1: root.impurity}
    for node, split in splits:
        leaves += len(split.branches) - 1
        left -= node.draws / root.draws * (node.impurity - split.impurity)
        steps[leaves] = left if gain(root.impurity, root.impurity - left) else 0.0
    return steps


def own_progress(tree: OwnTree) -> dict[int, float]:
    made = [(tree.group(p.node), split) for p in tree.picks if (split := tree.split(p.node))]
    return progress(tree.group(0), made)


def greedy_progress(grown: Grown, leaves: int) -> dict[int, float]:
    """Under a limit on leaves, a tree splits whichever leaf gains most, and numbers them so."""
    tree = unlimited(grown.table, grown.settings, leaves=leaves).tree(0)
    made = [(tree.group(node), split) for node in range(len(tree)) if (split := tree.split(node))]
    return progress(tree.group(0), made)
