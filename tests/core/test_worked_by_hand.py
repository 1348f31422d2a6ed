"""Numbers worked by hand, or printed in the textbooks."""

import numpy as np
import pandas as pd
import pytest
from examples import plain_tree, questions, tennis
from pytest import approx

from forest_core import FeaturesDrawn, ForestClassifier, ForestRegressor, LeafMade, RowDrawn

DAY_15 = {"Outlook": "Rain", "Temperature": "Mild", "Humidity": "High", "Wind": "Weak"}


def scores(tree, node):
    return {candidate.feature: candidate.impurity for candidate in tree.candidates(node)}


def gains(tree, node):
    return {name: tree.group(node).impurity - score for name, score in scores(tree, node).items()}


def test_two_way_tennis():
    tree = plain_tree(*tennis()).tree(0)
    assert tree.group(0).impurity == approx(45 / 98)
    assert scores(tree, 0) == approx(
        {"Outlook": 5 / 14, "Temperature": 31 / 70, "Humidity": 18 / 49, "Wind": 3 / 7}
    )
    assert [b.categories for b in tree.split(0).branches] == [("Sunny", "Rain"), ("Overcast",)]
    assert tree.is_leaf.sum() == 7


def test_two_way_tennis_in_bits():
    tree = plain_tree(*tennis(), criterion="entropy").tree(0)
    assert tree.group(0).impurity == approx(0.9403, abs=5e-5)
    assert list(gains(tree, 0).values()) == approx([0.2260, 0.0251, 0.1518, 0.0481], abs=5e-5)


def test_multiway_tennis():
    tree = plain_tree(*tennis(), categorical_split="multiway").tree(0)
    assert list(scores(tree, 0).values()) == approx([12 / 35, 37 / 84, 18 / 49, 3 / 7])
    assert tree.group(1).impurity == approx(12 / 25)
    assert scores(tree, 1) == approx({"Temperature": 1 / 5, "Humidity": 0, "Wind": 7 / 15})


def test_mitchells_tree():
    forest = plain_tree(*tennis(), criterion="entropy", categorical_split="multiway")
    tree = forest.tree(0)
    features = [question and question[0] for question in questions(tree)]
    assert features == ["Outlook", "Humidity", None, None, None, "Wind", None, None]
    answers = [step.answer for step in forest.steps(0) if isinstance(step, LeafMade)]
    assert answers == ["No", "Yes", "Yes", "Yes", "No"]
    assert list(gains(tree, 0).values()) == approx([0.2467, 0.0292, 0.1518, 0.0481], abs=5e-5)
    assert list(gains(tree, 1).values()) == approx([0.5710, 0.9710, 0.0200], abs=5e-5)
    (step,) = forest.vote_steps(DAY_15)
    assert (step.path, step.vote) == ((0, 5, 6), "Yes")


def test_a_student_can_split_any_rows():
    X, y = tennis()
    tree = plain_tree(X, y, categorical_split="multiway").tree(0)
    humid = np.flatnonzero(X["Humidity"] == "High")
    assert tree.group_of(humid).counts == (4, 3)
    (split,) = tree.splits_of(humid, "Outlook")
    assert [branch.group.counts for branch in split.branches] == [(3, 0), (0, 2), (1, 1)]
    assert split.impurity == approx(1 / 7)
    assert tree.splits_of(humid, "Outlook")[:1] == [split]
    assert len(tree.splits_of(humid, "Humidity")) == 0


def test_squared_error_and_best_first_order():
    X, y = pd.DataFrame({"x": range(1, 7)}), [0, 2, 20, 20, 30, 30]
    tree = plain_tree(X, y, ForestRegressor, max_leaf_nodes=3).tree(0)
    assert tree.group(0).impurity == approx(870 / 6)
    assert tree.splits(0, "x").impurities * 6 == approx([523.2, 102, 928 / 3, 363, 667.2])
    assert questions(tree) == [("x", 2.5), ("x", 4.5), None, None, None]
    assert [tree.answer(node) for node in range(5)] == [17, 25, 1, 20, 30]
    assert tree.steps_at(2)[0].reason == "max_leaf_nodes"


def test_pruning_path():
    X, y = pd.DataFrame({"x": range(1, 7)}), [0, 2, 20, 20, 30, 30]
    path = plain_tree(X, y, ForestRegressor).tree(0).pruning_path()
    assert path == [(approx(2 / 6), 1), (approx(100 / 6), 4), (approx(768 / 6), 0)]
    pruned = [plain_tree(X, y, ForestRegressor, ccp_alpha=alpha).tree(0) for alpha, _ in path]
    assert list(map(len, pruned)) == [5, 3, 1]
    assert pruned[-1].steps_at(0)[0].reason == "pruned"


def test_a_vote_and_a_mean_share_can_disagree():
    X, y = np.zeros((10, 1)), ["yes"] * 5 + ["no"] * 5
    hard, soft = (
        ForestClassifier(40, voting=voting, random_state=0).fit(X, y) for voting in ("hard", "soft")
    )
    yes = hard.draw_counts_[:, :5].sum(axis=1)
    assert hard.leaf_shares(X)[0, :, 1] == approx(yes / 10)
    trees = [*np.flatnonzero(yes == 6)[:2], np.flatnonzero(yes <= 2)[0]]
    assert hard.verdict([0], trees).votes == (1, 2)
    assert (hard.verdict([0], trees).answer, soft.verdict([0], trees).answer) == ("yes", "no")
    assert hard.predict_proba(X)[0, 1] == approx(np.mean(yes >= 5))
    assert soft.predict_proba(X)[0, 1] == approx(yes.mean() / 10)


def test_the_hook_gets_the_same_steps():
    heard = []
    forest = ForestClassifier(3, random_state=1).fit(*tennis(), on_step=heard.append)
    assert heard == [step for tree in range(3) for step in forest.steps(tree=tree)]
    assert [type(step) for step in heard[:15]] == [RowDrawn] * 14 + [FeaturesDrawn]


@pytest.mark.parametrize(
    ("kind", "max_features", "expected"),
    [
        (ForestClassifier, {}, 3),
        (ForestRegressor, {}, 5),
        (ForestClassifier, {"max_features": "log2"}, 3),
        (ForestClassifier, {"max_features": 0.5}, 7),
        (ForestClassifier, {"max_features": 0.01}, 1),
        (ForestRegressor, {"max_features": None}, 15),
    ],
)
def test_features_a_split_out_of_fifteen(kind, max_features, expected):
    assert kind(1, **max_features).fit(np.eye(15), range(15)).max_features_ == expected
