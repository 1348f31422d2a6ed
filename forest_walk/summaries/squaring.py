"""Whether a target's squared errors, and their own spread, fit in a float."""

from forest_walk.tables.table import Table

_WIDEST = 1e70
UNSQUARABLE = "its target’s numbers are too large or too small to square. Change their unit."


def is_unsquarable(table: Table) -> bool:
    if not table.is_regression:
        return False
    low, high = table.target_range
    return high > low and not 1 / _WIDEST < high - low < _WIDEST
