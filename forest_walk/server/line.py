"""Requests wait in line, and only a few are worked on at once.

Python runs one thread at a time. With dozens under way, the time goes on switching between them,
so that a server that has fallen behind would fall further.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import Semaphore

PLACES = 3  # more than one, so that a slow scene does not hold up the rest
_places = Semaphore(PLACES)
_held: ContextVar[ExitStack | None] = ContextVar("held", default=None)


@contextmanager
def place(seconds: float) -> Iterator[bool]:
    """Waits this long for a place, and says whether one came free."""
    with ExitStack() as held:
        if placed := _places.acquire(timeout=seconds):
            held.callback(_places.release)
        _held.set(held)
        yield placed


def step_aside() -> None:
    """Gives up this request's place, before a long wait for something else."""
    if held := _held.get():
        held.close()
