"""Take data out of whatever holds it, as NumPy or pandas, and lose no name or gap on the way."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .checks import MOST


def as_table(X: Any) -> Any:
    """A DataFrame if the columns have names, and otherwise an array of rows and columns."""
    table = unpacked(X, "X")
    if isinstance(table, Sequence):
        # As objects, so that a list's numbers do not turn into text beside its words.
        table = np.asarray([*map(unmasked, table)], dtype=object)
    elif not isinstance(table, pd.DataFrame):
        table = np.asarray(table)
    if 0 in table.shape:
        raise ValueError(f"X is empty: it has no {'columns' if len(table) else 'rows'}.")
    if table.ndim != 2:
        what = f"of shape {table.shape}" if table.ndim else f"a {type(X).__name__}"
        raise ValueError(
            f"X must be a table of rows and columns, not {what}. "
            "Reshape your data, or make a DataFrame of it."
        )
    if len(table) > MOST:
        raise ValueError(f"X has more than {MOST:,} rows.")
    return table


def unpacked(data: Any, what: str) -> Any:
    """Deal with all that `np.asarray` would get wrong: names, masks, nulls and sparse matrices."""
    if isinstance(data, (pd.DataFrame, pd.Series)):
        return data
    if isinstance(data, (np.ndarray, np.void)):
        if data.dtype.names and data.ndim <= 1:  # a structured array, or one row of it
            records = np.ma.atleast_1d(data)
            return pd.DataFrame({name: unmasked(records[name]) for name in data.dtype.names})
        return unmasked(data)
    if hasattr(data, "to_pandas"):  # polars, pyarrow, xarray
        return data.to_pandas()
    if hasattr(data, "__array__") and hasattr(data, "columns"):  # any other library's table
        return pd.DataFrame({name: np.asarray(data[name]) for name in data.columns})
    if hasattr(data, "nnz"):
        raise ValueError(
            f"{what} is sparse, which is not supported: pass its .toarray(), or give the encoder "
            "sparse_output=False. Categories need no encoding here."
        )
    return data


def unmasked(cells: Any) -> Any:
    """A masked cell is a missing one."""
    if not isinstance(cells, np.ma.MaskedArray):
        return cells
    if cells is np.ma.masked:
        return None
    mask = np.asarray(cells.recordmask)
    if not mask.any():
        return cells.data
    gap: Any = np.nan if cells.dtype.kind in "iufc" else None
    if cells.dtype.kind in "mM":
        gap = np.array("NaT", cells.dtype)
    return np.where(mask, gap, cells.data)


def names_in(row: Any) -> set[Hashable]:
    """The names that a Series or a named tuple gives its cells."""
    return set(row.index if isinstance(row, pd.Series) else getattr(row, "_fields", ()))
