"""Changes to the cells themselves."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from forest_walk.reading.columns import read_column
from forest_walk.reading.compressed import TextColumns
from forest_walk.reading.grid import quoted
from forest_walk.reading.layout import distinct_names
from forest_walk.reading.limits import LONGEST_NAME, MOST_ROWS, TOO_LONG, check_grid
from forest_walk.visits.own.corrections import IS_THE_TARGET, key_of, one_of, place_of
from forest_walk.visits.own.draft import Draft, digest_of


def set_cell(draft: Draft, text: str, row: int, column: int) -> Draft:
    key, place = key_of(draft, column), place_of(draft, row)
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
        like = f" One of them is {quoted(known.iloc[0])}." if len(known) else ""
        raise ValueError(
            f"{quoted(text)} is not written like the cells of {quoted(name)}.{like} "
            "Write it as they are, or change the column’s kind first."
        )
    coded = key == choices.target and choices.task == "classification" and new.is_number
    if coded and value % 1 > 0 and (old.values.dropna() % 1 == 0).all():
        raise ValueError(
            f"The classes of {quoted(name)} are whole numbers, and {quoted(text)} is not one. "
            "If they are amounts, choose regression first."
        )


def rename(draft: Draft, text: str, column: int) -> Draft:
    key = key_of(draft, column)
    if text in [name for other, name in draft.cells.names.items() if other != key]:
        raise ValueError(f"Another column is already called {quoted(text)}.")
    names = distinct_names({**draft.cells.names, key: text}, [])
    draft = _edited(draft, draft.cells.body, names, (column, text))
    draft = replace(draft, cells=replace(draft.cells, unnamed=draft.cells.unnamed - {key}))
    guess = draft.choices.settled.get(key)
    # Its old name may be why it was left out.
    return draft.unsettled(key) if guess and guess.left_out else draft


def insert(draft: Draft, what: str) -> Draft:
    body, names = draft.cells.body, draft.cells.names
    if one_of(what, ("row", "column")) == "row":
        if body.height >= MOST_ROWS:
            raise ValueError(TOO_LONG)
        return _edited(draft, body.with_empty_row(), names, what)
    check_grid(body.height, len(names) + 1)
    key = max(names) + 1
    body = body.with_column(key, pd.Series("", range(body.height), dtype="str"))
    return _edited(draft, body, distinct_names({**names, key: ""}, []), what)


def drop_row(draft: Draft, row: str) -> Draft:
    body = draft.cells.body.without_row(place_of(draft, row))
    return _edited(draft, body, draft.cells.names, ("row", row))


def drop_column(draft: Draft, column: str) -> Draft:
    key = key_of(draft, column)
    if key == draft.target:
        raise ValueError(IS_THE_TARGET)
    names = {other: name for other, name in draft.cells.names.items() if other != key}
    draft = _edited(draft, draft.cells.body.without_column(key), names, ("column", column))
    kinds = {other: kind for other, kind in draft.choices.kinds.items() if other != key}
    missing = {other: texts for other, texts in draft.choices.missing.items() if other != key}
    draft = replace(draft, choices=replace(draft.choices, kinds=kinds, missing=missing))
    return draft.unsettled(key)


def _edited(draft: Draft, body: TextColumns, names: Mapping[int, str], edit: object) -> Draft:
    """The target, the task and the kinds are pinned, so that an edit changes nothing else."""
    choices = replace(draft.choices, target=draft.target)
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
