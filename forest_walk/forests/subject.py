"""The forest that a scene shows, for code that is to grow it again."""

from typing import Any, NamedTuple, Self

from numpy.typing import NDArray

from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import Settings
from forest_walk.tables.table import Table


class Subject(NamedTuple):
    table: Table
    settings: Settings
    name: str  # such as "the two-way tree". It is never a user's text
    draw_counts: NDArray[Any] | None = None  # if its trees were given their samples

    @classmethod
    def of(cls, grown: Grown, name: str) -> Self:
        return cls(grown.table, grown.settings, name)
