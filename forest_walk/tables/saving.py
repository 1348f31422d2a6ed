"""A table as plain values that JSON can carry, and back again with nothing lost."""

import copyreg
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pandas as pd

from forest_walk.tables.table import Story, Table

# A table goes to a worker, and comes back, without what has been cached on it.
copyreg.pickle(Table, lambda table: (Table, tuple(getattr(table, f.name) for f in fields(table))))


def kinds_of(table: Table) -> dict[str, str]:
    """ "number" or "category" for each feature, and last for the target."""
    kinds = {str(n): "category" if n in table.categories else "number" for n in table.columns}
    return kinds | {table.target: "number" if table.is_regression else "category"}


def as_text(table: Table, rows: slice = slice(None)) -> pd.DataFrame:
    """The features and then the target, as they were written, with a missing cell empty."""
    columns = [column for _, column in table.X.items()] + [(table.written or table).y]
    return pd.DataFrame({str(column.name): _texts(column.iloc[rows]) for column in columns})


def memory_as_text(table: Table) -> int:
    """In bytes, roughly."""
    return 60 * table.X.size


def _texts(column: "pd.Series[Any]") -> "pd.Series[str]":
    texts = column.astype("str").fillna("").reset_index(drop=True)
    return texts.str.removesuffix(".0") if column.dtype.kind == "f" else texts


def to_record(table: Table) -> dict[str, Any]:
    """The target is the last column. The story holds the title, and the defaults of its links."""
    record = unlisted_record(table)
    return record | {"columns": [c | {"cells": c["cells"].tolist()} for c in record["columns"]]}


def unlisted_record(table: Table) -> dict[str, Any]:
    """With each column's cells still a Series, which takes a fifth of the room of a list."""
    texts = as_text(table)
    columns = [
        {"name": name, "kind": kind, "cells": texts[name]} for name, kind in kinds_of(table).items()
    ]
    return {"task": table.task, "columns": columns, "story": asdict((table.written or table).story)}


def from_record(record: Mapping[str, Any]) -> Table:
    """Raises a ValueError for anything that `to_record` could not have written."""
    try:
        *features, y = [_column(**column) for column in record["columns"]]
        story = Story(**{**record["story"], "classes": tuple(record["story"]["classes"])})
        table = Table(pd.concat(features, axis=1), y, record["task"], story)
        if _is_sound(table, features):
            return table
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise ValueError("The saved table is damaged.")


def _column(name: str, kind: str, cells: list[str]) -> "pd.Series[Any]":
    texts = pd.Series(cells, name=str(name), dtype="str")
    dtype: Any = {"number": "float", "category": "str"}[kind]
    return narrowed(texts.mask(texts == "").astype(dtype))


def narrowed(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Whole numbers as integers."""
    whole = values.dtype.kind == "f" and ((values % 1 == 0) & (values.abs() < 1e15)).all()
    return values.astype("int64") if whole else values


def _is_sound(table: Table, features: list["pd.Series[Any]"]) -> bool:
    columns, story, usual = [*features, table.y], table.story, asdict(Story(""))
    numeric = table.y.dtype.kind in "if"
    return (
        table.task == ("regression" if numeric else "classification")
        and len({column.name for column in columns}) == len(columns)
        and {len(column) for column in columns} == {table.y.count()}
        and len(table) >= 2
        and not any(column.isin([np.inf, -np.inf]).any() for column in columns)
        and all(type(value) is type(usual[name]) for name, value in asdict(story).items())
        and (not story.classes or set(story.classes) == set(table.y))
    )
