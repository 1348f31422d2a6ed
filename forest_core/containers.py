"""Take data out of whatever holds it, and lose no name or gap on the way."""

from collections.abc import Hashable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from .cells import from_pandas
from .checks import MOST


class Opened(NamedTuple):
    names: list[Any] | None
    columns: Any  # a list of them, or one array of (columns, rows)

    @property
    def all_numbers(self) -> bool:
        return isinstance(self.columns, np.ndarray) and self.columns.dtype.kind in "iuf"


def pandas() -> Any:
    """Imported only for those who bring it or ask for it. Arrays and dicts need NumPy alone."""
    return import_module("pandas")


def as_table(X: Any) -> Opened:
    table = unpacked(X, "X")
    if isinstance(table, Mapping):
        columns = [_as_array(unmasked(column)) for column in table.values()]
        shapes = {column.shape for column in columns} or {(1,)}
        if len(shapes) > 1 or len(shape := shapes.pop()) != 1:
            raise ValueError("As a dict, X must hold a column for each name, all of one length.")
        _check_shape((*shape, len(columns)), X)
        return Opened(list(table), columns)
    if isinstance(table, from_pandas("DataFrame")):
        _check_shape(table.shape, X)
        plain = all(isinstance(d, np.dtype) and d.kind in "iuf" for d in table.dtypes.tolist())
        cells = table.to_numpy().T if plain else [column.array for _, column in table.items()]
        return Opened(table.columns.tolist(), cells)
    table = np.asarray(_as_array(table))
    _check_shape(table.shape, X)
    return Opened(None, table.T)


def _as_array(data: Any) -> Any:
    """A list's cells stay objects, so that its numbers do not turn into text beside its words."""
    if isinstance(data, Sequence) and not isinstance(data, str):
        return np.asarray([*map(unmasked, data)], dtype=object)
    return data.array if isinstance(data, from_pandas("Series")) else np.asarray(data)


def _check_shape(shape: tuple[int, ...], X: Any) -> None:
    if 0 in shape:
        raise ValueError(f"X is empty: it has no {'columns' if shape[0] else 'rows'}.")
    if len(shape) != 2:
        what = f"of shape {shape}" if shape else f"a {type(X).__name__}"
        raise ValueError(
            f"X must be a table of rows and columns, not {what}. "
            "Reshape your data, or make a DataFrame of it."
        )
    if shape[0] > MOST:
        raise ValueError(f"X has more than {MOST:,} rows.")


def unpacked(data: Any, what: str) -> Any:
    """Deal with all that `np.asarray` would get wrong: names, masks, nulls and sparse matrices."""
    if isinstance(data, from_pandas("DataFrame", "Series")):
        return data
    if isinstance(data, (np.ndarray, np.void)):
        if data.dtype.names and data.ndim <= 1:  # a structured array, or one row of it
            records = np.ma.atleast_1d(data)
            return pandas().DataFrame({name: unmasked(records[name]) for name in data.dtype.names})
        return unmasked(data)
    if hasattr(data, "to_pandas"):  # polars, pyarrow, xarray
        return data.to_pandas()
    if hasattr(data, "__array__") and hasattr(data, "columns"):  # any other library's table
        return pandas().DataFrame({name: np.asarray(data[name]) for name in data.columns})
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
    return set(row.index if isinstance(row, from_pandas("Series")) else getattr(row, "_fields", ()))
