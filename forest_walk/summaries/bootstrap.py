"""How much of a table a sample leaves out."""

import math

import numpy as np
from numpy.typing import NDArray

from forest_core import count_draws
from forest_walk.links.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.table import Table


def chance_left_out(rows: int, draws: float, replace: bool) -> float:
    return math.pow(1 - 1 / rows, draws) if replace else 1 - draws / rows


def limit_left_out(sample_share: float, replace: bool) -> float:
    """What `chance_left_out` tends to as the table grows."""
    return math.exp(-sample_share) if replace else 1 - sample_share


@memo(16)
def rows_left_out(table: Table, settings: Settings, samples: int) -> NDArray[np.int64]:
    """For the samples of trees 1 to `samples`, whether or not the forest is that large."""
    draws, replace = settings.draws(table), settings.replace == "yes"
    counts = count_draws(settings.seed, samples, len(table), draws, replace)
    return np.asarray((counts == 0).sum(axis=1), np.int64)
