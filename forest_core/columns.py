"""Turn a table's columns into numbers: a category is its number by first appearance."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .algorithm.layout import Array
from .cells import (
    are_categories,
    as_numbers,
    check_readable,
    factorize,
    from_pandas,
    unreadable_types,
)
from .containers import as_table, names_in, pandas, unmasked, unpacked

UNSEEN = -1.0  # a category that was not in the training table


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
            X = pandas().DataFrame(X, dtype=object)
        table = as_table(X)
        if table.names is not None and self.labelled:
            order = self._match(table.names)
        elif len(table.columns) == len(self.names):
            order = list(range(len(self.names)))
        else:
            raise ValueError(
                f"X has {len(table.columns)} features, "
                f"but Forest is expecting {len(self.names)} features as input."
            )
        if table.all_numbers and all(known is None for known in self.categories):
            cases = np.asarray(table.columns, np.float64)
            return finite(cases if order == sorted(order) else cases[order], self.names)
        return self._encode_cells([table.columns[at] for at in order])

    def encode_case(self, case: Any) -> Array:
        """(features, 1) of numbers for a dict, a Series, a one-row table or a list of values."""
        by_name = isinstance(case, (Mapping, from_pandas("Series") if self.labelled else ()))
        case = unpacked(case, "The case")
        if by_name:
            names, values = list(case.keys()), [unmasked(value) for _, value in case.items()]
            cells = np.fromiter(values, dtype=object)[self._match(names)]
            return self._encode_cells(list(cells[:, None]))
        cases = self.encode([case] if np.ndim(case) == 1 else case)
        if cases.shape[1] != 1:
            raise ValueError(f"A case is one row, not {cases.shape[1]}.")
        return cases

    def decode(self, cases: Array) -> dict[Hashable, Array]:
        """The reverse of `encode`."""
        columns = dict(zip(self.names, cases, strict=True))
        for name, known in zip(self.names, self.categories, strict=True):
            if known:
                numbers = np.nan_to_num(columns[name], nan=-1).astype(np.intp)
                columns[name] = np.fromiter([*known, np.nan], object)[numbers]
        return columns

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
    table = as_table(X)
    names = tuple(range(len(table.columns)) if table.names is None else places_of(table.names))
    categories: list[tuple[Hashable, ...] | None] = [None] * len(names)
    if table.all_numbers:
        numbers = np.asarray(table.columns, np.float64)
    else:
        numbers = np.empty((len(names), len(table.columns[0])))
        for at, cells in enumerate(table.columns):
            if are_categories(cells):
                codes, found = factorize(cells, f"Column {names[at]!r}")
                check_readable(cells, found, f"Column {names[at]!r}")
                numbers[at], categories[at] = np.where(codes < 0, np.nan, codes), tuple(found)
            else:
                numbers[at] = as_numbers(cells, f"Column {names[at]!r}")
    finite(numbers, names)
    return Columns(names, tuple(categories), table.names is not None), numbers


def numbers_of(categories: Sequence[Hashable], known: Sequence[Hashable]) -> list[float]:
    number_of = {category: number for number, category in enumerate(known)}
    return [number_of.get(category, UNSEEN) for category in categories]


def places_of(names: list[Any]) -> dict[Hashable, int]:
    places = {name: place for place, name in enumerate(names)}
    if len(places) < len(names):
        repeated = next(name for place, name in enumerate(names) if places[name] != place)
        raise ValueError(f"More than one column is named {repeated!r}.")
    return places


def finite(cases: Array, names: tuple[Hashable, ...]) -> Array:
    if np.isinf(cases).any():
        at, row = np.argwhere(np.isinf(cases))[0]
        raise ValueError(f"Column {names[at]!r} holds an infinite value, in row {row}.")
    return cases
