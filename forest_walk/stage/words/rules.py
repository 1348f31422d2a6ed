"""A split as a question, and its branches as answers."""

from forest_core import Split, Tree
from forest_walk.tables.table import Table
from forest_walk.text.phrases import listed


def question(table: Table, split: Split) -> str:
    return f"{table.short(split.feature)}?"


def branch_label(table: Table, split: Split, index: int) -> str:
    """Such as "≤ 4.5", "Sunny, Rain" or "missing"."""
    branch = split.branches[index]
    if split.kind == "missing":
        return "missing" if branch.missing else "not missing"
    if split.threshold is not None:
        values = f"{'>' if index else '≤'} {table.cell(split.feature, split.threshold)}"
    else:
        values = ", ".join(table.short(value, split.feature) for value in branch.categories)
    if branch.missing:
        return f"{values} or missing" if values else "missing"
    return values


def condition(table: Table, split: Split, index: int) -> str:
    """Such as "World rank ≤ 4.5" or "Outlook is Sunny or Rain"."""
    branch = split.branches[index]
    if split.kind == "threshold":
        return f"{split.feature} {branch_label(table, split, index)}"
    if split.kind == "missing":
        return f"{split.feature} is {branch_label(table, split, index)}"
    values = [*branch.categories, *["missing"] * branch.missing]
    return f"{split.feature} is {listed(values, most=4, word='or')}"


def last_condition(table: Table, tree: Tree, node: int) -> str:
    """The one that leads into a node below the root."""
    parent = int(tree.parent[node])
    split = tree.split(parent)
    assert split is not None
    return condition(table, split, tree.children(parent).index(node))


def cut_label(table: Table, split: Split) -> str:
    """The whole split in a few words, without its feature."""
    if split.kind == "threshold":
        sides = [
            f"missing go {side}"
            for side, branch in zip(("left", "right"), split.branches, strict=True)
            if branch.missing
        ]
        return ", ".join([f"≤ {table.cell(split.feature, split.threshold)}", *sides])
    return " | ".join(branch_label(table, split, index) for index in range(len(split.branches)))
