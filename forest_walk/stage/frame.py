"""The frame that the pages after the walk share."""

from collections.abc import Sequence

from forest_walk.link_reader import with_values
from forest_walk.stage.controls import anchor, button, transport
from forest_walk.stage.panels import panel
from forest_walk.stage.scene import Scene
from forest_walk.tables.bundled import STORIES
from forest_walk.text.markup import Content, Html, bold, el, join
from forest_walk.visits.course import PAGES, page_after, stand_in_for
from forest_walk.visits.visit import Visit


def page_link(visit: Visit, page: str) -> str:
    """On the visitor's own forest, or on a table that suits that page if theirs does not."""
    home, stand_in, view = visit.at_home, PAGES[page].stand_in, PAGES[page].opening
    if page == visit.link.page and not view:
        return visit.to()
    if stand_in is None or home.locked or stand_in.suits(home.table):
        return home.to(page, view=view)
    return home.on_table(stand_in.data, page, noise=stand_in.noise, view=view)


def beginning_of(visit: Visit, page: str) -> str:
    """For someone who is following the course."""
    return with_values(page_link(visit, page), **PAGES[page].first_step)


def why_it_stands_in(visit: Visit, view: str | None) -> str | None:
    stand_in = stand_in_for(visit.link.page, view)
    if not (visit.home and stand_in) or stand_in.suits((home := visit.at_home).table):
        return None
    return (
        f"This needs {stand_in.needs}, so {bold(visit.table.story.title)} stands in for "
        f"{home.table.story.title}, here only."
    )


def lesson_rail(visit: Visit, *controls: Content) -> Html:
    """What this page teaches, its own controls, and the way on."""
    text, link = next_page(visit)
    return join(
        el("h1.promise", PAGES[visit.link.page].promise),
        controls,
        anchor("a.deeper.onward", link, text),
    )


def lesson_transport(visit: Visit, next_label: str | None, has_back: bool) -> list[Html]:
    """After the page's last step, the main button leads to the next page."""
    text, link = next_page(visit)
    onward = el("button.primary.next", el("span", f"{text} →"), data_go=link)
    return transport(next_label, has_back, onward)


def next_page(visit: Visit) -> tuple[str, str]:
    onward = page_after(visit.link.page)
    return f"Next: {PAGES[onward].title}", beginning_of(visit, onward)


def rare_class_link(visit: Visit) -> Html | None:
    """An error rate says little where one class is rare."""
    if not visit.table.has_rare_class:
        return None
    name = visit.table.short(visit.table.rarest[0], visit.table.target)
    return anchor(
        "a.deeper.rare", visit.to("oob", view="threshold"), f"“{name}” is rare: is it found?"
    )


def case_restorer(visit: Visit, here: str) -> Html | None:
    """Puts the table's own case back, and changes nothing else."""
    if visit.case.is_usual:
        return None
    usual = with_values(here, **dict.fromkeys(dict(visit.case.in_link)))
    return button(f"Back to {visit.table.story.case_name}", usual, data_edits=True)


def does_not_apply(visit: Visit, why: str, instead: Sequence[str]) -> Scene:
    """For a table that this page has nothing to say about: the reason, and tables that suit it."""
    visit.link.discard()
    narration, offers = other_tables(visit, why, instead)
    return Scene(visit.to(), narration, [offers], "1", rail=lesson_rail(visit), footer=join())


def other_tables(
    visit: Visit, why: str, instead: Sequence[str], **view: object
) -> tuple[str, Html]:
    """The narration and the panel of `does_not_apply`, which a single view may use too."""
    offers = [
        anchor(
            "a.offer",
            visit.on_table(name, **view),
            el("strong", STORIES[name].title),
            el("span", STORIES[name].question),
        )
        for name in instead
    ]
    title = bold(visit.table.story.title)
    refusal = f"This view does not suit {title}." if view else f"This page does not suit {title}."
    return f"{refusal} {why}", panel("Try it on one of these", None, el("div.offers", offers))
