"""Numbers as a person would write them."""

import math
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np

_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)


def exact(value: float) -> str:
    """The shortest text that reads back as this very number."""
    if value == 0 or 1e-6 <= abs(value) < 1e15:
        return np.format_float_positional(value + 0.0, trim="-")
    return repr(float(value))


def decimal(value: float | Fraction, places: int = 3) -> str:
    """Rounded as at school: 5/16 is 0.313, where Python's own formatting gives 0.312."""
    cleaned = Decimal(f"{float(value):.14g}")  # sheds float noise such as 0.31249999999999994
    return f"{_HALF_UP.plus(cleaned.quantize(Decimal(1).scaleb(-places), context=_HALF_UP)):f}"


def significant(value: float, digits: int = 4) -> str:
    return exact(float(Context(digits, ROUND_HALF_UP).create_decimal(f"{value:.15g}")))


def on_scale(value: float, spread: float) -> str:
    """With just the digits that matter among values this far apart."""
    if value == 0 or spread == 0:
        return significant(value, 12)
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(spread)) + 4
    return significant(value, min(max(digits, 2), 15))


def telling_apart(values: Iterable[float], fixed: bool) -> Callable[[float], str]:
    """A format with enough digits that different scores do not look like a tie."""
    different = {float(f"{value:.10g}") for value in values}
    write, fewest = (decimal, 3) if fixed else (significant, 4)
    digits = fewest
    while digits < fewest + 5 and len({write(v, digits) for v in different}) < len(different):
        digits += 1
    return lambda value: write(value, digits)


def percent(share: float, places: int = 0) -> str:
    """Never rounded all the way to 0% or 100% when it is neither."""
    while 0 < share < 1 and places < 4 and float(decimal(100 * share, places)) in (0, 100):
        places += 1
    return f"{decimal(100 * share, places)}%"
