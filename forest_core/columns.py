"""Turn a table's columns into numbers: a category is its number by first appearance."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Any

import numpy as np
import pandas as pd

from .algorithm.layout import Array
from .containers import as_table, names_in, unmasked, unpacked

UNSEEN = -1.0  # a category that was not in the training table
NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
# As categories these would lose their order, and as numbers they have no one obvious unit.
TIMES = (date, time, timedelta, np.datetime64, np.timedelta64, pd.Period, pd.DateOffset)
UNREADABLE = (*TIMES, complex, np.complexfloating)


@dataclass(frozen=True)
class Columns:
    """What was learned about the features, so that later tables are read in the same way."""

    names: tuple[Hashable, ...]
    categories: tuple[tuple[Hashable, ...] | None, ...]  # None for a numeric feature
    labelled: bool  # the names came from the table, and are not just positions

    def position(self, feature: Hashable) -> int:
        if feature not in self.names:
            raise ValueError(f"Unknown feature {feature!r}: the forest has {list(self.names)}.")
        return self.names.index(feature)

    def encode(self, X: Any) -> Array:
        """(features, rows) of numbers, with named columns matched by name."""
        if self.labelled and isinstance(X, Sequence) and X and names_in(X[0]) == set(self.names):
            X = pd.DataFrame(X, dtype=object)
        X = as_table(X)
        if isinstance(X, pd.DataFrame) and self.labelled:
            order = self._match(X.columns.tolist())
        elif X.shape[1] == len(self.names):
            order = list(range(X.shape[1]))
        else:
            raise ValueError(
                f"X has {X.shape[1]} features, "
                f"but Forest is expecting {len(self.names)} features as input."
            )
        if all_numbers(X) and all(known is None for known in self.categories):
            cases = as_floats(X).T
            return finite(cases if order == sorted(order) else cases[order], self.names)
        cells = cells_by_column(X)
        return self._encode_cells([cells[at] for at in order])

    def encode_case(self, case: Any) -> Array:
        """(features, 1) of numbers for a dict, a Series, a one-row table or a list of values."""
        by_name = isinstance(case, Mapping) or (isinstance(case, pd.Series) and self.labelled)
        case = unpacked(case, "The case")
        if by_name:
            names, values = list(case.keys()), [unmasked(value) for _, value in case.items()]
            cells = np.fromiter(values, dtype=object)[self._match(names)]
            return self._encode_cells(list(cells[:, None]))
        cases = self.encode([case] if np.ndim(case) == 1 else case)
        if cases.shape[1] != 1:
            raise ValueError(f"A case is one row, not {cases.shape[1]}.")
        return cases

    def decode(self, cases: Array) -> pd.DataFrame:
        """The reverse of `encode`."""
        return pd.DataFrame(
            {
                name: pd.Series(cells).map(dict(enumerate(known))) if known else cells
                for name, known, cells in zip(self.names, self.categories, cases, strict=True)
            }
        ).astype({n: object for n, known in zip(self.names, self.categories, strict=True) if known})

    def _match(self, names: list[Any]) -> list[int]:
        places = places_of(names)
        if unknown := places.keys() - self.names:
            raise ValueError(f"Unknown columns {[name for name in names if name in unknown]}.")
        if absent := [name for name in self.names if name not in places]:
            raise ValueError(f"Missing columns {absent}.")
        return [places[name] for name in self.names]

    def _encode_cells(self, columns: list[Any]) -> Array:
        cases = np.empty((len(columns), len(columns[0])))
        for at, (name, known) in enumerate(zip(self.names, self.categories, strict=True)):
            if known is None:
                cases[at] = as_numbers(columns[at], f"Column {name!r}")
            else:
                codes, found = factorize(columns[at], f"Column {name!r}")
                numbers = numbers_of(found, known)
                if UNSEEN in numbers and not unreadable_types(known):
                    check_readable(columns[at], found, f"Column {name!r}")
                cases[at] = np.array([*numbers, np.nan])[codes]
        return finite(cases, self.names)


def learn_columns(X: Any) -> tuple[Columns, Array]:
    """Decide each column's kind. Return that, and the table as (features, rows) of numbers."""
    X = as_table(X)
    labelled = isinstance(X, pd.DataFrame)
    names = tuple(places_of(X.columns.tolist()) if labelled else range(X.shape[1]))
    categories: list[tuple[Hashable, ...] | None] = [None] * len(names)
    if all_numbers(X):
        numbers = as_floats(X).T
    else:
        numbers = np.empty(X.shape[::-1])
        for at, cells in enumerate(cells_by_column(X)):
            if holds_categories(cells):
                codes, found = factorize(cells, f"Column {names[at]!r}")
                check_readable(cells, found, f"Column {names[at]!r}")
                numbers[at], categories[at] = np.where(codes < 0, np.nan, codes), tuple(found)
            else:
                numbers[at] = as_numbers(cells, f"Column {names[at]!r}")
    finite(numbers, names)
    return Columns(names, tuple(categories), labelled), numbers


def numbers_of(categories: Sequence[Hashable], known: Sequence[Hashable]) -> list[float]:
    number_of = {category: number for number, category in enumerate(known)}
    return [number_of.get(category, UNSEEN) for category in categories]


def places_of(names: list[Any]) -> dict[Hashable, int]:
    places = {name: place for place, name in enumerate(names)}
    if len(places) < len(names):
        repeated = next(name for place, name in enumerate(names) if places[name] != place)
        raise ValueError(f"More than one column is named {repeated!r}.")
    return places


def all_numbers(X: Any) -> bool:
    dtypes = X.dtypes.tolist() if isinstance(X, pd.DataFrame) else [X.dtype]
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)


def as_floats(X: Any) -> Array:
    return np.asarray(X.to_numpy() if isinstance(X, pd.DataFrame) else X, dtype=np.float64)


def cells_by_column(X: Any) -> list[Any]:
    return [column.array for _, column in X.items()] if isinstance(X, pd.DataFrame) else list(X.T)


def holds_categories(cells: Any) -> bool:
    if isinstance(cells.dtype, pd.CategoricalDtype | pd.StringDtype):
        return True
    if cells.dtype.kind == "O":
        return pd.api.types.infer_dtype(np.asarray(cells)[~pd.isna(cells)]) not in NUMBER_KINDS
    return cells.dtype.kind in "bUST"


def factorize(cells: Any, what: str) -> tuple[Array, list[Hashable]]:
    """Number the different cells by first appearance; a missing cell gets -1."""
    try:
        codes, found = pd.factorize(cells) if isinstance(cells, np.ndarray) else cells.factorize()
    except TypeError as error:
        raise ValueError(f"{what} holds cells that cannot be categories: {error}.") from None
    return codes, np.asarray(found).tolist()


def unreadable_types(values: Iterable[Any]) -> list[str]:
    return sorted(kind.__name__ for kind in set(map(type, values)) if issubclass(kind, UNREADABLE))


def check_readable(cells: Any, values: Iterable[Any], what: str) -> None:
    """Refuse dates, times and complex numbers, unless their owner made categories of them."""
    dtype = cells.dtype
    if dtype.kind in "mMc":
        types = [str(dtype)]
    elif dtype.kind == "O" and not isinstance(dtype, pd.CategoricalDtype | pd.StringDtype):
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
        array = np.where(pd.isna(array), np.nan, array)
    check_readable(array, array, what)
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{what} must hold numbers: {error}.") from None


def finite(cases: Array, names: tuple[Hashable, ...]) -> Array:
    if np.isinf(cases).any():
        at, row = np.argwhere(np.isinf(cases))[0]
        raise ValueError(f"Column {names[at]!r} holds an infinite value, in row {row}.")
    return cases
