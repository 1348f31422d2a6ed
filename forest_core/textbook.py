"""Breiman's random forest in plain Python. Run this file to watch it grow on the tennis table.

X is a dict of columns, the features, each a list of numbers or of texts. y is the class of each
row. A tree asks about one feature at each node, and ends in leaves, which answer with a class.
With the same seed, `ForestClassifier` grows these very trees, only faster. The functions call
`tell` as they work, so a breakpoint in your own `tell` stops inside the algorithm.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any, NamedTuple

Columns = dict[str, list[Any]]
Tell = Callable[[str, Any], object]  # is given a step's name, and what that step found
ROWS, ROOT, FEATURES, CHILDREN = 0, 1, 3, 5  # any labels would do, but the engine uses these


class Split(NamedTuple):
    score: Fraction  # the Gini of the two sides, weighted by their sizes
    feature: str
    question: Any  # a threshold, or the categories that go left
    sides: tuple[list[int], list[int]]


class Node(NamedTuple):
    rows: list[int]  # the draws that came here
    answer: Any
    split: Split | None = None  # a leaf has none
    children: tuple["Node", ...] = ()


def forest(X: Columns, y: list[Any], trees: int, seed: int, tell: Tell) -> list[Node]:
    """Each tree learns from its own sample of the rows."""
    grown = []
    for number in range(trees):
        key = luck(seed, 0, number)
        tell("tree", number)
        sample = draw_rows(len(y), luck(key, ROWS), tell)
        grown.append(grow(X, y, sample, luck(key, ROOT), tell))
    return grown


def draw_rows(n: int, key: int, tell: Tell) -> list[int]:
    """A bootstrap sample: n draws from n rows, each put back. Some come twice, and some never."""
    sample = []
    for draw in range(n):
        sample.append(luck(key, draw) % n)  # luck gives a random number, and this a random row
        tell("row", sample[-1])
    return sample


def draw_features(features: Iterable[str], key: int) -> Iterator[str]:
    """One at a time, and none is put back."""
    hat = list(features)
    for draw in range(len(hat)):
        pick = draw + luck(key, draw) % (len(hat) - draw)
        hat[draw], hat[pick] = hat[pick], hat[draw]
        yield hat[draw]


def gini(labels: list[Any]) -> Fraction:
    """The chance that two labels, picked at random with replacement, differ."""
    shares = [Fraction(count, len(labels)) for count in Counter(labels).values()]
    return 1 - sum((share**2 for share in shares), Fraction(0))


def best_split(X: Columns, y: list[Any], rows: list[int], feature: str) -> Split | None:
    """Tries every question about one feature. Of those with the lowest score, the first wins."""
    column, splits = X[feature], []
    for question in questions(column, rows):
        left = [row for row in rows if goes_left(column[row], question)]
        right = [row for row in rows if not goes_left(column[row], question)]
        mixed = sum(len(side) * gini([y[row] for row in side]) for side in (left, right))
        splits.append(Split(Fraction(mixed, len(rows)), feature, question, (left, right)))
    return min(splits, key=lambda split: split.score, default=None)


def grow(X: Columns, y: list[Any], rows: list[int], key: int, tell: Tell) -> Node:
    """Splits the rows in two, and then each side in the same way, until they agree."""
    labels = [y[row] for row in rows]
    splits: list[Split] = []
    if gini(labels) > 0:
        for drawn, feature in enumerate(draw_features(X, luck(key, FEATURES)), 1):
            tell("feature", feature)
            if split := best_split(X, y, rows, feature):
                splits.append(split)
                tell("score", split)
            if drawn >= math.isqrt(len(X)) and splits:  # 2 of 4 features, 3 of 9, and so on,
                break  # but more if none of those can split the rows
    if not splits:
        leaf = Node(rows, majority(labels, y))
        tell("leaf", leaf.answer)
        return leaf
    best = min(splits, key=lambda split: split.score)
    tell("split", best)
    left = grow(X, y, best.sides[0], luck(key, CHILDREN, 0), tell)
    right = grow(X, y, best.sides[1], luck(key, CHILDREN, 1), tell)
    return Node(rows, majority(labels, y), best, (left, right))


def descend(X: Columns, node: Node, case: dict[str, Any]) -> Node:
    """The leaf that a case ends in. A category that is new to a node joins its larger side."""
    while split := node.split:
        value, (left, right) = case[split.feature], split.sides
        go_left = goes_left(value, split.question)
        if isinstance(value, str) and all(X[split.feature][row] != value for row in left + right):
            go_left = len(left) >= len(right)
        node = node.children[0 if go_left else 1]
    return node


def vote(leaves: list[Node], y: list[Any]) -> Any:
    """One tree, one vote. A tie goes to the class with the larger share of those leaves."""

    def standing(label: Any) -> tuple[int, Fraction, int]:  # each settles a tie in the one before
        votes = sum(leaf.answer == label for leaf in leaves)
        share = sum(Fraction(sum(y[r] == label for r in n.rows), len(n.rows)) for n in leaves)
        return votes, Fraction(share), y.count(label)

    return max(dict.fromkeys(y), key=standing)


def out_of_bag(X: Columns, y: list[Any], trees: list[Node], tell: Tell) -> float:
    """The forest's error, when each row is answered only by the trees that never drew it."""
    wrong = []
    for row, truth in enumerate(y):
        case = {feature: column[row] for feature, column in X.items()}
        jury = [tree for tree in trees if row not in tree.rows]
        if jury:
            answer = vote([descend(X, tree, case) for tree in jury], y)
            tell("verdict", (row, answer, truth))
            wrong.append(answer != truth)
    return sum(wrong) / len(wrong) if wrong else math.nan


def questions(column: list[Any], rows: list[int]) -> list[Any]:
    """Every way to part these rows in two: thresholds, or groups that have the first category."""
    values = {column[row] for row in rows}
    if isinstance(column[rows[0]], str):
        first, *others = sorted(values, key=column.index)
        groups = [(first, *more) for n in range(len(others)) for more in combinations(others, n)]
        return sorted(groups, key=lambda group: [column.index(value) for value in group])
    return [midpoint(low, high) for low, high in pairwise(sorted(values))]


def goes_left(value: Any, question: Any) -> bool:
    return value in question if isinstance(question, tuple) else bool(value <= question)


def midpoint(low: float, high: float) -> float:
    """Rounded to 15 digits, or else 0.1 and 0.7 would give 0.39999999999999997."""
    rounded = round(low / 2 + high / 2, 14 - Decimal(float(max(-low, high))).adjusted())
    return next(cut for cut in (rounded, low / 2 + high / 2, low) if low <= cut < high)


def majority(labels: list[Any], y: list[Any]) -> Any:
    """A tie goes to the class that is commoner in the whole table, and then to the first in it."""
    return max(dict.fromkeys(y), key=lambda label: (labels.count(label), y.count(label)))


def luck(key: int, *path: int) -> int:
    """A random number that depends only on the key and the path (SplitMix64), and is a key too."""
    for turn in path:
        z = (key + (turn + 1) * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        key = (z ^ z >> 31) >> 1
    return key


def narrate(step: str, found: Any) -> None:
    if isinstance(found, Split):
        test = "in" if isinstance(found.question, tuple) else "<="
        found = f"{found.feature} {test} {found.question}, Gini {float(found.score):.3f}"
    elif step == "verdict":
        found = f"{found[1]} for row {found[0] + 1}, which is {found[2]}"
    number = found + 1 if step in ("tree", "row") else found  # people count from 1
    print(f"\nTree {number}" if step == "tree" else f"{step:>9}: {number}")


if __name__ == "__main__":
    days = """Sunny Hot High Weak No, Sunny Hot High Strong No, Overcast Hot High Weak Yes,
        Rain Mild High Weak Yes, Rain Cool Normal Weak Yes, Rain Cool Normal Strong No,
        Overcast Cool Normal Strong Yes, Sunny Mild High Weak No, Sunny Cool Normal Weak Yes,
        Rain Mild Normal Weak Yes, Sunny Mild Normal Strong Yes, Overcast Mild High Strong Yes,
        Overcast Hot Normal Weak Yes, Rain Mild High Strong No"""
    *columns, y = map(list, zip(*(day.split() for day in days.split(",")), strict=True))
    X = dict(zip(["Outlook", "Temperature", "Humidity", "Wind"], columns, strict=True))
    trees = forest(X, y, 6, 527, narrate)
    day_15 = {"Outlook": "Rain", "Temperature": "Mild", "Humidity": "High", "Wind": "Weak"}
    print(f"\nOut-of-bag error: {out_of_bag(X, y, trees, narrate):.1%}")
    print("Tennis on day 15?", vote([descend(X, tree, day_15) for tree in trees], y))
