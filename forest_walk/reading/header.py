"""Telling a header from a title above it, and from data."""

import re
from statistics import median

import pandas as pd

from forest_walk.reading.columns import MARKERS, PLACEHOLDERS

_ROWS_SEEN = 200
_MOST_ABOVE = 30
_FIGURE = re.compile(r"[-+−($€£]* ?[.,]?\d[\d\s.,:/'’TeE+-]*[)%€]?")
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]")
_NO_VALUE = {"", *MARKERS, *PLACEHOLDERS}


class FirstRows:
    """The first rows of a grid. Columns of figures are the best witnesses: a name is not one."""

    def __init__(self, grid: pd.DataFrame) -> None:
        self._lines: list[int] = grid.index[:_ROWS_SEEN].tolist()
        self.rows: list[list[str]] = grid.iloc[:_ROWS_SEEN].fillna("").to_numpy().tolist()
        self._ends: list[int] = grid.iloc[:_ROWS_SEEN].count(axis=1).tolist()
        lower = self.rows[len(self.rows) // 2 :]
        self._usually_filled = median(map(_filled, lower))
        self._usual_reach = median(map(_reach, lower))
        self._figures = [at for at, cells in enumerate(zip(*lower, strict=True)) if _figures(cells)]

    def find(self, header: bool | int | None) -> tuple[int, bool]:
        """The row that the table starts on, and whether that row is a header."""
        if header is None or isinstance(header, bool):
            # R leaves a header one cell short. A line that is shorter still is no header.
            first, enough = self._start(), self._usual_reach - 1
            start = next(
                (at for at in range(first, len(self.rows)) if self._ends[at] >= enough), first
            )
            return start, self._is_header(start) if header is None else header
        if header + 1 not in self._lines:
            raise ValueError(
                f"Line {header + 1} cannot be the header: it is empty or too far down."
            )
        return self._lines.index(header + 1), True

    def is_units(self, at: int) -> bool:
        """Words where all the rows below have figures."""
        if at + 2 >= len(self.rows) or not self._names_figures(at):
            return False
        words = [self.rows[at][c] for c in self._figures if self.rows[at][c] not in _NO_VALUE]
        alone = not self._recurring(at)
        return alone and (len(words) > 1 or len(words) == _filled(self.rows[at]) or _is_unit(words))

    def _start(self) -> int:
        near_the_top = range(min(_MOST_ABOVE, len(self.rows) - 1))
        first = next((at for at in near_the_top[1:] if self._follows_a_preamble(at)), 0)
        return next((at for at in near_the_top[first:] if not self._is_above(at)), first)

    def _follows_a_preamble(self, at: int) -> bool:
        """A header that comes after a gap, or is fuller than all the lines before it."""
        row, before = self.rows[at], self.rows[:at]
        after_gap = self._lines[at] > self._lines[at - 1] + 1
        lead = _filled(row) - max(map(_filled, before))
        if lead < 0 or row in before or _is_unit(row):
            return False
        if not after_gap and self._overflows(at):
            return False
        if self._figures:
            return self._names_figures(at) and (lead > 0 or (after_gap and not self._recurring(at)))
        return after_gap and lead > 0 and not self._recurring(at)

    def _overflows(self, at: int) -> bool:
        """A row with too many cells, under a header that fits the other rows."""
        return _reach(self.rows[at]) > self._usual_reach and any(
            _reach(row) == self._usual_reach and self._names_figures(above)
            for above, row in enumerate(self.rows[:at])
        )

    def _is_above(self, at: int) -> bool:
        """A comment, a title, or some other line that is mostly empty."""
        row, below = self.rows[at], self.rows[at + 1]
        if row[0].startswith("#") and not self._recurring(at):
            return not row[-1] or below[0].startswith("# ") or self._names_figures(at + 1)
        has_figures = any(_FIGURE.fullmatch(row[column]) for column in self._figures)
        if has_figures and (row[-1] or _filled(row) == 1):
            return False
        return 2 * _filled(row) <= self._usually_filled and bool(row[0] or _filled(below) > 2)

    def _is_header(self, at: int) -> bool:
        row = self.rows[at]
        figures = [row[column] for column in self._figures if row[column] not in _NO_VALUE]
        words = [c for c in range(len(row)) if c not in self._figures and row[c] not in _NO_VALUE]
        if not all(map(_FIGURE.fullmatch, figures)):
            return True
        if 3 * self._recurring(at) >= max(1, len(words)):
            return False
        counts_columns = len(figures) > 2 and figures == [str(n) for n in range(len(figures))]
        return counts_columns or (bool(words) and all(map(_YEAR.fullmatch, figures)))

    def _names_figures(self, at: int) -> bool:
        cells = [self.rows[at][c] for c in self._figures if self.rows[at][c] not in _NO_VALUE]
        return bool(cells) and not any(map(_FIGURE.fullmatch, cells))

    def _recurring(self, at: int) -> int:
        """How many of a row's words come up again below them, as values do and names do not."""
        row = self.rows[at]
        later = [other for other in self.rows[at + 1 :] if other != row]
        return sum(
            any(other[column].casefold() == cell.casefold() for other in later)
            for column, cell in enumerate(row)
            if cell not in _NO_VALUE and column not in self._figures
        )


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _reach(row: list[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def _figures(cells: tuple[str, ...]) -> bool:
    known = [cell for cell in cells if cell not in _NO_VALUE]
    return sum(bool(_FIGURE.fullmatch(cell)) for cell in known) > 0.6 * len(known)


def _is_unit(cells: list[str]) -> bool:
    return any(map(_UNIT.fullmatch, cells))
