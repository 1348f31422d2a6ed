"""Scores worked out with their real numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import fmean

from forest_core import Group, Split, gain
from forest_walk.text.markup import bold
from forest_walk.text.numbers import Digits, in_full, read_back


def gini(group: Group) -> Fraction:
    return 1 - sum((Fraction(count, group.draws) ** 2 for count in group.counts), Fraction(0))


def weighted_gini(split: Split) -> Fraction:
    groups = [branch.group for branch in split.branches]
    draws = sum(group.draws for group in groups)
    return sum((Fraction(group.draws, draws) * gini(group) for group in groups), Fraction(0))


def share_of(part: int, whole: int) -> str:
    return f"{in_full(part)}/{in_full(whole)}"


def impurity_formula(score: str, counts: Sequence[int]) -> str:
    """The left-hand side of a group's Gini or entropy."""
    shares = [share_of(count, sum(counts)) for count in counts if count]
    if score == "entropy":
        return "−" + " − ".join(f"{share} log₂({share})" for share in shares)
    return "1 − " + " − ".join(f"({share})²" for share in shares)


def weighted_terms(split: Split, impurities: Iterable[object]) -> str:
    draws = [branch.group.draws for branch in split.branches]
    terms = zip(draws, impurities, strict=True)
    return " + ".join(f"{share_of(part, sum(draws))} × {score}" for part, score in terms)


def adding_up(
    parts: Sequence[float], combine: Callable[..., float], write: Digits, result: float
) -> tuple[list[str], str]:
    """A sum's parts, with enough digits to give `result` on a calculator, and the sign before it.

    The result is to be written by `write`. One on the very edge of rounding may need "≈".
    """
    fewest = write if write.fixed else replace(write, count=max(write.count, Digits().count))
    for finer in fewest.and_finer(8):
        written = [finer(part) for part in parts]
        if write(combine(*map(read_back, written))) == write(result):
            return written, "="
    return [fewest.and_finer(2)[-1](part) for part in parts], "≈"


def weighted_formula(split: Split, write: Digits) -> str:
    """Such as "2/11 × 0.000 + 9/11 × 0.494 = 0.404"."""
    groups = [branch.group for branch in split.branches]

    def mean(*scores: float) -> float:
        return fmean(scores, [group.draws for group in groups])

    parts, equals = adding_up([g.impurity for g in groups], mean, write, split.impurity)
    return f"{weighted_terms(split, parts)} {equals} {bold(write(split.impurity))}"


def gain_formula(
    before: float, after: float, write: Digits, share: tuple[int, int] | None = None
) -> str:
    """The fall in a score, times a `share` of the draws if one is given."""
    weight = share[0] / share[1] if share else 1

    def weighted(before: float, after: float) -> float:
        return float(weight * gain(before, after))

    parts, equals = adding_up([before, after], weighted, write, weighted(before, after))
    fall = " − ".join(parts)
    terms = f"{share_of(*share)} × ({fall})" if share else fall
    return f"{terms} {equals} {bold(write(weighted(before, after)))}"
