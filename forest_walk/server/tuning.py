"""How the server shares out its memory, and defaults that do not suit one for many visitors."""

import ctypes
import platform
import sys
from contextlib import nullcontext
from functools import cached_property

from forest_walk import host
from forest_walk.forests.grown import large_forests, small_forests
from forest_walk.server import background, worker
from forest_walk.visits.own import shelf

# What the server may keep, in bytes, besides the 320 MB that it needs for itself.
TABLES = 170_000_000  # of all visitors together
ARRIVING = 90_000_000  # large files that are being sent, or waiting to be read
SMALL_FORESTS = 150_000_000  # counted with all their trees open, so they take less
# A worker process borrows this room while it runs.
LARGE_FORESTS = 300_000_000

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


class _SharedHost(host.Host):
    run = staticmethod(worker.run)
    result = staticmethod(background.in_background)


def take_turns_within_budgets() -> None:
    host.current = _SharedHost()
    shelf.drafts.budget = TABLES
    small_forests.budget, large_forests.budget = SMALL_FORESTS, LARGE_FORESTS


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
