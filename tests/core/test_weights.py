"""Weights set each row's chance of being drawn, as in scikit-learn 1.9."""

import pickle

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score

from forest_core import ForestClassifier, ForestRegressor

X, Y = np.arange(40.0)[:, None], np.array(["a"] * 32 + ["b"] * 8)
WEIGHTS = np.arange(40) % 4


@pytest.mark.parametrize("sample_weight", [None, WEIGHTS])
@pytest.mark.parametrize("class_weight", ["balanced", {"b": 3}])
@pytest.mark.parametrize("max_samples", [None, 0.9])
def test_rows_are_drawn_as_often_as_scikit_learn_draws_them(
    sample_weight, class_weight, max_samples
):
    rules = {"class_weight": class_weight, "max_samples": max_samples, "random_state": 0}
    ours = ForestClassifier(2000, **rules).fit(X, Y, sample_weight=sample_weight)
    theirs = RandomForestClassifier(2, **rules).fit(X, Y, sample_weight=sample_weight)
    draws, weights = len(theirs.estimators_samples_[0]), theirs._sample_weight
    assert len(ours.tree(0).sample) == draws
    expected = draws * weights / weights.sum()
    assert (abs(ours.draw_counts_.mean(axis=0) - expected) <= 4 * np.sqrt(expected / 2000)).all()


def test_a_weighted_tree_is_the_tree_of_its_sample_and_tells_its_draws():
    forest = ForestRegressor(5, random_state=1).fit(X, X[:, 0] ** 2, sample_weight=WEIGHTS)
    same = ForestRegressor(5, random_state=1).fit(X, X[:, 0] ** 2, draw_counts=forest.draw_counts_)
    assert (forest.votes(X) == same.votes(X)).all()
    drawn = [step.row for step in list(pickle.loads(pickle.dumps(forest)).steps(tree=3))[:40]]
    assert drawn != sorted(drawn)
    assert np.bincount(drawn, minlength=40).tolist() == forest.draw_counts_[3].tolist()


@pytest.mark.parametrize(
    ("rules", "weights", "cause"),
    [
        ({"bootstrap": False}, WEIGHTS, "sample_weight weights the draws"),
        ({"bootstrap": False, "class_weight": "balanced"}, None, "class_weight weights the draws"),
        ({"class_weight": "balanced_subsample"}, None, "balanced_subsample"),
        ({"class_weight": {"c": 2}}, None, "names 'c'"),
        ({}, WEIGHTS - 1, "0 or more"),
        ({}, 0 * WEIGHTS, "zero"),
        ({}, [1, 2], "shape"),
        ({"oob_score": True, "bootstrap": False}, None, "oob_score needs"),
        ({"oob_score": "yes"}, None, "oob_score"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(rules, weights, cause):
    with pytest.raises(ValueError, match=cause):
        ForestClassifier(2, **rules).fit(X, Y, sample_weight=weights)


def test_oob_score_changes_no_tree_and_may_be_a_metric():
    def f1(truth, said):
        return f1_score(truth, said, pos_label="b")

    plain, scored = (
        ForestClassifier(30, oob_score=s, random_state=0).fit(X, Y) for s in (True, f1)
    )
    assert scored.oob_score_ == f1(Y, plain.oob_prediction_.astype(str))
