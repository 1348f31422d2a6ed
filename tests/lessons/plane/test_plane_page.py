"""The plane's pictures and readings, against the forest asked directly."""

import json
import re
from collections import Counter

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from support.showing import play_through, show

from forest_core import ForestClassifier, ForestRegressor
from forest_walk.tables.bundled import bundled_table

MOONS = bundled_table("moons")


def cells_of(shown):
    surface = json.loads(shown.panels.find(has="data-surface")[0].attributes["data-surface"])
    return np.array([(float(x), float(y)) for y in surface["down"] for x in surface["across"]])


def slots(node):
    """What the player would show in each slot, cell by cell."""
    runs = [json.loads(slot.attributes["data-runs"]) for slot in node.find(has="data-runs")]
    return [np.repeat(values, lengths) for lengths, values in runs]


def readings(shown):
    return [slots(reading) for reading in shown.panels.find(cls="plane-reading")]


def moon_forest(trees, **rules):
    return ForestClassifier(trees, random_state=0, **rules).fit(MOONS.X, MOONS.y)


@pytest.mark.parametrize("voting", ["hard", "soft"])
def test_pointing_gives_the_first_trees_votes_and_shows_ties(voting):
    shown = show(f"plane?data=moons&view=vote&first=8&depth=3&voting={voting}")
    forest, cells = moon_forest(8, max_depth=3, voting=voting), cells_of(shown)
    ((tied, said, for_a, for_b),) = readings(shown)
    votes = forest.votes(cells)
    assert (for_a == (votes == "A").sum(axis=1)).all() and (for_a + for_b == 8).all()
    assert (np.array(["A", "B"])[said] == forest.predict(cells)).all()
    if voting == "hard":
        assert tied.any() and (tied == (for_a == 4)).all()
    each = np.array(slots(shown.panels.find(cls="plane-thumbs")[0])).T
    assert (np.array(["A", "B"])[each] == votes).all()


def test_the_painted_cells_have_the_hue_of_the_answer():
    shown = show("plane?data=blobs&view=vote&first=5")
    ((tied, said, *_),) = readings(shown)
    picture = shown.panels.find("svg", "plane-map")[0]
    width, height = map(int, picture.attributes["viewbox"].split()[2:])
    painted = np.full((height, width), -1)
    for path in picture.find("path", "plane-fill"):
        hue = int(re.search(r"hue(\d+)", path.attributes["class"])[1])
        for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path.attributes["d"]):
            left, top, wide, tall = map(int, box)
            assert (painted[top : top + tall, left : left + wide] == -1).all()
            blank = float(path.attributes["fill-opacity"]) == 0
            painted[top : top + tall, left : left + wide] = 9 if blank else hue
    assert (painted.ravel() == np.where(tied, 9, said)).all()


@pytest.mark.parametrize("cuts", ["best", "random"])
def test_a_finished_tree_is_the_forests_own_tree(cuts):
    shown = show(f"plane?data=moons&tree=3&cut=all&cuts={cuts}")
    forest = moon_forest(3, splitter=cuts)
    ((_, said, *_),) = readings(shown)
    assert (np.array(["A", "B"])[said] == forest.votes(cells_of(shown))[:, 2]).all()
    assert f"{forest.tree(2).is_leaf.sum()} rectangles" in shown.narration


def test_the_first_cut_counts_the_draws_on_each_side():
    shown = show("plane?data=moons")
    name, threshold = re.search(r"asking (\w) ≤ (\S+)", shown.narration).groups()
    drawn = moon_forest(1).tree(0).sample
    low = MOONS.X[name].to_numpy()[drawn] <= float(threshold)
    sides = [Counter(MOONS.target_values[drawn][side]) for side in (low, ~low)]
    labels = [
        [int(n.text) for n in label.find("span")] for label in shown.panels.find(has="data-region")
    ]
    assert labels == [[side["A"], side["B"]] for side in sides]
    assert f"{sides[0]['A']} A and {sides[0]['B']} B;" in shown.narration


def test_any_two_columns_and_regression():
    shown = show("plane?data=cars&view=vote&across=3&up=4&trees=7")
    cars = bundled_table("cars")
    X = cars.X[["Horsepower", "Weight (lb)"]].dropna()
    forest = ForestRegressor(7, max_features=2, random_state=0).fit(X, cars.y[X.index])
    ((said, lowest, highest),), votes = readings(shown), forest.votes(cells_of(shown))
    assert np.allclose(
        [said, lowest, highest], [votes.mean(1), votes.min(1), votes.max(1)], atol=0.051
    )
    assert "Left out for a missing cell: 6" in shown.panels.text


def test_best_against_random_quotes_each_forests_error():
    narration = show("plane?data=moons&view=random&of=forest").narration
    for cuts in ("best", "random"):
        assert f"{1 - moon_forest(30, splitter=cuts).oob_score_:.1%} for {cuts}" in narration


def test_clicks_become_edits_that_the_forest_learns_from():
    link = show("plane?data=moons&view=edit&pen=2&click=-2_2.5~1_1").scene.link
    assert "add=-2_2.5_2~1_1_2" in link
    x, y = MOONS.X.iloc[4]
    shown = show(f"{link}&pen=erase&click=1_1~{x}_{y}~5_5")
    assert "add=-2_2.5_2&remove=5&" in shown.scene.link and shown.notes == []

    X = pd.concat([MOONS.X.drop(4), pd.DataFrame({"x": [-2], "y": [2.5]})])
    before, cells = moon_forest(30), cells_of(shown)
    new_point = np.random.RandomState([0, 2, 0]).poisson(1, 30)
    counts = np.column_stack([np.delete(before.draw_counts_, 4, axis=1), new_point])
    after = ForestClassifier(30, random_state=0)
    after.fit(X, [*MOONS.y.drop(4), "B"], draw_counts=counts)
    assert (np.array(["A", "B"])[readings(shown)[1][1]] == after.predict(cells)).all()
    tied = [forest.predict_proba(cells)[:, 0] == 0.5 for forest in (before, after)]
    changed = np.mean((after.predict(cells) != before.predict(cells)) & ~np.all(tied, axis=0))
    assert f"{changed:.1%} for the forest" in shown.narration


def test_a_point_among_its_own_kind_leaves_the_forest_nearly_as_it_was():
    narration = show("plane?data=penguins&view=edit&across=2&up=3&add=37_19_1").narration
    assert float(re.search(r"([\d.]+)% for the forest", narration)[1]) < 0.5


def test_a_tree_whose_whole_sample_is_removed_draws_again():
    shown = show(f"plane?data=moons&view=edit&sample=1&remove={'~'.join(map(str, range(1, 101)))}")
    (_, _, for_a, for_b) = readings(shown)[1]
    assert (for_a + for_b == 30).all()


@pytest.mark.parametrize("bad", ["add=1_2", "add=1_nan_1", "add=1_2_7", "remove=999", "click=a_b"])
def test_a_bad_edit_is_left_out_with_a_note(bad):
    shown = show(f"plane?data=moons&{bad}")
    assert shown.notes and shown.scene == show("plane?data=moons").scene


def test_edits_stay_behind_with_their_table():
    anchor = show("plane?data=moons&add=1_1_2&remove=3").scene.anchor
    assert "add=1_1_2" in show(f"{anchor}&noise=50").scene.link
    moved = show(f"{anchor}&data=penguins")
    assert moved.notes == [] and moved.scene == show("plane?data=penguins").scene


def test_a_class_keeps_its_hue_when_another_is_wiped_out():
    first_class = "~".join(str(row) for row in range(1, 201, 3))
    shown = show(f"plane?data=blobs&cut=all&remove={first_class}")
    ((_, said, for_a, *_),) = readings(shown)
    assert set(said) == {1, 2} and not for_a.any()


def test_a_table_without_two_numbers_offers_others():
    shown = show("plane?data=olympic")
    assert "it has 1." in shown.narration
    assert any(link.startswith("plane?data=moons&") for link in shown.links)


@pytest.mark.parametrize("start", ["data=xor", "data=cars&trees=3", "data=heart&trees=1&prune=9"])
def test_next_gives_the_whole_lesson_and_back_undoes_it(start):
    lesson = list(play_through(f"plane?{start}"))
    links = [shown.scene.link for shown in lesson]
    assert "view=slanted" in links[-6] and "view=edit" in links[-5]
    assert [shown.scene.link for shown in play_through(links[-1], "back")] == links[::-1]
    assert len({shown.narration for shown in lesson}) == len(lesson)
    assert not any(shown.notes for shown in lesson)
    for figure in lesson[-1].figures:
        go.Figure(figure)


def test_each_class_has_its_own_hatching_and_only_on_its_own_cells():
    shown = show("plane?data=wildfire&view=vote&first=5")
    ((tied, said, *_),) = readings(shown)
    picture = shown.panels.find("svg", "plane-map")[0]
    width, slants = int(picture.attributes["viewbox"].split()[2]), {0: set()}
    for path in picture.find("path", "plane-hatch"):
        hue = int(re.search(r"hue(\d+)", path.attributes["class"])[1])
        for line in re.findall(r"M(\d+) (\d+)l(-?\d+) (\d+)", path.attributes["d"]):
            x, y, across, down = map(int, line)
            slants.setdefault(hue, set()).add(slant := across // down)
            cells = y * width + x - (slant < 0) + (width + slant) * np.arange(down)
            assert (said[cells] == hue).all() and not tied[cells].any()
    assert len({frozenset(each) for each in slants.values()}) == 4
