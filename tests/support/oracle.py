"""The textbook's forest with all the options added, by brute force and in exact fractions.

It shares no code with the engine.

A table is a dict of columns, each a list of numbers or of strings, with None for a missing cell.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from forest_core import textbook
from forest_core.textbook import CHILDREN, FEATURES, ROOT, ROWS, luck

CUTS = 4


def shuffled(key, things):
    return list(textbook.draw_features(things, key))


def log2(n):
    """A sum over prime factors, so that entropies that are equal come out exactly equal."""
    if n == 1:
        return Fraction(0)
    prime = next(p for p in range(2, n + 1) if n % p == 0)
    return Fraction(math.log2(prime)) + log2(n // prime)


def exact(number):
    return Fraction(str(number))


@dataclass
class Way:
    feature: str
    kind: str
    threshold: Fraction | None
    parts: list  # the draws on each branch
    loss: Fraction = Fraction(0)


@dataclass(eq=False)
class Node:
    draws: list  # a row drawn twice is here twice
    key: int
    used: tuple = ()
    pool: list = field(default_factory=list)
    drawn: list = field(default_factory=list)
    way: Way | None = None
    reason: str | None = None
    children: list = field(default_factory=list)


class OracleTree:
    def __init__(self, table, y, params, number):
        self.table, self.y, self.params = table, y, params
        key, n = luck(params["random_state"], 0, number), len(y)
        n_draws = params["max_samples"] or n
        if params["bootstrap"]:
            self.sample = textbook.draw_rows(n, luck(key, ROWS), lambda *step: None)[:n_draws]
        else:
            self.sample = shuffled(luck(key, ROWS), range(n))[:n_draws]
        self.plain = not params["bootstrap"] and (n_draws, params["max_features"]) == (
            n,
            len(table),
        )
        self.root = Node(self.sample, luck(key, ROOT))
        split_order = self.grow()
        if params["ccp_alpha"]:
            self.prune(Fraction(params["ccp_alpha"]) * n_draws)
        self.nodes = self.walk(self.root)
        if params["max_leaf_nodes"]:
            inner = [node for node in split_order if node.children and node in self.nodes]
            self.nodes = inner + [node for node in self.nodes if not node.children]

    def loss(self, draws):
        values, n = [self.y[row] for row in draws], len(draws)
        if self.params["criterion"] == "squared_error":
            mean = self.answer(draws)
            return sum((exact(value) - mean) ** 2 for value in values)
        counts = Counter(values).values()
        if self.params["criterion"] == "gini":
            return n * textbook.gini(values)
        return sum(c * (log2(n) - log2(c)) for c in counts)

    def answer(self, draws):
        values = [self.y[row] for row in draws]
        if self.params["criterion"] == "squared_error":
            return sum(map(exact, values)) / len(values)
        return textbook.majority(values, self.y)

    def ways(self, draws, feature, node_key=None):
        """Every allowed split, in the order that wins ties. With a key, only the random cut."""
        column = self.table[feature]
        missing = [row for row in draws if column[row] is None]
        present = [row for row in draws if column[row] is not None]
        if not present:
            return []
        key = node_key and luck(node_key, CUTS, list(self.table).index(feature))
        by = self.groupings if isinstance(column[present[0]], str) else self.cuts
        ways = []
        for kind, threshold, parts in by(column, present, key):
            if len(parts) == 1:
                ways.append(Way(feature, "missing", None, [present, missing]))
                continue
            for side in range(len(parts) if missing else 1):
                filled = [part + missing * (at == side) for at, part in enumerate(parts)]
                ways.append(Way(feature, kind, threshold, filled))
        least = self.params["min_samples_leaf"]
        ways = [way for way in ways if all(len(set(part)) >= least for part in way.parts)]
        for way in ways:
            way.loss = sum(map(self.loss, way.parts))
        return ways

    def cuts(self, column, present, key):
        values = sorted({exact(column[row]) for row in present})
        cuts = [*map(exact, textbook.questions(column, present))]
        if key and cuts:
            cuts = [values[0] + Fraction(luck(key, 0) >> 10, 2**53) * (values[-1] - values[0])]
        for cut in cuts:
            left = [row for row in present if exact(column[row]) <= cut]
            yield "threshold", cut, [left, [row for row in present if row not in left]]
        yield "missing", None, [present]

    def groupings(self, column, present, key):
        names = sorted({column[row] for row in present}, key=column.index)
        everything = tuple(range(len(names)))
        if self.params["categorical_split"] == "multiway":
            groupings = [[(at,) for at in everything]] * (len(names) > 1) + [[everything]]
        else:
            lefts = [tuple(map(names.index, left)) for left in textbook.questions(column, present)]
            lefts.append(everything)  # which leaves only the missing cells
            lefts.sort()
            if key and len(names) > 1:
                coins, left = (luck(key, toss) & 1 for toss in count()), everything
                while left == everything:
                    left = (0, *(at for at in everything[1:] if not next(coins)))
                lefts = [left, everything]
            groupings = [[left, set(everything) - set(left)] for left in lefts]
        for sides in groupings:
            parts = [[r for r in present if names.index(column[r]) in side] for side in sides]
            yield "categories", None, [part for part in parts if part]

    def best(self, node, feature):
        key = node.key if self.params["splitter"] == "random" else None
        return min(self.ways(node.draws, feature, key), key=lambda way: way.loss, default=None)

    def choose(self, node):
        if len({self.y[row] for row in node.draws}) == 1:
            node.reason = "pure"
            return
        if len(node.used) == self.params["max_depth"]:
            node.reason = "max_depth"
            return
        draw = self.params["feature_draw"]
        node.pool = [name for name in self.table if draw != "unused" or name not in node.used]
        if draw == "tree" and node is not self.root:
            node.drawn = self.root.drawn
            node.pool = [name for name in self.table if name in node.drawn]
        else:
            order = node.pool if self.plain else shuffled(luck(node.key, FEATURES), node.pool)
            node.drawn = order[: self.params["max_features"]]
            while node.drawn != order and not any(self.best(node, name) for name in node.drawn):
                node.drawn = order[: len(node.drawn) + 1]
        offers = [way for name in node.drawn if (way := self.best(node, name))]
        node.way = min(offers, key=lambda way: way.loss, default=None)
        varies = any(len({self.table[name][r] for r in node.draws}) > 1 for name in node.pool)
        node.reason = (
            "max_leaf_nodes" if offers else "min_samples_leaf" if varies else "unsplittable"
        )

    def grow(self):
        self.choose(self.root)
        frontier, split_order, leaves = [self.root], [], 1
        while frontier := [node for node in frontier if node.way]:
            node = max(frontier, key=lambda node: self.loss(node.draws) - node.way.loss)
            frontier.remove(node)
            if leaves + len(node.way.parts) - 1 > (self.params["max_leaf_nodes"] or math.inf):
                continue
            leaves += len(node.way.parts) - 1
            split_order.append(node)
            for branch, part in enumerate(node.way.parts):
                child = Node(part, luck(node.key, CHILDREN, branch), (*node.used, node.way.feature))
                self.choose(child)
                node.children.append(child)
                frontier.append(child)
        return split_order

    def walk(self, node):
        return [node] + [below for child in node.children for below in self.walk(child)]

    def price(self, node):
        leaves = [below for below in self.walk(node) if not below.children]
        saved = self.loss(node.draws) - sum(self.loss(leaf.draws) for leaf in leaves)
        return saved / (len(leaves) - 1)

    def prune(self, price):
        """Cut the weakest link for as long as it is no dearer than the price."""
        while self.root.children:
            weakest = min((node for node in self.walk(self.root) if node.children), key=self.price)
            if self.price(weakest) > price:
                return
            weakest.children, weakest.reason = [], "pruned"

    def follow(self, case, threshold_at):
        """The nodes that a case passes, and those that had to guess."""
        path, guessed = [self.root], []
        while (node := path[-1]).children:
            value, column, parts = (
                case[node.way.feature],
                self.table[node.way.feature],
                node.way.parts,
            )
            seen = [at for at, part in enumerate(parts) if value in [column[row] for row in part]]
            if node.way.kind == "missing":
                branch = int(value is None)
            elif node.way.kind == "threshold" and value is not None:
                branch = int(value > threshold_at(self.nodes.index(node)))
            elif seen:
                branch = seen[0]
            else:
                branch = max(range(len(parts)), key=lambda at: len(parts[at]))
                guessed.append(node)
            path.append(node.children[branch])
        return path, guessed
