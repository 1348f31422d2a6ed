"""The experiments' numbers, against calculations that share no code with them."""

from itertools import combinations, product

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeRegressor

from forest_core import ForestClassifier, ForestRegressor, NodeSplit
from forest_walk.forests.gap import Spread
from forest_walk.forests.trials import Trial, held_out_error, members
from forest_walk.lessons.oob.estimates import error_on_fresh_rows, estimates
from forest_walk.lessons.why import retraining
from forest_walk.lessons.why.cost import cost
from forest_walk.lessons.why.feature_use import reuse
from forest_walk.lessons.why.hiring import interviews, majority_accuracy, majority_right
from forest_walk.lessons.why.retraining import Recipe, retrained
from forest_walk.lessons.why.sweep import sweep_depth, sweep_features, sweep_trees
from forest_walk.tables.simulated import wildfire_chances, wildfire_columns
from forest_walk.visits.visit import open_link


def trial_at(query):
    visit = open_link(f"why?{query}")
    return Trial.within_budget(visit.table, visit.settings)


def cut(table, seed, *sizes):
    parts = np.split(np.random.RandomState(seed).permutation(len(table)), np.cumsum(sizes))
    return [(table.X.iloc[np.sort(rows)], table.y.iloc[np.sort(rows)]) for rows in parts]


def error(table, said, truth):
    return np.mean((said - truth) ** 2 if table.is_regression else said != truth)


def by_hand(table, seed, trees, **rules):
    """Training, out-of-bag and held-out error of one forest."""
    (test, truth), (X, y) = cut(table, seed, round(0.3 * len(table)))
    kind = ForestRegressor if table.is_regression else ForestClassifier
    forest = kind(trees, random_state=seed, **rules).fit(X, y)
    covered = forest.oob_rows_
    return [
        error(table, forest.predict(X), y),
        error(table, forest.oob_prediction_[covered], y[covered]) if covered.any() else None,
        error(table, forest.predict(test), truth),
    ]


def test_a_gap_counts_only_when_it_is_larger_than_its_spread():
    level = Spread.of([10, 20, 30])
    assert Spread.of([11, 22, 33]).against(level).sign() == 1  # 2 ± 1, though each varies by 10
    assert level.against(Spread.of([11, 22, 33])).sign() == -1
    assert Spread.of([10, 22, 34]).against(level).sign() == 0  # 2 ± 2
    assert Spread.of([0.1 + 0.2] * 3).against(Spread.of([0.3] * 3)).is_nil


def test_three_independent_voters_by_hand():
    assert majority_accuracy(3, 0.7, 0) == pytest.approx(0.343 + 3 * 0.49 * 0.3)


@pytest.mark.parametrize(("skill", "copying"), [(0.7, 0.8), (0.4, 0.3), (0.9, 1)])
def test_a_like_minded_majority_by_listing_every_outcome(skill, copying):
    chances = {"copies": copying, True: (1 - copying) * skill, False: (1 - copying) * (1 - skill)}
    total = sum(
        (skill if common else 1 - skill) * np.prod([chances[call] for call in calls])
        for common in (True, False)
        for calls in product(chances, repeat=5)
        if sum(common if call == "copies" else call for call in calls) >= 3
    )
    assert majority_accuracy(5, skill, copying) == pytest.approx(total)


def test_the_drawn_interviews_follow_the_exact_chances():
    right = np.hstack([interviews(11, 0.7, 0.3, seed) for seed in range(400)])
    assert right.mean() == pytest.approx(0.7, abs=0.01)
    assert majority_right(right).mean() == pytest.approx(majority_accuracy(11, 0.7, 0.3), abs=0.01)


@pytest.mark.parametrize("data", ["heart", "cars"])
def test_each_sweep_matches_forests_fitted_one_by_one(data):
    trial = trial_at(f"data={data}&seed=5&trees=9")
    for sweep, rules in [
        (sweep_trees(trial, 9), lambda stop: {"trees": stop}),
        (sweep_depth(trial), lambda stop: {"trees": 9, "max_depth": stop}),
        (sweep_features(trial), lambda stop: {"trees": 9, "max_features": stop}),
    ]:
        for stop, errors in zip(sweep.stops, sweep.errors, strict=True):
            expected = by_hand(trial.table, 7, **rules(stop))
            assert [spread.values[2] for spread in errors] == pytest.approx(expected)


def test_the_three_rivals_are_what_their_names_say():
    trial = trial_at("data=heart&trees=9&draw=tree&replace=no")
    for rival, rules in [
        (trial.one_tree(), {"trees": 1, "bootstrap": False, "max_features": None}),
        (trial.bagging(), {"trees": 9, "max_features": None}),
        (trial.random_forest(), {"trees": 9, "max_features": 3}),
    ]:
        expected = [by_hand(trial.table, seed, **rules)[2] for seed in range(8)]
        assert held_out_error(rival).values == pytest.approx(expected)


def test_copies_of_one_tree_gain_nothing_and_bagged_trees_do():
    trial = trial_at("data=cars&trees=9")
    copies, bagged = members(trial.one_tree().but(trees=9)), members(trial.bagging())
    assert copies.disagreement == 0
    assert copies.alone.against(copies.together).is_nil
    (test, truth), (X, y) = cut(trial.table, 0, 119)
    votes = ForestRegressor(9, max_features=None, random_state=0).fit(X, y).votes(test)
    each = [error(trial.table, tree, truth) for tree in votes.T]
    assert bagged.alone.values[0] == pytest.approx(np.mean(each))
    # For squared error, a crowd beats its average member by exactly the members' variance.
    assert np.mean(each) - bagged.together.values[0] == pytest.approx(votes.var(axis=1).mean())


def test_rho_is_the_covariance_of_pairs_of_trees_over_tables():
    model = retrained(Recipe(0, 1.0, features=2))
    spare = model.votes[3, :, :, retraining.FOREST_TREES :]
    matrices = np.array([np.cov(spare[:, case].T) for case in range(spare.shape[1])])
    pairs = [matrices[:, a, b] for a, b in combinations(range(spare.shape[2]), 2)]
    assert model.floor.values[3] == pytest.approx(np.mean(pairs))
    assert model.tree_variance.values[3] == pytest.approx(np.mean([m.diagonal() for m in matrices]))
    assert model.across_cases > 2 * model.rho


@pytest.mark.parametrize("features", [2, 6])
def test_the_formula_predicts_the_measured_variance(features):
    model = retrained(Recipe(0, 1.0, features=features))
    for trees in retraining.FOREST_SIZES:
        assert model.formula(trees).mean == pytest.approx(model.variance(trees).mean, rel=0.12)


@pytest.mark.parametrize(
    ("recipe", "peer"),
    [
        (Recipe(0, 1.0, crowd=False), DecisionTreeRegressor()),
        (Recipe(0, 1.0, features=2), RandomForestRegressor(32, max_features=2)),
    ],
)
def test_bias_and_variance_are_near_scikit_learns(recipe, peer):
    tables = [table for seed in range(8) for table in retraining.training_tables(seed, 1.0)]
    said = np.array(
        [
            peer.set_params(random_state=number).fit(*table).predict(retraining.CASES)
            for number, table in enumerate(tables)
        ]
    )
    variance = said.var(axis=0, ddof=1).mean()
    bias = np.mean((said.mean(axis=0) - retraining.truth(retraining.CASES)) ** 2) - variance / 64
    assert retrained(recipe).variance().mean == pytest.approx(variance, rel=0.1)
    assert retrained(recipe).squared_bias.mean == pytest.approx(bias, abs=0.05)


def test_repeats_and_questions_match_the_forests_own_steps():
    trial = trial_at("data=penguins&trees=5")
    splits = repeats = 0
    for tree in range(5):
        above = {0: []}
        for step in trial.grown.forest.steps(tree):
            if isinstance(step, NodeSplit):
                splits, repeats = splits + 1, repeats + (step.feature in above[step.node])
                above |= {child: [*above[step.node], step.feature] for child in step.children}
    assert reuse(trial.grown)[:3] == (5, splits, repeats)
    assert repeats > 0
    assert reuse(trial.but(draw="unused").grown).repeats == 0
    assert cost(trial).questions == splits
    assert cost(trial.but(depth=1)).asked == 5


def test_the_four_estimates_by_hand():
    trial = trial_at("data=heart&trees=9&seed=4")
    table, found = trial.table, estimates(trial)

    def forest(**rules):
        return ForestClassifier(9, random_state=4, **rules)

    test, train = cut(table, 4, 30)
    two_way = forest().fit(*train).score(*test)
    test, middle, train = cut(table, 4, 61, 61)
    rivals = [forest(max_features=count).fit(*train) for count in (1, 3)]
    three_way = max(rivals, key=lambda rival: rival.score(*middle)).score(*test)
    parts = np.array_split(np.random.RandomState(4).permutation(303), 5)
    folds = [(np.setdiff1d(range(303), part), part) for part in parts]
    crossed = np.mean(cross_val_predict(forest(), table.X, table.y, cv=folds) == table.y)
    accuracies = [forest().fit(table.X, table.y).oob_score_, two_way, three_way, crossed]
    assert [1 - way.error.values[0] for way in found] == pytest.approx(accuracies)
    assert [(way.tested, way.forests) for way in found[1:]] == [(30, 1), (61, 2), (303, 5)]


def test_fresh_fires_are_no_easier_than_the_known_rule_allows():
    best_possible = 1 - wildfire_chances(wildfire_columns(2000, seed=1)).max(axis=1).mean()
    assert best_possible < error_on_fresh_rows(trial_at("data=wildfire")) < best_possible + 0.1
    assert error_on_fresh_rows(trial_at("data=heart")) is None
