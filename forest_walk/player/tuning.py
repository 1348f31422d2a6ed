"""Defaults of the interpreter and of the C library that do not suit a server for many visitors."""

import ctypes
import platform
import sys
from contextlib import nullcontext
from functools import cached_property

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def unlock_cached_properties() -> None:
    """In Python 3.11 a cached property has one lock for all objects. Later versions have none.

    With it, a visitor who waits for their `visit.grown` keeps all the others from theirs.
    """
    if sys.version_info < (3, 12):
        no_lock = property(lambda self: nullcontext(), lambda self, lock: None)
        cached_property.lock = no_lock  # type: ignore[attr-defined]


def give_back_freed_memory() -> None:
    """Once it has seen a large array freed, glibc keeps up to 64 MB spare in each of its arenas."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 2_000_000)
        mallopt(_M_TRIM_THRESHOLD, 4_000_000)
