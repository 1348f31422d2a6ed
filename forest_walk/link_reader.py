"""Reading a link's values. A bad one becomes the nearest good one, with a note that says so."""

import math
import re
from collections.abc import Collection, Hashable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from forest_walk.text.numbers import exact
from forest_walk.text.phrases import listed


def write_link(page: str, values: Mapping[str, object]) -> str:
    """Such as "split?data=tennis&seed=0". The walk's page is "". None is left out."""
    return f"{page}?{'&'.join([_pair(n, v) for n, v in values.items() if v is not None])}"


def values_in(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.partition("?")[2]))


def with_values(link: str, **changes: object) -> str:
    return write_link(link.partition("?")[0], {**values_in(link), **changes})


@lru_cache(maxsize=4096, typed=True)  # a scene holds dozens of links, nearly all alike
def _pair(name: str, value: Hashable) -> str:
    return urlencode({name: exact(value) if isinstance(value, float) else value})


class LinkReader:
    def __init__(self, link: str) -> None:
        self.page, self._unread = link.partition("?")[0], values_in(link)
        self.given = frozenset(self._unread)
        self.notes: list[str] = []  # on what was repaired
        self.faults: list[str] = []  # the same without the repairs, for those who refuse them
        self.news: list[str] = []  # anything else that the visitor must be told
        self.quiet = False

    def has(self, name: str) -> bool:
        return name in self._unread

    def text(self, name: str) -> str | None:
        return self._unread.pop(name, None)

    def peek(self, name: str) -> str | None:
        return self._unread.get(name)

    def take_all(self, names: re.Pattern[str]) -> dict[str, str]:
        return {n: self._unread.pop(n) for n in list(self._unread) if names.fullmatch(n)}

    def put(self, values: Mapping[str, object]) -> None:
        self._unread |= {name: str(value) for name, value in values.items() if value is not None}

    def take_if(self, name: str, value: str) -> bool:
        return self._unread.get(name) == value and self.text(name) is not None

    def choice(self, name: str, options: Collection[str], default: str | None = None) -> str:
        """One of `options`; the first of them unless a default is given."""
        default = next(iter(options)) if default is None else default
        given = self.text(name)
        if given is None or given in options:
            return given or default
        folded = {option.casefold(): option for option in options}
        close = get_close_matches(given[:100].strip().casefold(), folded, n=1)
        chosen = folded[close[0]] if close else default
        self._changed(name, given, f"is not one of {listed(options, 8, 'or')}", chosen)
        return chosen

    def integer(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number; `low` unless a default is given."""
        default = low if default is None else default
        value = self._number(name, low, high, str(default), whole=True)
        return default if value is None else int(value)

    def optional_integer(self, name: str, low: int, high: int) -> int | None:
        value = self._number(name, low, high, "the default", whole=True)
        return None if value is None else int(value)

    def number(self, name: str, low: float, high: float, default: float) -> float:
        value = self._number(name, low, high, exact(default), whole=False)
        return default if value is None else value

    def discard(self) -> None:
        self._unread.clear()

    def finish(self) -> list[str]:
        """All the notes, including one on whatever the page never asked for."""
        if self._unread:
            names = listed(f"“{_short(name)}”" for name in self._unread)
            self.note(f"This view has no use for {names}, which it ignored.")
        return self.news + self.notes

    def note(self, text: str, fault: str | None = None) -> None:
        if not self.quiet:
            self.notes.append(text)
            self.faults.append(fault or text)

    def _number(
        self, name: str, low: float, high: float, default: str, whole: bool
    ) -> float | None:
        given = self.text(name)
        if given is None:
            return None
        try:
            value = float(given)
        except ValueError:
            value = math.nan
        if math.isnan(value):
            self._changed(name, given, "is not a number", default)
            return None
        nearest = min(max(value, low), high)
        if nearest != value:
            self._changed(name, given, f"is outside {exact(low)} to {exact(high)}", exact(nearest))
        elif whole and value != round(value):
            nearest = round(value)
            self._changed(name, given, "is not a whole number", exact(nearest))
        return nearest

    def _changed(self, name: str, given: str, fault: str, used: str) -> None:
        value = f"“{name}={_short(given)}”"
        self.note(f"{value} {fault}, so {used} is used.", f"{value} {fault}.")


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:29]}…"
