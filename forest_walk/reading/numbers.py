"""Numbers as people write them: 1,234.5, 1.234,5, (12), 45%, $3."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_walk.reading.grid import Texts, quoted

_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_GROUPED = r"[+-]?[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*,[0-9]{3}|(?:[, '][0-9]{3})+)(?:\.[0-9]*)?"
_EITHER_WAY = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_UNIT = r"^[-+(]?([$€£¥₹]) ?|[0-9] ?([%$€£¥₹°]|°?[^\W\d_][\w/]{0,7})$"
_LOOKALIKES = str.maketrans("０１２３４５６７８９．，−–’\xa0\u202f\u2009", "0123456789.,--'   ")
_SWAP_MARKS = str.maketrans(".,", ",.")
_CELLS_TRIED = 300


@dataclass(frozen=True)
class Parsed:
    values: NDArray[np.float64]  # NaN where the text is not one
    note: str = ""  # how they were written, where that is worth saying
    other_way: bool = False  # with a decimal comma, or with the month or the minutes first
    doubt: str = ""  # why it should not be used until its kind is set


def parse_numbers(texts: Texts, prefer_comma: bool = False) -> Parsed:
    """One way of writing serves the whole column: the one that reads more of it."""
    if not prefer_comma and texts.str.fullmatch(_PLAIN).all():
        return Parsed(_floats(texts))
    bare, unit = _without_unit(texts.str.translate(_LOOKALIKES))
    bare = bare.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    bare = bare.str.replace(r"^([0-9.,]+)-$", r"-\1", regex=True)
    point, comma = _with_point(bare), _with_point(bare.str.translate(_SWAP_MARKS))
    lead = np.isfinite(comma).sum() - np.isfinite(point).sum()
    differ = not np.array_equal(point, comma, equal_nan=True)
    use_comma = bool(differ and (lead > 0 or (lead == 0 and prefer_comma)))
    values = comma if use_comma else point
    unusual = np.isfinite(values) & ~texts.str.fullmatch(_PLAIN).to_numpy()
    ambiguous = bool(differ and lead == 0 and (use_comma or unusual.any()))
    if ambiguous:
        unusual = np.isfinite(values) & bare.str.fullmatch(_EITHER_WAY).to_numpy()
    if not unusual.any():
        return Parsed(values)
    at = unusual.argmax()
    text, value = quoted(texts.iloc[at]), f"{values[at]:.15g}"
    note = f"{text} is read as {value}, in {unit}." if unit else f"{text} is read as {value}."
    if ambiguous:
        other = (point if use_comma else comma)[at]
        note += f" It could also mean {other:.15g}: if so, change the column’s kind."
    return Parsed(values, note, use_comma)


def may_be_numbers(texts: Texts) -> bool:
    """A quick look, which spares a long column of words the full reading."""
    return bool(texts.iloc[:_CELLS_TRIED].str.contains("[0-9０-９]").any())


def writes_decimal_commas(texts: Texts) -> bool:
    some = texts.iloc[:_CELLS_TRIED]
    if not some.str.contains(",", regex=False).any():
        return False
    parsed = parse_numbers(some)
    return parsed.other_way and bool(np.isfinite(parsed.values).mean() > 0.5)


def writes_decimal_points(texts: Texts) -> bool:
    some = texts.iloc[:_CELLS_TRIED]
    return bool((some.str.fullmatch(r"-?[0-9]*\.[0-9]+") & ~some.str.fullmatch(_EITHER_WAY)).any())


def _with_point(texts: Texts) -> NDArray[np.float64]:
    digits = texts.mask(texts.str.fullmatch(_GROUPED), texts.str.replace("[, ']", "", regex=True))
    return _floats(digits.where(digits.str.fullmatch(_PLAIN)))


def _floats(texts: Texts) -> NDArray[np.float64]:
    # Not pd.to_numeric, which can be out in the last digit.
    values: Any = texts.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def _without_unit(texts: Texts) -> tuple[Texts, str]:
    """Only a unit that most cells share: 5 kg beside 5 lb must not become the same number."""
    found = texts.iloc[:_CELLS_TRIED].str.extract(_UNIT)
    units = pd.concat([found[0], found[1]]).value_counts()
    if len(units) != 1 or (units.iloc[0] <= len(found) / 2 and units.index[0][-1].isalnum()):
        return texts, ""
    unit = str(units.index[0])
    bare = texts.str.removesuffix(unit) if unit[-1].isalnum() else texts.str.replace(unit, "", n=1)
    return bare.str.strip(), unit


def what_is_lost(texts: Texts, values: NDArray[np.float64]) -> list[str]:
    large = np.abs(values) >= 2**53  # from here on, not every whole number can be held
    rounded = (
        text
        for text, value in zip(texts[large], values[large], strict=True)
        if "e" not in text.lower() and re.sub("[^0-9]", "", text) != f"{abs(value):.0f}"
    )
    examples: dict[str, Iterable[str]] = {
        "As a number, {} loses its leading zero.": texts[texts.str.fullmatch("0[0-9]+")],
        "As a number, {} loses its last digits, so it may merge with its neighbours.": rounded,
    }
    return [
        f"{loss.format(quoted(text))} If it is a code, make it a category."
        for loss, found in examples.items()
        if (text := next(iter(found), None))
    ]
