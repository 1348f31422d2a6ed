"""Caches that cannot outgrow their welcome: one tied to an object's life, one bound in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from threading import RLock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import ref

Owner = TypeVar("Owner")
Rest = ParamSpec("Rest")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


def memo(
    maxsize: int,
) -> Callable[
    [Callable[Concatenate[Owner, Rest], Value]], Callable[Concatenate[Owner, Rest], Value]
]:
    """Like `lru_cache`, but kept on the first argument, so the results go when that does.

    Use it for any function of a Table, a Grown or a Tree. `maxsize` is for each such object.
    """

    def decorate(function: Callable[..., Value]) -> Callable[..., Value]:
        def call(owner: ref[Any], /, *args: Any, **named: Any) -> Value:
            return function(owner(), *args, **named)

        @wraps(function)
        def remembering(owner: Any, /, *args: Any, **named: Any) -> Value:
            memos = vars(owner).setdefault("_memos", {})
            if function not in memos:
                memos[function] = lru_cache(maxsize)(partial(call, ref(owner)))
            return memos[function](*args, **named)  # type: ignore[no-any-return]

        return remembering

    return decorate


def forget(owner: object) -> None:
    """Drops its memos. One that points back at it would otherwise wait for a full collection."""
    vars(owner).pop("_memos", None)


class SizedCache(Generic[Key, Value]):
    """Keeps the values used most lately, up to a number of bytes. The newest always stays."""

    def __init__(self, on_drop: Callable[[Value], None], budget: int = 300_000_000) -> None:
        self.budget, self.used, self._on_drop = budget, 0, on_drop
        self._kept = OrderedDict[Key, tuple[Value, int]]()
        self._lock = RLock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: Key, value: Value, size: int) -> Value:
        """Gives the value that is kept, which is the earlier one if there was one."""
        with self._lock:
            if (earlier := self.get(key)) is not None:
                return earlier
            self.make_room(size)
            self._kept[key] = value, size
            self.used += size
            return value

    def make_room(self, size: int) -> None:
        with self._lock:
            while self._kept and self.used + size > self.budget:
                self.drop(next(iter(self._kept)))

    def drop(self, key: Key) -> None:
        with self._lock:
            if key in self._kept:
                value, size = self._kept.pop(key)
                self.used -= size
                self._on_drop(value)

    def entries(self) -> list[tuple[Key, Value, int]]:
        """(key, value, bytes), from the longest unused to the latest."""
        with self._lock:
            return [(key, *kept) for key, kept in self._kept.items()]
