"""Text in which a separator parts the cells: CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from forest_walk.reading.grid import Grid, Line, gather

# The first line of a download that would otherwise read back differently.
DECLARATION = "# Forest Walk reads this as: "
_DECLARED = re.compile(DECLARATION + r"(classification|regression) from((?: number| category)+).*")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FENCE_OR_RULE = re.compile(r"^(```\w*|\|[ :|-]*---[ :|-]*) *$", re.MULTILINE)
_SEPARATORS = "\t;,| "  # of two that fit equally, the earlier is less often part of a cell
_LINES_TRIED = 200


def read_delimited(text: str) -> Grid:
    if declared := _DECLARED.match(text):
        cells, notes = gather(_without_first(split_lines(text, ",")))
        kinds = dict(enumerate(declared[2].split()))
        return Grid(cells, notes, kinds=kinds, task=declared[1], markers=())
    text = _FENCE_OR_RULE.sub("", text).rstrip("\n")
    if stated := _SEPARATOR_LINE.match(text):
        separator = stated[1]
        lines = _without_first(split_lines(text, separator))
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
        lines = split_lines(text, separator)
    return replace(Grid(*gather(lines)), semicolons=separator == ";")


def split_lines(text: str, separator: str, **dialect: Any) -> Iterator[Line]:
    """Refuses a stray quotation mark, which would merge the rows after it into one cell."""
    number = 1
    try:
        rows = _rows(text, separator, **dialect)
        for cells in rows:
            if rows.line_num > number and any(_swallows(cell, separator, cells) for cell in cells):
                raise csv.Error
            yield number, cells
            number = rows.line_num + 1
    except (csv.Error, ValueError):
        raise ValueError(
            f"Line {number:,} has a quotation mark that is not closed, or a cell of more than "
            f"{csv.field_size_limit():,} characters. Mend that line."
        ) from None


def _swallows(cell: str, separator: str, row: list[str]) -> bool:
    later = cell.split("\n")[1:]
    if separator == " " or not later:
        return bool(later)
    runs_to_the_end = cell is row[-1] and later[-1] == ""
    return runs_to_the_end or all(line.count(separator) >= max(2, len(row) - 1) for line in later)


def _rows(text: str, separator: str, **dialect: Any) -> Any:
    # A last line end is added, so that a quotation still open at the end of the file holds it.
    lines = (line[0] for line in re.finditer(".*\n", text + "\n"))
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def _without_first(lines: Iterator[Line]) -> Iterator[Line]:
    return islice(lines, 1, None)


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
