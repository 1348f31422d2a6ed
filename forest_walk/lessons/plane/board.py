"""What every view of the plane has: the toolbox, and panels to point at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from forest_walk.forests.grown import Subject
from forest_walk.lessons.plane.painting import (
    grey_strength,
    plane_figure,
    shape_icon,
    swatch,
    tree_map,
    vote_map,
)
from forest_walk.lessons.plane.plane import (
    MOST_POINTS,
    Edits,
    complete_rows,
    pens,
    plane_of,
    shown_rows,
)
from forest_walk.lessons.plane.pointing import board, poll_reading, tree_reading
from forest_walk.lessons.plane.regions import Carving, Poll
from forest_walk.lessons.plane.setup import ERASER, Setup, column_numbers
from forest_walk.stage.controls import anchor, button, select, slider
from forest_walk.stage.panels import aside, heading, panel
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.doubts import has_copies
from forest_walk.tables.simulated import SHAPES
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import count

_MOST_PEN_BUTTONS = 4
_NOISE_STOPS = range(0, 101, 5)


@dataclass(frozen=True)
class Board:
    setup: Setup
    tab: Tab
    values: dict[str, object]  # the view's own

    def to(self, **changes: object) -> str:
        return self.tab.to(**self.values | changes)

    def step(
        self,
        narration: str,
        panels: Sequence[Html],
        back: str | None,
        onward: tuple[str, str] | None,
        subject: Subject,
        *controls: Content,
        with_pens: bool = True,
    ) -> Slide:
        """The two panels, with the toolbox beside them."""
        every = [self._toolbox(with_pens), *panels]
        return Slide(
            self.values,
            narration,
            every,
            "21 55 55",
            controls,
            onward,
            back,
            spare=0,
            subject=subject,
        )

    def tree_panel(
        self,
        title: str,
        subtitle: Content,
        carving: Carving,
        made: int | None = None,
        over: Content = None,
        how: str | None = None,
    ) -> Html:
        """The finished tree, or the tree just as it makes cut number `made`."""
        cuts = len(carving.nodes) if made is None else made
        under = tree_map(carving, cuts, stress_last=made is not None)
        draws = carving.tree.draw_counts
        foot = tree_reading(carving.plane, carving.field(cuts))
        return panel(
            title, subtitle, self._pointable(title, under, over, draws), foot=foot, how=how
        )

    def forest_panel(
        self, title: str, subtitle: Content, votes: Poll, over: Content = None
    ) -> Html:
        plane = self.setup.plane
        picture = self._pointable(title, vote_map(plane, votes.field), over)
        return panel(title, subtitle, picture, foot=poll_reading(plane, votes))

    def _pointable(self, title: str, under: Html, over: Content, draws: Any = None) -> Html:
        plane = self.setup.plane
        about = f"{title}: {count(len(plane.table), 'point')} and the regions around them"
        return board(plane, plane_figure(plane, draws), about, self.to(), under, over)

    @property
    def _anchor(self) -> str:
        return self.to(at=self.setup.visit.settings.data)

    def _toolbox(self, with_pens: bool) -> Html:
        setup = self.setup
        reset = button("Undo all edits", self._unedited if setup.plane.edits else None)
        tools = el("div.plane-pens", self._pens(), self._pen(ERASER, "Removes a point"), reset)
        return panel(
            "Points",
            f"{len(setup.plane.table):,}",
            self._shapes(),
            self._noise() if setup.visit.settings.data in SHAPES else self._columns(),
            [heading("A click on the plane"), tools] if with_pens else None,
            self._grey_key(),
            self._left_out(),
        )

    @property
    def _unedited(self) -> str:
        return self.to(add=None, remove=None, at=self.setup.visit.settings.data)

    def _shapes(self) -> Html:
        current = self.setup.visit.settings.data
        fresh = dict.fromkeys(("across", "up", "add", "remove", "pen", "cut"))
        fresh |= dict.fromkeys(("features", "leaf", "prune"))
        fresh |= dict.fromkeys(dict(self.setup.visit.case.in_link))
        links = [
            anchor(
                "a",
                self.to() if name == current else self.to(**fresh, data=name, at=name),
                _icon(name),
                aria_label=STORIES[name].title,
                title=STORIES[name].title,
                aria_current=name == current and "true",
            )
            for name in SHAPES
        ]
        return el("nav.plane-shapes", links, aria_label="Made-up shapes")

    def _noise(self) -> Content:
        noise = self.setup.visit.settings.noise
        control = slider("noise", noise, 0, 100, "Noise", self._anchor, _NOISE_STOPS)
        return [heading(f"Noise {noise}"), control, aside("Made-up points. Noise scatters them.")]

    def _columns(self) -> Content:
        plane = self.setup.plane
        numbers, fields = column_numbers(plane.whole), []
        for name, own, other in (
            ("across", plane.across, plane.up),
            ("up", plane.up, plane.across),
        ):
            options = {at: str(column) for column, at in numbers.items() if column != other.name}
            control = select(name, options, numbers[own.name], name.title(), ("add", "remove"))
            fields.append(
                el("label.plane-column", "↔\ufe0e" if name == "across" else "↕\ufe0e", control)
            )
        return fields

    def _pens(self) -> Content:
        table = self.setup.plane.whole
        answers = {str(number): value for number, value in enumerate(pens(table), 1)}
        if len(answers) <= _MOST_PEN_BUTTONS:
            return [
                self._pen(
                    pen, [el("span", "Adds ", answer(table, value)), _regions_key(table, value)]
                )
                for pen, value in answers.items()
            ]
        options = {pen: f"Adds {table.answer_text(value)}" for pen, value in answers.items()}
        return select("pen", options | {ERASER: "Adds nothing"}, self.setup.pen, "Class to add")

    def _pen(self, pen: str, label: Content) -> Html:
        chosen = pen == self.setup.pen
        link = self.to(pen=None if pen == "1" else pen)
        return el("button", label, data_go=link, data_edits=True, aria_pressed=str(chosen).lower())

    def _grey_key(self) -> Content:
        table = self.setup.plane.whole
        if not table.is_regression:
            return None
        low, high = (f"{grey_strength(table, end):.0%}" for end in table.target_range)
        ends = [el("span", table.answer_text(end)) for end in table.target_range]
        ramp = el("div.plane-ramp", style=f"--low:{low};--high:{high}")
        return el("div", ramp, el("div.histogram-ends", ends[0], table.target, ends[1]))

    def _left_out(self) -> Content:
        plane = self.setup.plane
        table, pair = plane.whole, (plane.across.name, plane.up.name)
        complete, shown = len(complete_rows(table, pair)), len(shown_rows(table, pair))
        notes = [
            "Trees here see only these two columns. " * (len(table.columns) > 2),
            f"Left out for a missing cell: {len(table) - complete:,}. " * (complete < len(table)),
            "Copies of a row are left out. " * has_copies(table),
            f"A random {shown:,} of {complete:,} rows are used."
            * (complete > shown == MOST_POINTS),
        ]
        return el("small", notes) if any(notes) else None


def _regions_key(table: Table, value: Any) -> Html | None:
    return None if table.is_regression else swatch(table.classes[value])


@cache
def _icon(shape: str) -> Html:
    return shape_icon(plane_of(bundled_table(shape, 0), ("x", "y"), Edits()))
