"""From cells of text to a table to learn from, with an account of every column."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_walk.reading.columns import Column, Report, read_column
from forest_walk.reading.features import counts_of_rows, why_not_a_feature
from forest_walk.reading.grid import quoted
from forest_walk.reading.guessing import guess_target
from forest_walk.reading.layout import Cells
from forest_walk.reading.limits import LONGEST_NAME, MOST_CATEGORIES
from forest_walk.reading.numbers import writes_decimal_commas, writes_decimal_points
from forest_walk.reading.target import Task, read_target, stray_spellings
from forest_walk.tables.doubts import doubts
from forest_walk.tables.saving import narrowed
from forest_walk.tables.table import FEW_ROWS, Columns, Story, Table, plain
from forest_walk.text.phrases import count


class Guess(NamedTuple):
    kind: str
    left_out: str


@dataclass(frozen=True)
class Choices:
    """What the reader is told, by column key. It works out the rest."""

    target: int | None = None
    task: str | None = None
    kinds: Mapping[int, str] = field(default_factory=dict)
    missing: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    semicolons: bool = False
    # What was worked out before the cells were edited. It stands, unless `kinds` overrules it.
    settled: Mapping[int, Guess] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    columns: Mapping[int, Report]
    target: int
    rows: NDArray[np.intp]  # where each of the table's rows is among the cells
    guesses: Mapping[int, Guess]  # for each column that has values
    in_doubt: bool = False  # the target is a guess, and no column stood out


def make_sense(cells: Cells, choices: Choices, title: str) -> Reading:
    if cells.body.height < 2:
        few = count(cells.body.height, "row")
        raise ValueError(f"The table has {few} of data, and a forest needs at least 2.")
    columns = _read_columns(cells, choices)
    guesses = {k: Guess(c.kind, c.left_out) for k, c in columns.items() if c.values.count()}
    target, choice_notes, in_doubt = choices.target, list[str](), False
    if target is None:
        target, choice_notes, in_doubt = _guessed(cells, columns, choices)
    y, task, target_notes, features = _with_target(columns, target, choices)
    notes = [
        *choice_notes,
        *target_notes,
        *(stray_spellings(y) if task == "classification" else ()),
    ]
    notes += [f"Left out {quoted(c.name)}: {c.left_out}." for c in columns.values() if c.left_out]
    notes += [*cells.notes, *_column_notes(columns, target)]
    reports = {key: Report.on(column) for key, column in columns.items()}
    rows = y.index.to_numpy()
    # Each column is let go as it is taken, or a large table would be held three times over.
    taken = (_plain(columns.pop(key).values.take(rows)) for key in features)
    names = (reports[key].name for key in features)
    X: Columns = dict(zip(names, taken, strict=True))
    coded = task == "classification" and columns[target].kind != "category"
    classes = tuple(sorted(y.unique(), key=float)) if coded else ()
    story = Story(title, classes=classes, trees=_usual_trees(len(y), len(X)))
    table = Table(X, str(y.name), _plain(y), task, story, tuple(notes))
    table = replace(table, notes=(*doubts(table), *table.notes))
    return Reading(table, reports, target, rows, guesses, in_doubt)


def _read_columns(cells: Cells, choices: Choices) -> dict[int, Column]:
    body = cells.body
    commas = choices.semicolons or any(writes_decimal_commas(body[key]) for key in cells.names)
    commas = commas and not any(writes_decimal_points(body[key]) for key in cells.names)
    columns = {}
    for place, (key, name) in enumerate(cells.names.items()):
        kind = choices.kinds.get(key)
        settled = None if kind else choices.settled.get(key)
        told = settled.kind if settled else None if kind == "ignore" else kind
        column = read_column(name, body[key], told, choices.missing.get(key), commas)
        why = column.left_out
        if kind == "ignore":
            why = "it is set to be left out"
        elif key in cells.uncomputed and not column.values.count():
            why = "its formulas have no saved results"
        elif not column.values.count():
            why = "it has no values" if told is None else f"it has no values of the kind {told}"
        elif settled:
            why = settled.left_out
        elif kind is None and not why:
            why = why_not_a_feature(
                column, key in cells.unnamed, place == 0, bool(cells.header_line)
            )
        columns[key] = replace(column, left_out=why)
    free = columns.keys() - {choices.target, *choices.kinds, *choices.settled}
    if (counts := counts_of_rows(columns)) is not None and counts in free:
        why = "it looks like counts of how often each row occurs, and each row is taken once"
        columns[counts] = replace(columns[counts], left_out=why)
    return columns


def _guessed(
    cells: Cells, columns: Mapping[int, Column], choices: Choices
) -> tuple[int, list[str], bool]:
    """The likeliest target that makes a table, a note on the choice, and whether it is in doubt."""
    keys, why = guess_target(columns, cells.unnamed if cells.header_line else frozenset())
    works = (key for key in keys if _makes_a_table(columns, key, choices))
    target = next(works, keys[0])
    name, stands_out = quoted(columns[target].name), why is not None and target == keys[0]
    if stands_out and target == list(columns)[-1]:
        return target, [], False
    runner_up = next((key for key in works if not columns[key].left_out), None)
    note = f"The target is {name}: {why}."
    if not stands_out:
        note = f"No column stands out as the target, so {name} is a guess."
    if runner_up is not None:
        note += f" The runner-up is “{columns[runner_up].name}”."
    return target, [note], not stands_out


def _makes_a_table(columns: Mapping[int, Column], target: int, choices: Choices) -> bool:
    try:
        _with_target(dict(columns), target, choices)
    except ValueError:
        return False
    return True


def _with_target(
    columns: dict[int, Column], target: int, choices: Choices
) -> tuple["pd.Series[Any]", Task, list[str], list[int]]:
    """The target's values, its task, notes on it, and the features. Marks the rest as left out."""
    columns[target] = replace(columns[target], left_out="")
    y, task, notes = read_target(columns[target], choices.task)
    features = _settle_features(columns, target, choices)
    for key in [*features, target]:
        if columns[key].kind == "category":
            _check_categories(columns[key])
    return y, task, notes, features


def _settle_features(columns: dict[int, Column], target: int, choices: Choices) -> list[int]:
    answered = columns[target].values.notna()
    usable = [key for key in columns if key != target and columns[key].values[answered].count()]
    for key in columns.keys() - {target, *usable}:
        why = columns[key].left_out or "it has no values in the rows that have a target"
        columns[key] = replace(columns[key], left_out=why)
    if all(columns[key].left_out for key in usable):
        # One is kept after all, so that its owner can see the table and choose.
        spare = [key for key in usable if key not in choices.kinds]
        if not spare:
            raise ValueError("No feature is left: a forest needs one column besides the target.")
        key = max(spare, key=lambda key: columns[key].kind != "category")
        note = f"Kept for want of any other feature. The doubt: {columns[key].left_out}."
        columns[key] = replace(columns[key], left_out="", notes=(*columns[key].notes, note))
    return [key for key in usable if not columns[key].left_out]


def _check_categories(column: Column) -> None:
    if column.values.nunique() > MOST_CATEGORIES:
        raise ValueError(
            f"{quoted(column.name)} has {column.values.nunique():,} different values, and a "
            f"category may have {MOST_CATEGORIES:,}."
        )
    if column.values.str.len().max() > LONGEST_NAME:
        raise ValueError(f"{quoted(column.name)} has a text of over {LONGEST_NAME} characters.")


def _column_notes(columns: Mapping[int, Column], target: int) -> list[str]:
    notes = []
    for key, column in columns.items():
        if not column.left_out:
            spelled = column.kind == "category" and key != target
            own = [*column.notes, *(stray_spellings(column.values) if spelled else ())]
            notes += [f"{column.name}: {note}" for note in own]
    return notes


def _usual_trees(rows: int, features: int) -> int:
    """Few enough to follow, or to grow at once. Links that name no number depend on this."""
    if rows <= FEW_ROWS:
        return 6
    return 30 if rows * max(features, 10) <= 300_000 else 10


def _plain(values: "pd.Series[Any]") -> NDArray[Any]:
    return narrowed(plain(values))
