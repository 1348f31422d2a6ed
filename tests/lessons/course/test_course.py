"""The way from page to page, and what the lessons share."""

import gc
import re
import weakref
from itertools import takewhile
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from support.showing import play_through, show

from forest_walk.forests.excerpt import within_budget
from forest_walk.stage.frame import page_link
from forest_walk.tables.bundled import STORIES
from forest_walk.tables.table import Story, Table
from forest_walk.visits.course import PAGES, default_table
from forest_walk.visits.visit import open_link


@pytest.mark.parametrize("data", STORIES)
def test_no_page_link_lands_on_a_page_of_offers(data):
    visit = open_link(f"?data={data}")
    for page in ("plane", "regression"):
        assert "does not suit" not in show(page_link(visit, page)).narration


@pytest.mark.parametrize(
    ("start", "page", "expected"),
    [
        ("?data=tennis", "plane", "plane?data=moons&home=data=tennis&seed=527&trees=6&noise=50"),
        ("?data=tennis", "why", "why?data=digits&home=data=tennis&seed=527&trees=6"),
        ("?data=heart", "regression", "regression?data=cars&home=data=heart&seed=0&trees=30"),
        ("?data=heart&seed=4&trees=9", "plane", "plane?data=heart&seed=4&trees=9"),
        ("?data=tennis&seed=4&trees=9&lock=yes", "why", "why?data=tennis&seed=4&trees=9&lock=yes"),
    ],
)
def test_a_table_is_kept_if_it_suits_or_is_locked(start, page, expected):
    assert unquote(page_link(open_link(start), page)) == expected


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_default_table_suits_it(page):
    assert "does not suit" not in show(f"{page}?data={default_table(page)}").narration


@pytest.mark.parametrize("page", [p for p in list(PAGES)[:-2] if p != "practice"])
def test_the_last_step_offers_the_next_page(page):
    data = "olympic-four" if PAGES[page].stand_in is None else default_table(page)
    *_, last = play_through(page_link(open_link(f"course?data={data}&trees=2"), page))
    (button,) = last.everything.find("button", "next")
    after = list(PAGES)[list(PAGES).index(page) + 1]
    assert button.attributes["data-go"].startswith(f"{after}?")


def test_totals_are_fractions_only_while_they_can_be_read():
    def total(data):
        return show(f"split?data={data}").panels.find(has="data-weighted")[0].text

    assert re.search(r"= \d+/\d+ [=≈] 0\.\d+$", total("tennis"))
    assert not re.search(r"\d{5}", total("heart"))


def test_a_thinned_table_keeps_the_hues_and_lets_the_whole_one_go():
    labels = pd.Series(["rare", *["a", "b"] * 2500], name="y")
    whole = Table.of(pd.DataFrame({"x": np.arange(5001.0)}), labels, "classification", Story("Big"))
    part, alive = within_budget(whole, rows=10), weakref.ref(whole)
    del whole
    gc.collect()
    assert alive() is None
    assert (len(part), part.classes) == (10, {"a": 1, "b": 2})


def test_a_pile_of_draws_keeps_its_classes_apart():
    healthy, ill = show("split?data=heart").figures[0]["data"][:2]

    def heights(trace):
        return [y for x, y in zip(trace["x"], trace["y"], strict=True) if x == 0]

    assert max(heights(healthy)) < min(heights(ill))


def test_the_plane_leads_on_to_a_table_with_features_to_draw_from():
    assert any(link.startswith("why?data=digits&") for link in show("plane?data=moons").links)


def test_the_course_runs_in_its_order_and_the_map_shows_it():
    parts = [card.attributes["data-part"] for card in show("course?").panels.find(has="data-part")]
    assert parts[:4] == ["start", "tree", "", "bootstrap"]
    assert parts[-2:] == ["practice", "recap"]
    assert parts == list(PAGES)[: len(parts)]


def test_every_answer_in_the_recap_leads_to_a_view_that_shows_it():
    links = [link for link in show("recap?shown=6").links if "home=" in link]
    assert len(links) == 6
    for shown in map(show, links):
        assert shown.notes == []
        assert not re.search("could be luck|does not suit|cannot be told", shown.narration)


def test_one_tree_opens_on_an_answer_but_a_link_to_its_table_keeps_its_view():
    assert show("tree?").narration.startswith("A decision tree is a chain of questions.")
    assert "view=answer" in page_link(open_link("?data=heart"), "tree")
    assert show("tree?data=tennis").narration.startswith("The textbook’s tree")


def test_a_case_is_followed_to_the_leaf_that_the_tree_predicts():
    steps = list(takewhile(lambda s: "view=answer" in s.scene.link, play_through("tree?")))
    asked = [re.search(r"about (\w+)\. For day 15 that is (\w+)", s.narration) for s in steps[:-1]]
    assert [" ".join(found.groups()) for found in asked] == [
        "Outlook Rain",
        "Humidity High",
        "Outlook Rain",
        "Wind Weak",
    ]
    assert "The tree answers Yes, going by the 1 day" in steps[-1].narration


@pytest.mark.parametrize("view", ["depth", "prune"])
def test_overfitting_shows_on_most_seeds(view):
    endings = [show(f"tree?view={view}&seed={seed}").panels.text for seed in range(10)]
    assert sum("The full tree overfits" in text for text in endings) >= 8


def test_the_fires_stand_in_for_two_views_and_the_learners_tree_comes_back():
    mine = show(show("tree?data=tennis&view=choose").scene.next)
    depth = show(next(link for link in mine.links if "view=depth" in link))
    assert (depth.visit.settings.data, depth.notes) == ("wildfire", [])
    assert next(link for link in depth.links if "view=choose" in link) == mine.scene.link
    assert show("tree?data=tennis&view=depth").visit.settings.data == "tennis"


def test_the_forest_is_the_steadier_on_most_seeds():
    told = [show(f"plane?view=steady&seed={8 * run}").narration for run in range(6)]
    assert sum("The forest is steadier" in text for text in told) >= 5


def test_impurity_is_fooled_on_the_table_that_importance_opens_on():
    for seed in range(4):
        assert "impurity is fooled" in show(f"importance?view=noise&seed={seed}").narration


def test_the_walk_takes_under_70_presses_and_its_end_leads_to_a_win():
    presses = list(play_through("?data=tennis", strides=True))
    assert len(presses) == 66
    assert len(list(play_through("?data=tennis"))) == 236
    back = play_through(presses[-1].scene.link, "back", strides=True)
    assert [shown.scene.link for shown in back] == [shown.scene.link for shown in presses][::-1]
    why = presses[-1].panels.find(cls="too-few")[0]
    assert "One lucky day moves the error by 7.7 points" in why.text  # 1 in the 13 tested
    assert "beats one tree" in show(why.find("button")[0].attributes["data-go"]).narration


def test_why_shows_six_questions_and_folds_the_rest():
    rail = show("why?").everything
    titles = [tab.text for tab in rail.find("nav", "tabs")[0].children]
    assert [title[-1] for title in titles] == ["?"] * 6
    assert len(rail.find("details")[0].find("a")) == 6


def test_following_the_course_meets_the_vote_from_its_first_tree():
    onward = show("split?").everything.find("a", "onward")[0].attributes["href"][2:]
    assert "goes down 1 tree." in show(onward).narration


def test_the_walks_last_score_counts_every_row():
    shown = show("?data=digits&stage=oob&step=6")
    piles = [int(title.find("strong")[0].text) for title in shown.panels.find(cls="pile-title")]
    assert sum(piles) == 719
    assert f"gets {piles[1]} of 719" in shown.narration
