"""Two things that make a score too good: copies of rows, and a column that holds the answer."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core.cells import factorize
from forest_walk.memo import memo
from forest_walk.tables.table import Column, Table, holds_numbers

_FEWEST_COPIES, _SMALLEST_SHARE = 4, 0.02
_FEWEST_PASTED, _FIRST_LOOK = 20, 1000  # rows
_ODDS = 100_000  # against a column sorting the rows so well by luck


def doubts(table: Table) -> list[str]:
    notes = []
    if copies := len(table) - len(rows_without_copies(table)):
        notes.append(
            f"{copies:,} of the {len(table):,} rows are copies of others, which is more than "
            "chance explains. All are kept, but they make a test look better than it is."
        )
    if (name := giveaway(table)) is not None:
        notes.append(giveaway_note(name))
    return notes


def giveaway_note(name: Hashable) -> str:
    return f"“{name}” alone gives every answer. If it is not known beforehand, leave it out."


@memo(1)
def rows_without_copies(table: Table) -> NDArray[np.intp]:
    """Each row's first appearance, if rows repeat more than chance explains. Otherwise all rows.

    Where few values make repeats natural, rows that differ in just one column are commoner still.
    """
    columns = [*table.columns.values(), table.target_values]
    every, prints = np.arange(len(table)), np.zeros(len(table), np.uint64)
    for at, column in enumerate(columns):
        prints += _fingerprints(column, at)
        if at < 3 and len(table) - len(_sizes(prints)) < _SMALLEST_SHARE * len(table):
            return every  # most tables are settled by their first few columns
    firsts, times = map(np.sort, np.unique(prints, return_index=True, return_counts=True)[1:])
    # One or two popular rows, such as those of all zeros, are a pattern and not a slip.
    if (times[:-2] - 1).sum() < max(_FEWEST_COPIES, _SMALLEST_SHARE * len(table)):
        return every
    if len(times) >= _FEWEST_PASTED and np.gcd.reduce(times) > 1:  # all pasted in again
        return firsts
    equal, pairs = _equal_pairs(prints), len(table) * (len(table) - 1) / 2
    by_chance, neighbours = pairs, 0.0
    for at, column in enumerate(columns):
        own = _fingerprints(column, at)
        one_apart, agreeing = _equal_pairs(prints - own) - equal, _equal_pairs(own) / pairs
        neighbours += one_apart
        by_chance *= 1 if at == len(table.columns) else agreeing  # were the features unrelated
        if agreeing < 1 and 3 * one_apart * agreeing / (1 - agreeing) > equal:
            return every
    return firsts if max(3 * by_chance, neighbours) < equal else every


def has_copies(table: Table) -> bool:
    return len(rows_without_copies(table)) < len(table)


def _fingerprints(cells: Column, place: int) -> Any:
    """A random number for each different value."""
    codes = _codes(cells) + 1
    return np.random.RandomState(place).randint(2**64, size=codes.max() + 1, dtype=np.uint64)[codes]


def _codes(cells: Column) -> Column:
    """Numbers are numbered in their order. A missing cell gets -1."""
    if not holds_numbers(cells):
        return factorize(cells)[0]
    return np.where(np.isnan(cells), -1, np.unique(cells, return_inverse=True)[1])


def _sizes(values: Column) -> Column:
    return np.unique(values, return_counts=True)[1].astype(np.int64)


def _equal_pairs(values: Column) -> float:
    sizes = _sizes(values)
    return float((sizes * (sizes - 1)).sum() / 2)


@memo(1)
def giveaway(table: Table) -> Hashable | None:
    """A feature that settles the target in every row, while others were there to be used."""
    rows = rows_without_copies(table)
    truth = _codes(table.target_values)[rows]
    surprise = -np.log(np.bincount(truth)[truth] / len(rows))  # of guessing each row by luck
    if len(table.columns) < 2:
        return None
    for name, column in table.columns.items():
        some = _codes(column[rows[:_FIRST_LOOK]]).tolist()
        if len(set(zip(some, truth[:_FIRST_LOOK].tolist(), strict=True))) > len(set(some)):
            continue
        codes = _codes(column)[rows]
        order = np.argsort(codes, kind="stable")
        same_value, steps = np.diff(codes[order]) == 0, np.diff(truth[order])
        if steps[same_value].any():
            continue
        # How many rows could have come out otherwise: those that share a value, or all of them if
        # the target simply follows the order of a number.
        witnesses = order[1:][same_value]
        if name not in table.categories:
            steady = (steps >= 0).all() or (steps <= 0).all()
            if steady or np.count_nonzero(steps) == truth.max() < len(rows) / 10:
                witnesses = order[1:]
        unlikely = surprise[witnesses].sum() > math.log(_ODDS * len(table.columns))
        if unlikely and len(witnesses) >= len(rows) / 2:
            return name
    return None
