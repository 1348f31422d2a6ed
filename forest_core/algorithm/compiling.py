"""How the functions of this folder are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:12]
# Code that never allocates needs no reference counting (_nrt), which would cost more than the
# work itself at a small node.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    # Numba names a cache file after the function, and misses edits to callees in other files.
    function.__qualname__ += f"_{_VERSION}"
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls, as a part of its caller."""
    return cast(
        Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    )
