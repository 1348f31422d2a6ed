"""A lesson of several views, a tab each. Next and Back run through every step of every view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forest_walk.forests.excerpt import rows_used, within_budget
from forest_walk.forests.grown import Subject
from forest_walk.link_reader import values_in, write_link
from forest_walk.stage.controls import anchor, scrubber, slider, tabs
from forest_walk.stage.frame import lesson_rail, lesson_transport, other_tables, rare_class_link
from forest_walk.stage.scene import Scene
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el, join
from forest_walk.visits.course import PAGES, stand_in_for
from forest_walk.visits.visit import Visit


@dataclass(frozen=True)
class Tab:
    """The view that is open."""

    visit: Visit
    name: str
    unnamed: str  # the view that a link without one means
    shared: Mapping[str, object]  # link values that all the views keep
    at_end: bool  # reached by Back from the view after it

    @property
    def table(self) -> Table:
        return within_budget(self.visit.table)

    def to(self, view: str | None = None, /, **values: object) -> str:
        """A link to this view or another."""
        visit, view, page = self.visit, view or self.name, self.visit.link.page
        values = {"view": None if view == self.unnamed else view, **values}
        stand_in = stand_in_for(page, view)
        if stand_in == stand_in_for(page, self.name):
            return visit.to(**{**self.shared, **values})
        # The visitor's work is about their own table, so it waits in `home` with that.
        home, work = visit.at_home, dict(self.shared)
        if visit.home:
            work = {name: values_in(f"?{visit.home}").get(name) for name in work}
        if stand_in is None or home.locked or stand_in.suits(home.table):
            return home.to(page, **{**work, **values})
        waiting = home.to(page, **work).partition("?")[2]
        return home.on_table(stand_in.data, page, noise=stand_in.noise, **values, home=waiting)

    def stepper(self, name: str, value: int, span: range, label: str, **kept: object) -> Html:
        along = slider(name, value, span[0], span[-1], label, self.to(**kept), steps=True)
        return scrubber(label, along)


@dataclass(frozen=True)
class Slide:
    """What a view shows now. Without `next` or `back`, those lead to the neighbouring view."""

    values: Mapping[str, object]  # the view's own part of the link
    narration: str
    panels: Sequence[Html]
    columns: str
    controls: Content
    next: tuple[str, str] | None = None  # the button's words, and its link
    back: str | None = None
    lasting: Mapping[str, object] | None = None  # what outlives a new setting; all by default
    likely: Sequence[str] = ()
    spare: int | None = None
    subject: Subject | None = None


class View(NamedTuple):
    title: str
    show: Callable[[Tab], Slide]
    lead_in: str | None = None  # on the button that leads here; the title by default
    folded: bool = False  # kept in a menu, and off the way that Next takes
    quiet: bool = False  # on that way, but in the menu if the lesson has one


def tabbed_scene(
    visit: Visit,
    views: Mapping[str, View],
    shared: Mapping[str, object] | None = None,
    note: str | None = None,
    was: str | None = None,
    unnamed: str | None = None,
) -> Scene:
    """`shared` is the visitor's work, which outlives a change of view, of settings or of page.

    `was` holds any settings that it must be read by. `note` is small print for every footer.
    `unnamed` is the view that a link without one means, if that is not the first.
    """
    unnamed = unnamed or next(iter(views))
    opened = visit.link.choice("view", views, unnamed)
    names = [name for name in views if views[name].folded == views[opened].folded]
    at = names.index(opened)
    tab = Tab(visit, opened, unnamed, shared or {}, visit.link.take_if("step", "last"))
    step = views[tab.name].show(tab)
    onward, back = step.next, step.back
    if onward is None and at + 1 < len(names):
        after = views[names[at + 1]]
        onward = after.lead_in or after.title, tab.to(names[at + 1])
    if back is None and at:
        back = tab.to(names[at - 1], step="last")
    lasting = step.values if step.lasting is None else step.lasting
    # Naming the table lets a view tell that its values were meant for another one.
    origin = {"at": visit.settings.data, "was": was}
    worked = any(value is not None for value in tab.shared.values())
    work = write_link("", {**tab.shared, **origin})[1:] if worked else ""
    away = visit.home and opened in PAGES[visit.link.page].stand_ins
    row = el(
        "div.views", _tabs(tab, views), data_charts_ahead=True, data_lasting=None if away else work
    )
    return Scene(
        link=tab.to(**step.values),
        narration=step.narration,
        panels=step.panels,
        columns=step.columns,
        rail=lesson_rail(visit, row),
        footer=join(
            lesson_transport(visit, onward[0] if onward else None, back is not None),
            step.controls,
            note and el("small.footer-note", note),
            rare_class_link(visit) if tab.name != "threshold" else None,
        ),
        next=onward[1] if onward else None,
        back=back,
        anchor=tab.to(**lasting, **origin),
        subject=step.subject,
        spare=step.spare,
        likely=step.likely,
    )


def _tabs(tab: Tab, views: Mapping[str, View]) -> Content:
    has_menu = any(view.folded for view in views.values())
    tucked = [name for name, view in views.items() if view.folded or (view.quiet and has_menu)]
    shown = [(v.title, tab.to(n), n == tab.name) for n, v in views.items() if n not in tucked]
    folded = [
        anchor("a", tab.to(name), views[name].title, aria_current=name == tab.name and "step")
        for name in tucked
    ]
    summary = el("summary", "More", aria_current=tab.name in tucked and "true")
    menu = el("details.menu", summary, el("div.sheet", folded, data_resumes=True))
    return [tabs(shown, "Views", True), menu if folded else None]


def unsuited(tab: Tab, why: str, instead: Sequence[str]) -> Slide:
    tab.visit.link.discard()
    narration, offers = other_tables(tab.visit, why, instead, view=tab.name)
    return Slide({}, narration, [offers], "1", None)


def drop_if_stale(visit: Visit, *names: str) -> None:
    """Takes out link values that were about another table."""
    if visit.place not in (None, visit.settings.data):
        for name in names:
            visit.link.text(name)


def either_side(stops: Sequence[int], now: int) -> tuple[int | None, int | None]:
    """The nearest stop before `now`, and the nearest after it."""
    before = max((stop for stop in stops if stop < now), default=None)
    return before, min((stop for stop in stops if stop > now), default=None)


def budget_note(visit: Visit) -> str | None:
    """For a lesson that works on `Tab.table`."""
    used, whole = len(within_budget(visit.table)), len(visit.table)
    text = f"This page uses {rows_used(visit.table, used)}, numbered afresh."
    return text if used < whole else None
