"""One column's cells: which are missing, whether they are numbers, and how they are numbered."""

import sys
from collections.abc import Hashable, Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from .algorithm.layout import Array

NUMBERS = (int, float, np.integer, np.floating, Decimal)
# As categories these would lose their order, and as numbers they have no one obvious unit.
UNREADABLE = (date, time, timedelta, np.datetime64, np.timedelta64, complex, np.complexfloating)


def from_pandas(*names: str) -> tuple[Any, ...]:
    """Its classes, for `isinstance`. If it has not been imported, nothing can be one of them."""
    return tuple(getattr(sys.modules.get("pandas"), name, ()) for name in names)


def is_missing(cell: Any) -> bool:
    """None, or anything that does not equal itself, as NaN does not."""
    same = cell == cell
    is_na = same is cell and not isinstance(cell, bool | np.bool_ | np.ndarray)  # pandas' own
    return cell is None or same is False or same is np.False_ or is_na


def missing_in(cells: Array) -> Array:
    if cells.dtype.kind == "O":
        return np.array([type(cell) is not str and is_missing(cell) for cell in cells], bool)
    return np.asarray(cells != cells)


def are_categories(cells: Any) -> bool:
    if isinstance(cells.dtype, from_pandas("CategoricalDtype", "StringDtype")):
        return True
    if cells.dtype.kind == "O":
        return not all(_is_number(cell) or is_missing(cell) for cell in np.asarray(cells))
    return cells.dtype.kind in "bUST"


def _is_number(cell: Any) -> bool:
    return isinstance(cell, NUMBERS) and not isinstance(cell, bool | np.timedelta64)


def factorize(cells: Any, what: str = "A column") -> tuple[Array, list[Any]]:
    """Number the different cells by first appearance; a missing cell gets -1."""
    try:
        if not isinstance(cells, np.ndarray):  # pandas has often numbered them already
            codes, found = cells.factorize()
            return codes, np.asarray(found).tolist()
        return _factorize_objects(cells) if cells.dtype.kind in "OT" else _factorize_sorted(cells)
    except TypeError as error:
        raise ValueError(f"{what} holds cells that cannot be categories: {error}.") from None


def _factorize_objects(cells: Array) -> tuple[Array, list[Any]]:
    listed = cells.tolist()
    numbers: dict[Hashable, int] = dict.fromkeys(listed, -1)
    found = [cell for cell in numbers if type(cell) is str or not is_missing(cell)]
    numbers.update(zip(found, range(len(found)), strict=True))
    return np.fromiter(map(numbers.__getitem__, listed), np.int64, len(listed)), found


def _factorize_sorted(cells: Array) -> tuple[Array, list[Any]]:
    values, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
    order = np.argsort(firsts[values == values])  # NaN sorts last
    numbers = np.full(len(values), -1, np.int64)
    numbers[order] = np.arange(len(order))
    return numbers[places], values[order].tolist()


def unreadable_types(values: Iterable[Any]) -> list[str]:
    refused = UNREADABLE, from_pandas("Period", "DateOffset")
    return sorted(kind.__name__ for kind in set(map(type, values)) if issubclass(kind, refused))


def check_readable(cells: Any, values: Iterable[Any], what: str) -> None:
    """Refuse dates, times and complex numbers, unless their owner made categories of them."""
    dtype = cells.dtype
    if dtype.kind in "mMc":
        types = [str(dtype)]
    elif dtype.kind == "O" and not isinstance(
        dtype, from_pandas("CategoricalDtype", "StringDtype")
    ):
        types = unreadable_types(values)
    else:
        return
    if types:
        why = "Complex data" if "complex" in types[0] else "Dates and times are"
        raise ValueError(
            f"{what} is of type {types[0]}. {why} not supported: use real numbers or text."
        )


def as_numbers(cells: Any, what: str) -> Array:
    array = np.asarray(cells)
    if array.dtype.kind == "O":
        array = np.where(missing_in(array), np.nan, array)
    check_readable(array, array, what)
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{what} must hold numbers: {error}.") from None
