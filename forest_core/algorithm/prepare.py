"""Turn each cell into its rank in its column, which is all that the scans need."""

import numpy as np

from .compiling import compiled
from .layout import Array, Training


@compiled
def rank_columns(columns: Array, order: Array, ranks: Array, values: Array, starts: Array) -> None:
    """Fill the `ranks`, `values` and `starts` of a Table, given each column's sorted order."""
    for feature in range(len(columns)):
        start, n = starts[feature], 0
        for i in range(columns.shape[1]):
            row = order[feature, i]
            value = columns[feature, row]
            if value == value and (n == 0 or value != values[start + n - 1]):
                values[start + n] = value
                n += 1
            ranks[feature, row] = n - 1 if value == value else n
        values[start + n] = np.nan
        starts[feature + 1] = start + n + 1


@compiled
def rank_some_rows(
    whole: Training, rows: Array, ranks: Array, values: Array, starts: Array, new_rank: Array
) -> None:
    """The same for some rows of a ranked table. Categories rank by first appearance among them."""
    for feature in range(len(ranks)):
        old = whole.ranks[feature]
        known = whole.values[whole.starts[feature] : whole.starts[feature + 1]]
        start, missing, n = starts[feature], len(known) - 1, 0
        for rank in range(missing):
            new_rank[rank] = -1
        new_rank[missing] = 0
        for row in rows:
            if new_rank[old[row]] < 0:
                new_rank[old[row]] = n
                n += 1
        smaller = 0
        for rank in range(missing):
            if new_rank[rank] >= 0:
                if not whole.categorical[feature]:
                    new_rank[rank] = smaller
                values[start + new_rank[rank]] = known[rank]
                smaller += 1
        new_rank[missing], values[start + n], starts[feature + 1] = n, np.nan, start + n + 1
        for i in range(len(rows)):
            ranks[feature, i] = new_rank[old[rows[i]]]
