"""A split as a question, and its branches as answers."""

from forest_core import Split
from forest_walk.words.numbers import in_full
from forest_walk.words.phrases import listed


def question(split: Split) -> str:
    return f"{split.feature}?"


def branch_label(split: Split, index: int) -> str:
    """Such as "≤ 4.5", "Sunny, Rain" or "missing"."""
    branch = split.branches[index]
    if split.kind == "missing":
        return "missing" if branch.missing else "not missing"
    if split.threshold is not None:
        values = f"{'>' if index else '≤'} {in_full(split.threshold)}"
    else:
        values = ", ".join(map(str, branch.categories))
    if branch.missing:
        return f"{values} or missing" if values else "missing"
    return values


def condition(split: Split, index: int) -> str:
    """Such as "World rank ≤ 4.5" or "Outlook is Sunny or Rain"."""
    branch = split.branches[index]
    if split.kind == "threshold":
        return f"{split.feature} {branch_label(split, index)}"
    if split.kind == "missing":
        return f"{split.feature} is {branch_label(split, index)}"
    values = [*branch.categories, *["missing"] * branch.missing]
    return f"{split.feature} is {listed(values, most=4, word='or')}"


def cut_label(split: Split) -> str:
    """The whole split in a few words, without its feature."""
    if split.kind == "threshold":
        sides = [
            f"missing go {side}"
            for side, branch in zip(("left", "right"), split.branches, strict=True)
            if branch.missing
        ]
        return ", ".join([f"≤ {in_full(split.threshold or 0)}", *sides])
    return " | ".join(branch_label(split, index) for index in range(len(split.branches)))
