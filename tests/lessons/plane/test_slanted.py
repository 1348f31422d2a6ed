import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier
from support.showing import show

from forest_walk.lessons.plane import turning


def test_the_diagonal_is_a_staircase_until_it_is_turned():
    curve = show("plane?view=slanted&turn=0").figures[0]["data"][0]
    cuts, cloud = dict(zip(curve["x"], curve["y"], strict=True)), turning.diagonal(0)
    assert cuts[45] == 1
    theirs = DecisionTreeClassifier(random_state=0).fit(cloud.places, cloud.hues).get_n_leaves() - 1
    assert cuts[0] == pytest.approx(theirs, abs=2)  # it breaks ties at random


def test_turning_keeps_every_distance():
    cloud = turning.diagonal(20)
    apart = [np.hypot(*(c.places - c.places[0]).T) for c in (cloud, cloud.turned(35))]
    np.testing.assert_allclose(*apart, atol=1e-8)


def test_slanted_cuts_win_on_most_seeds():
    told = [show(f"plane?view=slanted&of=forest&seed={8 * run}").narration for run in range(6)]
    assert sum("slanted cuts do better" in text for text in told) >= 5
