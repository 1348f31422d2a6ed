"""Tiny tables that break other tools, each followed by its whole kind of fault."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from examples import HERE, partition, plain_tree, questions, read_case
from pytest import approx

from forest_core import ForestClassifier, ForestRegressor


def threshold_between(low, high, **params):
    forest = plain_tree([[low], [high]], ["low", "high"], **params)
    assert forest.predict([[low], [high]]).tolist() == ["low", "high"]
    return forest.tree(0).split(0).threshold


@pytest.mark.parametrize(
    ("name", "threshold"),
    [
        ("01", 0.3),
        ("02a", 1700000003.5),
        ("02b", 3.5e-9),
        ("02c", 1.35e308),
        ("03a", 0.4),
        ("03b", 0.00013),
    ],
)
def test_one_split_at_the_printed_threshold(name, threshold):
    X, y = read_case(name)
    forest = plain_tree(X, y)
    assert questions(forest.tree(0)) == [(X.columns[0], threshold), None, None]
    assert forest.score(X, y) == 1
    either_side = [[threshold], [np.nextafter(threshold, np.inf)]]
    assert forest.predict(either_side).tolist() == [y.iloc[0], y.iloc[-1]]


def test_thresholds_are_short_decimals_at_every_size():
    rng = np.random.default_rng(0)
    for exponent in range(-290, 302):
        digits = sorted(rng.choice(2 * 10**6, 2, replace=False) - 10**6)
        low, high = (Decimal(int(d)).scaleb(exponent) for d in digits)
        assert threshold_between(float(low), float(high)) == float((low + high) / 2)


@pytest.mark.parametrize("splitter", ["best", "random"])
def test_any_two_floats_can_be_parted(splitter):
    largest = np.finfo(float).max
    for low in [0.0, 5e-324, -5e-324, 1e-310, 1 / 3, -1.0, 2.0**53, 1e300, -largest]:
        for high in [np.nextafter(low, np.inf), largest]:
            assert low <= threshold_between(low, high, splitter=splitter, random_state=0) < high


@pytest.mark.parametrize("name", ["04a", "04b", "04c"])
def test_tiny_offset_and_huge_targets(name):
    X, y = read_case(name)
    forest = plain_tree(X, y, ForestRegressor)
    assert questions(forest.tree(0)) == [("x", 4.5), None, None]
    assert forest.predict(X).tolist() == y.tolist()
    assert (forest.score(X, y), *forest.feature_importances_) == (1, 1)
    assert forest.tree(0).splits(0, "x").best.tolist() == [False] * 3 + [True] + [False] * 3


def test_the_largest_targets_do_not_overflow_the_mean():
    X, y = np.arange(20).reshape(-1, 1), np.repeat([-1.7e308, 1.7e308], 10)
    forest = ForestRegressor(50, random_state=0).fit(X, y)
    assert forest.predict([[0], [19]]).tolist() == [-1.7e308, 1.7e308]
    assert 0.5 < forest.oob_score_ <= 1


def test_a_constant_target():
    X, y = read_case("05")
    forest = ForestRegressor(random_state=0).fit(X, y)
    assert {(len(tree := forest.tree(t)), tree.group(0).impurity) for t in range(100)} == {(1, 0)}
    assert forest.feature_importances_.tolist() == [0]
    assert set(forest.predict(X)) == {9.99}


@pytest.mark.parametrize("trees", [1, 3])
@pytest.mark.parametrize(("name", "kind"), [("06a", ForestClassifier), ("06b", ForestRegressor)])
def test_only_rows_left_out_are_scored(name, kind, trees):
    X, y = read_case(name)
    forest = kind(trees, random_state=0).fit(X, y)
    covered = (forest.draw_counts_ == 0).any(axis=0)
    assert 1 < covered.sum() < len(y)
    assert (
        forest.oob_rows_.tolist() == pd.notna(forest.oob_prediction_).tolist() == covered.tolist()
    )
    assert forest.oob_score_ == 1


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
def test_no_row_left_out(kind):
    forest = kind(3, bootstrap=False).fit([[1], [2]], [1, 2])
    assert np.isnan(forest.oob_score_)
    assert np.isnan(forest.oob_permutation_importances_).all()
    assert forest.verdict([1], trees=[]).answer is None


def test_a_class_missing_from_a_sample_shifts_no_votes():
    X, y = read_case("07")
    forest = ForestClassifier(random_state=0).fit(X, y)
    without_birch = forest.draw_counts_[:, 4] == 0
    assert without_birch.any()
    assert not forest.leaf_shares(X)[:, without_birch, 1].any()
    assert forest.verdict({"x": 103}).answer == "cedar"


def test_drawing_goes_on_until_a_feature_can_split():
    forest = ForestClassifier(40, max_features=1, bootstrap=False, random_state=0)
    forest.fit(*read_case("08"))
    draws = [forest.tree(t).steps_at(0)[0] for t in range(40)]
    assert all(questions(forest.tree(t)) == [("x", 4.5), None, None] for t in range(40))
    assert all(d.features[-1] == "x" and d.extra == len(d.features) - 1 for d in draws)
    assert {d.extra for d in draws} == {0, 1, 2, 3, 4}


def test_a_tied_leaf_says_what_settled_it():
    (leaf,) = plain_tree(*read_case("09a")).tree(0).steps_at(0)
    assert (leaf.answer, leaf.tie, leaf.reason) == ("yes", "first", "unsplittable")


@pytest.mark.parametrize(
    ("voting", "yes_draws", "extra_row", "answer", "tie"),
    [
        ("hard", (3, 0), False, "no", "mean_share"),
        ("hard", (3, 1), False, "yes", "first"),
        ("hard", (3, 1), True, "no", "commoner"),
        ("soft", (3, 3, 0), False, "yes", "votes"),
        ("soft", (4, 0), True, "no", "commoner"),
    ],
)
def test_a_tied_vote_says_what_settled_it(voting, yes_draws, extra_row, answer, tie):
    y = np.array(["yes", "no"] * 2 + ["no"] * extra_row)
    forest = ForestClassifier(200, max_samples=4, voting=voting, random_state=0)
    forest.fit(np.ones((len(y), 1)), y)
    yes = forest.draw_counts_[:, y == "yes"].sum(axis=1)
    trees = [np.flatnonzero(yes == draws)[nth] for nth, draws in enumerate(yes_draws)]
    verdict = forest.verdict([1], trees)
    assert (verdict.answer, verdict.tie, verdict.tied) == (answer, tie, ("no", "yes"))
    assert verdict.shares[1] == approx(np.mean(yes_draws) / 4)


def test_a_tied_split_goes_to_the_feature_drawn_first():
    X, y = read_case("09b")
    assert plain_tree(X, y).tree(0).split(0).feature == "left_copy"
    forest = ForestClassifier(10, max_features=2, random_state=0).fit(X, y)
    roots = [forest.tree(t).steps_at(0) for t in range(10) if len(forest.tree(t)) > 1]
    assert {split.feature for _, _, split in roots} == set(X)
    for drawn, scored, split in roots:
        assert split.feature == drawn.features[0]
        assert [candidate.tied for candidate in scored.candidates] == [False, True]


def test_being_missing_is_a_split():
    X, y = read_case("10a")
    forest = plain_tree(X, y)
    split = forest.tree(0).split(0)
    assert (split.kind, [branch.missing for branch in split.branches]) == ("missing", [False, True])
    assert forest.predict([[1e9], [None]]).tolist() == ["sat", "absent"]


def test_missing_cells_go_to_the_better_side():
    forest = plain_tree(*read_case("10b"), ForestRegressor, max_depth=1)
    split = forest.tree(0).split(0)
    assert split.threshold == 5
    assert [(b.missing, b.group.mean) for b in split.branches] == [(True, 11), (False, 31)]


@pytest.mark.parametrize("categorical_split", ["binary", "multiway"])
def test_what_a_node_never_saw_follows_its_larger_branch(categorical_split):
    train, new = (
        pd.read_csv(HERE / f"cases/11_unseen_level_{s}.csv") for s in ("train", "predict")
    )
    forest = plain_tree(train[["colour"]], train["label"], categorical_split=categorical_split)
    assert forest.predict(new).tolist() == ["go"] * 3
    steps = [next(forest.vote_steps([colour])) for colour in ("aqua", None, "green")]
    assert [step.guessed for step in steps] == [(0,), (0,), ()]


def test_nothing_splits():
    forest = ForestClassifier(random_state=0).fit(*read_case("12a"))
    assert forest.feature_importances_.tolist() == [0, 0]
    assert forest.oob_permutation_importances_.tolist() == [0, 0]


def test_xor_needs_a_split_with_no_gain():
    X, y = read_case("12b")
    forest = plain_tree(X, y)
    assert (len(forest.tree(0)), forest.score(X, y)) == (7, 1)


def test_noise_fools_impurity_importance_but_not_permutation():
    forest = ForestClassifier(300, random_state=0).fit(*read_case("13"))
    assert forest.feature_names_in_[forest.feature_importances_.argmax()] == "noise"
    assert forest.feature_names_in_[forest.oob_permutation_importances_.argmax()] == "signal"


def test_a_node_counts_draws_and_rows_apart():
    tree = ForestClassifier(1, random_state=0).fit(*read_case("14")).tree(0)
    root = tree.group(0)
    assert (root.draws, root.counts) == (10, ((tree.sample < 5).sum(), (tree.sample >= 5).sum()))
    assert len(root.rows) == len(set(tree.sample)) < 10


def test_a_single_class():
    X, y = read_case("18")
    forest = ForestClassifier(3).fit(X, y)
    (leaf,) = forest.tree(0).steps_at(0)
    assert (leaf.answer, leaf.reason) == ("yes", "pure")
    assert forest.predict_proba(X).tolist() == [[1]] * 5


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
def test_ordering_twelve_categories_finds_the_best_grouping(kind):
    rng = np.random.default_rng(0)
    codes = rng.integers(0, 13, 200)
    y = (rng.random(200) < rng.random(13)[codes]).astype(int)
    X = pd.DataFrame({"c": [None if code == 12 else f"c{code}" for code in codes]})
    tree = plain_tree(X, y, kind, max_depth=1).tree(0)
    sides = (np.arange(1, 2**12)[:, None] >> codes & 1).astype(bool)
    lowest = min(y[side].var() * side.mean() + y[~side].var() * (~side).mean() for side in sides)
    assert tree.split(0).impurity == approx(lowest * (2 if kind is ForestClassifier else 1))
    splits = tree.splits(0, "c")
    assert (splits.complete, len(splits)) == (False, 12)
    assert splits[int(splits.best.argmax())] == tree.split(0)


@pytest.mark.parametrize("categorical_split", ["binary", "multiway"])
def test_a_category_and_a_class_for_every_row(categorical_split):
    X, y = pd.DataFrame({"name": [f"row {i}" for i in range(300)]}), np.arange(300)
    assert plain_tree(X, y, categorical_split=categorical_split).predict(X).tolist() == y.tolist()


def test_a_tree_as_deep_as_the_table_is_long():
    X, y = np.arange(1500.0).reshape(-1, 1), np.arange(1500) % 2
    forest = plain_tree(X, y)
    assert forest.tree(0).depth.max() == 1499
    assert forest.score(X, y) == 1
    assert partition(forest.tree(0))[-1] == [1499]
