"""The column to predict: its task, its classes, and classes that look like slips."""

import unicodedata
from datetime import date
from difflib import SequenceMatcher
from typing import Any, Literal

import pandas as pd

from forest_walk.reading.columns import Column
from forest_walk.reading.grid import Texts, quoted
from forest_walk.reading.limits import MOST_CLASSES
from forest_walk.tables.dates import date_text
from forest_walk.text.numbers import exact
from forest_walk.text.phrases import count

Task = Literal["classification", "regression"]
TASKS: tuple[Task, Task] = ("classification", "regression")
_MOST_CODES, _LARGEST_CODE = 12, 100


def read_target(column: Column, task: str | None) -> tuple["pd.Series[Any]", Task, list[str]]:
    """The target of each row that has one."""
    y, name = column.values.dropna().rename(column.name), quoted(column.name)
    if len(y) < 2:
        rows = count(len(y), "row")
        raise ValueError(f"The target {name} has a value in {rows}, and a forest needs at least 2.")
    notes = []
    if aside := len(column.values) - len(y):
        notes.append(f"Set aside {count(aside, 'row')} with no {name}, which leaves {len(y):,}.")
    if column.kind == "category":
        if task == "regression":
            raise ValueError(f"Regression needs numbers, and {name} holds {quoted(y.iloc[0])}.")
    elif column.is_date and task != "classification":  # the mean of two such numbers is no date
        days = y.map(lambda day: date.fromisoformat(date_text(day, False)).toordinal())
        notes.append(f"{name} is predicted as the days since {date_text(y.min(), False)}.")
        return days - days.min(), "regression", notes
    elif task == "regression" or (task is None and not is_coded(y)):
        return y, "regression", notes
    if y.nunique() > MOST_CLASSES:
        raise ValueError(
            f"The target {name} has {y.nunique():,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Choose another target, or regression if these are amounts."
        )
    if column.kind != "category":
        y = y.map({code: exact(code) for code in y.unique()}).astype("str")
        if task is None:
            notes.append(
                f"{name} holds only {count(y.nunique(), 'different whole number')}, so they are "
                "taken as classes. If they are amounts, choose regression."
            )
    return y, "classification", notes


def is_coded(y: "pd.Series[Any]") -> bool:
    codes = y.unique()
    few = len(codes) <= min(_MOST_CODES, max(2, len(y) / 2))
    return few and all(code % 1 == 0 and abs(code) <= _LARGEST_CODE for code in codes)


def stray_spellings(values: Texts) -> list[str]:
    """Pointed out and never merged: only the table's owner knows."""
    sizes = values.value_counts()
    if len(sizes) > MOST_CLASSES:
        return []
    labels = [(str(label), int(size)) for label, size in sizes.items()]
    notes = []
    for at, (rare, few) in enumerate(labels):
        for usual, many in labels[:at]:
            a, b = _folded(rare), _folded(usual)
            if a == b or (few <= max(1, many / 20) and many >= 3 * few and _alike(a, b, few)):
                notes.append(
                    f"{quoted(rare)} ({count(few, 'row')}) may be a stray spelling of "
                    f"{quoted(usual)} ({many:,}). They are kept apart."
                )
                break
    return notes[:3]


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _alike(rare: str, usual: str, rows: int) -> bool:
    if any(map(str.isdigit, rare + usual)):
        return False
    if usual.startswith(rare) or (len(usual) == 1 and rare.startswith(usual)):
        return True
    # One letter changed often makes another word, as ISLAND from INLAND. A slip seldom repeats.
    if len(rare) == len(usual) and sorted(rare) != sorted(usual) and rows > 1:
        return False
    return SequenceMatcher(None, rare, usual).ratio() >= (0.8 if len(usual) > 3 else 0.65)
