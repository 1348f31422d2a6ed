"""A table made from another one, which keeps that one's hues and scale but not its rows."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from forest_walk.forests.fitting import Rows, shuffled
from forest_walk.memo import memo
from forest_walk.tables.doubts import rows_without_copies
from forest_walk.tables.table import Column, Columns, Table

_FEWEST_ROWS = 200  # however wide the table


@dataclass(frozen=True, eq=False, kw_only=True)
class Excerpt(Table):
    hues: dict[Any, int]
    scale: tuple[float, float]
    dated: dict[Hashable, bool]

    @cached_property
    def dates(self) -> dict[Hashable, bool]:
        return self.dated

    @cached_property
    def classes(self) -> dict[Any, int]:
        present = set(self.target_values)
        return {label: hue for label, hue in self.hues.items() if label in present}

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return self.scale


def excerpt(whole: Table, columns: Columns, y: Column) -> Excerpt:
    scale = whole.target_range if whole.is_regression else (0, 0)
    return Excerpt(
        columns,
        whole.target,
        y,
        whole.task,
        whole.story,
        hues=whole.classes,
        scale=scale,
        dated=whole.dates,
    )


def at_most(rows: Rows, most: int) -> Rows:
    """The same random few whatever the seed, so that the seed changes only the forest."""
    return rows if len(rows) <= most else rows[np.sort(shuffled(len(rows), 0)[:most])]


def within_budget(table: Table, rows: int = 1000, cells: float = 40_000) -> Table:
    """What to experiment on: no copies, which would spoil any test, and few enough for a click."""
    if table.has_pictures and len(table) <= rows:  # pixels have few values, so are quick to split
        cells = math.inf
    most = int(min(rows, max(_FEWEST_ROWS, cells / len(table.columns))))
    most = min(most, len(rows_without_copies(table)))
    return table if len(table) == most else _thinned(table, most)


@memo(4)
def _thinned(table: Table, most: int) -> Table:
    rows = at_most(rows_without_copies(table), most)
    return excerpt(table, table.features_at(rows), table.target_values[rows])


def rows_used(whole: Table, used: int) -> str:
    """In words, the rows that `within_budget` took."""
    different = len(rows_without_copies(whole))
    if used == different:
        return f"the {used:,} different rows, without their copies"
    return f"a random {used:,} of the {different:,} {'different ' * (different < len(whole))}rows"
