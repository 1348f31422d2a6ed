"""Which features a tree draws and asks about on its way down."""

from collections.abc import Hashable
from typing import NamedTuple

from forest_core import FeaturesDrawn, Split, Tree
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo

MOST_TURNS = 8
_SPLITS_TO_READ = 400


class Turn(NamedTuple):
    """A split on a path, and the branch that the path takes."""

    node: int
    split: Split
    branch: int


class Reuse(NamedTuple):
    """Counts over a forest's first few trees."""

    trees: int
    splits: int
    repeats: int  # splits on a feature that was already asked about above them
    example: tuple[int, int]  # (tree, node): the end of a short path with the most repeats


def path_to(tree: Tree, node: int) -> list[Turn]:
    turns = []
    while node:
        above = int(tree.parent[node])
        if split := tree.split(above):
            turns.append(Turn(above, split, tree.children(above).index(node)))
        node = above
    return turns[::-1]


@memo(32)
def longest_path(grown: Grown, index: int) -> list[tuple[FeaturesDrawn, Hashable]]:
    """What was drawn and what was chosen, at the first splits of a tree's longest path."""
    tree = grown.tree(index)
    return [
        (step, turn.split.feature)
        for turn in path_to(tree, int(tree.depth.argmax()))[:MOST_TURNS]
        for step in tree.steps_at(turn.node)
        if isinstance(step, FeaturesDrawn)
    ]


@memo(1)
def reuse(grown: Grown) -> Reuse:
    trees = splits = repeats = 0
    example, best = (0, 0), (0, 0)
    while trees < grown.settings.trees and splits < _SPLITS_TO_READ:
        for node, asked in _features_down_to(grown.tree(trees)).items():
            splits += 1
            repeats += asked[-1] in asked[:-1]
            merit = len(asked) - len(set(asked)), len(asked)
            if len(asked) <= MOST_TURNS and merit > best:
                example, best = (trees, grown.tree(trees).children(node)[0]), merit
        trees += 1
    return Reuse(trees, splits, repeats, example)


def _features_down_to(tree: Tree) -> dict[int, tuple[int, ...]]:
    """For each split, the features asked about from the root to it. Parents come first."""
    asked: dict[int, tuple[int, ...]] = {}
    for node, feature in enumerate(tree.feature.tolist()):
        if feature >= 0:
            asked[node] = (*asked.get(int(tree.parent[node]), ()), feature)
    return asked
