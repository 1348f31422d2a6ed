"""Columns of a large table, with the same values in less room."""

from typing import Any

import pandas as pd

from forest_walk.tables.table import Table

_SMALL_WHOLE = 2**14  # the square of a difference still fits in 32 bits
_POINTER, _STRING = 8, 56
LARGE = 24_000_000  # bytes to work on a table, past which it is worth packing


def compact(values: "pd.Series[Any]") -> "pd.Series[Any]":
    if values.dtype.kind == "i":
        return values.astype("int32") if values.abs().max() < _SMALL_WHOLE else values
    if values.dtype.kind == "f":
        return values
    # As objects, so that `Table.columns` points all the cells of a category at one string.
    categories = pd.Index(sorted(values.dropna().unique()), dtype=object)
    return values.astype(pd.CategoricalDtype(categories))


def bytes_in(table: Table) -> int:
    """Near enough, counting the Python strings that the pages will take from it."""
    total = 0
    for column in [*(column for _, column in table.X.items()), table.y]:
        total += column.nbytes
        if isinstance(column.dtype, pd.CategoricalDtype):
            total += _POINTER * len(column) + column.cat.categories.memory_usage(deep=True)
        elif column.dtype.kind == "O":
            total += _STRING * len(column) + column.nbytes
    return total
