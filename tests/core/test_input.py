"""What a table may look like, and how bad input is refused."""

import numpy as np
import pandas as pd
import pytest
from examples import mixed_table, plain_tree
from numpy.testing import assert_array_equal

from forest_core import ForestClassifier, ForestRegressor, count_draws, draw_rows

X, LABELS, NUMBERS = mixed_table(40)


@pytest.fixture(scope="module")
def forest():
    return ForestClassifier(5, random_state=0).fit(X, LABELS)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n_estimators", [0, 1.5, None, True, 10**30]),
        ("criterion", ["squared_error", None]),
        ("max_features", [0, 5, 1.5, "all", [1], np.nan]),
        ("max_depth", [-1, 2.0]),
        ("min_samples_leaf", [0, 1.0, None]),
        ("max_leaf_nodes", [0, "3"]),
        ("ccp_alpha", [-0.1, np.nan, np.inf, None]),
        ("bootstrap", ["no", None]),
        ("max_samples", [0, 0.0, 1.5, 2**40]),
        ("feature_draw", ["node"]),
        ("splitter", ["fast"]),
        ("categorical_split", [True]),
        ("voting", ["mean"]),
        ("random_state", [-1, 2**63, np.random.default_rng(0)]),
        ("n_jobs", [0, 1.0]),
    ],
)
def test_a_bad_parameter_is_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            ForestClassifier(**{name: value}).fit(X, LABELS)


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
@pytest.mark.parametrize(
    ("table", "y", "message"),
    [
        (X[:0], [], "empty: it has no rows"),
        (X[[]], NUMBERS, "empty: it has no columns"),
        (None, [1], "rows and columns"),
        ([1, 2], [1, 2], "rows and columns"),
        ([[1, 2], [3]], [1, 2], "rows and columns"),
        (X, NUMBERS[1:], "40 rows against 39"),
        (X.assign(age=-np.inf), NUMBERS, "'age' holds an infinite value"),
        (np.array([[1], [np.inf]]), [1, 2], "infinite value, in row 1"),
        (X.assign(day=pd.Timestamp("2020-01-01")), NUMBERS, "'day' is of type datetime"),
        (X.assign(z=1j), NUMBERS, "'z' is of type complex"),
        (X.assign(bag=[[1]] * 40), NUMBERS, "'bag' holds cells that cannot be categories"),
        (X[["age", "age"]], NUMBERS, "More than one column is named 'age'"),
        (X, None, "y is missing"),
        ([[1], [2]], [1, None], "y is missing in row 1"),
        ([[1], [2]], ["a", np.nan], "y is missing in row 1"),
        ([[1], [2]], [1, np.inf], "y is infinite"),
        ([[1], [2]], [[1, 2], [3, 4]], "one column"),
        ([[1], [2]], [1, "a"], "y (mixes|must hold numbers)"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(kind, table, y, message):
    with pytest.raises(ValueError, match=message):
        kind(2).fit(table, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda f: f.predict(X.assign(height=1)), r"Unknown columns \['height'\]"),
        (lambda f: f.predict(X.drop(columns="age")), r"Missing columns \['age'\]"),
        (lambda f: f.predict(np.ones((2, 3))), "3 features, but Forest is expecting 4"),
        (lambda f: f.predict(X.assign(age="old")), "'age' must hold numbers"),
        (lambda f: f.predict(X.assign(age=np.inf)), "'age' holds an infinite"),
        (lambda f: f.predict(X[:0]), "empty"),
        (lambda f: f.verdict(X), "one row, not 40"),
        (lambda f: f.verdict({"age": 1}), "Missing columns"),
        (lambda f: f.verdict(X[:1], trees=[5]), "trees must be numbers from 0 to 4"),
        (lambda f: f.verdict(X[:1], trees=[True]), "trees must be a list of whole numbers"),
        (lambda f: f.verdict(X[:1], trees=3), "trees must be a list of whole numbers"),
        (lambda f: f.steps(tree=5), "tree must be"),
        (lambda f: f.tree(-1), "tree must be"),
        (lambda f: f.tree(0).steps_at(len(f.tree(0))), "node must be"),
        (lambda f: f.tree(0).group(-1), "node must be"),
        (lambda f: f.tree(0).splits(0, "height"), "Unknown feature 'height'"),
        (lambda f: f.tree(0).group_of([]), "rows that this tree drew"),
        (lambda f: f.tree(0).splits_of(range(40), "age"), "rows that this tree drew"),
        (lambda f: f.tree(0).splits_of([40], "age"), "rows must be numbers from 0 to 39"),
        (lambda f: f.set_params(depth=1), "no parameter 'depth'"),
        (lambda f: ForestRegressor().predict(X), "not fitted"),
        (lambda f: ForestRegressor(bootstrap=False, max_samples=41).fit(X, NUMBERS), "max_samples"),
        (lambda f: draw_rows(0, 0, 3, 4, replace=False), "n_draws"),
        (lambda f: count_draws(0, 1, 0, 1), "n_rows"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(forest, call, message):
    with pytest.raises(ValueError, match=message):
        call(forest)


def test_columns_are_matched_by_name(forest):
    assert_array_equal(forest.votes(X.iloc[:, ::-1]), forest.votes(X))
    numbers = X.drop(columns="colour")
    other = ForestRegressor(5).fit(numbers, NUMBERS)
    assert_array_equal(other.votes(numbers.iloc[:, ::-1]), other.votes(numbers))


def test_a_case_can_come_in_any_form(forest):
    row = X.iloc[3]
    forms = [row[::-1], row.to_dict(), row.tolist(), tuple(row), row.to_numpy(), X[3:4]]
    steps = [list(forest.vote_steps(form)) for form in forms]
    assert steps == [steps[0]] * len(forms)
    assert [step.vote for step in steps[0]] == forest.votes(X)[3].tolist()


@pytest.mark.parametrize(
    "table",
    [
        X.astype({"colour": "category"}),
        X.astype(object),
        X.convert_dtypes(),
        X.to_numpy(),
        X.to_numpy().tolist(),
        X.set_axis(range(40, 0, -1)),
    ],
)
def test_a_table_can_come_in_any_form(forest, table):
    other = ForestClassifier(5, random_state=0).fit(table, pd.Series(LABELS, dtype="category"))
    assert_array_equal(other.votes(table), forest.votes(X))


@pytest.mark.parametrize(
    "cells", [[True, False], pd.array([True, False]), pd.Categorical([7, 3]), ["1", 1]]
)
def test_flags_and_category_columns_are_categories(cells):
    split = plain_tree(pd.DataFrame({"c": cells}), [0, 1]).tree(0).split(0)
    assert [branch.categories for branch in split.branches] == [(cell,) for cell in cells]


@pytest.mark.parametrize("y", [[True, False], [5, 2], [2.0, -1.0], ["b", "a"]])
def test_labels_keep_their_type(y):
    forest = plain_tree([[0], [1]], y)
    assert forest.classes_.tolist() == sorted(y)
    assert forest.predict([[0], [1]]).tolist() == y
    assert type(forest.verdict([0]).answer) is type(y[0])


def test_a_column_with_no_values_never_splits():
    table = X.assign(blank=np.nan, none=None, words=pd.Series([None] * 40, dtype="str"))
    forest = ForestClassifier(5, random_state=0).fit(table, LABELS)
    assert forest.feature_importances_[4:].tolist() == [0, 0, 0]


def test_a_forest_keeps_its_own_copy_of_the_table():
    table, y = np.asfortranarray(X[["size", "age"]].to_numpy()), NUMBERS.copy()
    expected, forest = (ForestRegressor(2, random_state=0).fit(table, y) for _ in range(2))
    steps = list(expected.steps())
    table[:], y[:] = 0, 0
    assert list(forest.steps()) == steps


def test_a_long_fit_reports_each_batch_of_trees_and_can_be_stopped():
    X = np.random.RandomState(0).rand(20_000, 2)
    y, batches = X[:, 0] > 0.5, []
    forest = ForestClassifier(60, max_depth=1).fit(X, y, on_trees=batches.append)
    assert len(batches) > 1
    assert [tree for batch in batches for tree in batch] == list(range(60))

    def give_up(trees):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        forest.set_params(n_estimators=90).fit(X, y, on_trees=give_up)
    assert forest.votes(X[:1]).shape == (1, 60)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_fit_pauses_and_can_be_stopped_inside_a_tree(threads):
    X, y = np.arange(100_000)[:, None], np.arange(100_000) % 2

    def stop(tree):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ForestClassifier(4, bootstrap=False, n_jobs=threads).fit(X, y, on_pause=stop)


def test_a_tree_goes_on_from_where_it_paused():
    X, y, pauses = np.arange(6000)[:, None], np.arange(6000) % 2, []
    forest = ForestClassifier(2, bootstrap=False, n_jobs=1).fit(X, y, on_pause=pauses.append)
    assert set(pauses) == {0, 1}
    assert (forest.votes(X) == y[:, None]).all()
