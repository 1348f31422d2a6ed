"""Corrections and edits. A control puts one in the link, and the result is a new version.

Columns are numbered by their keys and rows by their places, both from 1:
r3c2=Hot, name2=Heat, kind2=category, missing2=NA, target=2, task=regression, header=no,
sheet=2, insert=row, insert=column, droprow=3, dropcolumn=2.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

import pandas as pd

from forest_walk.own.draft import Draft, File, digest_of
from forest_walk.reading.columns import KINDS, read_column
from forest_walk.reading.compressed import TextColumns
from forest_walk.reading.grid import quoted, tidy
from forest_walk.reading.layout import distinct_names
from forest_walk.reading.limits import LONGEST_NAME, MOST_ROWS, TOO_LONG, check_grid
from forest_walk.reading.target import TASKS

CHANGE = re.compile(
    r"r\d{1,6}c\d{1,4}|(name|kind|missing)\d{1,4}|target|task|header|sheet|insert|drop(row|column)"
)
_MOST_CHANGES = 50


def changed(draft: Draft, changes: Mapping[str, str]) -> Draft:
    """Raises a ValueError that says why, if a change cannot be made."""
    if len(changes) > _MOST_CHANGES:
        raise ValueError(f"A link may make {_MOST_CHANGES} changes at once.")
    for name, value in changes.items():
        kind = re.sub(r"\d+", "", name)
        draft = _CHANGES[kind](draft, tidy(value), *map(int, re.findall(r"\d+", name)))
    return draft


def _set_cell(draft: Draft, text: str, row: int, column: int) -> Draft:
    key, place = _key(draft, column), _place(draft, row)
    texts = draft.cells.body[key]
    body = draft.cells.body.with_column(key, texts.mask(texts.index == place, text[:LONGEST_NAME]))
    edited = _edited(draft, body, draft.cells.names, (row, column, text))
    _check_fit(draft, edited, key, place)
    return edited


def _check_fit(before: Draft, after: Draft, key: int, row: int) -> None:
    """A cell must be of its column's kind, and leave the other cells meaning what they did."""
    choices, name = after.choices, after.cells.names[key]
    guess = choices.settled.get(key)
    kind = choices.kinds.get(key) or (guess.kind if guess and not guess.left_out else "ignore")
    if kind == "ignore":
        return
    old, new = (
        read_column(name, draft.cells.body[key], kind, choices.missing.get(key), commas=False)
        for draft in (before, after)
    )
    text, value = str(after.cells.body[key].iloc[row]), new.values[row]
    unread = pd.isna(value) and text not in ("", *new.markers)
    if unread or not old.values.drop(row).equals(new.values.drop(row)):
        known = before.cells.body[key][old.values.notna()]
        like = f", such as {quoted(known.iloc[0])}" if len(known) else ""
        raise ValueError(
            f"{quoted(text)} is not written like the cells of {quoted(name)}{like}. "
            "Write it as they are, or change the column’s kind first."
        )
    coded = key == choices.target and choices.task == "classification" and new.is_number
    if coded and value % 1 > 0 and (old.values.dropna() % 1 == 0).all():
        raise ValueError(
            f"The classes of {quoted(name)} are whole numbers, and {quoted(text)} is not one. "
            "If they are amounts, choose regression first."
        )


def _rename(draft: Draft, text: str, column: int) -> Draft:
    key = _key(draft, column)
    if text in [name for other, name in draft.cells.names.items() if other != key]:
        raise ValueError(f"Another column is already called {quoted(text)}.")
    names = distinct_names({**draft.cells.names, key: text}, [])
    draft = _edited(draft, draft.cells.body, names, (column, text))
    draft = replace(draft, cells=replace(draft.cells, unnamed=draft.cells.unnamed - {key}))
    guess = draft.choices.settled.get(key)
    # Its old name may be why it was left out.
    return _unsettled(draft, key) if guess and guess.left_out else draft


def _insert(draft: Draft, what: str) -> Draft:
    body, names = draft.cells.body, draft.cells.names
    if _one_of(what, ("row", "column")) == "row":
        if body.height >= MOST_ROWS:
            raise ValueError(TOO_LONG)
        return _edited(draft, body.with_empty_row(), names, what)
    check_grid(body.height, len(names) + 1)
    key = max(names) + 1
    body = body.with_column(key, pd.Series("", range(body.height), dtype="str"))
    return _edited(draft, body, distinct_names({**names, key: ""}, []), what)


def _drop_row(draft: Draft, row: str) -> Draft:
    body = draft.cells.body.without_row(_place(draft, row))
    return _edited(draft, body, draft.cells.names, ("row", row))


def _drop_column(draft: Draft, column: str) -> Draft:
    key = _key(draft, column)
    if key == _target(draft):
        raise ValueError("That column is the target. Choose another target first.")
    names = {other: name for other, name in draft.cells.names.items() if other != key}
    draft = _edited(draft, draft.cells.body.without_column(key), names, ("column", column))
    kinds = {other: kind for other, kind in draft.choices.kinds.items() if other != key}
    missing = {other: texts for other, texts in draft.choices.missing.items() if other != key}
    draft = replace(draft, choices=replace(draft.choices, kinds=kinds, missing=missing))
    return _unsettled(draft, key)


def _edited(draft: Draft, body: TextColumns, names: Mapping[int, str], edit: object) -> Draft:
    """The target, the task and the kinds are pinned, so that an edit changes nothing else."""
    choices = replace(draft.choices, target=_target(draft))
    if choices.task is None or draft.cells.names.keys() - {*choices.kinds, *choices.settled}:
        guesses = {k: g for k, g in draft.reading.guesses.items() if k not in choices.kinds}
        choices = replace(choices, task=draft.table.task, settled={**guesses, **choices.settled})
    title = draft.title if draft.title.endswith(", edited") else f"{draft.title}, edited"
    return replace(
        draft,
        cells=replace(draft.cells, body=body, names=names),
        choices=choices,
        edited=True,
        digest=digest_of(draft.digest, edit),
        title=title,
    )


def _unsettled(draft: Draft, key: int) -> Draft:
    settled = {other: guess for other, guess in draft.choices.settled.items() if other != key}
    return replace(draft, choices=replace(draft.choices, settled=settled))


def _set_kind(draft: Draft, kind: str, column: int) -> Draft:
    key, choices = _key(draft, column), draft.choices
    kinds = {**choices.kinds, key: _one_of(kind, tuple(KINDS))}
    if key != _target(draft):
        return replace(draft, choices=replace(choices, kinds=kinds))
    if kind == "ignore":
        raise ValueError("That column is the target. Choose another target first.")
    return replace(draft, choices=replace(choices, kinds=kinds, task=None))


def _set_missing(draft: Draft, texts: str, column: int) -> Draft:
    markers = tuple(filter(None, map(str.strip, texts.split(","))))
    missing = {**draft.choices.missing, _key(draft, column): markers}
    draft = replace(draft, choices=replace(draft.choices, missing=missing))
    return _unsettled(draft, _key(draft, column))


def _set_target(draft: Draft, column: str) -> Draft:
    key = _key(draft, column)
    kinds = {k: kind for k, kind in draft.choices.kinds.items() if (k, kind) != (key, "ignore")}
    return replace(draft, choices=replace(draft.choices, target=key, task=None, kinds=kinds))


def _set_task(draft: Draft, task: str) -> Draft:
    return replace(draft, choices=replace(draft.choices, task=_one_of(task, TASKS)))


def _set_header(draft: Draft, line: str) -> Draft:
    """The columns are the same ones, so their corrections stay."""
    file = _file(draft, "header")
    header = False if line == "no" else _number(line, 1000, "line") - 1
    return replace(
        Draft.of_file(file.data.open(), draft.title, file.sheet, header), choices=draft.choices
    )


def _set_sheet(draft: Draft, sheet: str) -> Draft:
    file = _file(draft, "sheet")
    name = file.sheets[_number(sheet, len(file.sheets), "sheet") - 1]
    return Draft.of_file(file.data.open(), draft.title, name)


def _file(draft: Draft, wanted: str) -> File:
    if draft.file is None:
        raise ValueError(f"This table has no file to find another {wanted} in.")
    if draft.edited:
        raise ValueError(
            f"Another {wanted} means reading the file again, which would lose your edits. "
            "Undo them first, or bring the file again."
        )
    return draft.file


def _target(draft: Draft) -> int:
    return draft.reading.target if draft.choices.target is None else draft.choices.target


def _key(draft: Draft, column: int | str) -> int:
    key = _number(column, max(draft.cells.names) + 1, "column") - 1
    if key not in draft.cells.names:
        raise ValueError(f"There is no column {column}.")
    return key


def _place(draft: Draft, row: int | str) -> int:
    return _number(row, draft.cells.body.height, "row") - 1


def _number(given: int | str, most: int, what: str) -> int:
    if not (re.fullmatch("[0-9]{1,6}", str(given)) and 1 <= int(given) <= most):
        raise ValueError(f"There is no {what} {quoted(given)}.")
    return int(given)


def _one_of(given: str, options: tuple[str, ...]) -> str:
    if given not in options:
        raise ValueError(f"{quoted(given)} is not one of {', '.join(options)}.")
    return given


_CHANGES: dict[str, Callable[..., Draft]] = {
    "rc": _set_cell,
    "name": _rename,
    "kind": _set_kind,
    "missing": _set_missing,
    "target": _set_target,
    "task": _set_task,
    "header": _set_header,
    "sheet": _set_sheet,
    "insert": _insert,
    "droprow": _drop_row,
    "dropcolumn": _drop_column,
}
