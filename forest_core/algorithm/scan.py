"""The tuned scan: put a node's rows in order of one feature, and score every threshold.

Nearly all the time of a fit is spent here. The loops avoid branches that depend on the data, since
a processor guesses those wrongly half the time.
"""

from typing import Any

import numpy as np

from .compiling import helper
from .layout import (
    CELLS_A_ROW,
    ENTROPY,
    RADIX_BITS,
    SQUARED_ERROR,
    SUMS,
    WHOLE,
    Array,
    Rules,
    Scratch,
    Summary,
)
from .score import LEFT_DRAWS, base_loss

FEW = 32  # up to this many keys, comparing all pairs beats sorting
PENALTY = np.array([np.inf, 0.0])  # by whether a cut is allowed


@helper
def rank_of(key: int) -> int:
    return key >> 32


@helper
def item_of(key: int) -> int:
    return key & 0xFFFFFFFF


@helper
def sort_keys(keys: Array, n: int, lowest: int, n_ranks: int, buckets: Array) -> None:
    """Sort keys[0, :n] by rank, keeping equal ranks in order of item."""
    source = 0
    if n <= FEW and n * n <= 8 * n_ranks:
        for i in range(n):
            key, smaller = keys[0, i], 0
            for j in range(n):
                smaller += keys[0, j] < key
            keys[1, smaller] = key
        source = 1
    else:
        bits = 1
        while (n_ranks - 1) >> bits:
            bits += 1
        widest = RADIX_BITS if n > 1024 else 9 if n > 200 else 6
        passes = (bits + widest - 1) // widest
        width = (bits + passes - 1) // passes
        mask = (1 << width) - 1
        for digit in range(passes):  # a radix sort, lowest digit first
            shift, first = 32 + digit * width, lowest << 32
            for bucket in range(mask + 1):
                buckets[bucket] = 0
            for i in range(n):
                buckets[np.uint32(((keys[source, i] - first) >> shift) & mask)] += 1
            before = 0
            for bucket in range(mask + 1):
                buckets[bucket], before = before, before + buckets[bucket]
            for i in range(n):
                key = keys[source, i]
                at = np.uint32(((key - first) >> shift) & mask)
                keys[1 - source, buckets[at]] = key
                buckets[at] += 1
            source = 1 - source
    if source:
        for i in range(n):
            keys[0, i] = keys[1, i]


@helper
def merge_rows(
    ranks: Array, lowest: int, n_ranks: int, rows: Array, node: Summary, scratch: Scratch
) -> int:
    """Add the rows into one item for each rank and class: a histogram, which needs no sorting."""
    items, keys, cells, amounts = scratch.items, scratch.keys[0], scratch.keys[1], scratch.losses
    size, first = n_ranks * node.classes, lowest * node.classes
    for at in range(size):
        cells[at] = 0  # it counts draws in its upper half, and rows in its lower
    for i in range(node.rows):
        cell = np.uint64(ranks[rows[i]] * node.classes + items[i].label - first)
        cells[cell] += items[i].draws << 32 | 1
    if node.classes == 1:
        for at in range(size):
            amounts[at] = 0.0
        for i in range(node.rows):
            amounts[np.uint64(ranks[rows[i]] - lowest)] += items[i].amount
    n = 0
    for at in range(size):
        keys[np.uint64(n)] = at
        n += cells[at] > 0
    for i in range(n):
        cell, item = np.uint64(keys[i]), items[np.uint64(node.rows + i)]
        item.amount, item.draws, item.rows = amounts[cell], cells[cell] >> 32, cells[cell]
        rank, item.label = cell // np.uint64(node.classes), cell % np.uint64(node.classes)
        keys[i] = (lowest + np.int64(rank)) << 32 | node.rows + i
    return n


@helper
def line_up(ranks: Array, n_ranks: int, rows: Array, node: Summary, scratch: Scratch) -> int:
    """Fill keys[0] with the node's items in order of rank, and say how many there are."""
    lowest = 0
    if n_ranks * node.classes > CELLS_A_ROW * node.rows:
        lowest, highest = n_ranks, 0
        for i in range(node.rows):
            rank: Any = np.int64(ranks[rows[i]])
            scratch.keys[0, i] = rank << 32 | i
            lowest, highest = min(lowest, rank), max(highest, rank)
        n_ranks = highest + 1 - lowest  # deep in a tree, a node spans few of its column's values
        if n_ranks == 1:
            return node.rows
    if n_ranks * node.classes <= CELLS_A_ROW * node.rows:
        return merge_rows(ranks, lowest, n_ranks, rows, node, scratch)
    sort_keys(scratch.keys, node.rows, lowest, n_ranks, scratch.buckets)
    return node.rows


@helper
def entropy_loss(node: Summary, n_left: int, scratch: Scratch) -> float:
    xlogx = scratch.xlogx
    left_loss, right_loss = xlogx[n_left], xlogx[node.draws - n_left]
    for label in range(node.classes):
        left = scratch.classes[LEFT_DRAWS, label]
        left_loss -= xlogx[left]
        right_loss -= xlogx[int(scratch.tallies[WHOLE, SUMS + label]) - left]
    return left_loss + right_loss  # type: ignore[no-any-return]


@helper
def sweep(
    keys: Array, start: int, first: int, stride: int, node: Summary, rules: Rules, scratch: Scratch
) -> float:
    """Move the items to the left one by one, and score the cut after each. Return the lowest loss.

    The cut after keys[i] goes to losses[first + i * stride], as infinity if it is not allowed.
    A negative `start` moves that many items from the end first: the missing cells.
    """
    items, classes, whole = scratch.items, scratch.classes, scratch.tallies[WHOLE]
    # Gini times draws is (ordered pairs of draws that differ in class) / draws. Pairs are whole
    # numbers, and one item changes them by a product, however many classes there are.
    left_pairs = right_pairs = 0
    for label in range(node.classes):
        classes[LEFT_DRAWS, label] = 0
        right_pairs += int(whole[SUMS + label]) * (node.draws - int(whole[SUMS + label]))
    n_left = rows_left = 0
    left_sum, squares, lowest = 0.0, base_loss(node), np.inf
    following = keys[start]
    for i in range(start, len(keys) + start - 1):
        key, following = following, keys[i + 1]
        item = items[item_of(key)]
        n_left += item.draws
        rows_left += item.rows
        n_right = node.draws - n_left
        if rules.criterion == SQUARED_ERROR:
            left_sum += item.amount
            right_sum = node.total - left_sum
            explained = left_sum * left_sum * n_right + right_sum * right_sum * n_left
            loss = squares - explained / (n_left * n_right)
        else:
            alike = classes[LEFT_DRAWS, item.label] + item.draws
            classes[LEFT_DRAWS, item.label] = alike
            left_pairs += 2 * item.draws * (n_left - alike)
            right_pairs -= 2 * item.draws * (n_right - int(whole[SUMS + item.label]) + alike)
            loss = (float(left_pairs) * n_right + float(right_pairs) * n_left) / (n_left * n_right)
        allowed = (
            (rank_of(key) != rank_of(following))
            & (rows_left >= rules.min_leaf)
            & (node.rows - rows_left >= rules.min_leaf)
        )
        if rules.criterion == ENTROPY and allowed:
            loss = entropy_loss(node, n_left, scratch)
        if i >= 0:
            loss += PENALTY[np.uint8(allowed)]
            scratch.losses[np.uint32(first + i * stride)] = loss
            lowest = loss if loss < lowest else lowest
    return lowest
