"""One column of text, read as numbers, dates or categories."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_walk.reading.dates import may_be_dates, parse_dates
from forest_walk.reading.grid import Texts, quoted
from forest_walk.reading.numbers import Parsed, may_be_numbers, parse_numbers, what_is_lost
from forest_walk.reading.times import may_be_times, parse_times
from forest_walk.tables.dates import date_text
from forest_walk.text.numbers import in_full
from forest_walk.text.phrases import count, listed

# `None` is not here: it is as often a category, as in "patrons: None, Some, Full".
MARKERS = (
    *("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "\\N"),
    *("#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
)
# These mean missing only among numbers or dates.
PLACEHOLDERS = (
    *("-", "--", "–", "—", ".", "..", "*", "None", "none", "na", "Na", "n.a.", "NAN", "Null"),
    *("missing", "Missing", "unknown", "Unknown"),
)

# What a column can be told to be, and the words for that on screen.
KINDS = {
    "number": "Number",
    "decimal-comma": "Number like 1,5",
    "category": "Category",
    "date": "Date",
    "month-first": "Date, month first",
    "minutes-first": "Time, minutes first",
    "ignore": "Left out",
}
_NUMBERS, _DATES = ("number", "decimal-comma"), ("date", "month-first")
_TIMES = ("number", "minutes-first")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: str  # how its values were read, even if it is then left out
    values: "pd.Series[Any]"
    markers: tuple[str, ...] = ()  # the texts in it that were taken as missing
    notes: tuple[str, ...] = ()
    left_out: str = ""  # why
    nearly: str = ""  # what little kept it from being numbers or dates

    @property
    def is_number(self) -> bool:
        return self.kind in (*_NUMBERS, *_TIMES)

    @property
    def is_date(self) -> bool:
        return self.kind in _DATES


def read_column(
    name: str, texts: Texts, kind: str | None, markers: Collection[str] | None, commas: bool
) -> Column:
    """Each different text is read once. `commas` says that the file favours decimal commas."""
    codes, found = texts.factorize()
    different, sizes = pd.Series(found, dtype="str"), np.bincount(codes)
    marked = different.isin(MARKERS if markers is None else list(markers))
    known = different[~marked & (different != "")]
    blanks = known.isin(PLACEHOLDERS if markers is None else ())
    read, parsed, notes, nearly = _as_figures(known[~blanks], sizes, kind, commas)
    if parsed is None:
        as_written = kind == "category" and markers is not None and not markers
        values: pd.Series[Any] = known if as_written else _with_true_and_false(known, notes)
    else:
        values = pd.Series(parsed.values, known.index[~blanks])
        marked[blanks.index[blanks]] = True
    if marked.any():
        cells = count(sizes[marked].sum(), "cell")
        notes.insert(0, f"{listed(map(quoted, different[marked]))} taken as missing, in {cells}.")
    cells_read = values.reindex(different.index).take(codes).reset_index(drop=True)
    doubt = parsed.doubt if parsed and kind is None else ""
    return Column(name, read, cells_read, tuple(different[marked]), tuple(notes), doubt, nearly)


def _as_figures(
    texts: Texts, sizes: NDArray[np.intp], kind: str | None, commas: bool
) -> tuple[str, Parsed | None, list[str], str]:
    """The kind of number or date that the texts are, if they are one."""
    if kind == "category" or (kind is None and not may_be_numbers(texts)):
        return "category", None, [], ""
    if kind in _DATES or (kind is None and may_be_dates(texts)):
        parsed, kinds = parse_dates(texts, kind == "month-first"), _DATES
    elif kind == _TIMES[1] or may_be_times(texts):
        parsed, kinds = parse_times(texts, None if kind is None else kind == _TIMES[1]), _TIMES
    else:
        parsed, kinds = parse_numbers(texts, kind == _NUMBERS[1] if kind else commas), _NUMBERS
    notes = [parsed.note] * bool(parsed.note) + what_is_lost(texts, parsed.values)
    strays = texts[np.isnan(parsed.values)]
    if len(strays):
        stray_cells, cells = sizes[strays.index].sum(), sizes[texts.index].sum()
        fault = f"{listed(map(quoted, strays), 3)} cannot be read as a {kinds[0]}"
        if len(strays) == 1:
            fault = f"{quoted(strays.iloc[0])} is not a {kinds[0]}"
        # Among a few different numbers, "3+" in many cells is one more category and not a slip.
        slips = stray_cells <= cells / 4 and (stray_cells == 1 or len(texts) - len(strays) > 10)
        if kind is None and not parsed.doubt and not (slips and stray_cells <= max(2, cells / 10)):
            notes = [f"Read as text: {fault}."] * int(stray_cells <= cells / 2)
            return "category", None, notes, fault * (len(strays) <= min(10, len(texts) / 2))
        notes.append(f"{fault}. So {count(stray_cells, 'cell')} became missing.")
    return kind or kinds[parsed.other_way], parsed, notes, ""


def _with_true_and_false(texts: Texts, notes: list[str]) -> Texts:
    if len(texts) and texts.str.lower().isin(["true", "false"]).all():
        if len(changed := texts[texts != texts.str.capitalize()]):
            notes.append(f"{listed(map(quoted, changed))} read as True or False.")
        return texts.str.capitalize()
    return texts


@dataclass(frozen=True)
class Report:
    name: str
    kind: str
    left_out: str  # why
    markers: tuple[str, ...]  # the texts in it that were taken as missing
    missing: int
    values: str  # their range, or how many there are and the first few; empty if it is left out

    @classmethod
    def on(cls, column: Column) -> Self:
        missing = len(column.values) - int(column.values.count())
        values = "" if column.left_out else _values(column)
        return cls(column.name, column.kind, column.left_out, column.markers, missing, values)


def _values(column: Column) -> str:
    known = column.values.dropna()
    if column.is_date:
        return f"{date_text(known.min(), False)} to {date_text(known.max(), False)}"
    if column.kind != "category":
        return f"{in_full(known.min())} to {in_full(known.max())}"
    different = known.unique()
    return f"{len(different):,}: {listed([text[:24] for text in different], 4)}"
