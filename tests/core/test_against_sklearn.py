"""The same trees as scikit-learn wherever there is no tie, and a place among its estimators."""

import pickle

import numpy as np
import pytest
from examples import mixed_table, plain_tree
from pytest import approx
from sklearn import base, datasets, ensemble, metrics, model_selection, pipeline, preprocessing
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from forest_core import ForestClassifier, ForestRegressor

FAILING_CHECKS = {
    "check_estimators_unfitted": (
        "It wants scikit-learn's own NotFittedError, and forest_core runs without scikit-learn. "
        "Ours has the same name and the same bases."
    ),
    "check_estimators_empty_data_messages": (
        "An empty X is a ValueError, as it asks, but in plainer words than the ones it looks for."
    ),
    "check_sample_weight_equivalence_on_dense_data": (
        "Weighted draws equal repeated rows only on average. scikit-learn's forests fail it too."
    ),
    "check_supervised_y_2d": (
        "It wants a warning for a y of shape (rows, 1). That can mean only one thing here, "
        "so it is taken without one."
    ),
}


@parametrize_with_checks(
    [ForestClassifier(10), ForestRegressor(10)],
    expected_failed_checks=lambda forest: FAILING_CHECKS,
    xfail_strict=True,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def numeric_table(n, levels, classes, gaps=0.0):
    """Whole numbers, which scikit-learn's float32 holds exactly."""
    rng = np.random.default_rng(n)
    X = rng.integers(0, levels, (n, 5)).astype(float)
    y = np.sin(X[:, 0] * 6 / levels) + X[:, 1] / levels + rng.normal(0, 0.4, n)
    X[rng.random(X.shape) < gaps] = np.nan
    return X, np.argsort(np.argsort(y)) * classes // n if classes else y


def count_equal_splits(tree, theirs):
    """Walk both trees down to their leaves, or to a tie that they settle differently."""
    equal, pairs = 0, [(0, 0)]
    while pairs:
        node, other = pairs.pop()
        group, split = tree.group(node), tree.split(node)
        assert group.draws == theirs.weighted_n_node_samples[other]
        assert len(group.rows) == theirs.n_node_samples[other]
        assert group.impurity == approx(theirs.impurity[other], abs=1e-9)
        children = [theirs.children_left[other], theirs.children_right[other]]
        assert (split is None) == (children[0] < 0)
        if split is None:
            continue
        weights = theirs.weighted_n_node_samples[children]
        assert split.impurity == approx(theirs.impurity[children] @ weights / group.draws, abs=1e-9)
        if any(c.tied for c in tree.candidates(node)):
            continue
        if tree.splits(node, split.feature).best.sum() == 1:
            assert split.feature == theirs.feature[other]
            threshold = np.inf if split.threshold is None else split.threshold
            assert threshold == theirs.threshold[other]
            pairs += zip(tree.children(node), children, strict=True)
            equal += 1
    return equal


@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("gini", 7), ("entropy", 3), ("squared_error", 0)]
)
@pytest.mark.parametrize(
    ("n", "levels", "gaps", "params"),
    [
        (500, 10**6, 0, {}),
        (500, 12, 0, {"min_samples_leaf": 4}),
        (500, 1000, 0.1, {"max_depth": 5}),
        (6000, 10**6, 0, {"max_depth": 5}),
    ],
)
def test_our_sample_as_weights_gives_the_same_tree(criterion, classes, n, levels, gaps, params):
    X, y = numeric_table(n, levels, classes, gaps)
    params = {"criterion": criterion, "random_state": 0, **params}
    kind, their_kind = (
        (ForestClassifier, DecisionTreeClassifier)
        if classes
        else (ForestRegressor, DecisionTreeRegressor)
    )
    forest = kind(1, max_features=None, **params).fit(X, y)
    theirs = their_kind(**params).fit(X, y, sample_weight=forest.draw_counts_[0])
    assert count_equal_splits(forest.tree(0), theirs.tree_) >= 10


@pytest.mark.parametrize("params", [{"max_leaf_nodes": 12}, {"ccp_alpha": 0.004}])
def test_best_first_and_pruned_trees_are_the_same(params):
    X, y = numeric_table(400, 10**6, 0)
    ours = plain_tree(X, y, ForestRegressor, **params)
    theirs = DecisionTreeRegressor(random_state=0, **params).fit(X, y)
    assert ours.predict(X) == approx(theirs.predict(X))
    assert ours.feature_importances_ == approx(theirs.feature_importances_)


def test_the_pruning_path_is_the_same():
    X, y = numeric_table(300, 10**6, 0)
    ours = plain_tree(X, y, ForestRegressor, min_samples_leaf=5).tree(0).pruning_path()
    theirs = DecisionTreeRegressor(min_samples_leaf=5).cost_complexity_pruning_path(X, y)
    assert [alpha for alpha, _ in ours] == approx(theirs.ccp_alphas[1:])


@pytest.mark.parametrize(
    ("load", "kind", "their_kind"),
    [
        (datasets.load_breast_cancer, ForestClassifier, ensemble.RandomForestClassifier),
        (datasets.load_digits, ForestClassifier, ensemble.RandomForestClassifier),
        (datasets.load_diabetes, ForestRegressor, ensemble.RandomForestRegressor),
    ],
)
def test_out_of_bag_scores_are_alike(load, kind, their_kind):
    X, y = load(return_X_y=True)
    ours = kind(200, max_features=3, random_state=0).fit(X, y)
    theirs = their_kind(200, max_features=3, oob_score=True, random_state=0).fit(X, y)
    assert ours.oob_score_ == approx(theirs.oob_score_, abs=0.02)


def test_scores_are_accuracy_and_r_squared():
    X, labels, numbers = mixed_table()
    forest = ForestRegressor(3, random_state=0).fit(X, numbers)
    covered = forest.oob_rows_
    assert forest.score(X, numbers) == approx(metrics.r2_score(numbers, forest.predict(X)))
    expected = metrics.r2_score(numbers[covered], forest.oob_prediction_[covered])
    assert forest.oob_score_ == approx(expected)
    forest = ForestClassifier(3, random_state=0).fit(X, labels)
    assert forest.score(X, labels) == metrics.accuracy_score(labels, forest.predict(X))


def test_clone_keeps_the_parameters_and_drops_the_fit():
    X, y, _ = mixed_table()
    copy = base.clone(ForestClassifier(5, voting="soft").fit(X, y))
    assert repr(copy) == "ForestClassifier(n_estimators=5, voting='soft')"
    assert not hasattr(copy, "classes_")
    assert base.is_classifier(copy)
    assert base.is_regressor(ForestRegressor())


def test_cross_validation_grid_search_and_pipeline():
    X, y = datasets.load_iris(return_X_y=True)
    steps = pipeline.make_pipeline(preprocessing.StandardScaler(), ForestClassifier(random_state=0))
    assert model_selection.cross_val_score(steps, X, y, scoring="roc_auc_ovr").min() > 0.9
    search = model_selection.GridSearchCV(steps, {"forestclassifier__max_depth": [0, 3]}).fit(X, y)
    assert search.best_params_ == {"forestclassifier__max_depth": 3}
    X, _, y = mixed_table()
    assert model_selection.cross_val_score(ForestRegressor(random_state=0), X, y).mean() > 0.2


def test_pickle():
    X, y, _ = mixed_table()
    forest = ForestClassifier(5).fit(X, y)
    score, copy = forest.oob_score_, pickle.loads(pickle.dumps(forest))
    assert (copy.predict_proba(X) == forest.predict_proba(X)).all()
    assert (copy.oob_score_, list(copy.steps(4))) == (score, list(forest.steps(4)))
