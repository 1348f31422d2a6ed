"""The lessons on one tree and on regression, on the kinds of table that users bring."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.showing import Shown
from support.soundness import NOT_A_NUMBER

from forest_walk.forests.case import Case
from forest_walk.lessons import scene_of
from forest_walk.link_reader import LinkReader
from forest_walk.tables.table import Story, Table
from forest_walk.visits.visit import open_link

RANDOM = np.random.RandomState(0)
NAMES = ["<i>", "$5-$9 *hot*", "back\\"]
FEATURES = {
    "two rows": {"x": [1.0, 2.0]},
    "constant": {"x": [1.0] * 6, "w": ["a"] * 6},
    "only words": {name: RANDOM.choice(NAMES, 15) for name in NAMES},
    "gaps": {"x": [1, np.nan, 3, np.nan, 3, 8], "empty": [np.nan] * 6, "w": [*"aab", None, *"bc"]},
    "wide": {f"x{number}": RANDOM.rand(4) for number in range(200)},
    "long": {"x": RANDOM.randint(0, 9, 100_000), "w": RANDOM.choice(NAMES, 100_000)},
    "tiny": {"x": RANDOM.rand(9) * 1e-12},
}
TARGETS = {
    "one class": lambda rows: ["a"] * rows,
    "many classes": lambda rows: [f"<i>{row % 14}" for row in range(rows)],
    "one number": lambda rows: [2.5] * rows,
    "numbers": lambda rows: np.sin(np.arange(rows)) * 1e6,
}


def play(page, table):
    link = f"{page}?trees=3"
    while link:
        visit = replace(open_link(link), table=table, case=Case.read(LinkReader(""), table))
        shown = Shown(visit, scene_of(visit), visit.link.finish())
        yield shown
        link = shown.scene.next


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("features", FEATURES)
def test_every_step_reads_well(features, target):
    X = pd.DataFrame(FEATURES[features])
    y = pd.Series(TARGETS[target](len(X)), name="y")
    table = Table.of(
        X, y, "regression" if "number" in target else "classification", Story("Made up")
    )
    for page in ["tree", "regression"][: 1 + table.is_regression]:
        last = None
        for shown in play(page, table):
            html = "".join(shown.scene.panels)
            assert shown.notes == [] and shown.narration != last
            assert not NOT_A_NUMBER.search(shown.narration + shown.everything.text)
            assert "<i>" not in html and len(html) < 300_000
            assert ("a random 1,000" in shown.scene.footer) == (features == "long")
            last = shown.narration
