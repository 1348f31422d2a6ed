"""One plain tree, with every row once and every feature at every node, and rows' ways down it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Tree
from forest_walk.forests.fitting import fit
from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.table import Table

Nodes = NDArray[np.int64]


class PlainTree(Grown):
    """A forest of one. It may have been grown without the only rows of some class."""

    def by_class(self, values: Iterable[Any]) -> dict[Any, Any]:
        named = dict(zip(self.classes, values, strict=True))
        return {label: named.get(label, 0) for label in self.table.classes}

    @property
    def leaves(self) -> int:
        return int(self.tree(0).is_leaf.sum())


def plain_tree(table: Table, settings: Settings, **changes: Any) -> PlainTree:
    """Keeps the settings that score and limit a tree, and drops those that bring luck."""
    luckless: dict[str, Any] = {"trees": 1, "features": len(table.columns), "sample": 100}
    luckless |= {"replace": "no", "draw": "split", "cuts": "best"}
    return _grow(table, replace(settings, **luckless | changes))


def unlimited(table: Table, settings: Settings, **changes: Any) -> PlainTree:
    """A plain tree grown as far as it will go, unless `changes` limit it."""
    return plain_tree(table, settings, **{"depth": None, "leaves": None, "prune": 0.0} | changes)


def regrown(grown: Grown, rows: Any) -> PlainTree:
    """By the same rules, on only these rows. Its own row numbers are places in `rows`."""
    table, settings = grown.table, grown.settings
    return PlainTree(table, settings, fit(table, settings.forest_parameters(table), rows))


@memo(24)
def _grow(table: Table, settings: Settings) -> PlainTree:
    return PlainTree(table, settings, fit(table, settings.forest_parameters(table)))


def paths(tree: Tree, leaves: Nodes) -> Nodes:
    """(depths, rows): the node that each row is in at each depth, and -1 below its leaf."""
    nodes = np.full((tree.depth.max() + 1, len(leaves)), -1)
    nodes[tree.depth[leaves], np.arange(len(leaves))] = leaves
    above = np.append(tree.parent, -1)
    for level, higher in pairwise(nodes[::-1]):
        np.maximum(higher, above[level], out=higher)
    return nodes
