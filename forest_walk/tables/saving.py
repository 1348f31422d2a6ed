"""A table as plain values that JSON can carry, and back again with nothing lost."""

import copyreg
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from forest_core.cells import factorize, missing_in
from forest_walk.tables.table import Column, Story, Table, holds_numbers

# A table goes to a worker, and comes back, without what has been cached on it.
copyreg.pickle(Table, lambda table: (Table, tuple(getattr(table, f.name) for f in fields(table))))


def kinds_of(table: Table) -> dict[str, str]:
    """ "number" or "category" for each feature, and last for the target."""
    kinds = {str(n): "category" if n in table.categories else "number" for n in table.columns}
    return kinds | {table.target: "number" if table.is_regression else "category"}


def as_text(table: Table, rows: slice = slice(None)) -> dict[str, list[str]]:
    """The features and then the target, as they were written, with a missing cell empty."""
    columns = table.columns | {table.target: (table.written or table).target_values}
    return {str(name): _texts(cells[rows]) for name, cells in columns.items()}


def memory_as_text(table: Table) -> int:
    """In bytes, roughly."""
    return 60 * table.size


def _texts(cells: Column) -> list[str]:
    codes, found = factorize(cells)
    ending = ".0" if cells.dtype.kind == "f" else ""
    texts = [str(value).removesuffix(ending) for value in found]
    listed: list[str] = np.array([*texts, ""], object)[codes].tolist()
    return listed


def to_record(table: Table) -> dict[str, Any]:
    """The target is the last column. The story holds the title, and the defaults of its links."""
    texts = as_text(table)
    columns = [
        {"name": name, "kind": kind, "cells": texts[name]} for name, kind in kinds_of(table).items()
    ]
    return {"task": table.task, "columns": columns, "story": asdict((table.written or table).story)}


def from_record(record: Mapping[str, Any]) -> Table:
    """Raises a ValueError for anything that `to_record` could not have written."""
    try:
        columns = {str(c["name"]): _READERS[c["kind"]](c["cells"]) for c in record["columns"]}
        story = Story(**{**record["story"], "classes": tuple(record["story"]["classes"])})
        table = Table.ending_in_target(columns, story)
        if (table.task, len(columns)) == (record["task"], len(record["columns"])) and _is_sound(
            table
        ):
            return table
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise ValueError("The saved table is damaged.")


def category_column(texts: Sequence[str]) -> Column:
    if isinstance(texts, str) or set(map(type, texts)) - {str}:
        raise TypeError("Cells are saved as a list of texts.")
    cells = {text: text or np.nan for text in texts}
    return np.array([cells[text] for text in texts], object)


def number_column(texts: Sequence[str]) -> Column:
    return narrowed(category_column(texts).astype(float))


_READERS = {"number": number_column, "category": category_column}


def narrowed(cells: Column) -> Column:
    """Whole numbers as integers."""
    whole = cells.dtype.kind == "f" and ((cells == cells.round()) & (abs(cells) < 1e15)).all()
    return cells.astype(np.int64) if whole else cells


def _is_sound(table: Table) -> bool:
    y, story, usual = table.target_values, table.story, asdict(Story(""))
    return (
        {len(cells) for cells in table.columns.values()} == {len(y)}
        and len(y) >= 2
        and not missing_in(y).any()
        and not any(holds_numbers(c) and np.isinf(c).any() for c in [*table.columns.values(), y])
        and all(type(value) is type(usual[name]) for name, value in asdict(story).items())
        and (not story.classes or set(story.classes) == set(y))
    )
