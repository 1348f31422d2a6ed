"""Draw rows and draw features.

There is no generator with a state. Every random number is a hash of where it is needed: the seed,
the tree, the path to the node. So any draw can be made again, alone, on any machine.
"""

import numpy as np

from .compiling import compiled, helper
from .layout import PER_SPLIT, PER_TREE, UNUSED, Array

# What a key is used for. A tree's key has the first three streams, and a node's key the rest.
ROW_DRAWS, ROOT, SHUFFLES, FEATURE_DRAWS, CUTS, CHILDREN = range(6)


@helper
def derive(key: int, index: int) -> int:
    """The index-th random 63-bit number of a key (SplitMix64). It can serve as a key in turn."""
    z = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@compiled
def tree_key(seed: int, tree: int, stream: int) -> int:
    return derive(derive(derive(seed, 0), tree), stream)


@compiled
def child_key(key: int, branch: int) -> int:
    return derive(derive(key, CHILDREN), branch)


@helper
def draw_below(key: int, index: int, limit: int) -> int:
    return np.int64(np.uint64(derive(key, index)) % np.uint64(limit))  # type: ignore[return-value]


@helper
def draw_share(key: int, index: int) -> float:
    return (derive(key, index) >> 10) / 2.0**53


@helper
def draw_next(key: int, index: int, pool: Array, size: int) -> int:
    """Draw without replacement: swap one of pool[index:size] into pool[index] (Fisher-Yates)."""
    other = index + draw_below(key, index, size - index)
    pool[index], pool[other] = pool[other], pool[index]
    return pool[index]  # type: ignore[no-any-return]


@compiled
def draw_rows(
    key: int, n_draws: int, replace: bool, pool: Array, counts: Array, sample: Array
) -> None:
    """Count how often each row is drawn. Keep the draws in order too, if `sample` has room."""
    n_rows = len(counts)
    for row in range(n_rows):
        pool[row] = row
        counts[row] = 0
    for draw in range(n_draws):
        row = draw_below(key, draw, n_rows) if replace else draw_next(key, draw, pool, n_rows)
        counts[row] += 1
        if draw < len(sample):
            sample[draw] = row


@compiled
def draw_shares(key: int, shares: Array) -> None:
    """Fill `shares` with numbers from 0 up to 1, which pick rows that have weights."""
    for draw in range(len(shares)):
        shares[draw] = draw_share(key, draw)


@compiled
def fill_pool(feature_draw: int, features: Array, buds: Array, at: int) -> int:
    """Put the features that a node may draw into features[0], and say how many there are.

    features[1] holds those that the root drew, followed by -1.
    """
    pool = features[0]
    for i in range(len(pool)):
        pool[i] = features[1, i] if feature_draw == PER_TREE and at > 0 else i
    if feature_draw == PER_SPLIT:
        return len(pool)
    while feature_draw == UNUSED and at > 0:
        at = buds[at].parent
        pool[buds[at].feature] = -1
    size = 0
    for i in range(len(pool)):
        pool[size] = pool[i]
        size += pool[size] >= 0
    return size


@compiled
def draw_feature(node_key: int, index: int, pool: Array, size: int) -> int:
    """A node's index-th feature, from those of pool[:size] that it has not drawn yet."""
    return draw_next(derive(node_key, FEATURE_DRAWS), index, pool, size)


@helper
def cut_key(node_key: int, feature: int) -> int:
    """A random cut belongs to its feature, whenever and whether that feature is drawn."""
    return derive(derive(node_key, CUTS), feature)


@helper
def draw_cut(key: int, lowest: float, highest: float) -> float:
    share = draw_share(key, 0)
    return lowest * (1 - share) + highest * share
