"""What one tree, or a whole forest, says at every place on a plane."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_core import ForestClassifier, Group, Split
from forest_walk.grown import Grown, grow
from forest_walk.links.settings import MOST_LEAVES, Settings
from forest_walk.memo import memo
from forest_walk.summaries.out_of_bag import OutOfBag, out_of_bag
from forest_walk.summaries.plane import Added, Axis, Floats, Plane, cell_centres, pens

THUMBNAILS = 12
_VOTES_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Field:
    """One entry for each of the plane's cells. A class is its place in the plane's `labels`."""

    answers: NDArray[Any]
    counts: NDArray[Any]  # (classes, cells) of votes or draws; no classes for regression
    lead: Floats  # of the first class over the second, as a share; 0 is a tie


class Region(NamedTuple):
    """A node's part of the plane: above each low end, and up to each high one."""

    node: int
    group: Group
    lows: tuple[float, float]  # across, up
    highs: tuple[float, float]


class Cut(NamedTuple):
    region: Region
    split: Split
    side: int  # 0 if the question is about the column that runs across
    at: float
    parts: tuple[Region, Region]


@dataclass(frozen=True, eq=False)
class Carving:
    """One tree's cuts, each made where it gains most."""

    plane: Plane
    grown: Grown
    index: int

    @cached_property
    def nodes(self) -> list[int]:
        return [int(node) for node in np.flatnonzero(~self.grown.tree(self.index).is_leaf)]

    def cuts(self, made: int) -> list[Cut]:
        return [self._cut(node) for node in self.nodes[:made]]

    def regions(self, made: int) -> list[Region]:
        cut_up = set(self.nodes[:made])
        regions = [self._region(0), *(part for cut in self.cuts(made) for part in cut.parts)]
        return [region for region in regions if region.node not in cut_up]

    def answer(self, region: Region) -> Any:
        counts = region.group.counts
        if region.group.mean is not None:
            return region.group.mean
        if counts.count(max(counts)) > 1:
            return self.grown.tree(self.index).answer(region.node)
        return self.grown.classes[counts.index(max(counts))]

    def field(self, made: int) -> Field:
        plane, regions = self.plane, self.regions(made)
        owner = np.zeros(plane.shape, int)
        bounds = np.array([[region.lows, region.highs] for region in regions])
        columns = plane.across.centres.searchsorted(bounds[:, :, 0], "right").tolist()
        rows = plane.up.centres.searchsorted(bounds[:, :, 1], "right").tolist()
        for number, (row, column) in enumerate(zip(rows, columns, strict=True)):
            owner[slice(*row), slice(*column)] = number
        owners = owner[::-1].ravel()
        answers = [self.answer(region) for region in regions]
        counts = np.zeros((len(plane.labels), len(regions)), int)
        if plane.labels:
            answers = [plane.whole.classes[label] for label in answers]
            present = [plane.whole.classes[label] for label in self.grown.classes]
            counts[present] = np.transpose([region.group.counts for region in regions])
        return Field(np.array(answers)[owners], counts[:, owners], _lead(counts)[owners])

    @cached_property
    def _known(self) -> dict[int, Cut]:
        return {}

    def _region(self, node: int) -> Region:
        tree = self.grown.tree(self.index)
        if node == 0:
            return Region(0, tree.group(0), (-math.inf, -math.inf), (math.inf, math.inf))
        return next(part for part in self._cut(int(tree.parent[node])).parts if part.node == node)

    def _cut(self, node: int) -> Cut:
        if node not in self._known:
            tree, region = self.grown.tree(self.index), self._region(node)
            split = tree.split(node)
            assert split is not None and split.threshold is not None  # no cell is missing here
            side, at = int(split.feature == self.plane.up.name), split.threshold
            (low, high), (below, above) = tree.children(node), split.branches
            parts = (
                Region(low, below.group, region.lows, _moved(region.highs, side, at)),
                Region(high, above.group, _moved(region.lows, side, at), region.highs),
            )
            self._known[node] = Cut(region, split, side, at, parts)
        return self._known[node]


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
    return _poll(grow(plane.numbered, settings), plane.across, plane.up, len(plane.labels))


# Kept on the forest, and so within the forests' budget of memory.
@memo(1)
def _poll(grown: Grown, across: Axis, up: Axis, classes: int) -> Poll:
    settings, every = grown.settings, cell_centres(across, up)
    batches = np.array_split(every, 1 + len(every) * settings.trees // _VOTES_AT_ONCE)
    parts = zip(*(_poll_cells(grown, cells, classes) for cells in batches), strict=True)
    answers, counts, lead, latest, extremes = (np.concatenate(part, axis=-1) for part in parts)
    numbered = dict(enumerate(latest, settings.trees - len(latest)))
    return Poll(Field(answers, counts, lead), numbered, extremes, out_of_bag(grown))


def change(plane: Plane, before: Field, after: Field) -> float:
    """The share of the plane with another class, or how far the answer moved on average."""
    if plane.labels:
        return float(np.mean(before.answers != after.answers))
    return float(np.abs(before.answers - after.answers).mean())


def stray_point(plane: Plane, field: Field) -> Added:
    """A point that contradicts its neighbours: deep among them, yet as clear of them as can be."""
    inner = np.argsort(plane.distances(*np.median(plane.points, axis=0)), kind="stable")
    anchors = plane.points[inner[: max(2, len(inner) * 2 // 3)]]
    middles = (anchors[:-1] / 2 + anchors[1:] / 2)[:: 1 + len(anchors) // 60]
    columns = np.abs(plane.across.centres - middles[:, :1]).argmin(axis=1)
    rows = np.abs(plane.up.centres[::-1] - middles[:, 1:]).argmin(axis=1)

    def merit(cell: int) -> tuple[float, float]:
        near = np.sort(plane.distances(*plane.cells[cell]))[:12]
        return round(field.lead[cell], 1), near[0] / (near[-1] or 1)

    cell = max((rows * plane.across.cells + columns).tolist(), key=merit)
    answers = pens(plane.whole)
    if plane.labels:
        pen = (int(field.answers[cell]) + 1) % len(answers)
    else:
        pen = int(np.abs(np.array(answers) - field.answers[cell]).argmax())
    across, up = plane.cells[cell].tolist()
    return Added(across, up, pen)


def _poll_cells(grown: Grown, cells: Floats, classes: int) -> tuple[NDArray[Any], ...]:
    forest, cases = grown.forest, pd.DataFrame(cells, columns=grown.table.X.columns)
    votes = forest.votes(cases).T
    if not isinstance(forest, ForestClassifier):
        nothing, extremes = np.zeros((0, len(cells)), int), np.array([votes.min(0), votes.max(0)])
        return votes.mean(axis=0), nothing, _lead(nothing), votes[-THUMBNAILS:].copy(), extremes
    votes = votes.astype(np.int32)
    counts = np.array([(votes == number).sum(axis=0) for number in range(classes)])
    if grown.settings.voting == "soft":
        answers, lead = forest.predict(cases), _lead(forest.predict_proba(cases).T).round(12)
    else:
        answers, lead = counts.argmax(axis=0), _lead(counts)
        if not lead.all():
            answers[lead == 0] = forest.predict(cases[lead == 0])
    return answers, counts, lead, votes[-THUMBNAILS:].copy(), np.zeros((2, 0))


def _lead(counts: NDArray[Any]) -> Floats:
    if len(counts) < 2:
        return np.ones(counts.shape[1])
    first = second = np.zeros(counts.shape[1])
    for row in counts:
        first, second = np.maximum(first, row), np.maximum(second, np.minimum(first, row))
    return np.asarray((first - second) / counts.sum(axis=0))


def _moved(corner: tuple[float, float], side: int, to: float) -> tuple[float, float]:
    return (corner[0], to) if side else (to, corner[1])
