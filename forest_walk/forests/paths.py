"""Rows on their way down a tree."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from forest_core import Tree

Nodes = NDArray[np.int64]


def paths(tree: Tree, leaves: Nodes) -> Nodes:
    """(depths, rows): the node that each row is in at each depth, and -1 below its leaf."""
    nodes = np.full((tree.depth.max() + 1, len(leaves)), -1)
    nodes[tree.depth[leaves], np.arange(len(leaves))] = leaves
    above = np.append(tree.parent, -1)
    for level, higher in pairwise(nodes[::-1]):
        np.maximum(higher, above[level], out=higher)
    return nodes
