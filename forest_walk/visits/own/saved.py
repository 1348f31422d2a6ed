"""A visitor's table as the pages see it, and the kind that came whole, in a link or lesson file."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol, Self

from forest_walk.reading import limits
from forest_walk.tables.saving import to_record
from forest_walk.tables.table import Table
from forest_walk.visits.own.adjusting import in_workable_units, with_named_classes

OWN = "own-"
_STRING = 60  # bytes
_LONGEST_TEXT = limits.LONGEST_NAME + 20  # the reader may add a number or a unit to a name


class Own(Protocol):
    """A `Saved` table, or a `Draft`, which has been through the reader."""

    @property
    def name(self) -> str: ...
    @property
    def lineage(self) -> str: ...
    @property
    def table(self) -> Table: ...
    @property
    def travels(self) -> bool: ...
    @property
    def made_by(self) -> tuple[str, ...]: ...
    @property
    def size(self) -> int: ...
    def key_of(self, feature: Hashable) -> int | None: ...


@dataclass(frozen=True, eq=False)
class Saved:
    name: str  # what a link calls it. The same table always has the same name
    table: Table
    travels: bool  # it came in a link, so links may carry it
    made_by: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: Table, travels: bool) -> Self:
        """Raises a ValueError if the table is past a limit."""
        _check_limits(table)
        digest = hashlib.sha256(json.dumps([to_record(table), travels]).encode()).hexdigest()
        return cls(OWN + digest[:12], with_named_classes(in_workable_units(table)), travels)

    @property
    def lineage(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        """With room for the draft that is made of it if it is edited."""
        return 200_000 + 2 * bytes_in(self.table)

    def key_of(self, feature: Hashable) -> int:
        return list(self.table.columns).index(feature)


def bytes_in(table: Table) -> int:
    cells = sum(column.nbytes for column in [*table.columns.values(), table.target_values])
    texts = [text for values in table.categories.values() for text in values]
    return cells + sum(_STRING + len(text) for text in texts)


def _check_limits(table: Table) -> None:
    values = [*table.categories.values(), list(table.classes)]
    texts = [text for group in (*values, table.columns, [table.target]) for text in group]
    for size, most, what in (
        (len(table), limits.MOST_ROWS, "rows"),
        (len(table.columns), limits.MOST_COLUMNS, "columns"),
        (len(table.classes), limits.MOST_CLASSES, "classes"),
        (max(map(len, values)), limits.MOST_CATEGORIES, "values of one category"),
        (max(len(str(text)) for text in texts), _LONGEST_TEXT, "characters in one name"),
    ):
        if size > most:
            raise ValueError(f"The saved table has {size:,} {what}, and the limit is {most:,}.")
    if not (table.numeric or any(table.categories.values())):
        raise ValueError("The saved table has no feature with a value.")
