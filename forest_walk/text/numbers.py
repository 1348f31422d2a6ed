"""Numbers as a person would write them."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np

_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)
_UNITS = {"M": 1e6, "B": 1e9, "T": 1e12}


def exact(value: float) -> str:
    """The shortest text that reads back as this very number."""
    if value == 0 or 1e-6 <= abs(value) < 1e15:
        return np.format_float_positional(value + 0.0, trim="-")
    return repr(float(value))


def in_full(value: float) -> str:
    """Every digit, for reading rather than for a link."""
    return separated(exact(value))


def read_back(text: str) -> float:
    digits = text.replace(",", "").replace("−", "-").rstrip("".join(_UNITS))
    return float(digits) * _UNITS.get(text[-1], 1)


def with_minus(number: str) -> str:
    return f"−{number[1:]}" if number.startswith("-") else number


def decimal(value: float | Fraction, places: int = 3) -> str:
    """Rounded as at school: 5/16 is 0.313, where Python's own formatting gives 0.312."""
    cleaned = Decimal(f"{float(value):.14g}")  # sheds float noise such as 0.31249999999999994
    rounded = _HALF_UP.plus(cleaned.quantize(Decimal(1).scaleb(-places), context=_HALF_UP))
    return separated(f"{rounded:f}")


def to_digits(value: float, digits: int) -> float:
    return float(Context(digits, ROUND_HALF_UP).create_decimal(f"{value:.15g}"))


def significant(value: float, digits: int = 4, more: int = 0) -> str:
    """Whole digits are all kept, since 3,063,000 would pass for an exact number."""
    whole = len(str(int(abs(value)))) if abs(value) < 1e15 else 0
    return in_full(to_digits(value, max(digits, whole) + more))


def brief(value: float, digits: int = 4) -> str:
    """For a figure that is compared, and not added up. The letters are those on a chart's axis."""
    rounded = to_digits(value, digits)
    for letter, unit in _UNITS.items():
        if unit <= abs(rounded) < 1000 * unit:
            return exact(to_digits(rounded / unit, digits)) + letter
    return significant(value, digits)


def digits_on_scale(value: float, spread: float) -> int:
    """Those that matter among values this far apart."""
    if value == 0 or spread == 0:
        return 12
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(spread)) + 4
    return min(max(digits, 2), 15)


def on_scale(value: float, spread: float) -> str:
    return significant(value, digits_on_scale(value, spread))


@dataclass(frozen=True)
class Digits:
    """A way to write numbers: to so many significant digits, or if `fixed`, decimal places."""

    count: int = 4
    fixed: bool = False
    more: int = 0  # on top of those

    def __call__(self, value: float) -> str:
        if self.fixed:
            return decimal(value, self.count + self.more)
        return significant(value, self.count, self.more)

    def and_finer(self, most: int) -> list["Digits"]:
        return [replace(self, more=self.more + extra) for extra in range(most + 1)]


def telling_apart(values: Iterable[float], fixed: bool) -> Digits:
    """Enough digits that different scores do not look like a tie."""
    different = {float(f"{value:.10g}") for value in values}
    ways = Digits(3 if fixed else 4, fixed).and_finer(5)
    return next((way for way in ways if len(set(map(way, different))) == len(different)), ways[-1])


def percent(share: float, places: int = 0) -> str:
    """Never rounded all the way to 0% or 100% when it is neither."""
    while 0 < share < 1 and float(decimal(100 * share, places)) in (0, 100):
        if (places := places + 1) > 4:
            return "under 0.0001%" if share < 0.5 else "over 99.9999%"
    return f"{decimal(100 * share, places)}%"


def separated(number: str) -> str:
    """From five digits up, so that a year stays as it is."""
    return re.sub(r"(?<![\d.])\d{5,}", lambda whole: f"{int(whole[0]):,}", number)
