"""`from_sklearn`: the same leaves, probabilities and out-of-bag score as the model itself."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.pipeline import make_pipeline

from forest_core import FeaturesDrawn, NodeSplit, SplitsScored, from_sklearn


def random_model(seed):
    luck = np.random.RandomState(seed)

    def some(*options):
        return options[luck.randint(len(options))]

    rows, classes = luck.randint(15, 120), some(0, 2, 2, 4)
    X = (luck.randn(rows, 4) * some(1, 1e-3, 1e6)).round(some(1, 4, 12)) + some(0, 1000.1)
    y = X[:, 0] - X[:, 0].mean() + X[:, 0].std() * luck.randn(rows) + 1e-9 * luck.randn(rows)
    y = np.array(list("dbca"))[np.argsort(np.argsort(y)) * classes // rows] if classes else y
    X[luck.rand(rows, 4) < some(0, 0, 0.15)] = np.nan
    rules = some(
        {}, {"max_depth": 2}, {"min_samples_leaf": 4}, {"max_leaf_nodes": 5}, {"ccp_alpha": 0.01}
    )
    if bootstrap := some(True, True, False):
        rules |= {"oob_score": True, "max_samples": some(None, 0.7)}
    if classes:
        rules["class_weight"] = some(None, None, "balanced", "balanced_subsample")
        rules["criterion"] = some("gini", "log_loss")
    kind = some("RandomForest", "ExtraTrees") + ("Classifier" if classes else "Regressor")
    model = getattr(ensemble, kind)(some(3, 12), bootstrap=bootstrap, random_state=seed, **rules)
    with warnings.catch_warnings(action="ignore"):  # of rows that no tree left out
        return model.fit(X, y, some(None, None, luck.rand(rows), luck.randint(3, size=rows))), X, y


def beside_every_threshold(model, X, luck):
    """Cases that float32 rounding sends one way or the other."""
    tree, cases = model.estimators_[0].tree_, [np.where(luck.rand(*X.shape) < 0.2, np.nan, X)]
    for feature, threshold in zip(tree.feature, tree.threshold, strict=True):
        if feature >= 0 and np.isfinite(threshold):
            near = X[luck.randint(len(X), size=9)]
            near[:, feature] = threshold + np.spacing(np.float32(threshold)) * np.arange(-4, 5) / 4
            cases.append(near)
    return np.vstack([X, *cases])


@pytest.mark.parametrize("seed", range(120))
def test_it_answers_as_the_model_does(seed):
    model, X, y = random_model(seed)
    forest = pickle.loads(pickle.dumps(from_sklearn(model, X, y)))
    cases = beside_every_threshold(model, X, np.random.RandomState(seed))
    for number, theirs in enumerate(model.apply(cases).T):
        tree = forest.tree(number)
        pairs = set(zip(theirs, tree.apply(cases), strict=True))
        assert len(pairs) == len(set(theirs)) == len({ours for _, ours in pairs})
        assert len(tree) == model.estimators_[number].tree_.node_count
    if hasattr(model, "classes_"):
        shares = model.predict_proba(cases)
        np.testing.assert_allclose(forest.predict_proba(cases), shares, atol=1e-8)
        gaps = np.diff(np.sort(shares)[:, -2:]).ravel()
        sure = (gaps == 0) | (gaps > 1e-8)  # in between, its own rounding decides
        assert (forest.predict(cases) == model.predict(cases))[sure].all()
    else:
        np.testing.assert_allclose(
            forest.predict(cases), model.predict(cases), atol=1e-9 * np.ptp(y)
        )
    np.testing.assert_allclose(forest.feature_importances_, model.feature_importances_, atol=1e-9)
    if model.bootstrap:
        assert forest.tree(1).sample.tolist() == model.estimators_samples_[1].tolist()
        tops = np.sort(getattr(model, "oob_decision_function_", np.eye(2)))[:, -2:]
        by_rounding = ((np.diff(tops) > 0) & (np.diff(tops) < 1e-8)).sum()
        assert forest.oob_score_ == pytest.approx(model.oob_score_, abs=1e-9 + by_rounding / len(y))


X = pd.DataFrame({"a": np.arange(30) % 7 / 10, "b": np.arange(30) % 2 == 0, "c": np.arange(30)})
Y = pd.Series(np.where(np.arange(30) % 7 + np.arange(30) % 3 > 4, "yes", "no"))
MODEL = ensemble.RandomForestClassifier(5, random_state=0).fit(X, Y)


def test_its_steps_invent_no_features_and_its_scores_are_the_models():
    forest = from_sklearn(MODEL, X, Y)
    assert not any(isinstance(step, FeaturesDrawn | SplitsScored) for step in forest.steps())
    with pytest.raises(ValueError, match="does not record"):
        forest.tree(0).candidates(0)
    theirs, tree = MODEL.estimators_[0].tree_, forest.tree(0)
    np.testing.assert_allclose(tree.groups.impurity, theirs.impurity, atol=1e-12)
    for step in filter(lambda step: isinstance(step, NodeSplit), tree.steps()):
        assert step.split.threshold == pytest.approx(theirs.threshold[step.node], rel=1e-6)
        assert len(repr(step.split.threshold)) <= 11


@pytest.mark.parametrize(
    ("model", "table", "target", "cause"),
    [
        (MODEL, X[:-1], Y[:-1], "29 rows, but the model was fitted on 30"),
        (MODEL, X[::-1], Y[::-1], "in the same order: X"),
        (MODEL, X * 2, Y, "in the same order: X"),
        (MODEL, X, Y[::-1], "in the same order: y"),
        (MODEL, X, Y == "yes", "classes are"),
        (MODEL, X[["c", "b", "a"]], Y, "fitted on \\['a'"),
        (MODEL, X[["a"]], Y, "1 features"),
        (MODEL, X.assign(a="x"), Y, "must be the numbers"),
        (ensemble.RandomForestClassifier(), X, Y, "not fitted"),
        (ensemble.GradientBoostingClassifier(), X, Y, "not a scikit-learn random forest"),
        (make_pipeline(MODEL), X, Y, "Pass model\\[-1\\]"),
        (None, X, Y, "NoneType"),
        (ensemble.RandomForestRegressor(2, criterion="poisson").fit(X, X.c), X, X.c, "poisson"),
        (ensemble.RandomForestRegressor(2).fit(X, X[["a", "c"]]), X, X.c, "several targets"),
        (ensemble.RandomForestRegressor(2).fit(X, X.c), X, X.c + 1, "in the same order: y"),
    ],
)
def test_other_data_or_a_model_that_cannot_be_shown_is_refused(model, table, target, cause):
    with pytest.raises(ValueError, match=cause):
        from_sklearn(model, table, target)
