"""`read_table`: the one reader, for the page and for Python."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from forest_walk.reading.columns import KINDS
from forest_walk.reading.files import Opening, from_file
from forest_walk.reading.grid import Grid, quoted, tidy
from forest_walk.reading.layout import Cells, find_cells
from forest_walk.reading.limits import MOST_BYTES
from forest_walk.reading.meaning import Choices, make_sense
from forest_walk.reading.target import TASKS
from forest_walk.tables.table import Table
from forest_walk.text.phrases import listed

Markers = Collection[str]
UNTITLED = "Your table"


def read_table(
    path: str | os.PathLike[str] | bytes | IO[Any],
    target: str | int | None = None,
    header: bool | int | None = None,
    *,
    sheet: str | int | None = None,
    task: str | None = None,
    kinds: Mapping[Any, str] | None = None,
    missing: Markers | Mapping[Any, Markers] | None = None,
    encoding: str | None = None,
    hidden: bool = False,
) -> Table:
    """Reads a file of text or a workbook, or raises a ValueError that names the cause.

    Columns, sheets and the header's line go by name or by position, counted from 0. Whatever is
    not given is worked out, and `notes` tells of all that was skipped or changed.

    target:  the column to predict.
    header:  True, False, or the line that holds the names.
    task:    "classification" or "regression".
    kinds:   by column: "number", "decimal-comma", "category", "date", "month-first",
             "minutes-first" or "ignore".
    missing: the texts that mean a missing cell, by column or for all. An empty cell always does.
    encoding: of a file of text, such as "cp1252".
    hidden:  whether to take the rows and columns that a sheet hides.
    """
    if task not in (None, *TASKS):
        raise ValueError(f"The task is {listed(TASKS, word='or')}, not {quoted(task)}.")
    for kind in (kinds or {}).values():
        if kind not in KINDS:
            raise ValueError(f"A kind is {listed(KINDS, word='or')}, not {quoted(kind)}.")
    data, title = _load(path)

    def build(grid: Grid) -> Table:
        cells = find_cells(grid, header)
        usual, by_column = declared_choices(grid, cells), missing or {}
        if missing is not None and not isinstance(missing, Mapping):
            by_column = dict.fromkeys(cells.names.values(), missing)
        assert isinstance(by_column, Mapping)
        markers = {column_key(cells, column): _texts(given) for column, given in by_column.items()}
        told = {column_key(cells, column): kind for column, kind in (kinds or {}).items()}
        choices = replace(
            usual,
            target=usual.target if target is None else column_key(cells, target),
            task=task,
            kinds={**usual.kinds, **told},
            missing={**usual.missing, **markers},
        )
        return make_sense(cells, choices, title).table

    return from_file(data, Opening(sheet, encoding, hidden), build)


def declared_choices(grid: Grid, cells: Cells) -> Choices:
    """What the file says of itself."""
    return Choices(
        target=grid.target if grid.target in cells.names else None,
        kinds={key: kind for key, kind in grid.kinds.items() if key in cells.names},
        missing={} if grid.markers is None else dict.fromkeys(cells.names, grid.markers),
        semicolons=grid.semicolons,
    )


def title_of(file_name: str) -> str:
    return tidy(Path(file_name).stem)[:60] or UNTITLED


def _load(source: str | os.PathLike[str] | bytes | IO[Any]) -> tuple[bytes, str]:
    if isinstance(source, bytes):
        return source, UNTITLED
    if not isinstance(source, str | os.PathLike):
        data = source.read(MOST_BYTES + 1)
        title = title_of(str(getattr(source, "name", "")))
        return data.encode() if isinstance(data, str) else data, title
    try:
        with Path(source).open("rb") as file:
            return _load(file)
    except OSError as error:
        raise ValueError(f"Cannot open {os.fspath(source)}: {error.strerror}.") from error


def column_key(cells: Cells, column: str | int) -> int:
    keys = list(cells.names)
    if isinstance(column, int) and -len(keys) <= column < len(keys):
        return keys[column]
    wanted = tidy(str(column))
    found = [key for key in keys if cells.names[key] == wanted]
    found = found or [key for key in keys if cells.names[key].casefold() == wanted.casefold()]
    if len(found) != 1:
        there = listed(map(quoted, cells.names.values()), 12)
        raise ValueError(f"There is no column {quoted(column)}. The table has {there}.")
    return found[0]


def _texts(markers: Markers) -> tuple[str, ...]:
    return (markers,) if isinstance(markers, str) else tuple(map(str, markers))
