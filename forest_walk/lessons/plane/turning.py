"""Points that can be turned, and forests that may cut along other directions than the axes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import Forest
from forest_walk.forests.fitting import fit, shuffled
from forest_walk.forests.gap import SEEDS, Spread
from forest_walk.forests.plain_tree import PlainTree, unlimited
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.simulated import shape_columns
from forest_walk.tables.table import Columns, Story, Table

Floats = NDArray[np.float64]

ANGLES = range(0, 91, 5)  # degrees
DIRECTIONS = 20  # added to the two axes
_AXES = np.array([0, np.pi / 2])
_FRESH, _MOST_TREES = 1000, 100


@dataclass(frozen=True, eq=False)
class Cloud:
    places: Floats  # (points, 2), within a circle of radius 1, so that they can turn in a square
    hues: NDArray[Any]
    noise: int | None = None  # if it is the simulated diagonal, which can give fresh points

    def table(self, angles: Floats = _AXES) -> Table:
        columns: Columns = dict(enumerate(along(self.places, angles).T))
        return Table(columns, "Class", self.hues, "classification", Story("Points"))

    def turned(self, degrees: int) -> "Cloud":
        return replace(self, places=along(self.places, _AXES - np.radians(degrees)))


def along(places: Floats, angles: Floats) -> Floats:
    """(points, angles): how far each lies in each direction. Rounded, to be the same everywhere."""
    return (places[:, :1] * np.cos(angles) + places[:, 1:] * np.sin(angles)).round(9)


def diagonal(noise: int, rows: int = 200, seed: int = 0) -> Cloud:
    columns = shape_columns("diagonal", noise, rows, seed)
    places = np.column_stack([columns["x"], columns["y"]]) / (5.9 + noise / 25)
    return Cloud(places, (columns["Class"] == "B").astype(np.int64), noise)


@memo(1)
def cloud_of(table: Table) -> Cloud:
    """Of a plane's numbered table. Turning mixes the columns, so both get the same scale."""
    places = np.column_stack([*table.columns.values()])
    low, high = places.min(axis=0) / 2, places.max(axis=0) / 2
    places = (places - (low + high)) / np.where(high > low, high - low, 1)
    return Cloud(places / (1.05 * np.hypot(*places.T).max() or 1), table.target_values)


@memo(len(ANGLES))
def turned_tree(cloud: Cloud, degrees: int) -> PlainTree:
    return unlimited(cloud.turned(degrees).table(), Settings("turned", 0, 1))


def directions(seed: int) -> Floats:
    return np.append(_AXES, np.pi * np.random.RandomState([seed, 2]).rand(DIRECTIONS))


def forest_along(cloud: Cloud, angles: Floats, settings: Settings) -> Forest:
    rules = Settings("turned", settings.seed, min(settings.trees, _MOST_TREES))
    table = cloud.table(angles)
    return fit(table, rules.forest_parameters(table))


@memo(4)
def errors(cloud: Cloud, settings: Settings) -> tuple[Spread, Spread]:
    """On points that were not learned from: of an ordinary forest, and of a slanted one."""
    found = []
    for seed in range(settings.seed, settings.seed + SEEDS):
        seen, new = _division(cloud, seed)
        for angles in (_AXES, directions(seed)):
            forest = forest_along(seen, angles, replace(settings, seed=seed))
            found.append((forest.predict(along(new.places, angles)) != new.hues).mean())
    return Spread.of(found[::2]), Spread.of(found[1::2])


def _division(cloud: Cloud, seed: int) -> tuple[Cloud, Cloud]:
    if cloud.noise is not None:
        return diagonal(cloud.noise, seed=2 * seed + 1), diagonal(cloud.noise, _FRESH, 2 * seed + 2)
    new, seen = np.split(shuffled(len(cloud.hues), seed), [max(1, 3 * len(cloud.hues) // 10)])
    return Cloud(cloud.places[seen], cloud.hues[seen]), Cloud(cloud.places[new], cloud.hues[new])
