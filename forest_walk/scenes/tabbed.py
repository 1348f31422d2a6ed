"""A lesson of several views, a tab each. Next and Back run through every step of every view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forest_walk.markup import Content, Html, el, join
from forest_walk.scenes.controls import scrubber, slider, tabs, transport
from forest_walk.scenes.lesson import lesson_rail
from forest_walk.scenes.scene import Scene
from forest_walk.summaries.plain_tree import within_budget
from forest_walk.tables.table import Table
from forest_walk.visit import Visit


@dataclass(frozen=True)
class Tab:
    """The view that is open."""

    visit: Visit
    name: str | None  # in a link; None for the first view
    at_end: bool  # reached by Back from the view after it

    @property
    def table(self) -> Table:
        return within_budget(self.visit.table)

    def to(self, **values: object) -> str:
        return self.visit.to(view=self.name, **values)

    def stepper(self, name: str, value: int, span: range, label: str, **kept: object) -> Html:
        along = slider(name, value, span[0], span[-1], label, self.to(**kept), steps=True)
        return scrubber(label, along)


@dataclass(frozen=True)
class Step:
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


class View(NamedTuple):
    title: str
    show: Callable[[Tab], Step]


def tabbed_scene(visit: Visit, views: Mapping[str, View]) -> Scene:
    names = list(views)
    at = names.index(visit.link.choice("view", names))
    in_link = [None, *names[1:]]
    tab = Tab(visit, in_link[at], visit.link.take_if("step", "last"))
    step = views[names[at]].show(tab)
    onward, back = step.next, step.back
    if onward is None and at + 1 < len(names):
        onward = views[names[at + 1]].title, visit.to(view=in_link[at + 1])
    if back is None and at:
        back = visit.to(view=in_link[at - 1], step="last")
    links = [(views[n].title, visit.to(view=in_link[i]), i == at) for i, n in enumerate(names)]
    controls = transport(onward[0] if onward else None, back is not None)
    return Scene(
        link=tab.to(**step.values),
        narration=step.narration,
        panels=step.panels,
        columns=step.columns,
        rail=lesson_rail(visit, tabs(links, "Views")),
        footer=join(controls, step.controls, _budget_note(tab)),
        next=onward[1] if onward else None,
        back=back,
        anchor=tab.to(**(step.values if step.lasting is None else step.lasting), at="here"),
        likely=step.likely,
    )


def either_side(stops: Sequence[int], now: int) -> tuple[int | None, int | None]:
    """The nearest stop before `now`, and the nearest after it."""
    before = max((stop for stop in stops if stop < now), default=None)
    return before, min((stop for stop in stops if stop > now), default=None)


def _budget_note(tab: Tab) -> Content:
    used, whole = len(tab.table), len(tab.visit.table)
    text = f"This page uses a random {used:,} of the {whole:,} rows, numbered afresh."
    return el("small.one-note", text) if used < whole else None
