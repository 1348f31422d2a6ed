"""Heavy jobs take turns, away from the pages, so that neither their time nor their memory adds up.

A job that a page is waiting for goes on for as long as somebody keeps asking.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Protocol, TypeVar

from forest_walk import budgets
from forest_walk.memo import SizedCache


class Releasable(Protocol):
    def release(self) -> None: ...


Result = TypeVar("Result", bound=Releasable)
# A job calls this with the number of parts it has just finished. It may raise, to stop the job.
Advance = Callable[[int], None]

# How long a page waits before it shows progress instead. In a script, a job simply runs.
patience: ContextVar[float | None] = ContextVar("patience", default=None)
ABANDONED_AFTER = 4.0  # seconds in which nobody has asked

results = SizedCache[Hashable, Any](budgets.LARGE_FORESTS, lambda result: result.release())


class NotYet(Exception):
    """Ask again soon, or the job is dropped."""

    def __init__(self, done: int | None, parts: int) -> None:
        self.done = done  # None while the job waits its turn
        self.parts = parts


class _Abandoned(Exception):
    pass


@dataclass
class _Job:
    asked: float
    parts: int
    done: int | None = None
    future: Future[Any] = field(init=False)

    def advance(self, parts: int) -> None:
        self.done = (self.done or 0) + parts
        if self.done < self.parts and time.monotonic() > self.asked + ABANDONED_AFTER:
            raise _Abandoned


_thread = ThreadPoolExecutor(max_workers=1)
_jobs: dict[Hashable, _Job] = {}
_jobs_lock, _turn = Lock(), Lock()


@contextmanager
def turn(size: int) -> Iterator[None]:
    """Waits for other heavy work to end, and drops results until `size` bytes are free."""
    with _turn:
        results.make_room(size)
        yield


def in_background(
    key: Hashable, work: Callable[[Advance], Result], parts: int, size: int
) -> Result:
    """The result, which is kept in `results` as `size` bytes, or else `NotYet`."""
    if (seconds := patience.get()) is None:
        return _finish(key, work, size, lambda parts: None)
    with _jobs_lock:
        if (job := _jobs.get(key)) is None:
            job = _jobs[key] = _Job(time.monotonic(), parts)
            job.future = _thread.submit(_run, key, work, size, job)
        job.asked = time.monotonic()
    if wait([job.future], seconds).done and (result := job.future.result()) is not None:
        return result  # type: ignore[no-any-return]
    raise NotYet(job.done, parts)


def _run(key: Hashable, work: Callable[[Advance], Result], size: int, job: _Job) -> Result | None:
    try:
        return _finish(key, work, size, job.advance)
    except _Abandoned:
        return None
    finally:
        with _jobs_lock:
            del _jobs[key]


def _finish(
    key: Hashable, work: Callable[[Advance], Result], size: int, advance: Advance
) -> Result:
    with _turn:
        advance(0)  # first, so that a job abandoned in the queue costs nobody their result
        result: Result | None = results.get(key)  # it may have come while this job was queued
        if result is None:
            results.make_room(size)
            result = results.put(key, work(advance), size)
        return result
