"""The frame that the pages after the walk share."""

from collections.abc import Sequence

from forest_walk.links.reader import write_link
from forest_walk.markup import Content, Html, bold, el, join
from forest_walk.pictures.panels import panel
from forest_walk.scenes.controls import anchor, transport
from forest_walk.scenes.course import PAGES
from forest_walk.scenes.scene import Scene
from forest_walk.tables.bundled import STORIES
from forest_walk.visit import Visit


def page_link(visit: Visit, page: str) -> str:
    """On the same forest, or on a table that suits that page if this one does not."""
    stand_in = PAGES[page].stand_in
    if stand_in is None or page == visit.link.page or visit.locked or stand_in.suits(visit.table):
        return visit.to(page)
    return write_link(page, {"data": stand_in.data})


def lesson_rail(visit: Visit, *controls: Content) -> Html:
    """What this page teaches, its own controls, and the way on."""
    text, link = _next_page(visit)
    return join(
        el("h1.promise", PAGES[visit.link.page].promise),
        controls,
        anchor("a.deeper.onward", link, text),
    )


def lesson_transport(visit: Visit, next_label: str | None, has_back: bool) -> list[Html]:
    """After the page's last step, the main button leads to the next page."""
    text, link = _next_page(visit)
    onward = el("button.primary.next", el("span", f"{text} →"), data_go=link)
    return transport(next_label, has_back, onward)


def _next_page(visit: Visit) -> tuple[str, str]:
    paths = list(PAGES)
    onward = paths[(paths.index(visit.link.page) + 1) % len(paths)]
    return f"{'Next' if onward else 'Back to'}: {PAGES[onward].title}", page_link(visit, onward)


def does_not_apply(visit: Visit, why: str, instead: Sequence[str]) -> Scene:
    """For a table that this page has nothing to say about: the reason, and tables that suit it."""
    visit.link.discard()
    offers = [
        anchor(
            "a.offer",
            f"{visit.link.page}?data={name}",
            el("strong", STORIES[name].title),
            el("span", STORIES[name].question),
        )
        for name in instead
    ]
    return Scene(
        link=visit.to(),
        narration=f"This page does not suit {bold(visit.table.story.title)}: {why}",
        panels=[panel("Try it on one of these", None, el("div.offers", offers))],
        columns="1",
        rail=lesson_rail(visit),
        footer=join(),
    )
