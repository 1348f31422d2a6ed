"""Check a forest's parameters and turn them into the algorithm's rules."""

import math
import os
import secrets
from typing import Any

import numpy as np

from .algorithm.layout import ENTROPY, GINI, SQUARED_ERROR, Array, Rules
from .checks import MAX_SEED, MOST, flag, is_share, is_whole, not_negative, one_of, whole

CRITERIA = {"gini": GINI, "entropy": ENTROPY, "squared_error": SQUARED_ERROR}


def count_features(max_features: Any, p: int) -> int:
    named = {"sqrt": math.isqrt(p), "log2": p.bit_length() - 1, "third": p // 3}
    if max_features is None:
        return p
    if isinstance(max_features, str) and max_features in named:
        return max(named[max_features], 1)
    if is_share(max_features):
        return max(int(max_features * p), 1)
    return whole("max_features", max_features, 1, p, ", a share, 'sqrt', 'log2', 'third' or None")


def count_samples(max_samples: Any, n_rows: int, bootstrap: bool, weights: Array | None) -> int:
    if max_samples is None:
        return n_rows
    if is_share(max_samples):
        total = n_rows if weights is None else weights.sum()  # as in scikit-learn
        return whole("max_samples", max(int(max_samples * total), 1), 1)
    return whole("max_samples", max_samples, 1, MOST if bootstrap else n_rows, ", a share or None")


def count_leaf_rows(min_samples_leaf: Any, n_rows: int) -> int:
    if is_share(min_samples_leaf) and min_samples_leaf < 1:
        return math.ceil(float(min_samples_leaf) * n_rows)
    return whole("min_samples_leaf", min_samples_leaf, 1, MOST, " or a share below 1")


def count_threads(n_jobs: Any) -> int:
    """As in scikit-learn: None is one thread, -1 is one for each processor, -2 one fewer."""
    if n_jobs is None:
        return 1
    if not is_whole(n_jobs) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a whole number other than 0, or None, not {n_jobs!r}.")
    return int(n_jobs) if n_jobs > 0 else max((os.cpu_count() or 1) + 1 + int(n_jobs), 1)


def read_counts(draw_counts: Any, n_trees: int, n_rows: int) -> Array:
    counts = np.asarray(draw_counts)
    if counts.shape != (n_trees, n_rows) or counts.dtype.kind not in "iu":
        raise ValueError(f"draw_counts must be whole numbers, of shape ({n_trees}, {n_rows}).")
    draws = counts.sum(axis=1, dtype=float)
    if counts.min() < 0 or not 1 <= draws.min() <= draws.max() <= MOST:
        raise ValueError(f"draw_counts must be 0 or more, with 1 to {MOST:,} draws for each tree.")
    return np.array(counts, np.int32, order="C")


def read_rules(
    params: dict[str, Any],
    criteria: tuple[str, ...],
    n_rows: int,
    p: int,
    scale: float,
    weights: Array | None,
) -> Rules:
    def optional(name: str, lowest: int, highest: int, otherwise: int) -> int:
        value = params[name]
        return otherwise if value is None else whole(name, value, lowest, highest, " or None")

    def option(name: str, *options: str) -> int:
        return one_of(name, params[name], options)

    bootstrap = flag("bootstrap", params["bootstrap"])
    n_draws = count_samples(params["max_samples"], n_rows, bootstrap, weights)
    wanted = callable(params["oob_score"]) or flag("oob_score", params["oob_score"])
    if wanted and not bootstrap and n_draws == n_rows:
        raise ValueError("oob_score needs rows that are left out: set bootstrap or max_samples.")
    max_features = count_features(params["max_features"], p)
    return Rules(
        seed=optional("random_state", 0, MAX_SEED, secrets.randbits(32)),
        n_draws=n_draws,
        bootstrap=bootstrap,
        max_features=max_features,
        feature_draw=option("feature_draw", "split", "tree", "unused"),
        column_order=not bootstrap and n_draws == n_rows and max_features == p,
        criterion=CRITERIA[criteria[option("criterion", *criteria)]],
        random_cuts=bool(option("splitter", "best", "random")),
        multiway=bool(option("categorical_split", "binary", "multiway")),
        every_grouping=False,
        max_depth=optional("max_depth", 0, MOST, MOST),
        min_leaf=count_leaf_rows(params["min_samples_leaf"], n_rows),
        max_leaves=optional("max_leaf_nodes", 1, MOST, 0),
        alpha=not_negative("ccp_alpha", params["ccp_alpha"]) / scale / scale,
    )
