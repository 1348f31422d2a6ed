"""The table whose rows are pictures."""

import re

import numpy as np
import pytest
from sklearn.datasets import load_digits
from support.showing import parse, play_through, show
from support.soundness import check

from forest_walk.stage.pictures.pixels import pointer, row_picture
from forest_walk.tables.bundled import bundled_table

TABLE = bundled_table("digits")


def test_it_is_scikit_learns_threes_fives_eights_and_nines():
    X, y = load_digits(return_X_y=True)
    kept = np.isin(y, [3, 5, 8, 9])
    assert np.array_equal(TABLE.X, X[kept])
    assert TABLE.y.map({"Three": 3, "Five": 5, "Eight": 8, "Nine": 9}).tolist() == y[kept].tolist()


@pytest.mark.parametrize("row", [0, 300, 718])
def test_a_picture_has_each_pixels_ink_in_its_place(row):
    inks = np.zeros((8, 8))
    for layer in parse(row_picture(TABLE, row)).find("path"):
        for box in re.findall(r"M(\d) (\d)h(\d)v(\d)", layer.attributes["d"]):
            x, y, wide, tall = map(int, box)
            inks[y : y + tall, x : x + wide] = round(16 * float(layer.attributes["opacity"]))
    assert inks.ravel().tolist() == TABLE.X.iloc[row].tolist()


def test_a_question_points_at_its_pixel():
    (mark,) = parse(pointer(TABLE, "Pixel F3")).find("rect")
    assert (mark.attributes["x"], mark.attributes["y"]) == ("5", "2")
    root = show("tree?data=digits&view=answer").panels.find("g", "node")[0]
    assert "Pixel F3?" in root.text
    assert root.find("rect", "pointed")[0].attributes == mark.attributes


def test_importance_is_a_heat_map():
    shown = show("importance?data=digits")
    cells = shown.panels.find(cls="heat")[-1].find("span")
    scores = shown.visit.grown.forest.feature_importances_
    assert [cell.attributes["style"] for cell in cells] == [
        f"--ink-share:{score / scores.max():.0%}" for score in scores
    ]


@pytest.mark.parametrize("page", ["", "tree", "vote", "oob", "importance", "plane", "why"])
def test_each_pages_first_steps_are_sound(page):
    for _, shown in zip(range(14), play_through(f"{page}?data=digits&trees=3"), strict=False):
        check(shown)


def test_a_missing_or_impossible_pixel_is_drawn():
    for page in ("vote?", "?stage=vote&step=1&"):
        check(show(f"{page}data=digits&x1=%3F&x2=-5&x3=1e300"))


def test_why_opens_on_all_the_digits_and_tells_the_three_methods_apart():
    shown = show("why?view=contest")
    assert "216 of 719 pictures" in shown.panels.text
    assert shown.narration.endswith("The forest beats one tree. The forest beats bagging.")
