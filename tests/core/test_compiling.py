"""Compilation happens once, and leaves other libraries alone."""

import os
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest
from examples import ROOT, mixed_table
from numba import njit
from numba.extending import is_jitted

from forest_core import ForestClassifier, ForestRegressor, count_draws, draw_rows, rank, warm_up
from forest_walk.server import warming

FRESH_START = """
import sys, numba
settings = dict(vars(numba.config))
import forest_core
forest_core.warm_up()
from forest_core.algorithm.grow import grow_trees
print("sklearn" in sys.modules, vars(numba.config) == settings, len(grow_trees.stats.cache_hits))
"""

ONE_SMALL_FUNCTION = """
from forest_core import draw_rows
from forest_core.algorithm import draw
from forest_core.warm import has_cache
assert draw_rows(0, 0, 9, 4).tolist() == {rows}
print("loaded" if draw.draw_rows.stats.cache_hits else "compiled" if has_cache() else "not kept")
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


def start(cache, before="", cwd=ROOT, **settings):
    """Calls one compiled function in a new process, and says where its code came from."""
    script = before + ONE_SMALL_FUNCTION.format(rows=draw_rows(0, 0, 9, 4).tolist())
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache)} | settings
    return (
        subprocess.check_output([sys.executable, "-c", script], cwd=cwd, env=env).decode().strip()
    )


@pytest.fixture(scope="module")
def sound_cache(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    assert start(cache) == "compiled"
    return cache


def cut_short(content):
    return content[: len(content) // 2]


def with_a_hole(content):
    return content[:600] + bytes(512) + content[1112:]


def damaged(sound_cache, cache, pattern, damage):
    shutil.copytree(sound_cache, cache, dirs_exist_ok=True)
    for path in cache.rglob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    return cache


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [("*.nbi", cut_short), ("*.nbc", cut_short), ("*.nbc", with_a_hole), ("*.nb?", lambda _: b"")],
)
def test_a_damaged_cache_is_compiled_again_once(sound_cache, tmp_path, pattern, damage):
    cache = damaged(sound_cache, tmp_path, pattern, damage)
    assert [start(cache), start(cache)] == ["compiled", "loaded"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on the size of a file to set")
def test_a_full_disk_does_not_stop_a_start(sound_cache, tmp_path):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))"
    cache = damaged(sound_cache, tmp_path, "*.nbi", cut_short)
    assert start(cache, no_room, PYTHONDONTWRITEBYTECODE="1") == "compiled"


@pytest.mark.skipif(os.name == "nt", reason="Windows finds the user's folder without HOME")
def test_it_starts_with_nowhere_to_keep_a_cache(tmp_path):
    copy = tmp_path / "forest_core"
    shutil.copytree(ROOT / "forest_core", copy, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops root too, which permissions would not.
    blocked = copy / "algorithm" / "__pycache__"
    blocked.touch()
    assert start("", cwd=tmp_path, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == "not kept"


def test_no_worker_compiles_what_it_cannot_hand_over(monkeypatch):
    asked, add_one = [], njit(lambda number: number + 1)
    monkeypatch.setattr(warming, "warm_up", lambda: add_one(1))
    monkeypatch.setattr(warming, "has_cache", lambda: False)
    monkeypatch.setattr(warming.worker, "run", lambda *job, memory: asked.append(job))
    warming._warm()
    assert (asked, len(add_one.signatures)) == ([], 1)
