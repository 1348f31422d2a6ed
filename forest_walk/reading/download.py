"""A table as a CSV file that is safe in a spreadsheet."""

import codecs

import pandas as pd

from forest_walk.reading.grid import FORMULA, Texts
from forest_walk.tables.saving import as_text, kinds_of
from forest_walk.tables.table import Table

_CELLS_AT_ONCE = 200_000  # as text, a large table takes several times its own room


def as_csv(table: Table) -> bytes:
    """The header comes first, and the target last."""
    step = _CELLS_AT_ONCE // (len(table.columns) + 1)
    parts = (_lines(table, slice(first, first + step)) for first in range(0, len(table), step))
    # The byte-order mark is how Excel knows that it is UTF-8.
    return b"".join([codecs.BOM_UTF8, *parts])


def _lines(table: Table, rows: slice) -> bytes:
    texts = pd.DataFrame(as_text(table, rows), dtype="str")
    for name, kind in kinds_of(table).items():
        if kind == "category":
            texts[name] = _guarded(texts[name])
        elif name in table.dates:
            texts[name] = texts[name].map(lambda text, name=name: text and table.cell(name, text))
    names = rows.start == 0 and _guarded(pd.Series(list(texts), dtype="str")).tolist()
    return texts.to_csv(index=False, header=names, lineterminator="\r\n").encode()


def _guarded(texts: Texts) -> Texts:
    formulas = texts.str.match(FORMULA) & ~texts.str.fullmatch(r"-[0-9.]+")
    return texts.mask(formulas, "'" + texts)
