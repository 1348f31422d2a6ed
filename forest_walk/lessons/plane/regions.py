"""What one tree, or a whole forest, says at every place on a plane."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier, Tree
from forest_walk.forests.grown import Grown, grow
from forest_walk.forests.out_of_bag import OutOfBag, out_of_bag
from forest_walk.forests.plain_tree import Nodes
from forest_walk.forests.settings import MOST_LEAVES, Settings
from forest_walk.lessons.plane.plane import Axis, Floats, Plane, cell_centres
from forest_walk.memo import memo

THUMBNAILS = 12
_VOTES_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Field:
    """One entry for each of the plane's cells. A class is its place in the plane's `labels`."""

    answers: NDArray[Any]
    counts: NDArray[Any]  # (classes, cells) of votes or draws; no classes for regression
    lead: Floats  # of the first class over the second, as a share; 0 is a tie


@dataclass(frozen=True, eq=False)
class Carving:
    """One tree's cuts, each made where it gains most. A region goes by the number of its node."""

    plane: Plane
    grown: Grown
    index: int

    @cached_property
    def tree(self) -> Tree:
        return self.grown.tree(self.index)

    @cached_property
    def nodes(self) -> list[int]:
        """Those that cut, in turn."""
        return np.flatnonzero(~self.tree.is_leaf).tolist()

    @cached_property
    def bounds(self) -> Floats:
        """(nodes, low and high, across and up): above each low end, and up to each high one."""
        tree = self.tree
        sides, thresholds = tree.feature.tolist(), tree.threshold.tolist()
        boxes = {0: [-math.inf, -math.inf, math.inf, math.inf]}
        for node in self.nodes:
            below, above = tree.children(node)
            boxes[below], boxes[above] = boxes[node].copy(), boxes[node].copy()
            boxes[below][2 + sides[node]] = boxes[above][sides[node]] = thresholds[node]
        return np.array([boxes[node] for node in range(len(tree))]).reshape(-1, 2, 2)

    def regions(self, made: int) -> Nodes:
        cut_up = np.zeros(len(self.tree), bool)
        cut_up[self.nodes[:made]] = True
        return np.flatnonzero(~cut_up & np.append(True, cut_up[self.tree.parent[1:]]))

    @cached_property
    def of_nodes(self) -> Field:
        """With an entry for each node, in place of each cell."""
        plane, groups = self.plane, self.tree.groups
        answers, counts = groups.answer, np.zeros((len(plane.labels), len(self.tree)), int)
        if plane.labels:
            answers = np.array([plane.whole.classes[label] for label in answers])
            counts[[plane.whole.classes[label] for label in self.grown.classes]] = groups.counts.T
        return Field(answers, counts, _lead(counts))

    @memo(1)
    def field(self, made: int) -> Field:
        plane, regions, said = self.plane, self.regions(made), self.of_nodes
        owner = np.zeros(plane.shape, int)
        columns = plane.across.centres.searchsorted(self.bounds[regions, :, 0], "right").tolist()
        rows = plane.up.centres.searchsorted(self.bounds[regions, :, 1], "right").tolist()
        for node, (low, high), (left, right) in zip(regions.tolist(), rows, columns, strict=True):
            owner[low:high, left:right] = node
        owners = owner[::-1].ravel()
        return Field(said.answers[owners], said.counts.take(owners, axis=1), said.lead[owners])


@dataclass(frozen=True, eq=False)
class Poll:
    """A forest's votes at the centre of every cell."""

    field: Field
    latest: dict[int, NDArray[Any]]  # the answers of each of the last few trees
    extremes: Floats  # (2, cells): for regression, the lowest and highest answers
    test: OutOfBag


@memo(4)
def carve(plane: Plane, settings: Settings, index: int) -> Carving:
    # A tree is the same in a forest of any size, so the later ones need not be grown.
    # A limit on leaves that is never reached leaves it the same too, but puts big cuts first.
    settings = replace(settings, trees=index + 1, leaves=settings.leaves or MOST_LEAVES)
    return Carving(plane, grow(plane.table, settings), index)


def poll(plane: Plane, settings: Settings) -> Poll:
    return poll_of(plane, grow(plane.numbered, settings))


def poll_of(plane: Plane, grown: Grown) -> Poll:
    return _poll(grown, plane.across, plane.up, len(plane.labels))


# Kept on the forest, and so within the forests' budget of memory.
@memo(1)
def _poll(grown: Grown, across: Axis, up: Axis, classes: int) -> Poll:
    settings, every = grown.settings, cell_centres(across, up)
    batches = np.array_split(every, 1 + len(every) * settings.trees // _VOTES_AT_ONCE)
    parts = zip(*(_poll_cells(grown, cells, classes) for cells in batches), strict=True)
    answers, counts, lead, latest, extremes = (np.concatenate(part, axis=-1) for part in parts)
    numbered = dict(enumerate(latest, settings.trees - len(latest)))
    return Poll(Field(answers, counts, lead), numbered, extremes, out_of_bag(grown))


def _poll_cells(grown: Grown, cells: Floats, classes: int) -> tuple[NDArray[Any], ...]:
    forest = grown.forest
    votes, answers = forest.votes(cells).T, forest.predict(cells)
    counts = np.array([(votes == c).sum(axis=0, dtype=np.int16) for c in range(classes)], np.int16)
    counts, latest = counts.reshape(classes, len(cells)), votes[-THUMBNAILS:].copy()
    if not isinstance(forest, ForestClassifier):
        return answers, counts, _lead(counts), latest, np.array([votes.min(0), votes.max(0)])
    soft = grown.settings.voting == "soft"
    lead = _lead(forest.predict_proba(cells).T).round(12) if soft else _lead(counts)
    return answers, counts, lead, latest, np.zeros((2, 0))


def _lead(counts: NDArray[Any]) -> Floats:
    if len(counts) < 2:
        return np.ones(counts.shape[1])
    first = second = np.zeros(counts.shape[1])
    for row in counts:
        first, second = np.maximum(first, row), np.maximum(second, np.minimum(first, row))
    return np.asarray((first - second) / counts.sum(axis=0))
