"""The order of the walk's steps. Links hold step numbers, so this order must not change."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from forest_walk.forests.grown import Grown
from forest_walk.memo import memo

Phase = Literal[
    "table", "plan",
    "start", "draw", "sample", "root", "features", "scores", "split", "leaf", "done",
    "case", "ballot", "verdict",
    "grid", "jury", "error",
]  # fmt: skip
NODE_PHASES: tuple[Phase, ...] = ("features", "scores", "split")

_SINGLE_DRAWS, _BATCHES = 3, 4  # on a large table
_JURIES = 5  # rows tested one at a time on a large table


class Moment(NamedTuple):
    phase: Phase
    tree: int = 0
    # Draws made so far, or the node, or the tree that votes, or the row that is tested.
    subject: int = 0


class Position(NamedTuple):
    """Chapter 0 is the table, 1 to B are the trees, then come the vote and the test."""

    chapter: int
    step: int


@dataclass(frozen=True)
class Timeline:
    grown: Grown

    @property
    def vote(self) -> int:
        return self.grown.settings.trees + 1

    @property
    def test(self) -> int:
        return self.vote + 1

    def in_link(self, position: Position) -> dict[str, object]:
        chapter, step = position
        if self.is_tree(chapter):
            return {"tree": chapter, "step": step}
        names = {0: "table", self.vote: "vote", self.test: "oob"}
        return {"stage": names[chapter], "step": step} if any(position) else {}

    def is_tree(self, chapter: int) -> bool:
        return 0 < chapter < self.vote

    @cached_property
    def draw_stops(self) -> list[int]:
        """How many draws have been made after each drawing step."""
        draws = self.grown.settings.draws(self.grown.table)
        if self.grown.table.is_small:
            return list(range(1, draws + 1))
        batches = {-(-draws * part // _BATCHES) for part in range(1, _BATCHES + 1)}
        return sorted(batches.union(range(1, min(draws, _SINGLE_DRAWS) + 1)))

    @cached_property
    def tested_rows(self) -> list[int]:
        table = self.grown.table
        if table.is_small:
            return list(range(len(table)))
        return [(len(table) - 1) * part // (_JURIES - 1) for part in range(_JURIES)]

    def length(self, chapter: int) -> int:
        if self.is_tree(chapter):
            return self.node_step(chapter - 1, -1) + 1
        return 2 + {0: 0, self.vote: self.vote - 1, self.test: len(self.tested_rows)}[chapter]

    def node_step(self, tree: int, node: int, phase: Phase = "features") -> int:
        """The step of that phase at a node. A leaf has only one; node -1 is the tree's end."""
        before = _steps_before(self.grown, tree)
        inner = node >= 0 and not self.grown.tree(tree).is_leaf[node]
        return len(self.draw_stops) + 3 + before[node] + (NODE_PHASES.index(phase) if inner else 0)

    def moment(self, position: Position) -> Moment:
        chapter, step = position
        last = step == self.length(chapter) - 1
        if chapter == 0:
            return Moment("plan" if last else "table")
        if chapter == self.vote:
            return Moment("verdict" if last else "ballot" if step else "case", subject=step - 1)
        if chapter == self.test:
            if last or not step:
                return Moment("error" if last else "grid")
            return Moment("jury", subject=self.tested_rows[step - 1])
        return Moment("done", chapter - 1) if last else self._tree_moment(chapter - 1, step)

    def _tree_moment(self, tree: int, step: int) -> Moment:
        draws = self.draw_stops
        if step <= len(draws):
            return Moment("draw", tree, draws[step - 1]) if step else Moment("start", tree)
        if step == len(draws) + 1:
            return Moment("sample", tree, draws[-1])
        if step == len(draws) + 2:
            return Moment("root", tree)
        before, into = _steps_before(self.grown, tree), step - len(draws) - 3
        node = bisect_right(before, into) - 1
        if self.grown.tree(tree).is_leaf[node]:
            return Moment("leaf", tree, node)
        return Moment(NODE_PHASES[into - before[node]], tree, node)

    def last(self, chapter: int) -> Position:
        return Position(chapter, self.length(chapter) - 1)

    def after(self, position: Position) -> Position | None:
        if position != self.last(position.chapter):
            return Position(position.chapter, position.step + 1)
        return Position(position.chapter + 1, 0) if position.chapter < self.test else None

    def before(self, position: Position) -> Position | None:
        if position.step:
            return Position(position.chapter, position.step - 1)
        return self.last(position.chapter - 1) if position.chapter else None

    @cached_property
    def starts(self) -> list[int]:
        """How many steps of the whole walk come before each chapter, and then the total."""
        leaves = (self.grown.forest.tree(tree).is_leaf for tree in range(self.vote - 1))
        trees = [len(self.draw_stops) + 4 + int(_node_lengths(leaf).sum()) for leaf in leaves]
        ends = [self.length(self.vote), self.length(self.test)]
        return list(accumulate([self.length(0), *trees, *ends], initial=0))

    def at_offset(self, offset: int) -> Position:
        chapter = bisect_right(self.starts, offset) - 1
        return Position(chapter, offset - self.starts[chapter])


@memo(1)
def timeline_of(grown: Grown) -> Timeline:
    return Timeline(grown)


def _node_lengths(is_leaf: np.ndarray) -> np.ndarray:
    return np.where(is_leaf, 1, len(NODE_PHASES))


@memo(512)
def _steps_before(grown: Grown, tree: int) -> list[int]:
    return [0, *np.cumsum(_node_lengths(grown.tree(tree).is_leaf)).tolist()]
