"""Checks of single arguments. Each raises a ValueError that names the argument."""

import math
from collections.abc import Iterator, Sequence, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

MOST = 10**8  # rows, draws or trees; it keeps every index of the compiled code within 32 bits
MAX_SEED = 2**63 - 1


def is_whole(value: Any) -> bool:
    return isinstance(value, (int, np.integer, Integral)) and not isinstance(value, bool)


def is_share(value: Any) -> bool:
    return isinstance(value, float | np.floating) and bool(0 < value <= 1)


def whole(name: str, value: Any, lowest: int, highest: int = MOST, also: str = "") -> int:
    if not (is_whole(value) and lowest <= value <= highest):
        wanted = f"a whole number from {lowest} to {highest:,}{also}"
        raise ValueError(f"{name} must be {wanted}, not {value!r}.")
    return int(value)


def not_negative(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def one_of(name: str, value: Any, options: Sequence[str]) -> int:
    """The value's place among the options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be {' or '.join(map(repr, options))}, not {value!r}.")
    return options.index(value)


def whole_numbers(name: str, values: Any, size: int) -> np.typing.NDArray[np.int64]:
    """Some numbers from 0 to size - 1."""
    array = np.asarray(list(values) if isinstance(values, Iterator | Set) else values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise ValueError(f"{name} must be a list of whole numbers.")
    if array.size and not 0 <= array.min() <= array.max() < size:
        raise ValueError(f"{name} must be numbers from 0 to {size - 1}.")
    return array.astype(np.int64)


def indices(name: str, values: Any, size: int) -> np.typing.NDArray[np.int64]:
    """As `whole_numbers`, each once and in ascending order."""
    return np.unique(whole_numbers(name, values, size))
