"""What a step of the walk is drawn from, and the links it can offer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from forest_core import Tree
from forest_walk.grown import Grown
from forest_walk.markup import Html
from forest_walk.pictures.tree import TreeView
from forest_walk.scenes.tree_panel import tree_panel
from forest_walk.scenes.walk.timeline import Moment, Position, Timeline
from forest_walk.tables.table import Table
from forest_walk.visit import Visit


class Shot(NamedTuple):
    narration: str
    panels: list[Html]
    seconds: float | None = None


@dataclass(frozen=True)
class Stage:
    visit: Visit
    timeline: Timeline
    position: Position
    zoomed: bool = False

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
        chapter, step = position
        where: dict[str, object] = {"tree": chapter, "step": step}
        if not self.timeline.is_tree(chapter):
            names = {0: "table", self.timeline.vote: "vote", self.timeline.test: "oob"}
            where = {"stage": names[chapter], "step": step} if any(position) else {}
        return self.visit.to("", **where, zoom="yes" if self.zoomed else None, **more)

    def node_link(self, tree: int, node: int) -> str:
        return self.link(Position(tree + 1, self.timeline.node_step(tree, node, "scores")))

    def tree_panel(self, tree: int, view: TreeView) -> Html:
        return tree_panel(
            self.grown,
            tree,
            replace(view, zoomed=self.zoomed),
            lambda node: self.node_link(tree, node),
            replace(self, zoomed=not self.zoomed).link(self.position),
        )
