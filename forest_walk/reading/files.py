"""From a file's bytes to its grid. The contents say what kind of file it is, not the name."""

import codecs
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

import chardet
from chardet import EncodingEra

from forest_walk.reading.arff import is_arff, read_arff
from forest_walk.reading.delimited import read_delimited
from forest_walk.reading.grid import Grid, quoted
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.reading.orange import is_orange, read_orange
from forest_walk.reading.surveys import unpacked_size
from forest_walk.reading.workbook import from_workbook, is_workbook

Built = TypeVar("Built")

_FORMATS = "Use CSV, TSV, a spreadsheet or ARFF."
_NOT_CELLS = ('{"', "{\n", "[{", "[[", "[\n", "<?xml", "<!doc", "<html")
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}")


class Opening(NamedTuple):
    """How to open a file. What is None is worked out."""

    sheet: str | int | None = None
    encoding: str | None = None
    hidden: bool = False  # take the rows and columns that a sheet hides


def memory_to_read(data: bytes) -> int:
    """In bytes, roughly. A small workbook may hold a great deal."""
    return max(12 * len(data), 3 * unpacked_size(data))


def from_file(data: bytes, how: Opening, build: Callable[[Grid], Built]) -> Built:
    """What `build` makes of the file's grid. If it refuses one sheet, it is given the next."""
    if not data:
        raise ValueError("The file is empty.")
    if len(data) > MOST_BYTES:
        raise ValueError(TOO_BIG)
    if is_workbook(data):
        return from_workbook(data, how.sheet, how.hidden, build)
    return build(_read_text(data, how.encoding))


def _read_text(data: bytes, told: str | None) -> Grid:
    encoding, text = _decode(data, told)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip()[:20].lower().startswith(_NOT_CELLS):
        raise ValueError(f"This is JSON, XML or a web page, not rows of cells. {_FORMATS}")
    read = read_arff if is_arff(text) else read_orange if is_orange(text) else read_delimited
    grid, notes = read(text), []
    word = None if text.isascii() else _WORD_BEYOND_ASCII.search(text)
    if word and not encoding.startswith("utf"):
        advice = "" if told else " If that is misspelled, choose another encoding."
        notes.append(f"The text is read as {encoding}, which gives {quoted(word[0])}.{advice}")
    return replace(grid, encoding=encoding if word else None, notes=(*notes, *grid.notes))


def _decode(data: bytes, told: str | None) -> tuple[str, str]:
    era = EncodingEra.MODERN_WEB
    encoding = told or chardet.detect(data, max_bytes=len(data), encoding_era=era)["encoding"]
    if encoding is None:
        raise ValueError(f"This file is neither text nor a workbook. {_FORMATS}")
    try:
        return codecs.lookup(encoding).name, data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"There is no encoding {quoted(told)}. Try one such as cp1252.") from None
    except UnicodeError:
        raise ValueError(
            f"Some of this file's text is not {encoding}. Save it again as UTF-8."
        ) from None
