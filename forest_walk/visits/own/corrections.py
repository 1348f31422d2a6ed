"""Changes to how the cells are read, and the column, row or option that a change names."""

import re
from dataclasses import replace

from forest_walk.reading.columns import KINDS
from forest_walk.reading.files import Opening
from forest_walk.reading.grid import quoted
from forest_walk.reading.target import TASKS
from forest_walk.visits.own.draft import Draft, File

IS_THE_TARGET = "That column is the target. Choose another target first."


def set_kind(draft: Draft, kind: str, column: int) -> Draft:
    key, choices = key_of(draft, column), draft.choices
    kinds = {**choices.kinds, key: one_of(kind, tuple(KINDS))}
    if key != draft.target:
        return replace(draft, choices=replace(choices, kinds=kinds))
    if kind == "ignore":
        raise ValueError(IS_THE_TARGET)
    return replace(draft, choices=replace(choices, kinds=kinds, task=None))


def set_missing(draft: Draft, texts: str, column: int) -> Draft:
    markers = tuple(filter(None, map(str.strip, texts.split(","))))
    missing = {**draft.choices.missing, key_of(draft, column): markers}
    draft = replace(draft, choices=replace(draft.choices, missing=missing))
    return draft.unsettled(key_of(draft, column))


def set_target(draft: Draft, column: str) -> Draft:
    key = key_of(draft, column)
    kinds = {k: kind for k, kind in draft.choices.kinds.items() if (k, kind) != (key, "ignore")}
    return replace(draft, choices=replace(draft.choices, target=key, task=None, kinds=kinds))


def set_task(draft: Draft, task: str) -> Draft:
    return replace(draft, choices=replace(draft.choices, task=one_of(task, TASKS)))


def set_header(draft: Draft, line: str) -> Draft:
    """The columns are the same ones, so their corrections stay."""
    file = _file(draft, "header")
    header = False if line == "no" else counted(line, 1000, "line") - 1
    return Draft.of_file(file.data.open(), draft.title, file.opened, header, draft.choices)


def set_encoding(draft: Draft, encoding: str) -> Draft:
    file, line = _file(draft, "encoding"), draft.cells.header_line
    how, header = file.opened._replace(encoding=encoding), line - 1 if line else False
    return Draft.of_file(file.data.open(), draft.title, how, header, draft.choices)


def set_sheet(draft: Draft, sheet: str) -> Draft:
    file = _file(draft, "sheet")
    name = file.sheets[counted(sheet, len(file.sheets), "sheet") - 1]
    return Draft.of_file(file.data.open(), draft.title, Opening(name))


def set_hidden(draft: Draft, taken: str) -> Draft:
    file = _file(draft, "choice of hidden cells")
    how = file.opened._replace(hidden=one_of(taken, ("no", "yes")) == "yes")
    return Draft.of_file(file.data.open(), draft.title, how)


def _file(draft: Draft, wanted: str) -> File:
    if draft.file is None:
        raise ValueError(f"This table has no file to read again for another {wanted}.")
    if draft.edited:
        raise ValueError(
            f"Another {wanted} means reading the file again, which would lose your edits. "
            "Undo them first, or bring the file again."
        )
    return draft.file


def key_of(draft: Draft, column: int | str) -> int:
    key = counted(column, max(draft.cells.names) + 1, "column") - 1
    if key not in draft.cells.names:
        raise ValueError(f"There is no column {column}.")
    return key


def place_of(draft: Draft, row: int | str) -> int:
    return counted(row, draft.cells.body.height, "row") - 1


def counted(given: int | str, most: int, what: str) -> int:
    if not (re.fullmatch("[0-9]{1,6}", str(given)) and 1 <= int(given) <= most):
        raise ValueError(f"There is no {what} {quoted(given)}.")
    return int(given)


def one_of(given: str, options: tuple[str, ...]) -> str:
    if given not in options:
        raise ValueError(f"{quoted(given)} is not one of {', '.join(options)}.")
    return given
