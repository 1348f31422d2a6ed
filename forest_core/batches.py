"""Cut work into batches for the compiled code, and share them among threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from .algorithm.layout import Array

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_threads(
    function: Callable[[Job], Result], jobs: Sequence[Job], threads: int
) -> list[Result]:
    if threads == 1 or len(jobs) == 1:
        return [function(job) for job in jobs]
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(function, jobs))
    finally:
        pool.shutdown(wait=False)  # so that Ctrl-C need not wait for them


def share_out(total: int, most: int, threads: int) -> list[range]:
    """Cut range(total) into even runs of at most `most`, the same number for each thread."""
    runs = min(-(-total // (max(most, 1) * threads)) * threads, total)
    return [range(total * run // runs, total * (run + 1) // runs) for run in range(runs)]


def as_compiled(array: Array) -> Array:
    """Numba would compile afresh for another memory layout, or for a read-only array."""
    return array if array.flags.carray else np.array(array, order="C")
