"""Questions on entropy, a regression split, pruning, and a tree's regions."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import RandomState

from forest_core import Split, Tree
from forest_walk.forests.grown import Grown
from forest_walk.questions.answers import Choice, Number
from forest_walk.questions.question import Question, Slip
from forest_walk.stage.trees.layout import path_to
from forest_walk.stage.words.nodes import mix
from forest_walk.stage.words.rules import branch_label, condition, last_condition
from forest_walk.tables.table import Columns, Story, Table
from forest_walk.text import formulas
from forest_walk.text.markup import bold
from forest_walk.text.numbers import decimal
from forest_walk.text.phrases import listed

SIDE = 5  # of the grid of whole numbers on which regions are drawn
LETTERS = "ABCD"
Cells = tuple[tuple[Any, ...], ...]  # classes, with the top row first

_MADE_UP = "Made up for this question."


def node_entropy(grown: Grown, index: int, node: int) -> Question:
    group = grown.tree(index).group(node)
    once = np.unique(grown.table.target_values[group.rows], return_counts=True)[1]
    entropy = _entropy(group.counts)
    return Question(
        kind="entropy",
        prompt=f"A node of tree {index + 1} holds the draws shown. "
        f"{bold('What is its entropy, in bits?')}",
        form=Number(is_share=False, tolerance=Fraction(5, 1000)),
        right=[entropy],
        slips=[
            Slip("repeats", _entropy(once), "You counted each row once. Every draw counts."),
            Slip("natural", entropy * math.log(2), "That is with natural logarithms. Use log₂."),
            Slip("ten", entropy * math.log10(2), "That is with logarithms to base 10. Use log₂."),
            Slip("sign", -entropy, "The logarithm of a share is negative, so change the sign."),
            Slip("gini", formulas.gini(group), "That is its Gini. Entropy uses logarithms."),
        ],
        hint="Multiply each class’s share of the draws by its log₂, add up, and change the sign.",
        working=[
            f"Count every draw, repeats too: {mix(grown, group)}, so {group.draws} in all.",
            f"{formulas.impurity_formula('entropy', group.counts)} = {decimal(entropy)}",
        ],
        conclusion=f"Its entropy is {bold(decimal(entropy))} bits.",
    )


def _entropy(counts: Any) -> float:
    return -math.fsum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def marks_table(luck: RandomState) -> Table:
    hours = np.sort(luck.permutation(9)[:6] + 1).astype(np.int64)
    marks = (hours + luck.randint(0, 4, len(hours))).astype(np.int64)
    story = Story("Marks", noun="student", source=_MADE_UP)
    return Table({"Hours": hours}, "Mark", marks, "regression", story)


def split_error(grown: Grown, split: Split) -> Question:
    table = grown.table
    sides = [table.target_values[branch.group.rows].tolist() for branch in split.branches]
    means = [Fraction(sum(side), len(side)) for side in sides]
    squares = [sum((y - mean) ** 2 for y in side) for side, mean in zip(sides, means, strict=True)]
    misses = sum(abs(y - mean) for side, mean in zip(sides, means, strict=True) for y in side)
    score = Fraction(sum(squares), len(table))
    alike = sum(Fraction(total, len(side)) for total, side in zip(squares, sides, strict=True)) / 2
    return Question(
        kind="squared",
        prompt=f"A regression tree asks whether {condition(table, split, 0)}, and each side "
        f"answers its own mean. {bold('What is the mean squared error after that split?')}",
        form=Number(is_share=False, tolerance=Fraction(1, 100)),
        right=[score],
        slips=[
            Slip("sum", sum(squares), f"That is the sum. Divide it by all {len(table)} rows."),
            Slip("unweighted", alike, "You averaged the sides alike. Weight them by their rows."),
            Slip("absolute", misses / len(table), "You did not square the misses."),
            Slip("parent", grown.tree(0).group(0).impurity, "That is the error before the split."),
        ],
        hint="Find each side’s mean. Square each row’s distance from it, and take their mean.",
        working=[
            *(
                f"{branch_label(table, split, at)} has {listed(side, 9)}, with mean {mean}. "
                f"The squared misses add up to {total}."
                for at, (side, mean, total) in enumerate(zip(sides, means, squares, strict=True))
            ),
            f"({squares[0]} + {squares[1]}) / {len(table)} = {score}",
        ],
        conclusion=f"The mean squared error is {bold(score)} ({decimal(score)}).",
    )


def pruning_price(grown: Grown, index: int, node: int) -> Question:
    """For a node whose children are both leaves."""
    tree = grown.tree(index)
    split, group, draws = tree.split(node), tree.group(node), len(tree.sample)
    assert split is not None
    before, after = formulas.gini(group), formulas.weighted_gini(split)
    share = Fraction(group.draws, draws)
    price = share * (before - after)
    terms = formulas.weighted_terms(split, [formulas.gini(b.group) for b in split.branches])
    return Question(
        kind="pruning",
        prompt=f"Tree {index + 1} has {draws} draws, and this split ends in two leaves. A leaf "
        f"costs α, and the tree’s Gini weights each leaf by its share of all the draws. "
        f"{bold('Above what α is the split pruned?')}",
        form=Number(),
        right=[price],
        slips=[
            Slip(
                "unweighted",
                before - after,
                "That is the node’s own gain. Weight it by its share of all the draws.",
            ),
            Slip(
                "two-leaves",
                price / 2,
                "Pruning leaves one leaf in place of two, so it saves only one.",
            ),
            Slip("parent", share * before, "Take off the Gini that is left after the split."),
        ],
        hint="Multiply the fall in the node’s Gini by the node’s share of all the draws.",
        working=[
            f"As one leaf it has {mix(grown, group)}, so its Gini is {before}.",
            f"Split, it scores {terms} = {after}.",
            f"Pruning saves one leaf, and costs {group.draws}/{draws} × ({before} − {after}) = "
            f"{price}.",
        ],
        conclusion=f"It is pruned once α passes {bold(price)} ({decimal(price)}).",
    )


def grid_table(luck: RandomState) -> Table:
    x, y = luck.randint(1, SIDE + 1, (2, 12)).astype(np.int64)
    labels = np.array(["P", "Q"], object)[luck.randint(2, size=12)]
    story = Story("Grid", noun="point", source=_MADE_UP, classes=("P", "Q"))
    return Table({"x": x, "y": y}, "Class", labels, "classification", story)


def region_maps(grown: Grown, index: int) -> dict[str, Cells]:
    """The tree's own regions, and those that three slips would give, by the slip's name."""
    tree = grown.tree(index)
    x, y = np.meshgrid(np.arange(1.0, SIDE + 1), np.arange(SIDE, 0.0, -1))
    ways = {"right": (x, y), "axes": (y, x), "across": (SIDE + 1 - x, y), "up": (x, SIDE + 1 - y)}
    return {name: _answers(tree, {"x": a.ravel(), "y": b.ravel()}) for name, (a, b) in ways.items()}


def _answers(tree: Tree, places: Columns) -> Cells:
    return tuple(map(tuple, tree.groups.answer[tree.apply(places)].reshape(SIDE, SIDE).tolist()))


def in_letter_order(maps: dict[str, Cells]) -> dict[str, str]:
    """The slip that each letter stands for."""
    return dict(zip(LETTERS, sorted(maps, key=maps.__getitem__), strict=True))


def matching_regions(grown: Grown, index: int) -> Question:
    tree, table = grown.tree(index), grown.table
    letters = {name: letter for letter, name in in_letter_order(region_maps(grown, index)).items()}
    return Question(
        kind="regions",
        prompt=f"x runs rightwards, and y upwards. {bold('Which map shows this tree’s regions?')}",
        form=Choice(list(LETTERS)),
        right=[letters["right"]],
        slips=[
            Slip(
                "axes", letters["axes"], "That swaps x and y. A question about x is an upright cut."
            ),
            Slip("across", letters["across"], "That is mirrored: the smaller x are on the left."),
            Slip("up", letters["up"], "That is upside down: the smaller y are at the bottom."),
        ],
        hint="Take a corner, such as x = 1 and y = 1, and follow it down the tree.",
        working=[
            f"Where {' and '.join(way_to(table, tree, leaf))}, it says {bold(tree.answer(leaf))}."
            for leaf in np.flatnonzero(tree.is_leaf).tolist()
        ],
        conclusion=f"That is map {bold(letters['right'])}.",
    )


def way_to(table: Table, tree: Tree, node: int) -> list[str]:
    return [last_condition(table, tree, step) for step in path_to(tree, node)[1:]]
