"""Where heavy work is done. In a script it simply runs. A server puts its own ways in `current`."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from forest_walk.memo import SizedCache

Result = TypeVar("Result")
# Slow work calls this with the number of parts it has just finished. It may raise, to stop it.
Advance = Callable[[int], None]


class NotYet(Exception):
    """The work goes on elsewhere. Ask again soon, or it is dropped."""

    def __init__(self, done: int | None, parts: int) -> None:
        self.done = done  # None while it waits its turn
        self.parts = parts


class Host:
    has_reader = True  # which needs pandas

    def run(self, function: Callable[..., Result], *arguments: Any, memory: int) -> Result:
        """Work on a table, which needs about `memory` bytes while it lasts."""
        return function(*arguments)

    def result(
        self,
        kept: SizedCache[Hashable, Any],
        key: Hashable,
        work: Callable[[Advance], Result],
        parts: int,
        size: int,
    ) -> Result:
        """Of slow work. It is `kept` as `size` bytes. A host may raise `NotYet` instead."""
        found: Result = kept.get(key) or kept.put(key, work(lambda parts: None), size)
        return found


current = Host()
