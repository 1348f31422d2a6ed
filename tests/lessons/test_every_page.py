"""What must hold on every page, for every table."""

from itertools import islice

import plotly.graph_objects as go
import pytest
from support.showing import play_through, show
from support.soundness import RULES, check

from forest_walk.tables.bundled import STORIES
from forest_walk.visits.course import PAGES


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
