"""A table as a CSV file that is safe in a spreadsheet."""

import pandas as pd

from forest_walk.reading.grid import FORMULA, Texts
from forest_walk.tables.saving import as_text, kinds_of
from forest_walk.tables.table import Table


def as_csv(table: Table) -> bytes:
    """The header comes first, and the target last."""
    texts, kinds = as_text(table), kinds_of(table)
    for name, kind in kinds.items():
        if kind == "category":
            texts[name] = _guarded(texts[name])
    names = _guarded(pd.Series(list(texts), dtype="str")).tolist()
    text = texts.to_csv(index=False, header=names, lineterminator="\r\n")
    # The byte-order mark is how Excel knows that it is UTF-8.
    return text.encode("utf-8-sig")


def _guarded(texts: Texts) -> Texts:
    formulas = texts.str.match(FORMULA) & ~texts.str.fullmatch(r"-[0-9.]+")
    return texts.mask(formulas, "'" + texts)
