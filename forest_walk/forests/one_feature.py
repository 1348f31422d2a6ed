"""A regression table cut down to one numeric feature, so that a whole forest can be drawn."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from forest_walk.forests.fitting import Rows, losses, shuffled
from forest_walk.forests.grown import Grown, grow
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.table import Table

Floats = NDArray[np.float64]

FEW = 8  # rows whose arithmetic fits on the screen
_GRID = 600  # about a point a pixel


@dataclass(frozen=True, eq=False)
class Slice:
    """One feature and the target, for some rows that have a value of it."""

    whole: Table
    feature: Hashable
    rows: Rows

    @cached_property
    def table(self) -> Table:
        alone = {self.feature: self.whole.columns[self.feature]}
        return replace(self.whole, columns=alone).take(self.rows)

    @cached_property
    def x(self) -> Floats:
        return self.whole.columns[self.feature][self.rows].astype(float)

    @cached_property
    def y(self) -> Floats:
        return self.whole.target_values[self.rows].astype(float)

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(self.x.min()), float(self.x.max())

    @cached_property
    def few(self) -> "Slice":
        """Rows spread evenly along the feature, from its lowest value to its highest."""
        order = self.rows[np.argsort(self.x, kind="stable")]
        places = np.unique(np.linspace(0, len(order) - 1, FEW).round().astype(int))
        return replace(self, rows=order[places])

    def text(self, value: float) -> str:
        return self.whole.cell(self.feature, value)

    def parted(self, aside: NDArray[np.bool_]) -> tuple["Slice", "Slice"]:
        """The rows that stay, and those set aside."""
        return replace(self, rows=self.rows[~aside]), replace(self, rows=self.rows[aside])

    def forest(self, settings: Settings, depth: int) -> Grown:
        return grow(self.table, replace(settings, features=None, depth=depth))

    def straight_line(self, x: Floats) -> Floats:
        """The least-squares line through the rows, at each of `x`."""
        low, high = self.span
        unit = (high - low) or 1
        across = (self.x - self.x.mean()) / unit
        slope = across @ (self.y - self.y.mean()) / (across @ across or 1)
        return np.asarray(self.y.mean() + slope * (x - self.x.mean()) / unit)


@memo(1)
def slices(table: Table) -> dict[Hashable, Slice]:
    """For each numeric feature that varies; the one most correlated with the target is first."""
    every = [
        Slice(table, name, np.flatnonzero(~np.isnan(table.columns[name]))) for name in table.numeric
    ]
    varying = [part for part in every if len(np.unique(part.x)) > 1]
    return {part.feature: part for part in sorted(varying, key=lambda p: -_correlation(p))}


def _correlation(part: Slice) -> float:
    x, y = ((values - values.mean()) / (np.ptp(values) or 1) for values in (part.x, part.y))
    return round(float(abs(x @ y) / (np.sqrt((x @ x) * (y @ y)) or 1)), 9)


@memo(4)
def held_out(part: Slice, seed: int) -> tuple[Slice, Slice]:
    """Rows to learn from, and a random quarter to test on."""
    return part.parted(shuffled(len(part.rows), seed) < max(1, len(part.rows) // 4))


@memo(3)
def without_end(part: Slice, end: str) -> tuple[Slice, Slice]:
    """Rows to learn from, and those hidden: the "low" or "high" quarter along the feature.

    If more than a quarter share the last value, all of those are hidden.
    """
    outwards = {"low": -part.x, "high": part.x}.get(end)
    if outwards is None:
        return part.parted(np.zeros(len(part.x), bool))
    return part.parted((outwards > np.quantile(outwards, 0.75)) | (outwards == outwards.max()))


def answers_at(grown: Grown, x: Floats) -> Floats:
    """(points, trees)"""
    return np.asarray(grown.forest.votes(x[:, None]), float)


@memo(2)
def staircases(grown: Grown, low: float, high: float) -> tuple[Floats, Floats]:
    """Closely spaced points, and each tree's answer at each."""
    x = np.linspace(low, high, _GRID)
    return x, answers_at(grown, x)


@memo(2)
def errors_on(grown: Grown, test: Slice) -> tuple[Floats, Floats]:
    """Squared errors for the first 1, 2, ... trees: of their mean, and of each alone on average."""
    answers, rows = answers_at(grown, test.x), test.rows[:, None]
    trees = np.arange(1, answers.shape[1] + 1)
    together = losses(test.whole, answers.cumsum(axis=1) / trees, rows).mean(axis=0)
    return together, losses(test.whole, answers, rows).mean(axis=0).cumsum() / trees
