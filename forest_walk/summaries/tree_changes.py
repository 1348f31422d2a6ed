"""Where two trees on the same table part ways, as when one of them never saw a row."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from forest_core import Group, Split, Tree
from forest_walk.grown import Grown
from forest_walk.memo import memo
from forest_walk.summaries.holdout import shuffled
from forest_walk.summaries.plain_tree import PlainTree, regrown

_TRIED = 16


class Parting(NamedTuple):
    """A node of each tree. They hold the same rows, and do different things with them."""

    first: int
    second: int


def partings(first: Tree, second: Tree, dropped: int | None = None) -> Iterator[Parting]:
    """From the top down. A threshold that moves without moving any row is the same question."""
    pending = [(0, 0)]
    for one, other in pending:
        if first.is_leaf[one] and second.is_leaf[other]:
            continue
        before, after = _split(first, one), second.split(other)
        if before is None or after is None or before.feature != after.feature:
            yield Parting(one, other)
            continue
        mine = dict(zip(_row_sets(before, dropped), first.children(one), strict=True))
        theirs = dict(zip(_row_sets(after, None), second.children(other), strict=True))
        if mine.keys() == theirs.keys():
            pending += [(child, theirs[rows]) for rows, child in mine.items()]
        else:
            yield Parting(one, other)


@memo(2048)
def _split(tree: Tree, node: int) -> Split | None:
    """One tree is compared with many."""
    return tree.split(node)


def _row_sets(split: Split, dropped: int | None) -> Iterator[bytes]:
    return (_row_set(branch.group, dropped) for branch in split.branches)


def _row_set(group: Group, dropped: int | None) -> bytes:
    """Numbered as in the table without the dropped row."""
    rows = group.rows.astype(np.int64)
    return (rows if dropped is None else (rows - (rows > dropped))[rows != dropped]).tobytes()


@memo(16)
def unmatched(grown: Grown, row: int) -> tuple[set[int], set[int]]:
    """The nodes with and without `row` whose group of rows is nowhere in the other tree."""
    first, second = _groups(grown), _groups(without_row(grown, row))
    mine = [_row_set(group, row) for group in first]
    theirs = [_row_set(group, None) for group in second]
    shared = set(mine) & set(theirs)
    return (
        {node for node, rows in enumerate(mine) if rows not in shared},
        {node for node, rows in enumerate(theirs) if rows not in shared},
    )


@memo(1)
def _groups(grown: Grown) -> list[Group]:
    tree = grown.tree(0)
    return [tree.group(node) for node in range(len(tree))]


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
        parting = next(partings(tree, without_row(grown, row).tree(0), row), None)
        depths[row] = int(tree.depth[parting.first]) if parting else None
    return dict(sorted(depths.items(), key=lambda item: (item[1] is None, item[1])))
