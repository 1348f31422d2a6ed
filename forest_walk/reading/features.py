"""Which columns make poor features: identifiers, row numbers and free text."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from forest_walk.reading.columns import Column
from forest_walk.reading.limits import LONGEST_NAME, MOST_CATEGORIES

_ALWAYS_NAMES = {"id", "uuid", "guid", "identifier", "rowid", "rownames", "unnamed"}
# These name an identifier only over a column that counts the rows.
_SOMETIMES_NAMES = {
    *("index", "idx", "row", "no", "nr", "num", "number", "#", "sno", "serial", "key", "code"),
    *("day", "case", "obs", "observation", "sample", "example", "instance", "record", "item"),
    *("subject", "patient", "participant", "student", "respondent", "rid", "name"),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#")
_COUNT_NAMES = {"freq", "frequency", "count", "counts", "n"}
_LONG_CODE = 100_000
_FEWEST_COUNTED = 5


def why_not_a_feature(column: Column, unnamed: bool, first: bool, headed: bool) -> str:
    """Empty for a sound feature. Being all different is not enough: measurements often are."""
    known = column.values.dropna()
    words = [] if unnamed else [word.lower() for word in _WORD.findall(column.name)]
    named_so = bool(_ALWAYS_NAMES.intersection(words[:1] + words[-1:]))
    hinted = bool(words) and (words[-1] in _SOMETIMES_NAMES) and _is_a_label(words)
    if column.kind == "category":
        why = _why_not_text(known, named_so or hinted or (unnamed and first))
        if why and column.nearly and not named_so:
            return f"{column.nearly}. Mend such cells, or set its kind to make them missing"
        return why
    if column.is_date or not (known % 1 == 0).all():
        return ""
    in_order = first and len(known) >= _FEWEST_COUNTED and known.is_monotonic_increasing
    if (unnamed or named_so or hinted or in_order) and _counts_rows(known):
        return "it only numbers the rows"
    varied = known.nunique() / len(known)
    if unnamed and first and headed and varied == 1:
        return "it has no name and comes first, as row labels do"
    if named_so and varied > 0.5:
        return "its name says that it is an identifier"
    if unnamed and first and len(known) > 20 and varied > 0.85 and known.median() >= _LONG_CODE:
        return "its long, mostly different numbers look like identifiers"
    return ""


def counts_of_rows(columns: Mapping[int, Column]) -> int | None:
    """In a table of frequencies, the column that says how many cases each row stands for."""
    used = {key: column for key, column in columns.items() if not column.left_out}
    numbers = [key for key, column in used.items() if column.kind != "category"]
    if len(used) < 3 or len(numbers) != 1 or used[numbers[0]].name.casefold() not in _COUNT_NAMES:
        return None
    counts = used.pop(numbers[0]).values
    rows = pd.DataFrame({key: column.values for key, column in used.items()})
    whole = ((counts % 1 == 0) & (counts >= 0)).all()
    return numbers[0] if whole and not rows.duplicated().any() else None


def _is_a_label(words: list[str]) -> bool:
    """ "Day" and "Patient no" are. "Doses a day" is a measurement."""
    return len(words) == 1 or words[-1] in ("no", "nr", "num", "number", "#", "index", "name")


def _counts_rows(known: "pd.Series[Any]") -> bool:
    ordered = np.sort(known.to_numpy())
    return len(ordered) > 1 and ordered[0] in (0, 1) and bool((np.diff(ordered) == 1).all())


def _why_not_text(known: "pd.Series[Any]", named_so: bool) -> str:
    different = known.nunique()
    if different == len(known) and different >= (3 if named_so else 8):
        return "every row has its own text, as a name or an identifier does"
    if (longest := known.str.len().max()) > LONGEST_NAME:
        return f"it is free text, with a cell of {longest:,} characters"
    if different > MOST_CATEGORIES or different > max(20, len(known) / 2):
        return f"it is free text, with {different:,} different values in {len(known):,} cells"
    return ""
