"""Training on some rows and testing on others."""

import math
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier, ForestRegressor, Ranked, rank
from forest_core.algorithm.grow import VISITS_A_CALL
from forest_walk.memo import memo
from forest_walk.tables.table import Columns, Table

_WIDEST = 1e70
UNSQUARABLE = "Its target’s numbers are too large or too small to square. Change their unit."

Rows = NDArray[np.int64]

_DEEPEST_MEAN = 250  # questions asked of a row. Even pure noise takes under 100
_FREE_VISITS = 50_000_000  # about a second


class TooDeep(ValueError):
    def __str__(self) -> str:
        return (
            "These trees take off only a few rows with each question, so they would grow hundreds "
            "or thousands of levels deep. Set a depth limit."
        )


def shuffled(rows: int, seed: int) -> Rows:
    # RandomState's stream is frozen for good, so a link keeps its folds.
    return np.random.RandomState(seed % 2**32).permutation(rows).astype(np.int64)


def folds(rows: int, parts: int, seed: int) -> list[tuple[Rows, Rows]]:
    """(training rows, test rows) pairs in which every row is tested once."""
    tests = np.array_split(shuffled(rows, seed), min(parts, rows))
    return [(np.setdiff1d(np.arange(rows), test), np.sort(test)) for test in tests]


def fit(
    table: Table,
    parameters: dict[str, Any],
    rows: Rows | None = None,
    advance: Callable[[int], object] = lambda trees: None,
    **options: Any,
) -> ForestClassifier | ForestRegressor:
    """`advance` is told often how many more trees are done, and may raise to stop the fit."""
    kind = ForestRegressor if table.is_regression else ForestClassifier
    y = table.target_values[slice(None) if rows is None else rows]
    a_level = len(y) * (parameters.get("max_features") or _usual_features(table))
    pauses, furthest = count(1), 0

    def on_pause(tree: int) -> None:
        nonlocal furthest
        furthest = max(furthest, tree + 1)
        if next(pauses) * VISITS_A_CALL > max(_FREE_VISITS, _DEEPEST_MEAN * a_level * furthest):
            raise TooDeep
        advance(0)

    options |= {"on_pause": on_pause, "on_trees": lambda trees: advance(len(trees))}
    return kind(**parameters).fit(features_of(table, rows), y, **options)


def _usual_features(table: Table) -> int:
    """No fewer than the learner draws by default."""
    features = len(table.columns)
    return 1 + (features // 3 if table.is_regression else math.isqrt(features))


def features_of(table: Table, rows: Rows | None = None) -> Ranked | Columns:
    """The table's features, or some rows of them, in the form that a forest reads most quickly."""
    if rows is None:
        return _ranked(table)
    few = 100 * len(rows) < len(table)  # not worth ranking the whole table for
    return table.features_at(rows) if few else _ranked(table).take(rows)


@memo(1)
def _ranked(table: Table) -> Ranked:
    """Shared by all the table's forests."""
    return rank(table.columns)


def losses(table: Table, answers: NDArray[Any], rows: Any) -> NDArray[np.float64]:
    """For each of `rows`: 1 for a wrong class and 0 for a right one, or the squared miss."""
    truth = table.target_values[rows]
    if table.is_regression:
        return np.asarray((answers.astype(float) - truth) ** 2, float)
    return np.asarray(answers != truth, float)


def is_unsquarable(table: Table) -> bool:
    if not table.is_regression:
        return False
    low, high = table.target_range
    return high > low and not 1 / _WIDEST < high - low < _WIDEST
