"""What must hold on every page, for every table."""

import re
from itertools import islice

import plotly.graph_objects as go
import pytest
from reading import play_through, show

from forest_walk.scenes.course import PAGES
from forest_walk.tables.bundled import STORIES

RULES = [
    "trees=1",
    "trees=9&depth=1&voting=soft",
    "features=1&draw=unused&branches=multiway&score=entropy",
    "features=1&draw=tree&cuts=random&leaf=2",
    "replace=no&features=99&leaves=3",
    "sample=1&prune=0.05",
]
NOT_A_NUMBER = re.compile(r"\b(nan|None|inf)\b|np\.|<generator")


def check(shown):
    assert shown.narration.strip()
    assert not NOT_A_NUMBER.search(f"{shown.narration} {shown.everything.text}"), shown.scene.link
    again = show(shown.scene.link)
    assert again.notes == []
    assert again.scene == shown.scene


@pytest.mark.parametrize("data", STORIES)
@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_and_its_link_restores_it(page, data):
    shown = show(f"{page}?data={data}")
    assert shown.notes == []
    check(shown)
    for figure in shown.figures:
        go.Figure(figure)


@pytest.mark.parametrize("data", ["olympic-four", "olympic", "penguins", "cars"])
@pytest.mark.parametrize("page", PAGES)
def test_every_link_on_a_page_leads_to_a_sound_view(page, data):
    for link in dict.fromkeys(show(f"{page}?data={data}&trees=6").links):
        shown = show(link)
        assert shown.notes == [], link
        check(shown)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("data", ["olympic-four", "tennis", "cars"])
@pytest.mark.parametrize("page", PAGES)
def test_steps_differ_under_any_rules(page, data, rules):
    last = None
    for shown in islice(play_through(f"{page}?data={data}&trees=3&{rules}"), 12):
        check(shown)
        assert shown.narration != last
        last = shown.narration
