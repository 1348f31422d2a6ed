"""Both lessons, on tables that no bundled one resembles."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.showing import Shown

from forest_walk.forests.case import Case
from forest_walk.lessons import scene_of
from forest_walk.link_reader import LinkReader
from forest_walk.tables.table import Story, Table
from forest_walk.visits.visit import open_link

CELLS = np.random.RandomState(0).rand(2500, 2)


def show_on(link, cells, target, task="classification"):
    X = pd.DataFrame(cells, columns=["<b>", "Noise"])
    table = Table.of(X, pd.Series(target, name="$5"), task, Story("Made up"))
    visit = replace(open_link(link), table=table, case=Case.read(LinkReader(""), table))
    return Shown(visit, scene_of(visit), visit.link.finish())


@pytest.mark.parametrize(("page", "rows"), [("plane", "1,000"), ("importance", "2,000")])
def test_a_large_table_is_sampled_and_the_page_says_so(page, rows):
    text = show_on(f"{page}?", CELLS, (CELLS[:, 0] * 14).astype(int)).everything.text
    assert f"random {rows} of" in text and "<b>" in text


@pytest.mark.parametrize("page", ["plane", "importance"])
def test_a_target_too_large_to_square_is_refused(page):
    shown = show_on(f"{page}?", CELLS[:9], CELLS[:9, 0] * 1e200, "regression")
    assert "to square" in shown.narration


def test_added_noise_never_replaces_a_column_of_that_name():
    shown = show_on("importance?view=noise", CELLS[:60], CELLS[:60, 1] > 0.5)
    assert {name.text for name in shown.panels.find(cls="rank-name")} == {"<b>", "Noise", "Noise′"}


def test_splits_that_gain_nothing_are_explained():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    shown = show_on("importance?depth=1&replace=no", corners, list("abba"))
    assert "No split gains anything" in shown.narration


def test_the_last_two_points_cannot_be_removed():
    shown = show_on("plane?remove=1", [[0, 0], [1, 1]], list("ab"))
    assert shown.notes == ["The plane needs at least 2 points."]
