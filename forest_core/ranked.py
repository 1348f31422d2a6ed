"""A table of features, checked and sorted once, to fit any number of forests on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .algorithm.layout import Array, Training
from .algorithm.prepare import rank_columns, rank_some_rows
from .batches import as_compiled, share_out
from .checks import whole_numbers
from .columns import Columns, learn_columns, numbers_of

CELLS_AT_ONCE = 2**12  # when ranking, which would otherwise hold two more copies of the table


@dataclass(frozen=True, eq=False, repr=False)
class Ranked:
    """Each cell as its rank in its column. `algorithm.layout.Training` explains the arrays."""

    columns: Columns
    ranks: Array
    values: Array
    starts: Array

    def __len__(self) -> int:
        return int(self.ranks.shape[1])

    def take(self, rows: Any) -> "Ranked":
        """The same as `rank` of just these rows, in this order, with nothing to sort again."""
        rows = whole_numbers("rows", rows, len(self))
        if len(rows) == 0:
            raise ValueError("rows must name one row or more.")
        ranks = np.empty((len(self.ranks), len(rows)), np.uint32)
        values, starts = np.empty_like(self.values), np.zeros_like(self.starts)
        spare = np.empty(len(self) + 1, np.int64)
        rank_some_rows(self.table(np.empty(0), 0), rows, ranks, values, starts, spare)
        categories, ends = list(self.columns.categories), starts.tolist()
        for at, known in enumerate(categories):
            if known is not None:  # its values are still the whole table's category numbers
                numbers = values[ends[at] : ends[at + 1] - 1]
                categories[at] = tuple([known[int(number)] for number in numbers.tolist()])
                numbers[:] = range(len(numbers))
        columns = replace(self.columns, categories=tuple(categories))
        return Ranked(columns, ranks, values[: ends[-1]], starts)

    def cases(self, learned: Columns) -> Array:
        """(features, rows) of numbers, with categories numbered as a forest learned them."""
        if learned.names != self.columns.names:
            raise ValueError(f"A ranked X must have the columns {list(learned.names)}, in order.")
        values = self.values.copy()
        kinds = zip(learned.names, learned.categories, self.columns.categories, strict=True)
        for start, (name, known, own) in zip(self.starts.tolist(), kinds, strict=False):
            if known is not None and own is not None:
                values[start : start + len(own)] = numbers_of(own, known)
            elif known != own:
                raise ValueError(f"Column {name!r} holds categories in only one of the tables.")
        return unrank(self.ranks, values, self.starts, np.empty(self.ranks.shape))

    def table(self, target: Array, n_classes: int) -> Training:
        categories = self.columns.categories
        categorical = np.array([known is not None for known in categories])
        most = 1 + max([len(known or ()) for known in categories])
        return Training(self.ranks, self.values, self.starts, categorical, target, n_classes, most)


def unrank(ranks: Array, values: Array, starts: Array, cases: Array) -> Array:
    for feature, own in enumerate(ranks):  # one at a time, to hold no second copy of the table
        cases[feature] = values[starts[feature] :].take(own)
    return cases


def rank(X: Any) -> Ranked:
    """Do the part of `fit` that depends on X alone."""
    if isinstance(X, Ranked):
        return X
    columns, numbers = learn_columns(X)
    n_features, n_rows = numbers.shape
    ranks = np.empty(numbers.shape, np.uint32)
    values, starts = np.empty(n_features * (n_rows + 1)), np.zeros(n_features + 1, np.int64)
    for run in share_out(n_features, CELLS_AT_ONCE // n_rows, 1):
        some = slice(run.start, run.stop)
        cells = as_compiled(numbers[some])
        order = np.argsort(cells, axis=1).astype(np.int64, copy=False)
        rank_columns(cells, order, ranks[some], values, starts[run.start :])
    values.resize(starts[-1], refcheck=False)
    return Ranked(columns, ranks, values, starts)
