"""How much growing one forest may take. Links depend on these numbers: they may only rise."""

from forest_walk.tables.table import FEW_ROWS

MOST_DRAWS = 5_000_000  # rows times trees, which memory follows
MOST_WORK = 200_000_000  # that, times the features tried at a split, which time follows


def most_trees(rows: int, features_a_split: int) -> int:
    return max(1, min(MOST_DRAWS, MOST_WORK // features_a_split) // rows)


def usual_trees(rows: int, features: int) -> int:
    """For a table that names no number of its own: few enough to follow, or to grow at once."""
    if rows <= FEW_ROWS:
        return 6
    return 30 if rows * max(features, 10) <= 300_000 else 10
