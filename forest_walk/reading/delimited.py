"""Text in which a separator parts the cells: CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from forest_walk.reading.grid import Grid, Line, gather

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FENCE_OR_RULE = re.compile(r"^(```\w*|\|[ :|-]*---[ :|-]*) *$", re.MULTILINE)
_SEPARATORS = "\t;,| "  # of two that fit equally, the earlier is less often part of a cell
_LINES_TRIED = 200


def read_delimited(text: str) -> Grid:
    text = _FENCE_OR_RULE.sub("", text)
    if stated := _SEPARATOR_LINE.match(text):
        separator = stated[1]
        lines: Iterator[Line] = islice(split_lines(text, separator), 1, None)
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
        lines = split_lines(text, separator)
    return replace(Grid(*gather(lines)), semicolons=separator == ";")


def split_lines(text: str, separator: str, **dialect: Any) -> Iterator[Line]:
    """Refuses a stray quotation mark, which would merge the rows after it into one cell."""
    number, width = 1, 0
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


def _fit(text: str, separator: str) -> float:
    """The share of the opening lines that this separator cuts into the usual number of cells."""
    try:
        rows = [row for row in islice(_rows(text[:500_000], separator), _LINES_TRIED) if any(row)]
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
