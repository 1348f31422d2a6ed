"""What a sheet is like, found before it is opened: its size, and what its owner has hidden.

A sheet is opened as a full rectangle of texts, so one far-off cell or one long text that is used
many times could take all the memory.
"""

import io
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree

import xlrd
from python_calamine import CalamineError

from forest_walk.reading.limits import MOST_CHARACTERS, TOO_WORDY

DAMAGED = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError, IndexError, KeyError),
    *(EOFError, OSError, RuntimeError),
)
_ALWAYS_OPENED = 1_000_000  # cells
_SPARSEST = 12  # cells for each one that is filled
_TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "text")
)


@dataclass
class Survey:
    """Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    filled: int = 0
    characters: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    uncomputed: dict[int, list[int]] = field(default_factory=dict)  # rows, by column

    def check(self) -> None:
        if self.characters > MOST_CHARACTERS:
            raise ValueError(TOO_WORDY)
        if self.height * self.width > max(_ALWAYS_OPENED, _SPARSEST * self.filled):
            raise ValueError(
                f"A sheet reaches to row {self.height:,} and column {letters(self.width - 1)}, but "
                "is nearly all empty. Delete any stray cell out there, or save the sheet as CSV."
            )


def letters(column: int) -> str:
    return xlrd.colname(column) if column < 26 * 27 else f"{column + 1:,}"


def unpacked_size(data: bytes) -> int:
    """0 for anything but a sound archive."""
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (*DAMAGED, ValueError):
        return 0


def survey_xls(data: bytes) -> dict[str, Survey]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    surveys = {}
    for sheet in book.sheets():
        survey = surveys[sheet.name] = Survey()
        for row in range(sheet.nrows):
            cells = sheet.row_values(row)
            if filled := [at for at, cell in enumerate(cells) if cell != ""]:
                survey.height, survey.width = row + 1, max(survey.width, filled[-1] + 1)
                survey.filled += len(filled)
                survey.characters += sum(len(cell) for cell in cells if isinstance(cell, str))
        rows, columns = sheet.rowinfo_map.items(), sheet.colinfo_map.items()
        survey.hidden_rows = [range(at, at + 1) for at, row in rows if row.hidden]
        survey.hidden_columns = [range(at, at + 1) for at, c in columns if c.hidden or not c.width]
    return surveys


def survey_ods(archive: zipfile.ZipFile) -> dict[str, Survey]:
    surveys, survey, places = {}, Survey(), defaultdict[str, int](int)
    with archive.open("content.xml") as xml:
        for _, element in ElementTree.iterparse(xml):
            kind = element.tag.removeprefix(f"{_TABLE}table")
            if kind in ("-row", "-column"):
                span = range(places[kind], places[kind] + _repeats(element, kind[1:]))
                places[kind] = span.stop
                if element.get(f"{_TABLE}visibility", "visible") != "visible":
                    (survey.hidden_rows if kind == "-row" else survey.hidden_columns).append(span)
                _add_cells(survey, element, span)
                element.clear()
            elif not kind:  # a sheet has ended
                surveys[element.get(f"{_TABLE}name", "")], survey = survey, Survey()
                places.clear()
    return surveys


def _add_cells(survey: Survey, row: ElementTree.Element, rows: range) -> None:
    column = 0
    for cell in row:
        column += (times := _repeats(cell, "column"))
        if len(cell) or any(name.endswith("}value-type") for name in cell.attrib):
            spaces = sum(int(gap.get(f"{_TEXT}c", 1)) for gap in cell.iter(f"{_TEXT}s"))
            survey.height, survey.width = rows.stop, max(survey.width, column)
            survey.characters += len(rows) * times * (spaces + sum(map(len, cell.itertext())))
            # A repeat costs the file nothing, so a vast one must not pass for a full sheet.
            survey.filled += min(len(rows) * times, 100)


def _repeats(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}s-repeated", 1))
