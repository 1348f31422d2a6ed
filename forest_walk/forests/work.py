"""How much growing one forest may take. Links depend on these numbers: the limits may only rise."""

import numpy as np

from forest_walk.forests.fitting import fit
from forest_walk.memo import memo
from forest_walk.tables.table import Table

MOST_DRAWS = 3_000_000  # rows times trees, which memory follows
MOST_WORK = 200_000_000  # that, times the features tried at a split, which time follows


def most_trees(table: Table, features: int | None) -> int:
    return max(1, min(MOST_DRAWS, MOST_WORK // features_a_split(table, features)) // len(table))


@memo(4)
def features_a_split(table: Table, chosen: int | None) -> int:
    """The learner has its own default, which a forest of one leaf reveals."""
    return chosen or fit(table, {"n_estimators": 1}, np.arange(1)).max_features_
