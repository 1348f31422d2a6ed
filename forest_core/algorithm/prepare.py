"""Two passes that would be slow in Python: ranking columns, and listing a tree's nodes in order."""

import numpy as np

from .compiling import compiled
from .layout import Array


@compiled
def rank_columns(columns: Array, order: Array, ranks: Array, values: Array, starts: Array) -> None:
    """Fill the `ranks`, `values` and `starts` of a Table, given each column's sorted order."""
    for feature in range(len(columns)):
        start, n = starts[feature], 0
        for i in range(columns.shape[1]):
            row = order[feature, i]
            value = columns[feature, row]
            if value == value and (n == 0 or value != values[start + n - 1]):
                values[start + n] = value
                n += 1
            ranks[feature, row] = n - 1 if value == value else n
        values[start + n] = np.nan
        starts[feature + 1] = start + n + 1


@compiled
def outline(nodes: Array, listings: Array, facts: Array) -> None:
    """Fill each node's parent, depth, subtree size and place in depth-first order."""
    parent, depth, size, place = facts[0], facts[1], facts[2], facts[3]
    for at in range(len(nodes) - 1, -1, -1):
        node, size[at] = nodes[at], 1
        for branch in range(listings[node.listing, 1] if node.feature >= 0 else 0):
            parent[node.child + branch] = at
            size[at] += size[node.child + branch]
    parent[0], depth[0], place[0] = -1, 0, 0
    for at in range(1, len(nodes)):
        above = parent[at]
        depth[at] = depth[above] + 1
        place[at] = place[above] + 1 if at == nodes[above].child else place[at - 1] + size[at - 1]
