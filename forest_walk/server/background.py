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
from typing import Any

from forest_walk.forests.grown import large_forests
from forest_walk.host import Advance, NotYet, Result
from forest_walk.memo import SizedCache
from forest_walk.server import line

# How long a page waits before it shows progress instead. Without one, it waits to the end.
patience: ContextVar[float | None] = ContextVar("patience", default=None)
ABANDONED_AFTER = 4.0  # seconds in which nobody has asked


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
    """Waits for other heavy work to end, and drops forests until `size` bytes are free."""
    line.step_aside()
    with _turn:
        large_forests.make_room(size)
        yield


def in_background(
    kept: SizedCache[Hashable, Any],
    key: Hashable,
    work: Callable[[Advance], Result],
    parts: int,
    size: int,
) -> Result:
    def finish(advance: Advance) -> Result:
        with _turn:
            advance(0)  # first, so that a job abandoned in the queue costs nobody their result
            result: Result | None = kept.get(key)  # it may have come while this job was queued
            if result is None:
                kept.make_room(size)
                result = kept.put(key, work(advance), size)
            return result

    line.step_aside()
    if (seconds := patience.get()) is None:
        return finish(lambda parts: None)
    with _jobs_lock:
        if (job := _jobs.get(key)) is None:
            job = _jobs[key] = _Job(time.monotonic(), parts)
            job.future = _thread.submit(_run, key, finish, job)
        job.asked = time.monotonic()
    if wait([job.future], seconds).done and (result := job.future.result()) is not None:
        return result  # type: ignore[no-any-return]
    raise NotYet(job.done, parts)


def _run(key: Hashable, finish: Callable[[Advance], Result], job: _Job) -> Result | None:
    try:
        return finish(job.advance)
    except _Abandoned:
        return None
    finally:
        with _jobs_lock:
            del _jobs[key]
