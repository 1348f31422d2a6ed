"""Scores worked out with their real numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from forest_core import Group, Split
from forest_walk.markup import bold


def gini(group: Group) -> Fraction:
    return 1 - sum((Fraction(count, group.draws) ** 2 for count in group.counts), Fraction(0))


def weighted_gini(split: Split) -> Fraction:
    groups = [branch.group for branch in split.branches]
    draws = sum(group.draws for group in groups)
    return sum((Fraction(group.draws, draws) * gini(group) for group in groups), Fraction(0))


def impurity_formula(score: str, counts: Sequence[int]) -> str:
    """The left-hand side of a group's Gini or entropy."""
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    if score == "entropy":
        return "−" + " − ".join(f"{share} log₂({share})" for share in shares)
    return "1 − " + " − ".join(f"({share})²" for share in shares)


def weighted_terms(split: Split, impurity: Callable[[Group], str]) -> str:
    groups = [branch.group for branch in split.branches]
    draws = sum(group.draws for group in groups)
    return " + ".join(f"{group.draws}/{draws} × {impurity(group)}" for group in groups)


def weighted_formula(split: Split, write: Callable[[float], str]) -> str:
    """Such as "2/11 × 0.000 + 9/11 × 0.494 = 0.404"."""
    terms = weighted_terms(split, lambda group: write(group.impurity))
    total = write(split.impurity)
    # Someone will check this on a calculator, so own up when the rounded parts miss the total.
    groups = [branch.group for branch in split.branches]
    from_parts = sum(g.draws * float(write(g.impurity)) for g in groups)
    adds_up = write(from_parts / sum(g.draws for g in groups)) == total
    return f"{terms} {'=' if adds_up else '≈'} {bold(total)}"
