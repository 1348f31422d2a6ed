"""The story's points on a plane, the trees grown on them, and their pictures."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import Forest
from forest_walk.forests.fitting import fit
from forest_walk.forests.plain_tree import plain_tree
from forest_walk.forests.settings import Settings
from forest_walk.stage.palette import class_style
from forest_walk.stage.pictures.regions import canvas, shaded
from forest_walk.tables.bundled import STORIES
from forest_walk.tables.simulated import shape_columns
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el

POINTS, TREES, _NOISE = 150, 100, 50
_MARGIN = 0.3
_COARSE, _FINE = (80, 120), (320, 480)  # cells down and across. One tree has thin boxes
_STRENGTH = 0.44


class Moons(NamedTuple):
    """Classes are the numbers of their hues."""

    seen: Table
    new: Table
    lone: Forest  # one tree, on every point that is seen
    forest: Forest

    def wrong(self, answers: NDArray[Any]) -> NDArray[np.bool_]:
        """`answers` has a row for each new point."""
        return np.asarray(self.new.target_values != answers.T).T


@cache
def moons(seed: int = 0) -> Moons:
    seen, new = _sample(2 * seed), _sample(2 * seed + 1)
    settings = Settings("moons", seed, TREES)
    forest = fit(seen, settings.forest_parameters(seen))
    return Moons(seen, new, plain_tree(seen, settings).forest, forest)


def _sample(seed: int) -> Table:
    columns, story = shape_columns("moons", _NOISE, POINTS, seed), STORIES["moons"]
    hues = np.array([story.classes.index(label) for label in columns.pop("Class")])
    return Table(columns, "Class", hues, "classification", story)


def _points(table: Table) -> NDArray[Any]:
    return np.column_stack([*table.columns.values()])


@cache
def _ends() -> tuple[Any, Any]:
    points = np.vstack([_points(moons().seen), _points(moons().new)])
    return points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN


@cache
def _votes(lone: bool, shape: tuple[int, int]) -> NDArray[Any]:
    """(trees, cells down, cells across)"""
    (left, bottom), (right, top) = _ends()
    down, across = ((np.arange(cells) + 0.5) / cells for cells in shape)
    x, y = np.meshgrid(left + across * (right - left), top - down * (top - bottom))
    forest = moons().lone if lone else moons().forest
    votes = forest.votes({"x": x.ravel(), "y": y.ravel()})
    return votes.T.astype(np.int8).reshape(-1, *shape)


@cache
def regions(trees: range | None = None, small: bool = False) -> Html:
    """Of the vote of some of the forest's trees, or of the lone tree."""
    if trees is None:
        votes = _votes(True, _COARSE if small else _FINE)
    else:
        votes = _votes(False, _COARSE)[trees]
    share = votes.mean(axis=0)
    gap = share.shape[1] // (8 if small else 40)
    paint = shaded((share > 0.5).astype(int), np.abs(2 * share - 1).round(9), _STRENGTH, gap)
    return canvas(share.shape, paint, data_key=f"regions-{trees}")


def point_marks(table: Table, wrong: Any = None) -> Html:
    """They keep their places in the page, and so glide from one sample to the other."""
    low, high = _ends()
    shares = (_points(table) - low) / (high - low)
    wrong = np.zeros(len(table), bool) if wrong is None else wrong
    marks = [
        el(
            "i.dot",
            cls=f"{class_style(hue)} {classes(wrong=missed)}",
            style=f"left:{x:.1%};top:{1 - y:.1%}",
        )
        for (x, y), hue, missed in zip(shares, table.target_values, wrong, strict=True)
    ]
    return el("div.points", marks, data_key="points")


def field(ground: Html, marks: Html, label: Content, said: str) -> Html:
    axes = el("small.across", "One measurement →"), el("small.up", "Another →")
    content = ground, marks, axes, el("p", label)
    return el("div.moons", content, role="img", aria_label=said, data_key="moons")


def small_map(ground: Html) -> Html:
    return el("div.small-map", ground)
