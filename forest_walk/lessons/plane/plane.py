"""Two numeric columns of a table as points on a plane, with the learner's own points."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_walk.forests.excerpt import at_most, excerpt
from forest_walk.forests.fitting import Rows
from forest_walk.forests.grown import grow
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.doubts import rows_without_copies
from forest_walk.tables.table import Columns, Table, distinct
from forest_walk.text.numbers import digits_on_scale, exact, to_digits

Floats = NDArray[np.float64]
Pair = tuple[Hashable, Hashable]  # the columns that run across and up

MOST_POINTS = 1000
_MOST_CELLS = 120  # along one axis
_ROUND_STEPS = ("1", "2", "2.5", "4", "5", "10")
_FEW_VALUES = 12  # a column with no more than this makes stripes, not a cloud
_REACH = 0.04  # of the eraser, as a share of the plane's side


class Added(NamedTuple):
    across: float
    up: float
    pen: int  # which of `pens`, from 0


@dataclass(frozen=True)
class Edits:
    added: tuple[Added, ...] = ()
    removed: tuple[int, ...] = ()  # rows of the whole table

    def __len__(self) -> int:
        return len(self.added) + len(self.removed)


@dataclass(frozen=True)
class Axis:
    """A row of cells whose centres are round numbers: `first` times `step`, and on from there."""

    name: Hashable
    step: Decimal
    first: int
    cells: int

    @cached_property
    def centres(self) -> Floats:
        return np.array([float(self.step * (self.first + at)) for at in range(self.cells)])

    @cached_property
    def texts(self) -> list[str]:
        return [exact(centre) for centre in self.centres]

    @cached_property
    def ends(self) -> tuple[float, float]:
        start = self.step * (self.first - Decimal("0.5"))
        return float(start), float(start + self.step * self.cells)

    def share(self, value: Any) -> Any:
        """How far along the axis a value is, from 0 to 1."""
        low, high = self.ends
        return (value - low) / (high - low)


@dataclass(frozen=True, eq=False)
class Plane:
    """Cells are numbered as text is read, from the top left."""

    whole: Table
    table: Table  # the table's own points, then the added ones
    rows: Rows  # of the whole table, for the first kind
    across: Axis
    up: Axis
    edits: Edits

    @property
    def shape(self) -> tuple[int, int]:
        return self.up.cells, self.across.cells

    @cached_property
    def points(self) -> Floats:
        return np.column_stack([*self.table.columns.values()])

    @cached_property
    def cells(self) -> Floats:
        return cell_centres(self.across, self.up)

    @cached_property
    def labels(self) -> list[Any]:
        return list(self.whole.classes)

    @cached_property
    def numbered(self) -> Table:
        """With each class as its place in `labels`: the same trees, with votes quick to count."""
        table = self.table
        if table.is_regression:
            return table
        numbers = np.array([self.whole.classes[label] for label in table.target_values], np.int16)
        story = replace(table.story, classes=())
        return Table(table.columns, table.target, numbers, table.task, story)

    @cached_property
    def unedited(self) -> "Plane":
        plain = plane_of(self.whole, (self.across.name, self.up.name), Edits())
        same_cells = (plain.across, plain.up) == (self.across, self.up)
        return plain if same_cells else replace(plain, across=self.across, up=self.up)

    def distances(self, across: float, up: float) -> Floats:
        """From each point, as on screen: the plane's side is 1."""
        wide = self.across.share(self.points[:, 0]) - self.across.share(across)
        return np.asarray(np.hypot(wide, self.up.share(self.points[:, 1]) - self.up.share(up)))

    def without_point_near(self, across: float, up: float) -> Edits:
        distances = self.distances(across, up)
        added, removed = self.edits.added, self.edits.removed
        nearest = len(distances) - 1 - int(distances[::-1].argmin())  # the one drawn on top
        if distances[nearest] > _REACH:
            return self.edits
        if nearest < len(self.rows):
            return Edits(added, (*removed, int(self.rows[nearest])))
        own = nearest - len(self.rows)
        return Edits(added[:own] + added[own + 1 :], removed)


def cell_centres(across: Axis, up: Axis) -> Floats:
    return np.column_stack([each.ravel() for each in np.meshgrid(across.centres, up.centres[::-1])])


def telling_pair(table: Table, settings: Settings) -> Pair:
    """The two numeric columns that the whole table's forest leans on most, in column order."""
    numeric = table.numeric
    if len(numeric) > 2:
        importances = grow(table, settings).forest.feature_importances_
        weight = dict(zip(table.columns, importances, strict=True))
        ranked = sorted(numeric, key=lambda name: (name in _striped(table), -weight[name]))
        numeric = [name for name in numeric if name in ranked[:2]]
    return numeric[0], numeric[1]


@memo(1)
def _striped(table: Table) -> set[Hashable]:
    head = table.features_at(slice(MOST_POINTS))
    return {n for n in table.numeric if n in table.dates or len(distinct(head[n])) <= _FEW_VALUES}


@memo(4)
def complete_rows(table: Table, pair: Pair) -> Rows:
    """A row with either cell missing has no place on the plane."""
    return np.flatnonzero(~(np.isnan(table.columns[pair[0]]) | np.isnan(table.columns[pair[1]])))


@memo(4)
def shown_rows(table: Table, pair: Pair) -> Rows:
    different = np.intersect1d(complete_rows(table, pair), rows_without_copies(table))
    return at_most(different, MOST_POINTS)


def pens(table: Table) -> list[Any]:
    """The answers that an added point can have."""
    if not table.is_regression:
        return list(table.classes)
    low, high = table.target_range
    middle = low / 2 + high / 2
    return list(dict.fromkeys([low, to_digits(middle, digits_on_scale(middle, high - low)), high]))


@memo(8)
def plane_of(whole: Table, pair: Pair, edits: Edits) -> Plane:
    shown = shown_rows(whole, pair)
    rows, answers = np.setdiff1d(shown, np.array(edits.removed, int)), pens(whole)
    columns: Columns = {}
    axes = []
    for side, name in enumerate(pair):
        values, added = whole.columns[name], [point[side] for point in edits.added]
        columns[name] = np.append(values[rows].astype(float), added)
        axes.append(_axis(name, values[shown].astype(float), added))
    labels = [*whole.target_values[rows], *(answers[point.pen] for point in edits.added)]
    y = np.array(labels, None if whole.is_regression else object)
    return Plane(whole, excerpt(whole, columns, y), rows, axes[0], axes[1], edits)


def _axis(name: Hashable, values: Floats, added: Sequence[float]) -> Axis:
    low, high = Decimal(values.min()), Decimal(values.max())
    # Cells must stay apart as floats, however close the values are.
    margin = max((high - low) / 20, abs(high) / 10**9) if high > low else abs(high) / 10 or 1
    axis = _cells_between(name, low - margin, high + margin)
    if all(0 <= axis.share(value) <= 1 for value in added):
        return axis
    wider = [low - margin, high + margin, *map(Decimal, added)]
    return _cells_between(name, min(wider), max(wider))


def _cells_between(name: Hashable, low: Decimal, high: Decimal) -> Axis:
    least = (high - low) / _MOST_CELLS
    steps = (Decimal(step).scaleb(least.adjusted()) for step in _ROUND_STEPS)
    step = next(step for step in steps if step >= least)
    first = math.floor(low / step)
    return Axis(name, step, first, math.ceil(high / step) - first + 1)
