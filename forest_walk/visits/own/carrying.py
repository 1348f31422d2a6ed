"""How a visitor's table leaves and comes back: packed in a link, or in a lesson file.

Users keep both, so every version of these formats must stay readable.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from forest_walk.memo import memo
from forest_walk.reading.limits import MOST_BYTES, MOST_COLUMNS
from forest_walk.tables.saving import from_record, to_record
from forest_walk.tables.table import Table
from forest_walk.visits.own.saved import Own, Saved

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
    if table.size > _MOST_CELLS or len(text := _json(to_record(table))) > _MOST_UNPACKED:
        return None
    packed = f"{VERSION}.{urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    return packed if len(packed) <= MOST_PACKED else None


def in_address(own: Own) -> str | None:
    """What the address bar carries unasked. A table from someone's own file is never put there."""
    return pack(own.table) if own.travels else None


def unpack(packed: str) -> Table:
    version, _, text = packed.partition(".")
    _check_version(
        int(version) if version.isdecimal() and len(version) < 9 else None, "link’s table"
    )
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(urlsafe_b64decode(f"{text}=="), _MOST_UNPACKED)
        if unpacker.eof:  # only then has the checksum been checked
            return from_record(json.loads(data))
    except (ValueError, zlib.error, RecursionError):
        pass
    raise ValueError("The link’s table is damaged: the link may have been cut short.")


def lesson_file(link: str, own: Table | None) -> str:
    """`own` is the table that the link names, unless that is a bundled one."""
    if own is not None and own.size * len('"",') > MOST_BYTES:
        raise ValueError(_TOO_LARGE)
    table = None if own is None else to_record(own)
    data = _json({"format": _FORMAT, "version": VERSION, "link": link, "table": table})
    if len(data) > MOST_BYTES:
        raise ValueError(_TOO_LARGE)
    return data.decode()


def read_lesson(data: bytes) -> tuple[str, Table | None]:
    # Parsed, a file of millions of empty lists would take a gigabyte. Cells may hold brackets too.
    if _brackets(data) > _MOST_BRACKETS and _brackets(_JSON_TEXT.sub(b"", data)) > _MOST_BRACKETS:
        raise ValueError(_NO_LESSON)
    try:
        lesson = json.loads(data, object_hook=_with_cells_shared)
    except (ValueError, RecursionError):
        raise ValueError("This lesson file is damaged: it is not complete JSON.") from None
    if not isinstance(lesson, dict) or lesson.get("format") != _FORMAT:
        raise ValueError(_NO_LESSON)
    _check_version(lesson.get("version"), "lesson file")
    if not isinstance(link := lesson.get("link"), str) or "?" not in link:
        raise ValueError("This lesson file is damaged: it has no link.")
    return link, None if lesson.get("table") is None else from_record(lesson["table"])


def _brackets(json_text: bytes) -> int:
    return json_text.count(b"[") + json_text.count(b"{")


def _with_cells_shared(part: dict[str, Any]) -> dict[str, Any]:
    """As each column is parsed, so that a large table never has a string for every cell."""
    if isinstance(cells := part.get("cells"), list):
        texts = {cell: cell for cell in cells if isinstance(cell, str)}
        part["cells"] = [texts[cell] if isinstance(cell, str) else cell for cell in cells]
    return part


def _check_version(version: object, what: str) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"This {what} is damaged: it has no version.")
    if version > VERSION:
        raise ValueError(f"This {what} is from a newer Forest Walk. Update the app to open it.")


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def open_lesson(data: bytes) -> tuple[str, Saved | None]:
    link, table = read_lesson(data)
    return link, None if table is None else Saved.of(table, travels=False)
