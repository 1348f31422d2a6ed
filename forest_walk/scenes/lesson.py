"""The frame that the pages after the walk share."""

from collections.abc import Sequence

from forest_walk.markup import Content, Html, bold, el, join
from forest_walk.pictures.panels import panel
from forest_walk.scenes.controls import anchor
from forest_walk.scenes.course import PAGES
from forest_walk.scenes.scene import Scene
from forest_walk.tables.bundled import STORIES
from forest_walk.visit import Visit


def lesson_rail(visit: Visit, *controls: Content) -> Html:
    """What this page teaches, its own controls, and the way on."""
    paths = list(PAGES)
    onward = paths[(paths.index(visit.link.page) + 1) % len(paths)]
    text = f"{'Next' if onward else 'Back to'}: {PAGES[onward].title}"
    return join(
        el("h1.promise", PAGES[visit.link.page].promise),
        controls,
        anchor("a.deeper.onward", visit.to(onward), text),
    )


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
