"""What /why and the out-of-bag comparison say, and that they say no more than was found."""

from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from support.showing import Shown, play_through, show

from forest_walk.forests.case import Case
from forest_walk.lessons import scene_of
from forest_walk.lessons.why.page import VIEWS
from forest_walk.tables.table import Story, Table
from forest_walk.visits.visit import open_link

LINKS = [*(f"why?view={view}" for view in VIEWS), "oob?view=compare"]
SIMULATED = ("crowd", "variance", "floor")
ON_THE_TABLE = [link for link in LINKS if not link.endswith(SIMULATED)]


def ruling(shown):
    return shown.panels.find(has="data-ruling")[0].attributes["data-ruling"]


@pytest.mark.parametrize(("first", "questions"), [("crowd", 10), ("floor", 5)])
def test_next_and_back_run_through_the_tabs_or_through_those_folded_away(first, questions):
    forwards = list(play_through(f"why?data=penguins&view={first}"))
    backwards = list(play_through(forwards[-1].scene.link, "back"))
    assert len(forwards) == questions
    assert [shown.scene for shown in backwards[::-1]] == [shown.scene for shown in forwards]
    for shown in forwards[:6]:
        assert shown.panels.find("h2")[0].text.endswith("?")
        assert len(shown.narration.split()) <= 42
        for figure in shown.figures:
            go.Figure(figure)


@pytest.mark.parametrize("view", ["trees", "depth", "draws", "reuse"])
def test_wildfire_refutes_each_belief(view):
    assert ruling(show(f"why?data=wildfire&view={view}")) == "false"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("data=heart&view=depth", "makes no difference beyond luck"),
        ("data=heart&view=contest", "beats one tree. The forest cannot be told apart from bagging"),
        ("data=heart&view=contest&features=13", "ties with bagging"),
        ("data=wildfire&view=reuse", "clearly hurts"),
        ("data=heart&view=draws&stop=1", "All three ways coincide"),
        ("data=tennis&view=draws&stop=1", "All three ways coincide"),
        ("view=floor&drawn=6", "is just bagging"),
        ("skill=40", "worse than chance"),
        ("copying=0", "both panels are independent"),
        ("voters=3&copying=100", "78.4% of the time, and a like-minded one 70.0%"),
    ],
)
def test_the_conclusion_follows_the_result(query, words):
    assert words in show(f"why?{query}").narration


def test_a_belief_is_granted_where_the_table_bears_it_out():
    shown = show("why?data=blobs&noise=70&view=depth")
    assert ruling(shown) == "holds"
    assert "does beat full depth" in shown.narration


@pytest.mark.parametrize("link", ON_THE_TABLE)
def test_tennis_is_called_too_small_and_a_larger_table_is_a_click_away(link):
    shown = show(f"{link}&data=tennis")
    assert "14 days are too few to show that forests work" in shown.narration
    assert not shown.panels.find(cls="clear")
    larger = show(next(offer for offer in shown.links if "data=heart" in offer))
    assert larger.notes == []
    assert "too few" not in larger.narration
    assert larger.scene.link.endswith(link.partition("?")[2])


def test_a_value_between_stops_is_moved_and_noted():
    shown = show("why?voters=4")
    assert "voters=3" in shown.scene.link
    assert "not on the slider" in shown.notes[0]


def test_without_left_out_rows_there_is_no_out_of_bag_estimate():
    assert "no out-of-bag estimate" in show("oob?data=penguins&view=compare&replace=no").narration


def own_tables():
    random = np.random.RandomState(0)
    names = ["<b>", "$5-$9 *hot*", "back\\"]
    gappy = pd.DataFrame(random.choice([*names, None], (60, 3)), columns=names)
    return {
        "two rows": (pd.DataFrame({"a": [1, 2]}), ["x", "y"]),
        "three numbers": (pd.DataFrame({"a": [1, 2, 3]}), [1e-9, 2e-9, 5e30]),
        "one class": (gappy, ["x"] * 60),
        "one value": (gappy, [0.1] * 60),
        "many classes": (gappy, [f"<i>{n % 14}" for n in range(60)]),
        "wide": (pd.DataFrame(random.rand(50, 200)).add_prefix("c"), random.rand(50)),
        "long": (pd.DataFrame({"a": random.rand(5000)}), random.choice(["x", "y"], 5000)),
    }


@pytest.mark.parametrize("name", own_tables())
def test_every_view_holds_up_on_an_awkward_table(name):
    X, y = own_tables()[name]
    y = pd.Series(y, name="y")
    table = Table.of(X, y, "regression" if y.dtype == float else "classification", Story("Mine"))
    for link in ON_THE_TABLE:
        visit = open_link(f"{link}&data=heart&trees=3")
        visit = replace(visit, table=table, case=Case.of_row(table, 0))
        shown = Shown(visit, scene_of(visit), [])
        assert "nan" not in shown.everything.text + shown.narration
        assert ("1,000 of the 5,000 rows" in shown.panels.text) == (name == "long")
