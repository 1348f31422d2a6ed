"""Thresholds that are short decimals, so that the rule printed is the rule stored."""

import math
from fractions import Fraction

import numpy as np

from .compiling import helper, multiply_add

LIMIT = 308  # the powers of ten that a float can hold
_EXACT = [Fraction(10) ** exponent for exponent in range(-LIMIT, LIMIT + 1)]
POWERS = np.array([float(power) for power in _EXACT])
POWER_ERRORS = np.array([float(power - Fraction(float(power))) for power in _EXACT])


@helper
def decade(size: float) -> int:
    """floor(log10(size)), the same on every platform."""
    exponent = min(max(((math.frexp(size)[1] - 1) * 78913) >> 18, -LIMIT), LIMIT - 1)
    return exponent + (size >= POWERS[LIMIT + exponent + 1])  # type: ignore[no-any-return]


@helper
def round_between(value: float, low: float, high: float, spread: float) -> float:
    """Round `value` to a decimal t with low <= t < high, as near as 15 digits allow.

    A `spread` above zero lets the rounding start coarsely, at three digits of the spread.
    """
    finest = max(decade(max(abs(low), abs(high))) - 14, -LIMIT)
    coarsest = max(decade(spread) - 2, finest) if spread > 0 else finest
    for exponent in range(coarsest, finest - 1, -1):
        digits = np.rint(value * POWERS[LIMIT - exponent])
        error = digits * POWER_ERRORS[LIMIT + exponent]
        rounded: float = multiply_add(digits, POWERS[LIMIT + exponent], error)
        if low <= rounded < high:
            return rounded + 0.0  # never -0.0
    return value if low <= value < high else low
