"""Getting the learner's compiled code ready, while the server starts."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from numba.core import event

from forest_core import warm_up
from forest_core.warm import has_cache
from forest_walk.server import worker

_MEMORY_TO_COMPILE = 300_000_000


class _NotCompiled(Exception):
    pass


class _OnlyFromCache(event.Listener):  # type: ignore[misc]
    def on_start(self, started: object) -> None:
        raise _NotCompiled

    def on_end(self, ended: object) -> None:
        pass


@cache
def warming() -> Future[None]:
    return ThreadPoolExecutor(max_workers=1).submit(_warm)


def _warm() -> None:
    """A worker does any compiling, which would leave the server 190 MB larger for good."""
    try:
        with event.install_listener("numba:compile", _OnlyFromCache()):
            warm_up()
    except _NotCompiled:
        if has_cache():  # which is the worker's only way to hand its code over
            with suppress(ValueError):  # if the worker fails, the server compiles after all
                worker.run(warm_up, memory=_MEMORY_TO_COMPILE, urgent=True)
        warm_up()
