"""A table as a CSV file that is safe in a spreadsheet and reads back as the same table."""

import pandas as pd

from forest_walk.reading.delimited import DECLARATION
from forest_walk.reading.grid import FORMULA, Texts
from forest_walk.reading.reader import read_table
from forest_walk.tables.saving import as_text, kinds_of
from forest_walk.tables.table import Table


def as_csv(table: Table) -> bytes:
    """The target comes last. A line about the kinds comes first, only if it is needed."""
    texts, kinds = as_text(table), kinds_of(table)
    for name, kind in kinds.items():
        if kind == "category":
            texts[name] = _guarded(texts[name])
    names = _guarded(pd.Series(list(texts), dtype="str")).tolist()
    text = texts.to_csv(index=False, header=names, lineterminator="\r\n")
    # The byte-order mark is how Excel knows that it is UTF-8.
    if _reads_back(plain := text.encode("utf-8-sig"), table):
        return plain
    return f"{DECLARATION}{table.task} from {' '.join(kinds.values())}\r\n{text}".encode(
        "utf-8-sig"
    )


def _guarded(texts: Texts) -> Texts:
    formulas = texts.str.match(FORMULA) & ~texts.str.fullmatch(r"-[0-9.]+")
    return texts.mask(formulas, "'" + texts)


def _reads_back(data: bytes, table: Table) -> bool:
    try:
        again = read_table(data)
    except ValueError:
        return False
    same_kinds = (again.task, kinds_of(again)) == (table.task, kinds_of(table))
    return same_kinds and as_text(again).equals(as_text(table))
