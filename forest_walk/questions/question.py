"""A question, and how an answer to it is marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from forest_walk.questions.answers import Choice, Members, Number
from forest_walk.text.phrases import count, listed

_CLOSE = Fraction(15, 1000)


class Slip(NamedTuple):
    """A known mistake, the answer that it leads to, and what to tell whoever gave that answer."""

    name: str
    answer: Any
    diagnosis: str
    link: str | None = None  # to a view that shows why it is wrong


class Mark(NamedTuple):
    outcome: Literal["right", "wrong", "unread"]
    comment: str
    slip: str | None = None
    link: str | None = None


@dataclass(frozen=True)
class Question:
    kind: str
    prompt: str
    form: Number | Choice | Members
    right: Sequence[Any]  # more than one in a tie
    slips: Sequence[Slip]
    hint: str
    working: Sequence[str]
    conclusion: str

    def mark(self, text: str) -> Mark:
        if self.form.read(text) is None:
            return Mark("unread", self.form.advice)
        if any(self.form.means(text, answer) for answer in self.right):
            return Mark("right", self.conclusion)
        for slip in self.slips:
            if self.form.means(text, slip.answer):
                return Mark("wrong", slip.diagnosis, slip.name, slip.link)
        if isinstance(self.form, Number) and self.form.lacks_per_cent(text):
            return Mark("unread", "A share lies between 0 and 1. For per cent, type the % sign.")
        return Mark("wrong", self._how_far_off(text))

    def catches(self, name: str) -> bool:
        """Whether that slip leads to an answer that cannot pass for a right one."""
        answers = [slip.answer for slip in self.slips if slip.name == name]
        if isinstance(self.form, Number):
            return any(abs(answer - self.right[0]) > _CLOSE for answer in answers)
        return any(answer not in self.right for answer in answers)

    def _how_far_off(self, text: str) -> str:
        form, right = self.form, self.right[0]
        if isinstance(form, Members):
            given = form.read(text) or frozenset()
            extra, missed = len(given - right), len(right - given)
            faults = [f"You have {count(extra, f'wrong {form.noun}')}."] * (extra > 0)
            faults += [f"You have missed {count(missed, form.noun)}."] * (missed > 0)
            return " ".join(["Look again.", *faults])
        if isinstance(form, Number) and form.is_share:
            if Number(tolerance=_CLOSE).means(text, right):
                return "It is close, though. Keep fractions, or three decimals, until the end."
            if not any(0 <= reading.value <= 1 for reading in form.read(text) or ()):
                return "The answer is a share, so it lies between 0 and 1."
        if isinstance(form, Number) and not form.is_share:
            low = all(reading.value < right for reading in form.read(text) or ())
            return "That is too low." if low else "That is too high."
        if isinstance(form, Choice):
            return "Go through it once more, step by step."
        return "It matches no common slip, so check your counts and arithmetic."


def numbered(noun: str, indices: Iterable[int]) -> str:
    """Such as "days 2, 5 and 9", or "no day"."""
    numbers = [index + 1 for index in sorted(indices)]
    if not numbers:
        return f"no {noun}"
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers, 20)}"
