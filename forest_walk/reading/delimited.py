"""Text in which a separator parts the cells: CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from forest_walk.reading.grid import Grid, Line, gather
from forest_walk.reading.limits import check_grid

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FENCE_OR_RULE = re.compile(r"^(```\w*|\|[ :|-]*---[ :|-]*) *$", re.MULTILINE)
_SEPARATORS = "\t;,| "  # of two that fit equally, the earlier is less often part of a cell
_QUOTED_CELLS = [
    re.compile(rf"(?:^|[\t;,| ]){mark}[^{mark}]{{0,500}}{mark} *(?:$|[\t;,|]| {mark})")
    for mark in "'\""
]
_LINES_TRIED = 200
_LONG_LINE = 200_000


def read_delimited(text: str) -> Grid:
    text = _FENCE_OR_RULE.sub("", text)
    if stated := _SEPARATOR_LINE.match(text):
        separator = stated[1]
        lines: Iterator[Line] = islice(split_lines(text, separator), 1, None)
    else:
        quote = _quote_mark(text)
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator, quote))
        lines = split_lines(text, separator, quotechar=quote)
    return replace(Grid(*gather(lines)), semicolons=separator == ";")


def _quote_mark(text: str) -> str:
    """Single only if whole cells are wrapped in it on most lines, since it is an apostrophe too."""
    lines = [line for line in text[:100_000].split("\n")[:_LINES_TRIED] if line]
    single, double = (sum(map(bool, map(cell.search, lines))) for cell in _QUOTED_CELLS)
    return "'" if single > len(lines) / 2 and not double else '"'


def split_lines(text: str, separator: str, **dialect: Any) -> Iterator[Line]:
    """Refuses a stray quotation mark, which would merge the rows after it into one cell."""
    number, width = 1, 0
    # Cut into cells, one line of millions of separators would take a gigabyte.
    for line in _lines(text):
        if len(line) > _LONG_LINE and line.count(separator) > _LONG_LINE / 2:
            check_grid(0, line.count(separator) + 1)
    # In prose a space follows each comma. Between cells it does so only if the file is padded.
    padded = f"{separator} " in text[: text.find("\n")]
    gap = re.compile(re.escape(separator) + ("" if padded else "(?! )"))
    try:
        rows = _rows(text, separator, **dialect)
        for cells in rows:
            if rows.line_num == number:
                width = len(cells) or width
            elif separator == " " or _swallows(cells, gap, width or len(cells)):
                raise csv.Error
            yield number, cells
            number = rows.line_num + 1
    except (csv.Error, ValueError):
        raise ValueError(
            f"Line {number:,} has a quotation mark that is not closed on that line, or a cell of "
            f"more than {csv.field_size_limit():,} characters. Mend that line."
        ) from None


def _swallows(row: list[str], gap: re.Pattern[str], width: int) -> bool:
    """Whether a row of several lines runs to the file's end, or its lines look like rows."""
    lines = "\0".join(row).split("\n")
    like_rows = sum(1 + line.count("\0") + len(gap.findall(line)) == width for line in lines)
    return lines[-1] == "" or like_rows >= max(2, len(lines) / 2)


def _rows(text: str, separator: str, **dialect: Any) -> Any:
    lines = _lines(text)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def _lines(text: str) -> Iterator[str]:
    """Up to the last that is not empty, and without copying the whole text."""
    start, end = 0, len(text)
    while end and text[end - 1] == "\n":
        end -= 1
    while (stop := text.find("\n", start, end)) >= 0:
        yield text[start : (start := stop + 1)]
    # A last line end is added, so that a quotation still open at the end of the file holds it.
    yield text[start:end] + "\n"


def _fit(text: str, separator: str, quote: str) -> float:
    """The share of the opening lines that this separator cuts into the usual number of cells."""
    try:
        opening = _rows(text[:500_000], separator, quotechar=quote)
        rows = [row for row in islice(opening, _LINES_TRIED) if any(row)]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    usual = max(widths, key=lambda width: (widths[width], width))
    # R leaves the header one cell short, and some programs leave off a row's last empty cells.
    share = (widths[usual] + 0.6 * (widths.total() - widths[usual])) / len(rows)
    if separator != " ":
        return share
    cut_elsewhere = any(cell.endswith((",", ";", "|")) for cell in rows[-1])
    return (
        0.01 if cut_elsewhere else 0.8 * (widths[usual] + (len(rows[0]) == usual - 1)) / len(rows)
    )
