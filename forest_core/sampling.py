"""The rows that trees draw, with or without a forest."""

import numpy as np

from .algorithm import draw
from .algorithm.layout import Array
from .checks import MAX_SEED, MOST, flag, whole


def draw_rows(seed: int, tree: int, n_rows: int, n_draws: int, replace: bool = True) -> Array:
    """The rows that one tree draws, in draw order."""
    seed, n_rows, n_draws, replace = _checked(seed, n_rows, n_draws, replace)
    key = draw.tree_key(seed, whole("tree", tree, 0), draw.ROW_DRAWS)
    pool, counts = np.empty((2, n_rows), np.uint32)
    sample = np.empty(n_draws, np.uint32)
    draw.draw_rows(key, n_draws, replace, pool, counts, sample)
    return sample.astype(np.int64)


def count_draws(seed: int, n_trees: int, n_rows: int, n_draws: int, replace: bool = True) -> Array:
    """(trees, rows): how often each tree draws each row."""
    seed, n_rows, n_draws, replace = _checked(seed, n_rows, n_draws, replace)
    counts = np.empty((whole("n_trees", n_trees, 0), n_rows), np.uint32)
    pool = np.empty(n_rows, np.uint32)
    for tree, of_tree in enumerate(counts):
        key = draw.tree_key(seed, tree, draw.ROW_DRAWS)
        draw.draw_rows(key, n_draws, replace, pool, of_tree, pool[:0])
    return counts.view(np.int32)


def draw_by_weight(seed: int, n_trees: int, weights: Array, n_draws: int) -> Array:
    """(trees, draws): the rows drawn, in order, each with a chance that follows its weight."""
    ends = weights.cumsum()
    ends /= ends[-1]
    samples, shares = np.empty((n_trees, n_draws), np.int32), np.empty(n_draws)
    for tree, sample in enumerate(samples):
        draw.draw_shares(draw.tree_key(seed, tree, draw.ROW_DRAWS), shares)
        sample[:] = ends.searchsorted(shares, side="right")
    return samples


def counts_in(samples: Array, n_rows: int) -> Array:
    return np.array([np.bincount(sample, minlength=n_rows) for sample in samples], np.int32)


def _checked(seed: int, n_rows: int, n_draws: int, replace: bool) -> tuple[int, int, int, bool]:
    n_rows, replace = whole("n_rows", n_rows, 1), flag("replace", replace)
    n_draws = whole("n_draws", n_draws, 0, MOST if replace else n_rows)
    return whole("seed", seed, 0, MAX_SEED), n_rows, n_draws, replace
