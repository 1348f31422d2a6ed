"""Excel workbooks, measured before they are opened."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from forest_walk.reading.grid import Grid, Line, gather, quoted
from forest_walk.reading.limits import MOST_UNPACKED, check_grid
from forest_walk.words.phrases import listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d+)["'][^>/]*>""")
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | int | None) -> Grid:
    try:
        if data.startswith(_ZIP):
            _measure(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        chosen = _choose(book, sheet)
        cells, notes = gather(_lines(chosen))
    except _DAMAGED:
        raise ValueError(
            "This workbook cannot be opened: it is damaged or has a password. "
            "Save it again as .xlsx or CSV."
        ) from None
    if len(names) > 1:
        notes = (f"Read the sheet {quoted(chosen.name)}, one of {len(names)}.", *notes)
    return Grid(cells, notes, sheets=tuple(names), sheet=chosen.name)


def _measure(archive: zipfile.ZipFile) -> None:
    """A sheet is opened as a full rectangle, so one far-off cell could take all the memory."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("This is an archive or a document, not an .xlsx workbook. Save it as CSV.")
    if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED:
        raise ValueError(
            f"This workbook unpacks to {size // 10**6:,} MB, and the limit is "
            f"{MOST_UNPACKED // 10**6} MB. Save the one sheet you need as CSV."
        )
    for name in archive.namelist():
        if "sheets/" in name:
            letters, last_row = set(), 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                if (row := int(cell[2])) > last_row or cell[1] not in letters:
                    letters.add(cell[1])
                    last_row = max(last_row, row)
                    check_grid(last_row, _column_number(cell[1]))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _choose(book: CalamineWorkbook, wanted: str | int | None) -> CalamineSheet:
    """By default the first sheet that holds a table, and not just a few lines of notes."""
    names = book.sheet_names
    if wanted is not None or not names:
        if wanted not in names and wanted not in range(len(names)):
            there = listed(map(quoted, names))
            raise ValueError(f"There is no sheet {quoted(wanted)}. The workbook has {there}.")
        names = [names[wanted] if isinstance(wanted, int) else str(wanted)]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    largest = next(sheets)
    while not (largest.width > 2 and largest.height > 3) and (sheet := next(sheets, None)):
        largest = max(largest, sheet, key=lambda sheet: (sheet.width - 1) * sheet.height)
    return largest


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    if sheet.start is not None:
        for number, row in enumerate(sheet.iter_rows(), 1):
            yield number, [_text(cell) for cell in row]


def _text(cell: object) -> str:
    # Excel shows 15 digits, so a formula's 0.30000000000000004 is 0.3 there and in its CSV.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
