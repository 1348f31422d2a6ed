"""Where two trees on the same table part ways, as when one of them never saw a row."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from forest_core import Group, Split, Tree
from forest_walk.grown import Grown
from forest_walk.memo import memo
from forest_walk.summaries.holdout import shuffled
from forest_walk.summaries.plain_tree import PlainTree, regrown
from forest_walk.tables.table import Table

_TRIED = 16


class Parting(NamedTuple):
    """A node of each tree. They hold the same rows, and do different things with them."""

    first: int
    second: int


def partings(
    first: Tree, second: Tree, dropped: int | None = None, local: bool = False
) -> Iterator[Parting]:
    """From the top down. A threshold that moves without moving any row is the same question.

    With `local`, only the branches that held the dropped row are searched.
    """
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
            pending += [
                (child, theirs[rows])
                for (rows, child), branch in zip(mine.items(), before.branches, strict=True)
                if not local or dropped in branch.group.rows
            ]
        else:
            yield Parting(one, other)


def changes_without(grown: Grown, row: int) -> Iterator[Parting]:
    second = without_row(grown, row).tree(0)
    return partings(grown.tree(0), second, row, local=_acts_locally(grown, row))


def _acts_locally(grown: Grown, row: int) -> bool:
    """Whether a node that never held this row must grow just as before.

    Not so when branches compete for leaves, or when the row decides ties by being the first of its
    class or category.
    """
    table, settings = grown.table, grown.settings
    return not (settings.leaves or settings.prune or row in _first_appearances(table))


@memo(1)
def _first_appearances(table: Table) -> set[int]:
    named = [table.X[name] for name in table.categories] + [table.y] * (not table.is_regression)
    return {int(row) for column in named for row in np.flatnonzero(~column.duplicated())}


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
    mine: dict[int, bytes] = {}
    theirs: dict[int, bytes] = {}
    # Everywhere but under a parting, the two trees match node for node.
    for one, other in changes_without(grown, row):
        mine |= _row_sets_under(grown.tree(0), one, row)
        theirs |= _row_sets_under(without_row(grown, row).tree(0), other, None)
    shared = set(mine.values()) & set(theirs.values())
    return (
        {node for node, rows in mine.items() if rows not in shared},
        {node for node, rows in theirs.items() if rows not in shared},
    )


def _row_sets_under(tree: Tree, top: int, dropped: int | None) -> dict[int, bytes]:
    nodes = [top]
    for node in nodes:
        nodes += () if tree.is_leaf[node] else tree.children(node)
    return {node: _row_set(tree.group(node), dropped) for node in nodes}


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
