"""A table made from another one, which keeps that one's hues and scale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from forest_walk.summaries.holdout import Rows, shuffled
from forest_walk.tables.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Table):
    whole: Table

    @cached_property
    def classes(self) -> dict[Any, int]:
        present = set(self.target_values)
        return {label: hue for label, hue in self.whole.classes.items() if label in present}

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return self.whole.target_range


def excerpt(whole: Table, X: pd.DataFrame, y: Any) -> Excerpt:
    return Excerpt(X, pd.Series(y, name=whole.y.name), whole.task, whole.story, whole=whole)


def at_most(rows: Rows, most: int) -> Rows:
    """The same random few whatever the seed, so that the seed changes only the forest."""
    return rows if len(rows) <= most else rows[np.sort(shuffled(len(rows), 0)[:most])]
