"""Where two trees on the same table part ways, as when one of them never saw a row."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from forest_core import Tree
from forest_walk.forests.fitting import shuffled
from forest_walk.forests.grown import Grown
from forest_walk.forests.plain_tree import Nodes, PlainTree, paths, regrown
from forest_walk.memo import memo

_TRIED = 16


class Parting(NamedTuple):
    """A node of each tree. They hold the same rows, and do different things with them."""

    first: int
    second: int


def partings(first: Tree, second: Tree, dropped: int | None = None) -> Iterator[Parting]:
    """From the top down. A threshold that moves without moving any row is the same question."""
    mine, theirs = _shared_paths(first, second, dropped)
    twin = _twins(first, second, mine, theirs)
    differs = (twin < 0) | (first.feature != second.feature[twin])
    differs[first.parent[1:][twin[1:] < 0]] = True
    # Of the nodes that differ on a row's path, only the highest counts.
    on_path = np.append(differs, False)[mine]
    rows = np.flatnonzero(on_path.any(axis=0))
    highest = set(mine[on_path[:, rows].argmax(axis=0), rows].tolist())
    for node in sorted(highest, key=lambda node: (first.depth[node], node)):
        yield Parting(node, int(twin[node]))


def _shared_paths(first: Tree, second: Tree, dropped: int | None) -> tuple[Nodes, Nodes]:
    """Of the rows that both trees learned from. One stands for all that go the same two ways."""
    mine, theirs = _own_leaves(first), second.apply()
    mine = mine if dropped is None else np.delete(mine, dropped)
    ways = np.sort(mine * len(second) + theirs)
    mine, theirs = np.divmod(ways[np.diff(ways, prepend=-1) > 0], len(second))
    return _to_every_node(first).take(mine, axis=1), paths(second, theirs)


@memo(1)
def _own_leaves(tree: Tree) -> Nodes:
    """One tree is compared with many."""
    return tree.apply()


@memo(1)
def _to_every_node(tree: Tree) -> Nodes:
    return paths(tree, np.arange(len(tree)))


def _twins(first: Tree, second: Tree, mine: Nodes, theirs: Nodes) -> Nodes:
    """For each node of the first tree, the second's with the same depth and rows, or else -1."""
    mine, theirs = mine[: len(theirs)].ravel(), theirs[: len(mine)].ravel()
    # The place after the last node takes the -1 of the rows that have ended.
    twin, back = np.full(len(first) + 1, -1), np.full(len(second) + 1, -1)
    twin[mine], back[theirs] = theirs, mine
    twin[mine[twin[mine] != theirs]] = -1
    back[theirs[back[theirs] != mine]] = -1
    return np.where(back[twin] == np.arange(len(twin)), twin, -1)[:-1]


def changes_without(grown: Grown, row: int) -> Iterator[Parting]:
    return partings(grown.tree(0), without_row(grown, row).tree(0), row)


@memo(16)
def unmatched(grown: Grown, row: int) -> tuple[set[int], set[int]]:
    """The nodes with and without `row` whose group of rows is nowhere in the other tree."""
    trees = grown.tree(0), without_row(grown, row).tree(0)
    mine, theirs = map(_row_sets, trees, _shared_paths(*trees, row))
    shared = set(mine) & set(theirs)
    return (
        {node for node, rows in enumerate(mine) if rows not in shared},
        {node for node, rows in enumerate(theirs) if rows not in shared},
    )


def _row_sets(tree: Tree, nodes: Nodes) -> list[bytes]:
    """Each node's rows, as bits."""
    holds = np.zeros((len(tree) + 1, nodes.shape[1]), bool)
    holds[nodes, np.arange(nodes.shape[1])] = True
    return [bits.tobytes() for bits in np.packbits(holds[:-1], axis=1)]


def same_questions(first: Grown, second: Grown) -> bool:
    return next(partings(first.tree(0), second.tree(0)), None) is None


@memo(48)
def without_row(grown: Grown, row: int) -> PlainTree:
    return regrown(grown, np.delete(np.arange(len(grown.table)), row))


@memo(1)
def depths_changed(grown: Grown) -> dict[int, int | None]:
    """For each row tried, the depth of the highest node that changes without it; highest first."""
    table, tree = grown.table, grown.tree(0)
    tried = shuffled(len(table), grown.settings.seed)[: None if table.is_small else _TRIED]
    depths: dict[int, int | None] = {}
    for row in sorted(tried.tolist()):
        parting = next(changes_without(grown, row), None)
        depths[row] = int(tree.depth[parting.first]) if parting else None
    return dict(sorted(depths.items(), key=lambda item: (item[1] is None, item[1])))
