"""The way from page to page, and what the lessons share."""

import gc
import re
import weakref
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
        ("?data=tennis", "plane", "plane?data=moons&home=data=tennis&seed=527&trees=6"),
        ("?data=tennis", "why", "why?data=heart&home=data=tennis&seed=527&trees=6"),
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


@pytest.mark.parametrize("page", list(PAGES)[1:10])
def test_the_last_step_offers_the_next_page(page):
    data = "olympic-four" if PAGES[page].stand_in is None else default_table(page)
    *_, last = play_through(f"{page}?data={data}&trees=2")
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
    whole = Table(pd.DataFrame({"x": np.arange(5001.0)}), labels, "classification", Story("Big"))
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
    assert any(link.startswith("why?data=heart&") for link in show("plane?data=moons").links)
