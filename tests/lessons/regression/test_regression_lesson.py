"""The lesson on predicting a number, against NumPy and scikit-learn."""

from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.tree import DecisionTreeRegressor
from support.showing import play_through, show
from support.soundness import RULES, check

from forest_core import ForestRegressor
from forest_walk.forests.one_feature import errors_on, held_out, slices, staircases
from forest_walk.forests.settings import Settings
from forest_walk.tables.bundled import bundled_table

CARS = bundled_table("cars")
WEIGHT, MPG = CARS.X["Weight (lb)"].to_numpy(), CARS.y.to_numpy()


def figure_of(shown, name):
    found = shown.panels.find(has="data-figure-of")
    return next(float(n.text) for n in found if n.attributes["data-figure-of"] == name)


def weighted(shown):
    return float(shown.panels.find(has="data-weighted")[0].find("b")[0].text)


def test_a_table_of_classes_is_offered_cars():
    shown = show("regression?data=penguins")
    assert "is a class" in shown.narration
    assert any(link.startswith("regression?data=cars&") for link in shown.links)


def test_the_worked_rows_add_up():
    shown = show("regression?data=cars")
    rows = [row for body in shown.panels.find("tbody") for row in body.find("tr")[:-1]]
    cars = [int(row.find("th")[0].text) - 1 for row in rows]
    cells = np.array([[float(c.text.replace("−", "-")) for c in row.find("td")] for row in rows])
    truth, mean, miss, square = cells.T
    stump = DecisionTreeRegressor(max_depth=1).fit(WEIGHT[cars, None], MPG[cars])
    assert truth == pytest.approx(MPG[cars])
    assert mean == pytest.approx(stump.predict(WEIGHT[cars, None]), abs=0.005)
    assert miss == pytest.approx(truth - mean, abs=0.01)
    assert square == pytest.approx(miss**2, rel=0.01)
    assert weighted(shown) == pytest.approx(square.mean(), abs=0.01)


def test_any_threshold_scores_as_numpy_does():
    shown = show("regression?data=cars&rows=all&threshold=3500")
    left = float(shown.scene.link.rpartition("=")[2]) >= WEIGHT
    expected = left.mean() * MPG[left].var() + (~left).mean() * MPG[~left].var()
    assert weighted(shown) == pytest.approx(expected, abs=0.005)


def test_each_staircase_is_scikit_learns_tree_on_the_same_sample():
    learned, test = held_out(slices(CARS)["Weight (lb)"], 0)
    assert sorted([*learned.rows, *test.rows]) == list(range(len(CARS)))
    grown = learned.forest(Settings("cars", 0, 5), 3)
    x, answers = staircases(grown, 1500, 5200)
    peers = [
        DecisionTreeRegressor(max_depth=3).fit(learned.x[:, None], learned.y, sample_weight=counts)
        for counts in grown.forest.draw_counts_
    ]
    assert pytest.approx(np.array([peer.predict(x[:, None]) for peer in peers])) == answers.T
    said = np.array([peer.predict(test.x[:, None]) for peer in peers])
    together, alone = errors_on(grown, test)
    assert together[-1] == pytest.approx(((said.mean(axis=0) - test.y) ** 2).mean())
    assert alone[-1] == pytest.approx(((said - test.y) ** 2).mean())


@pytest.mark.parametrize("rules", ["limit=100", "cuts=random"])
def test_past_the_data_the_forest_is_flat_and_a_line_is_not(rules):
    def at(value):
        return show(f"regression?data=cars&view=beyond&{rules}&value={value}")

    for edge, far in ((WEIGHT.max(), 7000), (WEIGHT.min(), 100)):
        assert figure_of(at(far), "forest") == figure_of(at(edge), "forest")
        assert "does not extrapolate" in at(far).narration
    line = np.polyval(np.polyfit(WEIGHT, MPG, 1), 100)
    assert figure_of(at(100), "line") == pytest.approx(line, abs=0.005)
    assert "within its data" in at(3000).narration


def test_out_of_bag_error_is_that_of_each_rows_own_jury():
    forest = ForestRegressor(12, random_state=0).fit(CARS.X, CARS.y)
    said = np.ma.array(forest.votes(CARS.X), mask=forest.draw_counts_.T > 0).mean(axis=1)
    shown = show("regression?data=cars&view=oob&first=12")
    assert figure_of(shown, "error") == pytest.approx(((said - MPG) ** 2).mean(), rel=1e-3)


@pytest.mark.parametrize("rules", ["", *RULES[::2]])
def test_a_clicker_gives_the_whole_lesson_both_ways(rules):
    steps = list(play_through(f"regression?data=cars&{rules}"))
    for before, shown in pairwise(steps):
        check(shown)
        assert shown.narration != before.narration
    assert "view=oob" in steps[-5].scene.link
    backwards = list(play_through(steps[-1].scene.link, "back"))
    assert [s.scene.link for s in backwards[::-1]] == [s.scene.link for s in steps]
    for figure in [] if rules else [figure for shown in steps for figure in shown.figures]:
        go.Figure(figure)


def test_the_staircases_drawn_are_the_trees_answers():
    part = next(iter(slices(CARS).values()))
    forest = held_out(part, 0)[0].forest(Settings("cars", 0, 30), 3).forest
    _, earlier, mean, now = show("regression?data=cars&view=stairs&first=4").figures[0]["data"]
    x, y = (np.array([*earlier[side], None, *now[side]], float) for side in "xy")
    gaps = np.flatnonzero(np.isnan(x))
    assert len(gaps) == 3

    def votes(at):
        return forest.votes(np.array(at)[:, None])[:, :4]

    for tree, corners in enumerate(np.split(np.arange(len(x)), gaps)):
        corners = corners[~np.isnan(x[corners])]
        assert len(corners) > 3 and np.allclose(votes(x[corners])[:, tree], y[corners], atol=0.01)
    assert np.allclose(votes(mean["x"]).mean(axis=1), mean["y"], atol=0.01)
