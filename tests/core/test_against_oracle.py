"""Every step of random small forests, over all options, against exact fractions."""

import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from support.oracle import OracleTree

from forest_core import ForestClassifier, ForestRegressor, LeafMade, RowDrawn, textbook


def near(value):
    return pytest.approx(float(value), rel=1e-9, abs=1e-12)


def random_problem(seed):
    rng = random.Random(seed)
    n, p = rng.choice([1, 2, 4, 8, 12, 16, 24, 24, 45]), rng.randint(1, 4)
    choices, table = {}, {}
    for name in "abcd"[:p]:
        numbers = [rng.randint(-40, 40) / 10 for _ in range(rng.choice([1, 2, 4, 30]))]
        values = numbers if rng.random() < 0.5 else list("zyxwvu"[: rng.randint(1, 6)])
        gaps = rng.choice([0, 0, 0.25])
        table[name] = [rng.choice(values)]
        table[name] += [None if rng.random() < gaps else rng.choice(values) for _ in range(n - 1)]
        choices[name] = [*values, None, "new" if "z" in values else 0.05]
    criterion = rng.choice(["gini", "entropy", "squared_error"])
    answers = [0, 1, 2.5, 7, -3.25] if criterion == "squared_error" else "QPSRT"
    y = rng.choices(answers[: rng.randint(2, 5)], k=n)
    params = {
        "criterion": criterion,
        "max_features": rng.randint(1, p),
        "max_depth": rng.choice([None, None, None, 1, 3]),
        "min_samples_leaf": rng.choice([1, 1, 1, 2, 3]),
        "max_leaf_nodes": rng.choice([None, None, None, 3, 6]),
        "ccp_alpha": rng.choice([0, 0, 0, rng.random() / 12]),
        "bootstrap": rng.random() < 0.6,
        "max_samples": rng.choice([None, None, rng.randint((n + 1) // 2, n)]),
        "feature_draw": rng.choice(["split", "split", "tree", "unused"]),
        "splitter": rng.choice(["best", "best", "random"]),
        "categorical_split": rng.choice(["binary", "binary", "multiway"]),
        "random_state": rng.randrange(2**63),
    }
    if criterion != "squared_error":
        params["voting"] = rng.choice(["hard", "soft"])
    cases = [{name: rng.choice(values) for name, values in choices.items()} for _ in range(4)]
    return table, y, params, cases


def check_group(group, draws, oracle):
    values = [oracle.y[row] for row in draws]
    assert group.rows.tolist() == sorted(set(draws))
    assert group.draws == len(draws)
    assert group.impurity == near(oracle.loss(draws) / len(draws))
    if group.mean is None:
        assert group.counts == tuple(values.count(label) for label in sorted(set(oracle.y)))
    else:
        assert group.mean == near(oracle.answer(draws))


def check_split(split, way, oracle, random_cut=False):
    column = oracle.table[way.feature]
    assert (split.feature, split.kind) == (way.feature, way.kind)
    assert split.impurity == near(way.loss / sum(map(len, way.parts)))
    if way.threshold is None:
        assert split.threshold is None
    elif random_cut:
        assert split.threshold == pytest.approx(float(way.threshold), abs=0.005)
    else:
        assert split.threshold == float(way.threshold)
    for branch, part in zip(split.branches, way.parts, strict=True):
        check_group(branch.group, part, oracle)
        cells = {column[row] for row in part}
        assert branch.missing == (None in cells)
        names = [cell for cell in cells if isinstance(cell, str)]
        assert branch.categories == tuple(sorted(names, key=column.index))


def check_leaf(leaf, node, oracle):
    assert isinstance(leaf, LeafMade)
    assert leaf.reason == node.reason
    check_group(leaf.group, node.draws, oracle)
    answer = oracle.answer(node.draws)
    if leaf.group.mean is not None:
        assert (leaf.answer, leaf.tie) == (near(answer), None)
        return
    values = [oracle.y[row] for row in node.draws]
    rivals = {c for c in values if c != answer and values.count(c) == values.count(answer)}
    as_common = any(oracle.y.count(c) == oracle.y.count(answer) for c in rivals)
    assert leaf.answer == answer
    assert leaf.tie == ("first" if as_common else "commoner" if rivals else None)


def check_inner(steps, node, oracle):
    drawn, scored, made = steps
    random_cut = oracle.params["splitter"] == "random"
    settled = oracle.params["feature_draw"] == "tree" and node is not oracle.root
    assert (drawn.features, drawn.pool) == (tuple(node.drawn), tuple(node.pool))
    assert drawn.extra == (
        0 if settled else max(len(node.drawn) - oracle.params["max_features"], 0)
    )
    assert scored.impurity == near(oracle.loss(node.draws) / len(node.draws))
    order = node.drawn + [name for name in oracle.table if name not in node.drawn]
    offers = [way for name in order if (way := oracle.best(node, name))]
    for candidate, way in zip(scored.candidates, offers, strict=True):
        check_split(candidate, way, oracle, random_cut)
        assert candidate.drawn == (way.feature in node.drawn)
        assert candidate.tied == (way.loss == node.way.loss and way.feature != node.way.feature)
        if way.feature == made.feature:
            assert (candidate.threshold, candidate.branches) == (
                made.split.threshold,
                made.split.branches,
            )
    check_split(made.split, node.way, oracle, random_cut)
    assert made.children == tuple(map(oracle.nodes.index, node.children))


def check_every_split(splits, ways, oracle):
    assert splits.complete
    for split, way in zip(splits, ways, strict=True):
        check_split(split, way, oracle)
    lowest = min((way.loss for way in ways), default=0)
    assert splits.best.tolist() == [way.loss == lowest for way in ways]
    assert splits.impurities.tolist() == [near(w.loss / sum(map(len, w.parts))) for w in ways]
    thresholds = [np.nan if way.threshold is None else float(way.threshold) for way in ways]
    np.testing.assert_array_equal(splits.thresholds, thresholds)


def check_tree(tree, oracle):
    assert len(tree) == len(oracle.nodes)
    expected = [RowDrawn(row) for row in oracle.sample]
    for number, node in enumerate(oracle.nodes):
        steps = tree.steps_at(number)
        expected += steps
        assert {step.node for step in steps} == {number}
        assert (tree.depth[number], tree.is_leaf[number]) == (len(node.used), not node.children)
        assert all(tree.parent[child] == number for child in tree.children(number))
        if node.children:
            check_inner(steps, node, oracle)
        else:
            check_leaf(*steps, node, oracle)
    assert list(tree.steps()) == expected
    number = len(tree) // 3
    for feature in oracle.table:
        ways = oracle.ways(oracle.nodes[number].draws, feature)
        check_every_split(tree.splits(number, feature), ways, oracle)


def forest_answer(oracles, leaves):
    """The answer of some trees, given the draws in the leaf that each of them reached."""
    y, params = oracles[0].y, oracles[0].params
    votes = [oracles[0].answer(draws) for draws in leaves]
    if params["criterion"] == "squared_error":
        return near(sum(votes) / len(votes))

    if params["voting"] == "hard":
        return textbook.vote([*map(textbook.Node, leaves, votes)], y)

    def standing(label):
        share = sum(Fraction([y[r] for r in draws].count(label), len(draws)) for draws in leaves)
        return share, votes.count(label), y.count(label)

    return max(y, key=standing)  # of equals, max keeps the first


def follow(forest, oracles, case):
    return [
        oracle.follow(case, lambda node, t=t: forest.tree(t).split(node).threshold)
        for t, oracle in enumerate(oracles)
    ]


def check_votes(forest, oracles, case):
    journeys, frame = follow(forest, oracles, case), pd.DataFrame([case])
    leaves = [path[-1].draws for path, _ in journeys]
    steps = list(forest.vote_steps(case))
    for step, oracle, (path, guessed) in zip(steps, oracles, journeys, strict=True):
        assert step.path == tuple(map(oracle.nodes.index, path))
        assert step.guessed == tuple(map(oracle.nodes.index, guessed))
        assert step.vote == forest.tree(step.tree).answer(step.path[-1])
    assert forest.votes(frame)[0].tolist() == [step.vote for step in steps]
    by_size = [forest_answer(oracles, leaves[: size + 1]) for size in range(len(leaves))]
    assert forest.predict_by_size(frame)[0].tolist() == by_size
    assert forest.predict(frame)[0] == forest.verdict(case).answer == by_size[-1]
    assert forest.verdict(case, trees=[1, 2]).answer == forest_answer(oracles, leaves[1:3])


def check_out_of_bag(forest, oracles, table):
    for row, answer in enumerate(forest.oob_prediction_[:6]):
        journeys = follow(forest, oracles, {name: column[row] for name, column in table.items()})
        leaves = [
            path[-1].draws
            for oracle, (path, _) in zip(oracles, journeys, strict=True)
            if row not in oracle.sample
        ]
        assert forest.oob_rows_[row] == bool(leaves)
        assert answer == forest_answer(oracles, leaves) if leaves else pd.isna(answer)


def check_importances(forest, oracles, table):
    shares = []
    for oracle in oracles:
        gains = dict.fromkeys(table, 0)
        for node in oracle.nodes:
            if node.children:
                gains[node.way.feature] += oracle.loss(node.draws) - node.way.loss
        if total := sum(gains.values()):
            shares.append([float(gain / total) for gain in gains.values()])
    expected = np.mean(shares, axis=0) if shares else np.zeros(len(table))
    np.testing.assert_allclose(forest.feature_importances_, expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(300))
def test_the_steps_shown_are_the_tree_that_votes(seed):
    table, y, params, cases = random_problem(seed)
    kind = ForestRegressor if params["criterion"] == "squared_error" else ForestClassifier
    forest = kind(4, **params).fit(pd.DataFrame(table), y)
    oracles = [OracleTree(table, y, params, number) for number in range(4)]
    for number, oracle in enumerate(oracles):
        check_tree(forest.tree(number), oracle)
    for case in cases:
        check_votes(forest, oracles, case)
    check_out_of_bag(forest, oracles, table)
    check_importances(forest, oracles, table)


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_every_grouping_of_ten_categories_and_missing_cells(criterion):
    rng = random.Random(0)
    table, y = {"a": [*"abcdefghij", None] * 2}, rng.choices([0, 1, 2], k=22)
    kind = ForestRegressor if criterion == "squared_error" else ForestClassifier
    forest = kind(1, criterion=criterion, max_features=1, max_depth=1, bootstrap=False)
    tree = forest.set_params(random_state=0).fit(pd.DataFrame(table), y).tree(0)
    oracle = OracleTree(table, y, forest.get_params(), 0)
    check_inner(tree.steps_at(0), oracle.root, oracle)
    check_every_split(tree.splits(0, "a"), oracle.ways(oracle.sample, "a"), oracle)
