"""Finding a split among all those that its feature could make."""

import numpy as np

from forest_core import Split, Splits

_MOST_TRIED = 50


def place_among(splits: Splits, wanted: Split) -> int | None:
    """Of the one that divides the rows as `wanted` does, though its threshold may differ."""
    if wanted.threshold is None:
        distance = np.abs(splits.impurities - wanted.impurity)
    else:
        distance = np.abs(splits.thresholds - wanted.threshold)
    likeliest = np.argsort(distance, kind="stable")[:_MOST_TRIED].tolist()
    return next((cut for cut in likeliest if _groups(splits[cut]) == _groups(wanted)), None)


def _groups(split: Split) -> list[bytes]:
    return [branch.group.rows.astype(int).tobytes() for branch in split.branches]
