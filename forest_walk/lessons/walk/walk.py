"""What a step of the walk is drawn from, where it is, and the links it can offer."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from typing import NamedTuple

from forest_core import Tree
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.stage.frame import case_restorer
from forest_walk.stage.panels import panel
from forest_walk.stage.timeline import NODE_PHASES, Moment, Phase, Position, Timeline
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.layout import node_at, node_place
from forest_walk.stage.trees.panel import tree_panel
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html
from forest_walk.visits.visit import Visit

ASK_MODES = {"no": "Just show", "me": "Ask me", "room": "Ask the room"}
_REVEALING = ("scores", "ballot", "verdict", "jury", "error")


class Shot(NamedTuple):
    narration: str
    panels: list[Html]
    seconds: float | None = None


@dataclass(frozen=True)
class Walk:
    visit: Visit
    timeline: Timeline
    position: Position
    zoomed: bool = False
    ask: str = "no"
    code: bool = False
    juror: int | None = None  # the tree whose path is open beside a row's jury, from 1
    hidden: bool = False  # this is the question before the step, not the step

    @property
    def grown(self) -> Grown:
        return self.timeline.grown

    @property
    def table(self) -> Table:
        return self.visit.table

    @cached_property
    def moment(self) -> Moment:
        return self.timeline.moment(self.position)

    @property
    def tree(self) -> Tree:
        return self.grown.tree(self.moment.tree)

    def link(self, position: Position, **more: object) -> str:
        modes = {
            "zoom": "yes" if self.zoomed else None,
            "ask": None if self.ask == "no" else self.ask,
            "code": "yes" if self.code else None,
            "hide": "yes" if self.hidden and position == self.position else None,
        }
        return self.visit.to("", **self.timeline.in_link(position) | modes | more)

    def approach(self, position: Position) -> str:
        """The link to a step, by way of its question if it has one."""
        return self.link(position, hide="yes" if self.asks_before(position) else None)

    def asks_before(self, position: Position) -> bool:
        if self.ask == "no":
            return False
        phase = self.timeline.moment(position).phase
        if phase == "error":
            error = out_of_bag(self.grown).error
            return error is not None and isfinite(error)  # a huge target’s squares can overflow
        by_hand = {"sample": self.table.is_small, "root": self.grown.score == "Gini"}
        return phase in _REVEALING or (self.ask == "me" and by_hand.get(phase, False))

    def node_link(self, tree: int, node: int) -> str:
        return self.approach(Position(tree + 1, self.timeline.node_step(tree, node, "scores")))

    def case_panel(self, *content: Content, foot: Content = None, title: str = "The case") -> Html:
        tools = case_restorer(self.visit, self.link(self.position))
        return panel(title, self.visit.case.name, *content, foot=foot, tools=tools)

    def tree_panel(self, tree: int, view: TreeView) -> Html:
        return tree_panel(
            self.grown,
            tree,
            replace(view, zoomed=self.zoomed),
            lambda node: self.node_link(tree, node),
            replace(self, zoomed=not self.zoomed).link(self.position),
        )


def read_position(visit: Visit, timeline: Timeline) -> Position:
    link = visit.link
    if link.has("moment"):  # from the scrubber, which counts through the whole walk
        return timeline.at_offset(link.integer("moment", 0, timeline.starts[-1] - 1))
    chapters = {"table": 0, "tree": 1, "vote": timeline.vote, "oob": timeline.test}
    in_tree = link.has("tree") or link.has("step")
    walk = link.choice("stage", chapters, "tree" if in_tree else "table")
    chapter = link.integer("tree", 1, visit.settings.trees) if walk == "tree" else chapters[walk]
    step = link.integer("step", 0, timeline.length(chapter) - 1)
    if visit.place is None:
        return Position(chapter, step)
    return _return_to(timeline, Position(chapter, step), visit.place)


def place_of(walk: Walk) -> str:
    """What the current step is about. Its number would mean something else in another forest."""
    phase, _, index = walk.moment
    if phase in (*NODE_PHASES, "leaf"):
        return f"{phase}-{node_place(walk.tree, index)}"
    return phase


def _return_to(timeline: Timeline, near: Position, place: str) -> Position:
    (chapter, step), (name, _, path) = near, place.partition("-")
    last = timeline.length(chapter) - 1
    if name in ("done", "verdict", "error"):
        return Position(chapter, last)
    if not timeline.is_tree(chapter):
        return Position(chapter, min(step, last - 1) if name in ("ballot", "jury") else step)
    draws = len(timeline.draw_stops)
    if path:
        node = node_at(timeline.grown.tree(chapter - 1), path)
        phase: Phase = next((phase for phase in NODE_PHASES if phase == name), "features")
        return Position(chapter, timeline.node_step(chapter - 1, node, phase))
    steps = {"draw": min(step, draws), "sample": draws + 1, "root": draws + 2}
    return Position(chapter, steps.get(name, step))
