"""Works out practice questions by brute force, from the table and the seed alone."""

from collections import Counter
from fractions import Fraction
from functools import cache
from statistics import pvariance

from scipy.stats import entropy
from support.oracle import OracleTree

from forest_walk.questions.beyond_gini import in_letter_order, region_maps
from forest_walk.questions.exercises import exercise
from forest_walk.tables.bundled import bundled_table

RULES = {
    "criterion": "gini",
    "max_features": 2,
    "max_depth": None,
    "min_samples_leaf": 1,
    "max_leaf_nodes": None,
    "ccp_alpha": 0,
    "bootstrap": True,
    "max_samples": None,
    "feature_draw": "split",
    "splitter": "best",
    "categorical_split": "binary",
}


def leaders(votes):
    counts = Counter(votes)
    return {vote for vote, n in counts.items() if n == max(counts.values())}


class Solver:
    def __init__(self, table, settings):
        self.columns = {name: column.tolist() for name, column in table.X.items()}
        self.y = table.y.tolist()
        self.trees, self.rows = range(settings.trees), range(len(self.y))
        rules = RULES | {"random_state": settings.seed, "max_depth": settings.depth}
        self.tree = cache(lambda index: OracleTree(self.columns, self.y, rules, index))

    def row(self, row):
        return {name: column[row] for name, column in self.columns.items()}

    def vote(self, index, case):
        tree = self.tree(index)
        path, _ = tree.follow(case, lambda node: tree.nodes[node].way.threshold)
        return tree.answer(path[-1].draws)

    def jury(self, row):
        return frozenset(t for t in self.trees if row not in self.tree(t).sample)

    def said(self, case, trees):
        return leaders(self.vote(index, case) for index in trees)

    def error(self, voters):
        said = {row: self.said(self.row(row), voters(row)) for row in self.rows if self.jury(row)}
        assert all(len(answers) == 1 for answers in said.values())
        return Fraction(sum(said[row] != {self.y[row]} for row in said), len(said))

    def right(self, kind, tree=0, node=0, row=0, feature=None, case=None):
        """Every right answer."""
        if kind == "left-out":
            return {frozenset(self.rows) - set(self.tree(tree).sample)}
        if kind in ("trace", "vote"):
            return self.said(case, [tree] if kind == "trace" else self.trees)
        if kind == "jury":
            return {self.jury(row)}
        if kind == "jury-answer":
            return self.said(self.row(row), self.jury(row)) or {"(no answer)"}
        if kind == "error":
            return {self.error(self.jury)}
        oracle = self.tree(tree)
        at = oracle.nodes[node]
        if kind == "winner":
            ways = [way for name in at.drawn for way in oracle.ways(at.draws, name)]
            return {way.feature for way in ways if way.loss == min(w.loss for w in ways)}
        if kind == "entropy":
            return {
                round(float(entropy([*Counter(self.y[r] for r in at.draws).values()], base=2)), 9)
            }
        if kind == "pruning":
            return {(oracle.loss(at.draws) - oracle.best(at, feature).loss) / len(self.y)}
        loss = oracle.loss(at.draws) if kind == "gini" else oracle.best(at, feature).loss
        return {loss / len(at.draws)}


def right_answers(found):
    table, kind = found.grown.table, found.question.kind
    if kind == "squared":
        pairs = list(
            zip(table.columns["Hours"].tolist(), table.target_values.tolist(), strict=True)
        )
        sides = [[y for x, y in pairs if (x <= found.split.threshold) == left] for left in (0, 1)]
        return {sum(len(side) * pvariance(map(Fraction, side)) for side in sides) / len(pairs)}
    if kind == "regions":
        ask = found.grown.forest.verdict
        cells = tuple(tuple(ask([x, y]).answer for x in range(1, 6)) for y in range(5, 0, -1))
        maps = region_maps(found.grown, 0)
        return {letter for letter, name in in_letter_order(maps).items() if maps[name] == cells}
    feature, case = found.split and found.split.feature, found.case and dict(found.case.cells)
    solver = Solver(table, found.grown.settings)
    return solver.right(kind, found.tree, found.node, found.row, feature, case)


def solved(data, kind, number):
    """The exercise behind a link, its solver, and its right answers."""
    table = bundled_table(data)
    found = exercise(table, data, table.story.seed, kind, number)
    return found, Solver(table, found.grown.settings), right_answers(found)


def typed(answer):
    if isinstance(answer, frozenset):
        return ", ".join(str(index + 1) for index in sorted(answer)) or "none"
    return str(answer)
