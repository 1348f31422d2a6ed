"""What a forest estimates for a case, and three ways to account for it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier
from forest_core.cells import missing_in
from forest_walk.forests.case import Case
from forest_walk.forests.excerpt import at_most
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.tables.table import Column, Table

Floats = NDArray[np.float64]

_GRID, _MOST_ROWS, _MOST_LOOKUPS, _MOST_CELLS = 30, 1000, 3_000_000, 2_000_000


@dataclass(frozen=True)
class Estimate:
    """A class's mean leaf share, or with no `label` the forest's own answer."""

    grown: Grown
    label: Any

    def of(self, columns: Mapping[Hashable, Any]) -> Floats:
        forest = self.grown.forest
        if isinstance(forest, ForestClassifier):
            return forest.predict_proba(columns, soft=True)[:, self.grown.classes.index(self.label)]
        return forest.predict(columns)

    def paths(self, case: Case) -> list["Path"]:
        column = self.grown.classes.index(self.label) if self.grown.classes else 0
        return [Path(features, values[:, column]) for features, values in _paths(self.grown, case)]


class Path(NamedTuple):
    features: NDArray[Any]  # the position of the one that each question is about
    values: Floats  # at the root, and then after each question


@memo(4)
def _paths(grown: Grown, case: Case) -> list[Path]:
    """With a column of values for each class."""
    paths = []
    for ballot in grown.ballots(case):
        tree, nodes = grown.tree(ballot.tree), list(ballot.path)
        groups = tree.groups
        values = groups.counts / groups.draws[:, None] if grown.classes else groups.answer[:, None]
        paths.append(Path(tree.feature[nodes[:-1]], values[nodes]))
    return paths


def contributions(table: Table, paths: list[Path]) -> tuple[float, dict[Hashable, float]]:
    """The mean at the roots, and each feature's mean move. They sum to the mean at the leaves."""
    moves = np.zeros(len(table.columns))
    for features, values in paths:
        np.add.at(moves, features, np.diff(values))
    base = float(np.mean([path.values[0] for path in paths]))
    return base, dict(zip(table.columns, (moves / len(paths)).tolist(), strict=True))


def grid_of(table: Table, feature: Hashable, most: int = _GRID) -> Column:
    """The values to try: every category, or numbers that the table has, spread over their range."""
    if feature in table.categories:
        return np.fromiter(table.categories[feature][:most], object)
    cells = table.columns[feature]
    known = np.unique(cells[~missing_in(cells)]).astype(float)
    if len(known) <= most:
        return known
    spread = np.linspace(known[0], known[-1], most)
    return np.unique(known[known.searchsorted(spread).clip(max=len(known) - 1)])


def curves(
    estimate: Estimate, rows: Mapping[Hashable, Any], feature: Hashable, grid: Column
) -> Floats:
    """(rows, grid): each row's estimate when that feature alone is set to each value."""
    columns = {name: np.repeat(cells, len(grid)) for name, cells in rows.items()}
    columns[feature] = np.tile(grid, len(rows[feature]))
    return estimate.of(columns).reshape(-1, len(grid))


def as_columns(table: Table, case: Case) -> dict[Hashable, Column]:
    kinds = {name: object if name in table.categories else float for name in table.columns}
    return {name: np.array([cell], kinds[name]) for name, cell in case.cells}


def rows_to_try(grown: Grown, tries: int) -> NDArray[np.int64]:
    """All of them, or as many as can each be tried that often within a click."""
    each = min(_MOST_LOOKUPS // grown.settings.trees, _MOST_CELLS // len(grown.table.columns))
    return at_most(
        np.arange(len(grown.table), dtype=np.int64), max(10, min(_MOST_ROWS, each // tries))
    )


@memo(4)
def proximities(grown: Grown, case: Case) -> NDArray[Any]:
    """For each row, the number of trees in which it ends in the case's leaf."""
    shared = np.zeros(len(grown.table), np.int64)
    for ballot in grown.ballots(case):
        shared += grown.tree(ballot.tree).apply() == ballot.path[-1]
    return shared
