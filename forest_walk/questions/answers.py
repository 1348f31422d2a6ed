"""The three forms of answer, each read the way people type it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from forest_walk.questions.arithmetic import evaluate
from forest_walk.text.phrases import plural

# Textbooks round as they go, and print figures up to 0.001 off.
TOLERANCE = Fraction(2, 1000)
LONGEST = 120

_DECIMAL = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(
    rf"(?P<top>{_DECIMAL})\s*(?:(?:/|⁄|÷|(?:out )?of|in)\s*(?P<bottom>{_DECIMAL})"
    r"|(?P<percent>%|per ?cent))?\.?"
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_NOBODY = re.compile(r"none|no ?one|nobody|nothing|no \w+|none of them|0|-|\{\}|∅")


class Meaning(NamedTuple):
    value: Fraction
    rounding: Fraction = Fraction(0)  # the most that its writer can have rounded away


@dataclass(frozen=True)
class Number:
    is_share: bool = True  # from 0 to 1, so that it may be given in per cent
    tolerance: Fraction = TOLERANCE

    @property
    def advice(self) -> str:
        return f"Type a number, such as {'3/7, 0.429 or 43%' if self.is_share else 12.5}."

    def read(self, text: str) -> list[Meaning] | None:
        """Everything that the text could mean."""
        text = _tidy(text).replace("≈", "=").rpartition("=")[2].strip(" ~")
        readings = []
        if not self.is_share and _THOUSANDS.fullmatch(text):
            readings.append(Meaning(Fraction(text.replace(",", ""))))
        if found := _NUMBER.fullmatch(text):
            readings += self._meanings(found["top"], found["bottom"], bool(found["percent"]))
        elif (value := evaluate(text)) is not None:
            readings.append(Meaning(value))
        return readings or None

    def means(self, text: str, value: float | Fraction) -> bool:
        return isfinite(value) and any(
            abs(reading.value - Fraction(value)) <= max(self.tolerance, reading.rounding)
            for reading in self.read(text) or ()
        )

    def lacks_per_cent(self, text: str) -> bool:
        bare = self.is_share and re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", _tidy(text))
        return bool(bare) and 1 < float(_tidy(text).replace(",", ".")) <= 100

    def _meanings(self, top: str, bottom: str | None, percent: bool) -> list[Meaning]:
        top = top.replace(",", ".")
        value, places = Fraction(top), len(top.partition(".")[2])
        if bottom:
            divisor = Fraction(bottom.replace(",", "."))
            return [Meaning(value / divisor)] if divisor else []
        if not self.is_share:
            return [] if percent else [Meaning(value)]
        # 0.36 and 36% are 5/14 rightly rounded, but 0.4 is too rough to tell.
        as_typed = Meaning(value, Fraction(1, 200) if places == 2 else Fraction(0))
        as_percent = Meaning(value / 100, Fraction(1, 200) if places == 0 else Fraction(0))
        return [as_percent] if percent else [as_typed]


@dataclass(frozen=True)
class Choice:
    options: Sequence[str]

    @property
    def advice(self) -> str:
        return "Choose one of the answers on offer."

    def read(self, text: str) -> str | None:
        if text in self.options:
            return text
        return next((option for option in self.options if _tidy(option) == _tidy(text)), None)

    def means(self, text: str, value: str) -> bool:
        return self.read(text) == value


@dataclass(frozen=True)
class Members:
    """Some of the rows or trees, by their numbers on screen."""

    noun: str
    total: int

    @property
    def advice(self) -> str:
        return f"Type {self.noun} numbers from 1 to {self.total}, such as “1, 3”, or “none”."

    def read(self, text: str) -> frozenset[int] | None:
        """Counted from 0."""
        text = _tidy(text).rstrip(".")
        if _NOBODY.fullmatch(text):
            return frozenset()
        if text in ("all", "all of them", f"all {plural(self.noun)}", f"every {self.noun}"):
            return frozenset(range(self.total))
        # Three numbers or more in a chain, as in 1-3-4-6, are a list and no range.
        text = re.sub(
            r"\d+(?:\s*-\s*[a-z]?\d+){2,}", lambda chain: chain[0].replace("-", ","), text
        )
        runs = [
            (int(first), int(last or first))
            for first, last in re.findall(r"(\d+)(?:\s*(?:-|to)\s*[a-z]?(\d+))?", text)
        ]
        if not runs or not all(1 <= first <= last <= self.total for first, last in runs):
            return None
        return frozenset(index for first, last in runs for index in range(first - 1, last))

    def means(self, text: str, value: Collection[int]) -> bool:
        return self.read(text) == frozenset(value)


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:LONGEST].replace("²", "^2")).casefold()
    return " ".join(re.sub("[−–]", "-", plain).split())
