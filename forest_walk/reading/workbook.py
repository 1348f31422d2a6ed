"""Excel and OpenDocument workbooks: choosing a sheet, and reading what its owner can see of it."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from forest_walk.reading.grid import Grid, Line, gather, quoted
from forest_walk.reading.limits import MOST_UNPACKED
from forest_walk.reading.surveys import (
    DAMAGED,
    Survey,
    letters,
    survey_ods,
    survey_xls,
    unpacked_size,
)
from forest_walk.reading.xlsx import Xlsx
from forest_walk.text.phrases import count, listed

Built = TypeVar("Built")
Merges = list[tuple[tuple[int, int], tuple[int, int]]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DURATION = re.compile(r"PT\d{1,6}H\d\dM\d\d(\.\d+)?S")  # as OpenDocument stores one


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def from_workbook(
    data: bytes, sheet: str | int | None, hidden: bool, build: Callable[[Grid], Built]
) -> Built:
    """By default from the first visible sheet that holds a table, and that `build` accepts."""
    with _refusing_damage():
        book = _Book(data)
    refusals: dict[str, ValueError] = {}

    def grids() -> Iterator[Grid]:
        lesser = []
        for name in book.to_try(sheet):
            try:
                with _refusing_damage():
                    grid = book.read(name, hidden)
            except ValueError as refusal:
                refusals[name] = refusal
                continue
            if _holds_a_table(grid):
                yield grid
            else:
                lesser.append(grid)
        yield from sorted(lesser, key=lambda grid: len(grid.cells) - grid.cells.size)

    for grid in grids():
        passed = [f"Passed over the sheet {quoted(name)}. {why}" for name, why in refusals.items()]
        try:
            return build(replace(grid, notes=(*grid.notes, *passed)))
        except ValueError as refusal:
            refusals[str(grid.sheet)] = refusal
    why = next(iter(refusals.values()), "This workbook has no visible sheet of cells.")
    if book.hid or (sheet is None and len(book.to_try(None)) < len(book.names)):
        why = f"Its hidden sheets, rows or columns are left out, so unhide any that you need. {why}"
    raise ValueError(str(why))


def _holds_a_table(grid: Grid) -> bool:
    """And not just a few lines of notes, or a codebook, whose rows are all different words."""
    body = grid.cells.iloc[1:300].fillna("")
    if body.shape[1] < 3 or len(body) < 3:
        return False
    first_two = [column[column != ""] for _, column in body.iloc[:, :2].items()]
    return not all(c.is_unique and c.str.contains("[^0-9 .,:/-]").mean() > 0.9 for c in first_two)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGED:
        raise ValueError(
            "This workbook cannot be opened: it is damaged or has a password. "
            "Save it again as .xlsx or CSV."
        ) from None


class _Book:
    def __init__(self, data: bytes) -> None:
        self._xlsx, self._surveys, self._has_merges = None, dict[str, Survey](), True
        if data.startswith(_OLD_EXCEL):
            self._surveys = survey_xls(data)
        elif "content.xml" in (archive := _archive(data)).namelist():
            self._surveys, self._has_merges = survey_ods(archive), False
        else:
            self._xlsx = Xlsx(archive)
        for survey in self._surveys.values():  # of these two kinds, all sheets are opened at once
            survey.check()
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names, self.hid = self._book.sheet_names, False

    def to_try(self, wanted: str | int | None) -> list[str]:
        names = self.names
        if wanted is None:
            return [
                sheet.name
                for sheet in self._book.sheets_metadata
                if (sheet.visible, sheet.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
            ]
        if wanted not in names and wanted not in range(len(names)):
            there = listed(map(quoted, names))
            raise ValueError(f"There is no sheet {quoted(wanted)}. The workbook has {there}.")
        return [names[wanted] if isinstance(wanted, int) else str(wanted)]

    def read(self, name: str, hidden: bool) -> Grid:
        survey, mended = self._xlsx.survey(name) if self._xlsx else (self._surveys[name], None)
        book = CalamineWorkbook.from_filelike(io.BytesIO(mended)) if mended else self._book
        sheet = book.get_sheet_by_name(name, load_merged_cells=self._has_merges)
        merges = sheet.merged_cell_ranges if self._has_merges else []
        (top, left), (bottom, right) = sheet.start or (0, 0), sheet.end or (0, 0)
        unseen_rows = _within(survey.hidden_rows, top, bottom)
        unseen_columns = _within(survey.hidden_columns, left, right)
        columns = [c for c in range(left, right + 1) if hidden or c not in unseen_columns]
        lines = (
            (number, [cells[column - left] for column in columns])
            for number, cells in _lines(sheet, merges, survey.uncomputed)
            if hidden or number - 1 not in unseen_rows
        )
        cells, notes = gather(lines, of_text=False)
        names = self.names
        self.hid |= not hidden and bool(unseen_rows or unseen_columns)
        uncomputed = [column for column in columns if column in survey.uncomputed]
        notes = (
            *[f"Read the sheet {quoted(name)}, one of {len(names)}."] * (len(names) > 1),
            *([] if hidden else _hidden_notes(unseen_rows, unseen_columns)),
            *notes,
            *_merge_notes(merges),
            *_formula_notes(uncomputed),
        )
        return Grid(
            cells,
            notes,
            tuple(names),
            name,
            hides=bool(unseen_rows or unseen_columns),
            uncomputed=frozenset(map(columns.index, uncomputed)),
        )


def _archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
    if not (is_ods or "xl/workbook.xml" in names):
        raise ValueError("This is an archive or a document, not a workbook. Save it as CSV.")
    if (size := unpacked_size(data)) > MOST_UNPACKED:
        raise ValueError(
            f"This workbook unpacks to {size // 10**6:,} MB, and the limit is "
            f"{MOST_UNPACKED // 10**6} MB. Save the one sheet you need as CSV."
        )
    return archive


def _within(spans: list[range], first: int, last: int) -> set[int]:
    return {at for span in spans for at in range(max(first, span.start), min(last + 1, span.stop))}


def _lines(
    sheet: CalamineSheet, merges: Merges, uncomputed: dict[int, list[int]]
) -> Iterator[Line]:
    """Cells are merged downwards to share a value, but across mostly to centre a title."""
    if sheet.start is None:
        return
    starting, blanked = defaultdict(list), defaultdict(list)
    for (top, column), (bottom, _) in merges:
        starting[top].append((column - sheet.start[1], bottom))
    for column, rows in uncomputed.items():
        for row in rows:
            blanked[row].append(column - sheet.start[1])
    shared: dict[int, tuple[int, str]] = {}
    for at, values in enumerate(sheet.iter_rows()):
        cells = [_text(value) for value in values]
        for column in blanked.get(at, ()):
            if 0 <= column < len(cells):
                cells[column] = ""
        for column, (bottom, text) in shared.items():
            cells[column] = text if at <= bottom else cells[column]
        shared |= {c: (end, cells[c]) for c, end in starting.pop(at, ()) if 0 <= c < len(cells)}
        yield at + 1, cells


def _hidden_notes(rows: set[int], columns: set[int]) -> list[str]:
    parts = [count(len(rows), "hidden row")] * bool(rows)
    if columns:
        parts.append(
            f"{count(len(columns), 'hidden column')} ({listed(map(letters, sorted(columns)))})"
        )
    return [f"Left out {listed(parts)}."] * bool(parts)


def _formula_notes(columns: list[int]) -> list[str]:
    note = (
        f"Formulas in column {listed(map(letters, columns))} have no saved results, so are "
        "missing. Open the workbook in Excel and save it again."
    )
    return [note] * bool(columns)


def _merge_notes(merges: Merges) -> Iterator[str]:
    ways = (
        "Cells merged down give their value to every row: {}, first on line {:,}.",
        "Cells merged across give their value to the first column only: {}, first on line {:,}.",
    )
    for axis, way in enumerate(ways):
        if tops := [a[0] + 1 for a, b in merges if a[axis] < b[axis]]:
            yield way.format(count(len(tops), "place"), min(tops))


def _text(cell: object) -> str:
    if isinstance(cell, datetime) and cell < datetime(1900, 2, 1):  # a time past midnight
        cell = cell - datetime(1899, 12, 31)
    elif isinstance(cell, str) and _DURATION.fullmatch(cell):
        cell = pd.Timedelta(cell).to_pytimedelta()
    if isinstance(cell, timedelta):  # as its sheet shows it, with no days
        minutes, seconds = divmod(abs(cell), timedelta(minutes=1))
        clock = f"{minutes // 60}:{minutes % 60:02}:{seconds.total_seconds():06.3f}"
        return "-" * (cell < timedelta(0)) + clock.removesuffix(".000")
    # Excel shows 15 digits, so a formula's 0.30000000000000004 is 0.3 there and in its CSV.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
