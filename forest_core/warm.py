"""Pay for compilation at a moment of the caller's choosing."""

import gc
from typing import Any, cast

import numpy as np

from .algorithm.prepare import rank_columns
from .estimators import ForestClassifier
from .ranked import rank
from .sampling import draw_rows


def has_cache() -> bool:
    """Whether there is a folder in which compiled code can be kept for the next start."""
    return cast(Any, rank_columns).stats.cache_path is not None


def warm_up() -> None:
    """Compile all the compiled code, or load it from the cache, so that no later call has to.

    Every input is converted to the same array types, so one small forest exercises it all.
    """
    collecting = gc.isenabled()
    gc.disable()  # searching the compiler's many objects for garbage would add a sixth to the wait
    try:
        X = np.arange(8.0).reshape(-1, 1)
        forest = ForestClassifier(2, random_state=0).fit(
            rank(X).take(range(8)), [0, 1] * 4, sample_weight=[1] * 8
        )
        draw_rows(0, 0, 8, 8)
        list(forest.steps(tree=0))
        forest.tree(0).pruning_path()
        forest.verdict(X[0])
        forest.oob_permutation_importances()
        forest.oob_shuffle(0, 0)
    finally:
        if collecting:
            gc.enable()
