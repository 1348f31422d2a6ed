"""Finding the table in a grid: its header, and the rows and columns that are not data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from forest_walk.reading.compressed import TextColumns
from forest_walk.reading.grid import Grid, quoted
from forest_walk.reading.header import FirstRows
from forest_walk.reading.limits import LONGEST_NAME, MOST_ROWS, TOO_LONG
from forest_walk.text.phrases import count, listed

_TOTAL = re.compile(r"(grand )?(totals?|totale|totaal|sum|summe|gesamt|average|mean):?", re.I)
_QUOTE_IT = "holds the separator, as in 1,5 or Smith, Ann, put it in quotation marks."


@dataclass(frozen=True, eq=False)
class Cells:
    """The data as text. A column keeps its key when others come and go."""

    body: TextColumns
    names: Mapping[int, str]
    notes: tuple[str, ...] = ()
    unnamed: frozenset[int] = frozenset()
    header_line: int | None = None
    uncomputed: frozenset[int] = frozenset()


def find_cells(grid: Grid, header: bool | int | None = None) -> Cells:
    notes = list(grid.notes)
    declared = grid.markers is not None
    rows = grid.cells[[key for key, texts in grid.cells.items() if (texts.fillna("") != "").any()]]
    if empty := grid.cells.shape[1] - rows.shape[1]:
        notes.append(f"Skipped {count(empty, 'empty column')}.")
    if rows.shape[1] < 2:
        raise ValueError(
            "Only one column was found, and a forest needs a target and at least one feature. "
            "Part the cells with commas, semicolons, tabs or spaces."
        )
    opening = FirstRows(rows)
    start, named = (0, True) if declared and header is None else opening.find(header)
    if start:
        first = quoted(next(filter(None, opening.rows[0]), ""))
        notes.append(f"Skipped {count(start, 'line')} above the table, starting with {first}.")
    body = rows.iloc[start + named :]
    if named:
        given = _header_cells(rows.iloc[start], body, notes)
        if not declared and opening.is_units(start + 1):
            notes.append(f"Skipped line {body.index[0]}, which holds units or a second header.")
            body = body.iloc[1:]
    else:
        given = dict.fromkeys(map(int, rows.columns), "")
        notes.append("There is no header, so the first row is data and the columns are numbered.")
    _note_short_rows(body, notes)
    body = body.fillna("") if declared else _data_rows(body.fillna(""), given, notes)
    if len(body) > MOST_ROWS:
        raise ValueError(TOO_LONG)
    names = distinct_names(given, notes)
    unnamed = frozenset(key for key, name in given.items() if not name)
    line = int(rows.index[start]) if named else None
    return Cells(TextColumns.of(body), names, tuple(notes), unnamed, line, grid.uncomputed)


def _header_cells(header: "pd.Series[str]", body: pd.DataFrame, notes: list[str]) -> dict[int, str]:
    names, keys = header.fillna("").tolist(), [int(key) for key in body.columns]
    beyond = (body.loc[:, header.isna()].fillna("") != "").any(axis=1)
    if header.isna().sum() == 1 and len(body) and body.iloc[:, -1].notna().all() and beyond.any():
        if len(repeated := body.iloc[:, 0][body.iloc[:, 0].duplicated()]):
            raise ValueError(
                "Every row has one cell more than the header. R writes row names so, but those "
                f"are all different, and line {repeated.index[0]:,} repeats "
                f"{quoted(repeated.iloc[0])}. Add the missing name, or if a cell {_QUOTE_IT}"
            )
        notes.append(
            "The header is one cell short, as R writes it: the first column names rows. "
            f"If instead a cell {_QUOTE_IT}"
        )
        names = ["", *names[:-1]]
    elif beyond.any():
        raise ValueError(
            f"Line {beyond.idxmax():,} has more cells than the header’s {header.count()}. If a "
            f"cell there {_QUOTE_IT}"
        )
    return dict(zip(keys, names, strict=True))


def _note_short_rows(body: pd.DataFrame, notes: list[str]) -> None:
    if len(short := body.index[body.iloc[:, -1].isna()]):
        notes.append(
            f"{count(len(short), 'row')} ended early, first on line {short[0]:,}. "
            "The cells at the end are taken as missing."
        )


def _data_rows(body: pd.DataFrame, names: Mapping[int, str], notes: list[str]) -> pd.DataFrame:
    repeats = body
    for key, name in names.items():
        repeats = repeats[repeats[key] == name] if len(repeats) else repeats
    if len(repeats):
        notes.append(f"Skipped {count(len(repeats), 'row')} that only repeated the header.")
        body = body.drop(repeats.index)
    if len(body) > 2:
        last = body.iloc[-1]
        labels = last[last.str.contains("[A-Za-z]")]
        if len(labels) == 1 and _TOTAL.fullmatch(label := labels.iloc[0]):
            summarises = labels.index[0] == body.columns[0] or (last == "").any()
            if summarises and (body[labels.index[0]] == label).sum() == 1:
                notes.append(f"Skipped the last row, {quoted(label)}, which sums up the others.")
                body = body.iloc[:-1]
    return body


def distinct_names(given: Mapping[int, str], notes: list[str]) -> dict[int, str]:
    names: dict[int, str] = {}
    changed = []
    for place, (key, text) in enumerate(given.items(), 1):
        name = stem = text[:LONGEST_NAME].strip() or f"Column {place}"
        copy = 1
        while name in names.values() or (name != text and name in given.values()):
            copy += 1
            name = f"{stem} ({copy})"
        names[key] = name
        if name != text and any(given.values()):
            changed.append(quoted(name))
    if changed:
        notes.append(f"Columns whose name was blank, repeated or too long: now {listed(changed)}.")
    return names
