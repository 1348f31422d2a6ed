"""Runs a function in a process of its own, and then lets that process end.

In the server, reading a large file would keep the interpreter from every page for seconds, and
leave hundreds of megabytes behind. Not `multiprocessing`, whose new processes run `__main__` again:
under Streamlit that is whichever page ran last.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Timer
from typing import Any

from forest_walk.host import Result
from forest_walk.server import background

MOST_SECONDS = 180
_STOPPED = (
    "The server could not finish with this table: it may have run out of memory or time. "
    "Try again, or keep fewer rows or columns."
)
_LIGHT = 24_000_000  # bytes. Such work is over in less time than a process takes to start
_AT_START = 90_000_000
_LOW_PRIORITY_ON_WINDOWS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
_SERVE = f"from {__name__} import _serve; _serve(%r)"


def is_heavy(memory: int) -> bool:
    return memory > _LIGHT


def run(
    function: Callable[..., Result], *arguments: Any, memory: int, urgent: bool = False
) -> Result:
    """Work that needs little `memory` is done on the spot. Other work goes to and fro by pickle.

    It has low priority, unless it is `urgent` because every page is waiting for it.
    """
    if not is_heavy(memory):
        return function(*arguments)
    with background.turn(_AT_START + memory):
        try:
            outcome: Result | ValueError = _ask(_start(urgent), (function, arguments))
        except (OSError, EOFError, pickle.UnpicklingError):
            outcome = ValueError(_STOPPED)
    if isinstance(outcome, ValueError):
        raise outcome
    return outcome


def _start(urgent: bool) -> "subprocess.Popen[bytes]":
    settings = {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "ARROW_DEFAULT_MEMORY_POOL": "system",  # Arrow's own allocator holds on to what is freed
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE % urgent],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
        creationflags=0 if urgent else _LOW_PRIORITY_ON_WINDOWS,
    )


def _ask(process: "subprocess.Popen[bytes]", job: object) -> Any:
    assert process.stdin and process.stdout
    deadline = Timer(MOST_SECONDS, process.kill)
    deadline.daemon = True
    deadline.start()
    try:
        with process.stdin, process.stdout:
            pickle.dump(job, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            return pickle.load(process.stdout)
    finally:
        deadline.cancel()
        process.kill()
        process.wait()


def _serve(urgent: bool) -> None:
    """A refusal goes back to the caller. Any other fault ends the process, and is in the log."""
    if not urgent and hasattr(os, "nice"):
        os.nice(10)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(BrokenPipeError, KeyboardInterrupt):  # the server has been stopped
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            outcome = function(*arguments)
        except ValueError as refusal:
            outcome = ValueError(str(refusal))
        pickle.dump(outcome, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()
