"""Pay for compilation at a moment of the caller's choosing."""

import numpy as np

from .estimators import ForestClassifier


def warm_up() -> None:
    """Compile all the compiled code, or load it from the cache, so that no later call has to.

    Every input is converted to the same array types, so one small forest exercises it all.
    """
    X = np.arange(8.0).reshape(-1, 1)
    forest = ForestClassifier(2, random_state=0).fit(X, [0, 1] * 4)
    list(forest.steps(tree=0))
    list(forest.vote_steps(X[0]))
    forest.verdict(X[0])
    forest.leaf_shares(X)
    forest.oob_permutation_importances()
    forest.oob_shuffle(0, 0)
