"""The ways to split on a number.

Way i cuts after the i-th item in order. At a node with missing cells there are twice as many:
way 2i sends those cells left and way 2i + 1 right, and the very last way is "is missing".
"""

import numpy as np

from .compiling import helper
from .decimals import round_between
from .draw import draw_cut
from .layout import MISSING, Array, Rules, Scratch, Summary
from .scan import rank_of, sweep


@helper
def count_present(keys: Array, missing_rank: int) -> int:
    present = len(keys)
    while present and rank_of(keys[present - 1]) == missing_rank:
        present -= 1
    return present


@helper
def keep_random_cut(values: Array, keys: Array, stride: int, key: int, losses: Array) -> float:
    """Strike out every threshold but the one where a random cut falls. Return the lowest loss."""
    top = rank_of(keys[-1])
    cut = draw_cut(key, values[rank_of(keys[0])], values[top])
    kept, lowest = 0, np.inf
    for i in range(len(keys)):
        rank = rank_of(keys[i])
        if rank == rank_of(keys[0]) or (rank < top and values[rank] <= cut):
            kept = i
    for way in range(len(losses)):
        if way // stride != kept and way // stride != len(keys) - 1:
            losses[way] = np.inf
        lowest = min(lowest, losses[way])
    return lowest


@helper
def score_thresholds(
    values: Array, n_keys: int, key: int, node: Summary, rules: Rules, scratch: Scratch
) -> tuple[int, float]:
    """Fill `scratch.losses`. Return the number of ways and the lowest loss."""
    keys = scratch.keys[0, :n_keys]
    present = count_present(keys, len(values) - 1)
    stride = 1 if present == n_keys else 2
    n_ways, lowest = present - 1, np.inf
    for side in range(stride):
        start = present - n_keys if side == 0 else 0
        lowest = min(lowest, sweep(keys, start, side, stride, node, rules, scratch))
    if stride == 2:
        n_ways = 2 * present
        scratch.losses[n_ways - 2] = np.inf  # this way would send everything left
    if rules.random_cuts:
        lowest = keep_random_cut(values, keys[:present], stride, key, scratch.losses[:n_ways])
    return n_ways, lowest


@helper
def describe_threshold(
    values: Array, n_keys: int, way: int, key: int, rules: Rules, scratch: Scratch
) -> tuple[float, int]:
    """Fill `scratch.listing`. Return the threshold and the highest rank that goes left."""
    keys, listing = scratch.keys[0, :n_keys], scratch.listing
    present = count_present(keys, len(values) - 1)
    listing[0, 0], listing[0, 1] = present < n_keys, 2
    if present < n_keys:
        listing[1, 0], listing[1, 1] = MISSING, way % 2
        way //= 2
    cut = rank_of(keys[way])
    if way == present - 1:
        return np.inf, cut
    low, high = values[cut], values[rank_of(keys[way + 1])]
    value, spread = low / 2 + high / 2, 0.0
    if rules.random_cuts:
        lowest, highest = values[rank_of(keys[0])], values[rank_of(keys[present - 1])]
        value, spread = draw_cut(key, lowest, highest), highest / 2 - lowest / 2
    return round_between(value, low, high, spread), cut
