"""Long jobs run one at a time, away from the pages, for as long as somebody keeps asking."""

import sys
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

# How long a page waits before it shows progress instead. In a script, a job simply runs.
patience: ContextVar[float | None] = ContextVar("patience", default=None)
ABANDONED_AFTER = 4.0  # seconds in which nobody has asked


class NotYet(Exception):
    """Ask again soon, or the job is dropped."""

    def __init__(self, seconds: float | None, expected: float) -> None:
        self.seconds = seconds  # that it has run for; None while it waits its turn
        self.expected = expected


class _Abandoned(Exception):
    pass


@dataclass
class _Job:
    asked: float
    started: float | None = None
    future: Future[Any] = field(init=False)

    def stop_if_abandoned(self, frame: FrameType, event: str, argument: object) -> None:
        # Only on entering the learner's own functions, where no lock is held.
        in_learner = frame.f_globals.get("__name__", "").startswith("forest_core.")
        if in_learner and time.monotonic() > self.asked + ABANDONED_AFTER:
            raise _Abandoned


_worker = ThreadPoolExecutor(max_workers=1)
_jobs: dict[Hashable, _Job] = {}
_lock = Lock()


def in_background(key: Hashable, work: Callable[[], Result], expected: float) -> Result:
    """`work` must store its result where the caller will find it next time."""
    if (seconds := patience.get()) is None:
        return work()
    with _lock:
        if key not in _jobs:
            _jobs[key] = _Job(time.monotonic())
            _jobs[key].future = _worker.submit(_run, key, _jobs[key], work)
        job = _jobs[key]
        job.asked = time.monotonic()
    if wait([job.future], seconds).done and (result := job.future.result()) is not None:
        return result  # type: ignore[no-any-return]
    raise NotYet(job.started and time.monotonic() - job.started, expected)


def _run(key: Hashable, job: _Job, work: Callable[[], Result]) -> Result | None:
    job.started = time.monotonic()
    # `fit` takes no callback between trees, so this thread's own trace hook stands in for one.
    sys.settrace(job.stop_if_abandoned)
    try:
        return work()
    except _Abandoned:
        return None
    finally:
        sys.settrace(None)
        with _lock:
            del _jobs[key]
