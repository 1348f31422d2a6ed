"""What must not change a forest, and what must be uniform."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from examples import mixed_table, partition, questions, tennis
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare, kstest

from forest_core import ForestClassifier, ForestRegressor, count_draws, draw_rows, model, rank

X, LABELS, NUMBERS = mixed_table()
OPTIONS = [
    {},
    {"splitter": "random", "min_samples_leaf": 3},
    {"categorical_split": "multiway", "feature_draw": "unused", "max_samples": 0.5},
    {"feature_draw": "tree", "max_leaf_nodes": 9, "bootstrap": False},
]
with_options = pytest.mark.parametrize("options", OPTIONS)
with_both_tasks = pytest.mark.parametrize(
    ("kind", "y"), [(ForestClassifier, LABELS), (ForestRegressor, NUMBERS)]
)


def grow(options, X=X, y=LABELS, kind=ForestClassifier, trees=4, **more):
    return kind(trees, random_state=7, **options, **more).fit(X, y)


def partitions(forest):
    return [partition(forest.tree(tree)) for tree in range(4)]


@with_options
def test_renaming_classes_and_categories(options):
    names = {"low": "c", "mid": "a", "high": "b"}
    renamed = X.assign(colour=X["colour"].str[::-1])
    before, after = grow(options), grow(options, renamed, [names[label] for label in LABELS])
    assert partitions(before) == partitions(after)
    assert [names[label] for label in before.predict(X)] == after.predict(renamed).tolist()
    assert after.classes_.tolist() == ["a", "b", "c"]


@with_options
@pytest.mark.parametrize("factor", [1e-30, 3.7, 1e200])
def test_rescaling_a_feature(options, factor):
    rescaled = X.assign(size=(X["size"] + 5) * factor)
    assert partitions(grow(options)) == partitions(grow(options, rescaled))


@with_options
@pytest.mark.parametrize(("factor", "offset"), [(1e-200, 0), (-3.7, 0), (1e200, 0), (1, 1e12)])
def test_rescaling_the_target(options, factor, offset):
    y = NUMBERS.round()  # whole numbers make many ties, which must stay ties
    before, after = (grow(options, X, t, ForestRegressor) for t in (y, y * factor + offset))
    assert partitions(before) == partitions(after)
    assert_allclose((after.predict(X) - offset) / factor, before.predict(X), atol=1e-3)
    assert_allclose(after.feature_importances_, before.feature_importances_)


@with_options
@with_both_tasks
def test_adding_trees(options, kind, y):
    few, many = (grow(options, X, y, kind, trees) for trees in (4, 30))
    assert partitions(few) == partitions(many)
    assert_array_equal(few.predict(X), many.predict_by_size(X)[:, 3])
    answers, covered = many.oob_prediction_by_size()
    assert_array_equal(few.oob_prediction_, answers[:, 3])
    assert_array_equal(few.oob_rows_, covered[:, 3])


@with_both_tasks
def test_threads_and_batches(kind, y, monkeypatch):
    def results(forest):
        cases = mixed_table(700, seed=1)[0]
        return [
            *(ask(cases) for ask in (forest.predict, forest.predict_by_size, forest.votes)),
            *(forest.oob_prediction_, forest.feature_importances_, partition(forest.tree(6))[-1]),
            forest.oob_permutation_importances(),
        ]

    expected = results(grow({}, X, y, kind, 11))
    monkeypatch.setattr(model, "ROWS_PER_GROVE", 300)
    monkeypatch.setattr(model, "CASES_AT_ONCE", 100)
    for n_jobs in (1, 3, -1):
        for got, wanted in zip(
            results(grow({}, X, y, kind, 11, n_jobs=n_jobs)), expected, strict=True
        ):
            assert_array_equal(got, wanted)


def test_many_threads_can_read_one_forest():
    def read(forest):
        return list(forest.steps(0)), forest.oob_score_, forest.verdict(X.iloc[0])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, [grow({})] * 8)) == [read(grow({}))] * 8


@with_options
@pytest.mark.parametrize("gaps", [False, True])
def test_cases_on_a_line_or_in_a_team_go_where_they_go_alone(options, gaps):
    forest = grow(options, y=NUMBERS, kind=ForestRegressor, max_features=3)
    cases = X.iloc[np.arange(700) // 50].assign(size=np.linspace(-3, 3, 700))
    cases = cases if gaps else cases.fillna({"weight": 0})
    mixed = np.random.default_rng(0).permutation(700)
    assert_array_equal(forest.votes(cases)[mixed], forest.votes(cases.iloc[mixed]))
    alone = [forest.votes(cases[case : case + 1]) for case in range(0, 700, 35)]
    assert_array_equal(forest.votes(cases)[::35], np.concatenate(alone))


def test_a_line_ends_where_a_category_changes_though_its_number_rises():
    table = {"kind": list("abcdefgh") * 5, "size": np.arange(40.0)}
    forest = ForestClassifier(10, max_features=2, random_state=0).fit(table, [0, 1] * 20)
    assert_array_equal(forest.predict(table), [0, 1] * 20)


def test_a_shallow_tree_is_the_top_of_the_deep_one():
    shallow, deep = grow({"max_depth": 3}).tree(2), grow({}).tree(2)
    top = [rows for rows, depth in zip(partition(deep), deep.depth, strict=True) if depth <= 3]
    assert partition(shallow) == top


def test_for_stumps_the_three_ways_to_draw_features_coincide():
    ways = ("split", "tree", "unused")
    split, tree, unused = (grow({"max_depth": 1, "feature_draw": way}) for way in ways)
    assert list(split.steps()) == list(tree.steps()) == list(unused.steps())


@with_both_tasks
def test_permutation_importance_is_the_rise_under_the_shuffle_shown(kind, y):
    forest = grow({}, X, y, kind)

    def error(cases, rows):
        answers = forest.votes(cases)[:, 2]
        return np.mean(answers != y[rows] if y is LABELS else (answers - y[rows]) ** 2)

    rises = forest.oob_permutation_importances()
    for feature, rise in zip(X, rises[2], strict=True):
        rows, donors = forest.oob_shuffle(2, feature)
        assert (
            sorted(donors) == rows.tolist() == np.flatnonzero(forest.draw_counts_[2] == 0).tolist()
        )
        shuffled = X.iloc[rows].assign(**{feature: X[feature].to_numpy()[donors]})
        assert rise == pytest.approx(error(shuffled, rows) - error(X.iloc[rows], rows))
    assert_allclose(forest.oob_permutation_importances_, rises.mean(axis=0))


@pytest.mark.parametrize("replace", [True, False])
def test_rows_can_be_drawn_without_a_forest(replace):
    forest = grow({"bootstrap": replace, "max_samples": 60})
    assert_array_equal(draw_rows(7, 3, len(X), 60, replace), forest.tree(3).sample)
    assert_array_equal(count_draws(7, 4, len(X), 60, replace), forest.draw_counts_)
    assert_array_equal(forest.tree(3).draw_counts, forest.draw_counts_[3])
    assert (forest.draw_counts_.max() > 1) == replace


@pytest.mark.parametrize(("replace", "outcomes"), [(True, 4**3), (False, 4 * 3 * 2)])
def test_every_sample_is_equally_likely(replace, outcomes):
    pairs = [(seed, tree) for seed in range(60) for tree in range(60)]
    samples = Counter(tuple(draw_rows(*pair, 4, 3, replace)) for pair in pairs)
    assert len(samples) == outcomes
    assert chisquare(list(samples.values())).pvalue > 0.001


def test_the_share_of_rows_left_out():
    left_out = count_draws(0, 5000, 14, 14) == 0
    assert left_out.mean() == pytest.approx((13 / 14) ** 14, abs=0.004)


def test_every_draw_of_features_is_equally_likely_whatever_the_parent_drew():
    cube = np.indices((2, 2, 2)).reshape(3, -1).T
    forest = ForestClassifier(720, max_features=2, bootstrap=False, random_state=0)
    trees = map(forest.fit(cube, cube.sum(axis=1) % 2).tree, range(720))
    draws = Counter((t.steps_at(0)[0].features, t.steps_at(1)[0].features) for t in trees)
    assert len(draws) == 36
    assert chisquare(list(draws.values())).pvalue > 0.001


def test_random_cuts_are_uniform_and_short():
    forest = ForestClassifier(500, splitter="random", bootstrap=False, random_state=0)
    forest.fit([[0], [1], [10]], ["a", "b", "b"])
    cuts = np.array([forest.tree(tree).split(0).threshold for tree in range(500)])
    assert kstest(cuts / 10, "uniform").pvalue > 0.001
    assert np.mean(cuts == cuts.round(2)) > 0.99


def test_a_forest_without_a_seed_can_be_grown_again():
    first, second = (ForestClassifier(4).fit(X, LABELS) for _ in range(2))
    again = ForestClassifier(4, random_state=first.seed_).fit(X, LABELS)
    assert partitions(again) == partitions(first) != partitions(second)


def test_the_recorded_forests_have_not_drifted():
    """Saved links name a forest by its seed. If this fails, every one of them shows another."""
    forest = ForestClassifier(3, max_features=2, random_state=0).fit(*tennis())
    features = ["".join(q[0][0] if q else "." for q in questions(forest.tree(t))) for t in range(3)]
    assert forest.tree(0).sample.tolist() == [2, 8, 5, 13, 8, 11, 12, 7, 3, 1, 1, 3, 10, 10]
    assert features == ["HO.W.O..T.W..", "TO.W..HO...", "OT.TW...T.O.W.."]
    assert forest.oob_shuffle(0, "Wind")[1].tolist() == [6, 9, 4, 0]
    assert draw_rows(2**63 - 1, 400, 10, 5, replace=False).tolist() == [4, 1, 8, 7, 0]
    table = pd.DataFrame({"a": [1, 2, 4, 8, 16], "b": [3, 1, 4, 1, 5]})
    forest = ForestRegressor(1, splitter="random", random_state=0).fit(table, range(5))
    assert [question for question in questions(forest.tree(0)) if question] == [
        ("b", 3.71),
        ("a", 1.988),
        ("b", 4.362),
    ]


@with_options
@with_both_tasks
def test_rows_of_a_ranked_table_grow_the_same_forest_as_those_of_the_table(options, kind, y):
    ranked, random = rank(X), np.random.RandomState(0)
    for size in (1, 5, 40, 200):
        rows = random.randint(len(X), size=size)
        quick, slow = (grow(options, x, y[rows], kind) for x in (ranked.take(rows), X.take(rows)))
        assert list(quick.steps()) == list(slow.steps())
        assert_array_equal(quick.votes(X), slow.votes(X))
        assert_array_equal(quick.votes(ranked.take(rows // 2)), slow.votes(X.take(rows // 2)))
        assert quick.training_table()[0].equals(slow.training_table()[0])


def test_a_ranked_table_must_have_the_columns_that_were_learned():
    with pytest.raises(ValueError, match="must have the columns"):
        grow({}).predict(rank(X.iloc[:, ::-1]))
    with pytest.raises(ValueError, match="'colour' holds categories in only one"):
        grow({}).predict(rank(X.assign(colour=1.0)))


@pytest.mark.parametrize("rows", [[], [-1], [len(X)], [0.5]])
def test_a_ranked_table_refuses_rows_that_it_does_not_have(rows):
    with pytest.raises(ValueError, match="rows must"):
        rank(X).take(rows)


@with_options
@with_both_tasks
def test_a_trees_arrays_say_exactly_what_its_nodes_do(options, kind, y):
    forest = grow(options, X, y, kind)
    tree = forest.tree(1)
    every, asked = tree.groups, questions(tree)
    for node in range(len(tree)):
        group = tree.group(node)
        assert (every.draws[node], tuple(every.counts[node])) == (group.draws, group.counts)
        assert (every.impurity[node], every.answer[node]) == (group.impurity, tree.answer(node))
        name, threshold = asked[node] or (None, None)
        assert [*X.columns, None][tree.feature[node]] == name
        assert_array_equal(tree.threshold[node], np.nan if threshold is None else threshold)
    leaves = [list(forest.vote_steps(X.iloc[row]))[1].path[-1] for row in range(len(X))]
    assert tree.apply().tolist() == tree.apply(X).tolist() == leaves


@pytest.mark.parametrize("options", [{}, {"ccp_alpha": 0.01, "criterion": "entropy"}])
def test_given_samples_grow_the_trees_that_drew_them(options):
    small, large = grow(options, max_samples=40), grow(options, max_samples=900)
    counts = np.vstack([small.draw_counts_[:2], large.draw_counts_[2:]])
    given = ForestClassifier(4, random_state=7, **options).fit(X, LABELS, draw_counts=counts)
    assert_array_equal(given.draw_counts_, counts)
    for index, drew in enumerate([small, small, large, large]):
        ours, theirs = given.tree(index), drew.tree(index)
        assert list(ours.steps())[len(ours.sample) :] == list(theirs.steps())[len(ours.sample) :]
        assert sorted(theirs.sample) == ours.sample.tolist()
        assert ours.pruning_path() == theirs.pruning_path()
    assert_array_equal(given.oob_rows_, (counts == 0).any(axis=0))


@pytest.mark.parametrize(
    "counts", [[[1, 1]], [[0, 0, 0]], [[2, -1, 1]], [[1.0, 1, 1]], [[2**40] * 3]]
)
def test_impossible_samples_are_refused(counts):
    with pytest.raises(ValueError, match="draw_counts must"):
        ForestClassifier(1).fit([[1], [2], [3]], [0, 1, 1], draw_counts=counts)


def test_a_line_may_be_longer_than_the_cases_that_are_polled_at_once():
    forest = ForestRegressor(3, random_state=0).fit([[0], [1], [2], [3]], [0, 1, 4, 9])
    line = np.linspace(-1, 4, 10_000)[:, None]
    assert_array_equal(forest.predict(line), forest.predict(line[::-1])[::-1])
