"""The amounts and lists that are put into sentences."""

from collections.abc import Iterable


def plural(noun: str, number: int = 2) -> str:
    """The one place that knows how English makes a plural."""
    return noun if number == 1 else {"leaf": "leaves"}.get(noun, f"{noun}s")


def count(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def listed(items: Iterable[object], most: int = 6, word: str = "and") -> str:
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def first_trees(number: int) -> str:
    return "the first tree" if number == 1 else f"the first {number:,} trees"
