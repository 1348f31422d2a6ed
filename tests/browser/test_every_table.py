"""Every page on every bundled table, in one tab."""

from itertools import product

from forest_walk.tables.bundled import STORIES
from forest_walk.visits.course import PAGES

OPEN = "(player, detail) => player.dispatchEvent(new CustomEvent('open-link', { detail }))"
DRAWN = """start => {
    const all = (selector) => [...document.querySelectorAll(`.player:not(.waiting) ${selector}`)];
    const link = document.querySelector(".player:not(.waiting)")?.dataset.link;
    const ready = link?.startsWith(start) && all(".chart").every(c => c.querySelector(".main-svg"));
    return ready && {
        narration: all("[data-narration]")[0].textContent,
        panels: all(".panel, .story-picture").length,
        traces: all(".chart > div").map((chart) => chart.data.length),
        offers: all(".offer").length,
    };
}"""


def test_every_page_shows_every_table_or_offers_others(visitor):
    visitor.open("vote")
    for page, data in product(PAGES, STORIES):
        link = f"{page}?data={data}"
        visitor.page.locator(".player").evaluate(OPEN, link)
        shown = visitor.page.wait_for_function(DRAWN, arg=f"{link}&").json_value()
        assert len(shown["narration"].split()) > 3, link
        assert shown["panels"] and all(shown["traces"]), link
        assert bool(shown["offers"]) == ("does not suit" in shown["narration"]), link
    assert visitor.page.locator("[data-testid=stException]").count() == 0


def test_the_last_step_leads_to_the_next_page_on_a_table_that_suits_it(visitor):
    visitor.open("oob?data=tennis&view=check&number=2&help=solution").page.click(".footer .next")
    visitor.page.wait_for_function(DRAWN, arg="plane?data=moons&")
    assert visitor.narration.startswith("Cut 1")
