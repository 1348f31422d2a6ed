"""A file's cells as text, before anything is known of what they mean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeAlias

import pandas as pd

from forest_walk.reading.limits import MOST_CHARACTERS, TOO_WORDY, check_grid
from forest_walk.text.phrases import count, listed

Texts: TypeAlias = "pd.Series[str]"
Line = tuple[int, Sequence[str]]  # its number in the file, and its cells

# What a spreadsheet would run as a formula. Downloads put an apostrophe before it.
FORMULA = "'*[=+@-]"
_FIRST_ROWS, _CELLS_AT_ONCE = 500, 100_000
_COLOUR_CODE = "\x1b\\[[0-9;]*m"
_INVISIBLE = re.compile(f"{_COLOUR_CODE}|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ufdd0\ufdd1]")
_MAYBE_UNTIDY = "[^ -~]|^[ ']| $"


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pd.DataFrame  # by line number; a cell past the end of its line is NaN
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    hides: bool = False  # its owner has hidden some rows or columns
    encoding: str | None = None  # of a file of text
    semicolons: bool = False  # which hints at decimal commas
    uncomputed: frozenset[int] = frozenset()  # columns with formulas that have no saved result
    # What the file itself declares. One that declares kinds has its header on the first line.
    kinds: Mapping[int, str] = field(default_factory=dict)
    markers: tuple[str, ...] | None = None
    target: int | None = None


def gather(lines: Iterable[Line], of_text: bool = True) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """The lines that hold anything, tidied, and notes on what that changed."""
    empty: list[int] = []
    spans: list[str] = []
    filled = _filled(lines, empty, spans)
    parts, rows, at_once = [], 0, _FIRST_ROWS
    # A few rows at a time: Python's strings take ten times the room of a frame's.
    while part := dict(islice(filled, at_once)):
        rows += len(part)
        check_grid(rows, width := max(map(len, part.values())))
        padded = [[*cells, *[None] * (width - len(cells))] for cells in part.values()]
        parts.append(pd.DataFrame(padded, index=list(part), dtype="str"))
        at_once = _CELLS_AT_ONCE // width
    if not parts:
        raise ValueError("There is no table here: every cell is empty.")
    cells, notes = _tidied(pd.concat(parts).astype("str"))
    if spans and of_text:
        notes.insert(
            0,
            f"Quotation marks join lines {listed(spans)} into {count(len(spans), 'row')}. "
            "If a mark is there by mistake, take it out.",
        )
    return cells, (*[f"Skipped {count(len(empty), 'empty row')}."] * bool(empty), *notes)


def _filled(lines: Iterable[Line], empty: list[int], spans: list[str]) -> Iterator[Line]:
    characters = 0
    for number, cells in lines:
        if (text := "".join(cells)).strip():
            if (characters := characters + len(text)) > MOST_CHARACTERS:
                raise ValueError(TOO_WORDY)
            if breaks := text.count("\n"):
                spans.append(f"{number}–{number + breaks}")
            yield number, cells
        else:
            empty.append(number)
            check_grid(len(empty) // 20, 0)


def tidy(cell: str) -> str:
    """Without padding, line breaks or invisible characters, and with accents in one form."""
    return unicodedata.normalize("NFC", re.sub(r"[\t-\r]+", " ", _INVISIBLE.sub("", cell))).strip()


def _tidied(cells: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    trimmed = unguarded = 0
    for key, column in cells.items():
        suspects = column[column.str.contains(_MAYBE_UNTIDY)].unique()
        mended = {c: new for c in suspects if (new := tidy(c)) != c or c.startswith("'")}
        if not mended:
            continue
        untidy = column[column.isin(list(mended))]
        clean = untidy.map(mended).astype("str")
        guarded = clean.str.match(f"'{FORMULA}")
        trimmed, unguarded = trimmed + (clean != untidy).sum(), unguarded + guarded.sum()
        cells[key] = clean.mask(guarded, clean.str[1:]).reindex(column.index).fillna(column)
    notes = [f"Trimmed spaces or unseen characters from {count(trimmed, 'cell')}."] * bool(trimmed)
    if unguarded:
        notes.append(f"Took off the apostrophe that kept {count(unguarded, 'cell')} as text.")
    return cells, notes


def quoted(text: object) -> str:
    """A cell or a name, short enough for a message."""
    text = str(text)
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
