"""Compilation happens once, and leaves other libraries alone."""

import pickle
import subprocess
import sys

import numpy as np
from examples import ROOT, mixed_table
from numba.extending import is_jitted

from forest_core import ForestClassifier, ForestRegressor, count_draws, draw_rows, rank, warm_up

FRESH_START = """
import sys, numba
settings = dict(vars(numba.config))
import forest_core
forest_core.warm_up()
from forest_core.algorithm.grow import grow_trees
print("sklearn" in sys.modules, vars(numba.config) == settings, len(grow_trees.stats.cache_hits))
"""


def signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("forest_core.")]
    return {f: f.signatures for module in modules for f in vars(module).values() if is_jitted(f)}


def use_everything(forest, X):
    tree, feature = forest.tree(np.int32(1)), forest.feature_names_in_[0]
    list(forest.steps(np.uint8(0)))
    tree.splits(np.int16(0), feature)[0], tree.splits_of(tree.sample, feature).thresholds
    tree.apply(X), tree.groups, rank(X).take(np.arange(3, dtype=np.uint8))
    tree.pruning_path(), tree.group_of(tree.sample), forest.oob_shuffle(np.int32(1), feature)
    forest.predict(X), forest.votes(X), forest.predict_by_size(X), forest.oob_prediction_by_size()
    forest.verdict(X[:1], trees=np.arange(2, dtype=np.uint8)), list(forest.vote_steps(X[:1]))
    forest.oob_permutation_importances()
    if isinstance(forest, ForestClassifier):
        forest.leaf_shares(X), forest.predict_proba(X)


def test_nothing_compiles_after_the_warm_up():
    warm_up()
    warm = signatures()
    frame, labels, numbers = mixed_table(30)
    array = frame[["size", "age"]].to_numpy().copy()
    frozen = np.asfortranarray(array)
    frozen.flags.writeable = numbers.flags.writeable = False
    layouts = [frozen, array[::-1], array[:, :1], array.astype(">f4"), array.astype(np.int8)]
    options = {"max_depth": np.int8(4), "bootstrap": np.True_, "ccp_alpha": 0, "random_state": 0}
    for X in [frame, frame[["size"]], *layouts]:
        use_everything(ForestRegressor(2, n_jobs=2, **options).fit(X, numbers), X)
        forest = ForestClassifier(2, criterion="entropy", voting="soft", **options).fit(X, labels)
        use_everything(pickle.loads(pickle.dumps(forest, protocol=5)), X)
    draw_rows(*np.arange(1, 5, dtype=np.uint64), np.True_), count_draws(0, 2, 1, 1)
    assert signatures() == warm


def test_a_fresh_start_loads_the_cache_and_touches_nothing_else():
    warm_up()
    printed = subprocess.check_output([sys.executable, "-c", FRESH_START], cwd=ROOT, text=True)
    assert printed.split() == ["False", "True", "1"]
