"""Importance, against hand-worked numbers, scikit-learn and the forest asked directly."""

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.tree import DecisionTreeRegressor
from support.showing import play_through, show

from forest_walk.lessons.importance.measures import (
    measure,
    shuffle,
    totals,
    with_copies,
    with_noise,
)
from forest_walk.visits.visit import open_link


def grown_at(query):
    return open_link(f"importance?{query}").grown


def bars(shown, panel):
    rows = shown.panels.find(cls="ranking")[panel].find(cls="rank")
    return {row.find(cls="rank-name")[0].text: row.find(cls="rank-value")[0].text for row in rows}


def test_the_textbook_root_gains_five_forty_ninths():
    shown = show("importance?data=tennis&replace=no&features=4")
    assert "14/14 × (0.459 − 0.357) = 0.102" in shown.panels.text  # 45/98 - 5/14
    assert bars(shown, 0)["Outlook"] == "0.102"


@pytest.mark.parametrize(
    "query", ["data=heart&score=entropy", "data=cars&depth=5", "data=tennis&branches=multiway"]
)
def test_the_gains_shown_add_up_to_the_forests_importances(query):
    grown = grown_at(f"{query}&trees=4")
    sums = np.array([list(totals(grown, t, 999).values()) for t in range(4)])
    shares = sums / sums.sum(axis=1, keepdims=True)
    assert np.allclose(shares.mean(axis=0), grown.forest.feature_importances_)


def test_one_trees_gains_match_scikit_learn():
    grown = grown_at("data=cars&features=7&depth=2")
    X, sums = grown.table.X.drop(columns="Origin"), totals(grown, 0, 3)
    theirs = DecisionTreeRegressor(max_depth=2).fit(X, grown.table.y, grown.tree(0).draw_counts)
    expected = theirs.tree_.compute_feature_importances(normalize=False)
    assert np.allclose([sums[name] for name in X], expected)


@pytest.mark.parametrize("data", ["heart", "cars", "tennis"])
def test_the_shuffle_shown_is_the_one_that_was_scored(data):
    grown = grown_at(f"data={data}&trees=3")
    rises = grown.forest.oob_permutation_importances()
    for at, feature in enumerate(grown.table.columns):
        test = shuffle(grown, 2, feature)
        assert sorted(test.donors) == list(np.flatnonzero(grown.forest.draw_counts_[2] == 0))
        assert test.losses[1].mean() - test.losses[0].mean() == pytest.approx(rises[2, at])


def test_each_shuffled_row_shows_its_donors_value_and_the_trees_answer():
    shown = show("importance?data=penguins&view=shuffle&feature=2&tree=2")
    grown, name = shown.visit.grown, "Bill length (mm)"
    lines = shown.panels.find("tbody")[0].find("tr")
    assert len(lines) == 12
    for line in lines:
        row, donor = (int(token.text) - 1 for token in line.find(cls="token"))
        case = grown.table.row(row) | {name: grown.table.columns[name][donor]}
        assert line.find("td")[4].text.startswith(grown.forest.verdict(case, [1]).answer)


def test_noise_fools_impurity_only():
    shown = show("importance?data=heart&view=noise")
    noisy = with_noise(measure(shown.visit.grown), None)
    assert bars(shown, 0)["Noise"] == f"{noisy.grown.forest.feature_importances_[-1]:.1%}"
    assert noisy.impurity.scores["Noise"] > 0.05 and abs(noisy.permutation.scores["Noise"]) < 0.005
    assert shown.narration.endswith("Only impurity is fooled.")


def test_where_noise_earns_nothing_the_page_says_so():
    shown = show("importance?data=penguins&view=noise&depth=1&features=6")
    assert shown.narration.endswith("This time neither is clearly fooled.")
    assert "Here that is not clear" in shown.panels.text


def test_copies_share_the_credit():
    shown = show("importance?data=wildfire&view=copy&feature=4&copies=2")
    plain = measure(shown.visit.grown)
    wider = with_copies(plain, "Day of year", 2)
    X = wider.grown.table.X
    assert X["Copy 2 of Day of year"].equals(X["Day of year"])
    assert wider.grown.forest.max_features_ == plain.grown.forest.max_features_
    assert wider.permutation.scores["Day of year"] < 0.9 * plain.permutation.scores["Day of year"]
    assert "Both are fooled" in shown.narration


@pytest.mark.parametrize(
    ("rules", "why"),
    [("prune=9", "pruning"), ("leaf=14", "smallest leaf"), ("sample=1", "the same answer")],
)
def test_all_zero_importances_are_explained(rules, why):
    shown = show(f"importance?data=tennis&view=noise&{rules}")
    assert "No tree makes a split" in shown.narration and why in shown.narration
    assert set(bars(shown, 0).values()) == {"0.0%"}


def test_with_no_row_left_out_the_page_says_why_and_offers_a_cure():
    shown = show("importance?data=penguins&view=shuffle&replace=no")
    assert "no out-of-bag rows" in shown.narration
    assert "shuffled" in show(shown.links[-1]).narration


@pytest.mark.parametrize("start", ["data=tennis", "data=cars&trees=1", "data=moons&replace=no"])
def test_next_gives_the_whole_lesson_and_back_undoes_it(start):
    lesson = list(play_through(f"importance?{start}"))
    links = [shown.scene.link for shown in lesson]
    assert "copies=4" in links[-5]
    assert [shown.scene.link for shown in play_through(links[-1], "back")] == links[::-1]
    assert len({shown.narration for shown in lesson}) == len(lesson)
    for shown in lesson:
        assert shown.notes == []
        for figure in shown.figures:
            go.Figure(figure)
