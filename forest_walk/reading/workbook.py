"""Excel workbooks, measured before they are opened."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from forest_walk.reading.grid import Grid, Line, gather, quoted
from forest_walk.reading.limits import MOST_UNPACKED, check_grid
from forest_walk.words.phrases import count, listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d+)["'][^>/]*>""")
# A formula with no value after it. One of type "str" has been worked out, to an empty text.
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]{1,3})\d+"(?![^<>]*t="str")[^<>]*><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_BYTES_AT_ONCE = 1_000_000
_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    KeyError,
    ElementTree.ParseError,
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def unpacked_size(data: bytes) -> int:
    """0 for anything but a sound archive."""
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (*_DAMAGED, ValueError):
        return 0


def read_workbook(data: bytes, sheet: str | int | None) -> Grid:
    try:
        if data.startswith(_ZIP):
            _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        chosen = _choose(book, sheet)
        cells, notes = gather(_lines(chosen), of_text=False)
        letters = _uncomputed(data, chosen.name) if data.startswith(_ZIP) else []
    except _DAMAGED:
        raise ValueError(
            "This workbook cannot be opened: it is damaged or has a password. "
            "Save it again as .xlsx or CSV."
        ) from None
    notes = (*notes, *_merge_notes(chosen))
    if letters:
        notes += (
            f"Formulas in column {listed(map(bytes.decode, letters))} have no saved results, so "
            "are missing. Open the workbook in Excel and save it again.",
        )
    if len(names) > 1:
        notes = (f"Read the sheet {quoted(chosen.name)}, one of {len(names)}.", *notes)
    first = 1 + (chosen.start or (0, 0))[1]
    uncomputed = frozenset(_column_number(column) - first for column in letters)
    return Grid(cells, notes, tuple(names), chosen.name, uncomputed=uncomputed)


def _measure(data: bytes) -> None:
    """A sheet is opened as a full rectangle, so one far-off cell could take all the memory."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("This is an archive or a document, not an .xlsx workbook. Save it as CSV.")
    if (size := unpacked_size(data)) > MOST_UNPACKED:
        raise ValueError(
            f"This workbook unpacks to {size // 10**6:,} MB, and the limit is "
            f"{MOST_UNPACKED // 10**6} MB. Save the one sheet you need as CSV."
        )
    for name in archive.namelist():
        if "sheets/" in name:
            letters, last_row = set(), 0
            for cell in _found_in(archive, name, _FILLED_CELL):
                if (row := int(cell[2])) > last_row or cell[1] not in letters:
                    letters.add(cell[1])
                    last_row = max(last_row, row)
                    check_grid(last_row, _column_number(cell[1]))


def _uncomputed(data: bytes, sheet: str) -> list[bytes]:
    """The columns with formulas that a program wrote and no spreadsheet has worked out."""
    archive = zipfile.ZipFile(io.BytesIO(data))

    def entry(part: str, attribute: str, value: str) -> dict[str, str]:
        elements = ElementTree.fromstring(archive.read(part)).iter()
        found = next((e.attrib for e in elements if e.get(attribute) == value), {})
        return {name.rpartition("}")[2]: text for name, text in found.items()}

    relation = entry("xl/workbook.xml", "name", sheet).get("id", "")
    target = entry("xl/_rels/workbook.xml.rels", "Id", relation).get("Target", "?").lstrip("/")
    parts = (name for name in archive.namelist() if name.endswith(target))
    letters = {cell[1] for part in parts for cell in _found_in(archive, part, _UNCOMPUTED)}
    return sorted(letters, key=_column_number)


def _found_in(
    archive: zipfile.ZipFile, part: str, pattern: re.Pattern[bytes]
) -> Iterator[re.Match[bytes]]:
    """Some rows at a time, since a sheet's XML is ten times the size of its file."""
    with archive.open(part) as xml:
        rest = b""
        while more := xml.read(max(_BYTES_AT_ONCE, len(rest))):
            rows, _, rest = (rest + more).rpartition(b"row>")
            yield from pattern.finditer(rows)
        yield from pattern.finditer(rest)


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
    sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
    largest = next(sheets)
    while not (largest.width > 2 and largest.height > 3) and (sheet := next(sheets, None)):
        largest = max(largest, sheet, key=lambda sheet: (sheet.width - 1) * sheet.height)
    return largest


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    """Cells are merged downwards to share a value, but across mostly to centre a title."""
    if sheet.start is None:
        return
    merges = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        merges[top].append((column - sheet.start[1], bottom))
    shared: dict[int, tuple[int, str]] = {}
    for at, row in enumerate(sheet.iter_rows()):
        cells = [_text(cell) for cell in row]
        for column, (bottom, text) in shared.items():
            cells[column] = text if at <= bottom else cells[column]
        shared |= {c: (bottom, cells[c]) for c, bottom in merges.pop(at, ()) if 0 <= c < len(cells)}
        yield at + 1, cells


def _merge_notes(sheet: CalamineSheet) -> Iterator[str]:
    ways = (
        "down give their value to every row",
        "across give their value to the first column only",
    )
    for axis, way in enumerate(ways):
        if tops := [a[0] + 1 for a, b in sheet.merged_cell_ranges if a[axis] < b[axis]]:
            yield f"Cells merged {way}: {count(len(tops), 'place')}, first on line {min(tops):,}."


def _text(cell: object) -> str:
    # Excel shows 15 digits, so a formula's 0.30000000000000004 is 0.3 there and in its CSV.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
