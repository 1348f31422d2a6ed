"""Flagging a rare class by its share of the out-of-bag votes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import ForestClassifier
from forest_walk.forests.grown import Grown, grow
from forest_walk.forests.settings import Settings
from forest_walk.memo import memo
from forest_walk.tables.table import Table


@dataclass(frozen=True)
class EvenDraws(Settings):
    """Every class is as likely to be drawn.

    A sample of the usual size would hold every rare row many times, and leave none out of bag.
    """

    def forest_parameters(self, table: Table) -> dict[str, Any]:
        draws = len(table.classes) * table.rarest[1]
        return super().forest_parameters(table) | {"class_weight": "balanced", "max_samples": draws}


class Counts(NamedTuple):
    found: int
    missed: int
    false_alarms: int
    cleared: int

    @property
    def recall(self) -> float:
        return self.found / (self.found + self.missed)

    @property
    def precision(self) -> float | None:
        flagged = self.found + self.false_alarms
        return self.found / flagged if flagged else None

    @property
    def alarm_rate(self) -> float:
        return self.false_alarms / (self.false_alarms + self.cleared)


@dataclass(frozen=True)
class Screening:
    """Of the rows that some tree left out."""

    grown: Grown
    shares: NDArray[np.float64]  # of the votes that went to the rare class, in per cent
    is_rare: NDArray[np.bool_]

    def at(self, needed: float) -> Counts:
        """A row is flagged if it has more than `needed` per cent."""
        flagged, rare = self.shares > needed, self.is_rare
        cells = flagged & rare, ~flagged & rare, flagged & ~rare, ~flagged & ~rare
        return Counts(*(int(cell.sum()) for cell in cells))

    @cached_property
    def roc(self) -> list[Counts]:
        """From flagging none to flagging all."""
        return [self.at(needed) for needed in [*np.unique(self.shares)[::-1], -1]]


@memo(4)
def screening(table: Table, settings: Settings, even: bool) -> Screening:
    settings = replace(settings, voting="hard", replace="yes")
    grown = grow(table, EvenDraws(**vars(settings)) if even else settings)
    assert isinstance(grown.forest, ForestClassifier)
    label, tested = table.rarest[0], grown.forest.oob_rows_
    shares = grown.forest.oob_decision_function_[tested, grown.classes.index(label)]
    return Screening(grown, (100 * shares).round(9), table.target_values[tested] == label)
