"""How a visitor's table leaves and comes back: packed in a link, or in a lesson file.

Users keep both, so every version of these formats must stay readable.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any

import pandas as pd

from forest_walk.memo import memo
from forest_walk.reading.compressed import LARGE, compact
from forest_walk.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from forest_walk.reading.reader import title_of
from forest_walk.tables.saving import from_record, memory_as_text, unlisted_record
from forest_walk.tables.table import Table
from forest_walk.visits.own.draft import Draft

VERSION = 1
LESSON_SUFFIX = ".lesson.json"
_FORMAT = "Forest Walk lesson"
MOST_PACKED = 1500  # characters: a link that mail keeps whole and a QR code holds
_MOST_CELLS, _MOST_UNPACKED = 3000, 200_000
_MOST_BRACKETS = 10 * MOST_COLUMNS
_JSON_TEXT = re.compile(rb'(?:"[^"\\]*+(?:\\.[^"\\]*+)*+",?)++')
_NO_LESSON = "This JSON file is not a Forest Walk lesson. Bring tables as CSV or Excel."
_TOO_LARGE = "This table is too large for a lesson file. Share its own file instead."


@memo(1)
def pack(table: Table) -> str | None:
    """The table as a link's value, if it is small enough."""
    if table.X.size > _MOST_CELLS or len(text := _json(unlisted_record(table))) > _MOST_UNPACKED:
        return None
    packed = f"{VERSION}.{urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    return packed if len(packed) <= MOST_PACKED else None


def in_address(draft: Draft) -> str | None:
    """What the address bar carries unasked. A table from someone's own file is never put there."""
    return pack(draft.table) if draft.travels else None


def unpack(packed: str) -> Table:
    version, _, text = packed.partition(".")
    _check_version(
        int(version) if version.isdecimal() and len(version) < 9 else None, "link’s table"
    )
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(urlsafe_b64decode(f"{text}=="), _MOST_UNPACKED)
        if unpacker.eof:  # only then has the checksum been checked
            return _table(json.loads(data))
    except (ValueError, zlib.error, RecursionError):
        pass
    raise ValueError("The link’s table is damaged: the link may have been cut short.")


def lesson_file(link: str, own: Table | None) -> str:
    """`own` is the table that the link names, unless that is a bundled one."""
    if own is not None and own.X.size * len('"",') > MOST_BYTES:
        raise ValueError(_TOO_LARGE)
    table = None if own is None else unlisted_record(own)
    data = _json({"format": _FORMAT, "version": VERSION, "link": link, "table": table})
    if len(data) > MOST_BYTES:
        raise ValueError(_TOO_LARGE)
    return data.decode()


def read_lesson(data: bytes) -> tuple[str, Table | None]:
    # Parsed, a file of millions of empty lists would take a gigabyte. Cells may hold brackets too.
    if _brackets(data) > _MOST_BRACKETS and _brackets(_JSON_TEXT.sub(b"", data)) > _MOST_BRACKETS:
        raise ValueError(_NO_LESSON)
    try:
        lesson = json.loads(data, object_hook=_with_cells_unlisted)
    except (ValueError, RecursionError):
        raise ValueError("This lesson file is damaged: it is not complete JSON.") from None
    if not isinstance(lesson, dict) or lesson.get("format") != _FORMAT:
        raise ValueError(_NO_LESSON)
    _check_version(lesson.get("version"), "lesson file")
    if not isinstance(link := lesson.get("link"), str) or "?" not in link:
        raise ValueError("This lesson file is damaged: it has no link.")
    return link, None if lesson.get("table") is None else _table(lesson["table"])


def _brackets(json_text: bytes) -> int:
    return json_text.count(b"[") + json_text.count(b"{")


def _with_cells_unlisted(part: dict[str, Any]) -> dict[str, Any]:
    """As each column is parsed, so that a large table is never all Python strings at once."""
    is_column = part.keys() == {"name", "kind", "cells"} and isinstance(part["cells"], list)
    return part | {"cells": pd.Series(part["cells"], dtype="str")} if is_column else part


def _check_version(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"This {what} is damaged: it has no version.")
    if version > VERSION:
        raise ValueError(f"This {what} is from a newer Forest Walk. Update the app to open it.")


def _table(record: Any) -> Table:
    table = from_record(record)
    if len(table) > MOST_ROWS or table.X.shape[1] > MOST_COLUMNS:
        raise ValueError(f"The saved table is past {MOST_ROWS:,} rows or {MOST_COLUMNS} columns.")
    return table


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=pd.Series.tolist).encode()


def open_file(data: bytes, name: str) -> tuple[str | None, Draft | None]:
    """A lesson file gives a link, and perhaps a table. Any other gives just a table."""
    if not name.lower().endswith(".json"):
        return None, Draft.of_file(data, title_of(name))
    link, table = read_lesson(data)
    if table is None:
        return link, None
    if memory_as_text(table) > LARGE:
        table = replace(
            table, X=pd.DataFrame({n: compact(column) for n, column in table.X.items()})
        )
    return link, Draft.of_saved(table, travels=False).checked()
