"""The out-of-bag test again, with each row once. A copy tells a row's jury the answer."""

from dataclasses import dataclass, replace
from typing import Any, Self

from forest_walk import host
from forest_walk.forests.excerpt import within_budget
from forest_walk.forests.gap import Gap
from forest_walk.forests.grown import Grown, fit_forest, large_forests
from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.tables.doubts import has_copies
from forest_walk.tables.table import Table

_MOST_ROWS, _MOST_CELLS = 20_000, 2_000_000


@dataclass(frozen=True)
class Recount:
    """Just the figures, since there may be no room for two large forests."""

    table: Table
    guess: Any = None  # the best single answer
    gap: Gap | None = None  # of the forest's error and that answer's; None with nothing to test on

    @classmethod
    def of(cls, test: OutOfBag) -> Self:
        found = (test.baseline[0], test.against_baseline) if len(test.rows) else ()
        return cls(test.grown.table, *found)


def recount(grown: Grown) -> Recount | None:
    """None if the table has no more copies than chance explains."""
    if not has_copies(grown.table):
        return None
    table = within_budget(grown.table, _MOST_ROWS, _MOST_CELLS)
    settings = replace(grown.settings, leaf=min(grown.settings.leaf, len(table)))

    def work(advance: host.Advance) -> Recount:
        return Recount.of(OutOfBag(fit_forest(table, settings, advance)))

    key = "recount", table, settings
    return large_forests.get(key) or host.current.result(
        large_forests, key, work, settings.trees, 0
    )
