"""Rows on their way down a tree."""

import numpy as np
from numpy.typing import NDArray

from forest_core import Tree

Nodes = NDArray[np.int64]


def paths(tree: Tree, leaves: Nodes) -> Nodes:
    """(depths, rows): the node that each row is in at each depth, and -1 below its leaf."""
    depth, parent = tree.depth, tree.parent
    lineage = np.full((depth.max() + 2, len(leaves)), -1)
    lineage[depth[leaves], np.arange(len(leaves))] = leaves
    above = np.append(parent, -1)
    for level in range(len(lineage) - 2, 0, -1):
        np.maximum(lineage[level - 1], above[lineage[level]], out=lineage[level - 1])
    return lineage[:-1]
