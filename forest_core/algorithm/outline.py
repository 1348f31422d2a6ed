"""Two passes over a whole grown tree that would be slow in Python."""

import numpy as np

from .compiling import compiled
from .layout import SQUARED_ERROR, Array, Scratch
from .score import CLASS_DRAWS, summarise

SUMMARY = np.dtype([("draws", "i8"), ("loss", "f8"), ("answer", "f8")])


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


@compiled
def summarise_nodes(
    target: Array,
    counts: Array,
    criterion: int,
    scratch: Scratch,
    spans: Array,
    climbers: Array,
    found: Array,
    classes: Array,
) -> None:
    """Let the rows climb from their leaves, and add up each node once all its rows are there.

    They arrive in ascending order, as when the tree grew, so every sum rounds as it did then.
    """
    parent, depth, start, filled, end = spans[0], spans[1], spans[2], spans[3], spans[4]
    rows, node_of, grouped = climbers[0], climbers[1], climbers[2]
    deepest = 0
    for level in depth:
        deepest = max(deepest, level)
    for level in range(deepest, -1, -1):
        for i in range(len(rows)):
            node = node_of[i]
            if depth[node] != level:
                continue
            grouped[filled[node]], node_of[i] = rows[i], max(parent[node], 0)
            filled[node] += 1
            if filled[node] == end[node]:
                own = summarise(
                    target, grouped[start[node] : end[node]], counts, criterion, scratch
                )
                entry = found[node]
                entry.draws, entry.loss, entry.answer = own.draws, own.loss, own.answer
                for number in range(0 if criterion == SQUARED_ERROR else classes.shape[1]):
                    classes[node, number] = scratch.classes[CLASS_DRAWS, number]
