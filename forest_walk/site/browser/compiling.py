"""Stands in for `forest_core.algorithm.compiling`: a call goes to the WebAssembly learner."""

import ctypes
import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from struct import Struct
from typing import Any

from numpy import ndarray

from forest_walk.site.browser.layout import CALLS, FIRST_ARGUMENT, LIBRARY

_HERE = Path(__file__).parent
_library = ctypes.CDLL(str(_HERE / LIBRARY))
_calls = json.loads((_HERE / CALLS).read_text())
_slots = ctypes.create_string_buffer(1024)

multiply_add = None  # only compiled code calls it


def helper(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    name, record = function.__name__, function.__annotations__["return"]
    entry, expected = _library[f"call_{name}"], _calls[name]["arrays"]
    takes, gives = Struct(_calls[name]["takes"]), Struct(_calls[name]["gives"])

    @wraps(function)
    def call(*arguments: Any) -> Any:
        values: list[Any] = []
        arrays: list[str] = []
        _flatten(arguments, values, arrays)
        if arrays != expected:  # Numba would compile again. Here it would be a wrong answer
            raise TypeError(f"{name} was compiled for {expected}, and not {arrays}.")
        takes.pack_into(_slots, FIRST_ARGUMENT, *values)
        if entry(_slots) > 0:
            raise RuntimeError(f"{name} failed.")
        result = gives.unpack_from(_slots)
        if hasattr(record, "_make"):
            return record._make(result)
        return result[0] if len(result) == 1 else result or None

    return call


def _flatten(arguments: tuple[Any, ...], values: list[Any], arrays: list[str]) -> None:
    for argument in arguments:
        if type(argument) is ndarray:
            values.append(id(argument))
            arrays.append(argument.dtype.str if argument.flags.c_contiguous else "strided")
        elif isinstance(argument, tuple):
            _flatten(argument, values, arrays)
        else:
            values.append(argument)
