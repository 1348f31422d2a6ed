"""Both boosters against scikit-learn's, on tables without ties, and what the lesson says."""

import math
import re
from itertools import islice

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from support.showing import play_through, show

from forest_core import rank
from forest_walk.lessons.boosting.boosters import mends, rounds
from forest_walk.link_reader import values_in
from forest_walk.tables.bundled import STORIES


def table(seed):
    luck = np.random.RandomState(seed)
    X = luck.rand(120, 3).astype(np.float32).astype(float)
    return X, np.sin(5 * X[:, 0]) + X[:, 1] + 0.3 * luck.randn(120)


@pytest.mark.parametrize(("seed", "rate", "depth"), [(0, 0.5, 1), (1, 0.1, 2), (2, 1, 3)])
def test_gradient_boosting(seed, rate, depth):
    X, y = table(seed)
    theirs = GradientBoostingRegressor(n_estimators=25, learning_rate=rate, max_depth=depth)
    ours = [mend.answers for mend in islice(mends(rank(X), y, rate, depth), 25)]
    np.testing.assert_allclose(ours, list(theirs.fit(X, y).staged_predict(X)), atol=1e-9)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_adaboost(seed, classes):
    X, y = table(seed)
    y = np.argsort(np.argsort(y)) * classes // len(y)
    theirs, ours = (
        AdaBoostClassifier(n_estimators=15).fit(X, y),
        list(islice(rounds(rank(X), y), 15)),
    )
    assert [made.error for made in ours] == pytest.approx(theirs.estimator_errors_)
    assert [made.say for made in ours] == pytest.approx(theirs.estimator_weights_)


@pytest.mark.parametrize("data", ["moons", "blobs"])
def test_the_worked_round_holds_on_a_calculator(data):
    for number in (1, 2, 7):
        sums = show(f"boosting?data={data}&view=weights&round={number}").panels.find("ol")[0]
        (error,), grown, (factor, say), _ = (
            [float(n) for n in re.findall(r"\d+\.\d+", line.find("span")[0].text)]
            for line in sums.children
        )
        others = 2 if data == "blobs" else 1
        assert round(others * (1 - error) / error, 3) == grown[-1]
        assert round(math.log(factor), 3) == say


def test_only_boosting_overfits_on_most_seeds():
    told = [show(f"boosting?view=race&rate=0.5&seed={seed}").narration for seed in range(10)]
    assert sum("Boosting overfits" in text for text in told) >= 8
    assert sum("The forest overfits" in text for text in told) <= 1
    assert "Boosting overfits" in told[0]


def test_each_view_gets_a_table_that_suits_it_and_the_next_page_gets_the_visitors_back():
    start = show("explain?data=tennis").everything.find("a", "onward")[0].attributes["href"][2:]
    steps = list(play_through(start))
    tables = [values_in(shown.scene.link)["data"] for shown in steps]
    assert list(dict.fromkeys(tables)) == ["cars", "moons", "heart"]
    assert "data=tennis" in steps[-1].everything.find("a", "onward")[0].attributes["href"]


@pytest.mark.parametrize("rate", ["0.1", "0.5"])
def test_the_winner_of_a_race_has_the_lower_error(rate):
    ends = re.compile(r"forest ends at ([\d.]+), and boosting at ([\d.]+\d)\. (.*)")
    said = [show(f"boosting?data={data}&view=race&rate={rate}").narration for data in STORIES]
    races = [found.groups() for text in said if (found := ends.search(text))]
    assert races
    for forest, boosting, verdict in races:
        winner = "The forest" if float(forest) < float(boosting) else "Boosting"
        assert verdict == "Their gap is within luck." or (
            forest != boosting and verdict == f"{winner} wins here."
        )
