"""From a file's bytes to its grid. The contents say what kind of file it is, not the name."""

import chardet
from chardet import EncodingEra

from forest_walk.reading.arff import is_arff, read_arff
from forest_walk.reading.delimited import read_delimited
from forest_walk.reading.grid import Grid
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.reading.workbook import is_workbook, read_workbook, unpacked_size

_FORMATS = "Use CSV, TSV, Excel or ARFF."


def memory_to_read(data: bytes) -> int:
    """In bytes, roughly. A small workbook may hold a great deal."""
    return max(12 * len(data), 3 * unpacked_size(data))


def read_grid(data: bytes, sheet: str | int | None = None) -> Grid:
    if not data:
        raise ValueError("The file is empty.")
    if len(data) > MOST_BYTES:
        raise ValueError(TOO_BIG)
    if is_workbook(data):
        return read_workbook(data, sheet)
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip()[:20].lower().startswith(('{"', "{\n", "[{", "[\n", "<?xml", "<!doc", "<html")):
        raise ValueError(f"This is JSON, XML or a web page, not rows of cells. {_FORMATS}")
    return read_arff(text) if is_arff(text) else read_delimited(text)


def _decode(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data), encoding_era=EncodingEra.MODERN_WEB)
    if found["encoding"] is None:
        raise ValueError(f"This file is neither text nor a workbook. {_FORMATS}")
    try:
        return data.decode(found["encoding"])
    except UnicodeError:
        raise ValueError("Some of this file's text is damaged. Save it again as UTF-8.") from None
