"""The case that the forest is asked about: `case=5` picks a row, `x2=Hot` edits feature 2."""

import math
import sys
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from forest_core.cells import is_missing, missing_in
from forest_walk.link_reader import LinkReader
from forest_walk.memo import memo
from forest_walk.tables.dates import read_date
from forest_walk.tables.table import Table
from forest_walk.text.numbers import exact

MISSING_MARK = "?"


@dataclass(frozen=True)
class Case:
    name: str
    row: int | None
    cells: tuple[tuple[Hashable, Any], ...]  # None for a missing cell
    in_link: tuple[tuple[str, object], ...]

    @classmethod
    def read(cls, link: LinkReader, table: Table) -> Self:
        number = link.optional_integer("case", 1, len(table))
        row = None if number is None else number - 1
        start = _usual_case(table) if row is None else table.row(row)
        cells, edits = {}, {}
        for feature, parameter in cell_parameters(table).items():
            before = None if is_missing(start[feature]) else start[feature]
            if feature in table.dates and (day := read_date(link.peek(parameter) or "")):
                link.put({parameter: day})
            cells[feature] = _read_cell(link, parameter, table.categories.get(feature), before)
            if cells[feature] != before:
                edits[parameter] = link_text(cells[feature])
        name = table.story.case_name if row is None else table.row_name(row)
        return cls(
            name="your case" if edits else name,
            row=None if edits else row,
            cells=tuple(cells.items()),
            in_link=(("case", number), *edits.items()),
        )

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls.read(LinkReader("?"), table)

    @property
    def is_usual(self) -> bool:
        return all(value is None for _, value in self.in_link)

    @classmethod
    def of_row(cls, table: Table, row: int) -> Self:
        return cls.read(LinkReader(f"?case={row + 1}"), table)


def cell_parameters(table: Table) -> dict[Hashable, str]:
    return {feature: f"x{number}" for number, feature in enumerate(table.columns, 1)}


def link_text(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return exact(float(value))
    return MISSING_MARK if value is None else str(value)


def _read_cell(link: LinkReader, name: str, categories: list[Any] | None, before: Any) -> Any:
    if not link.has(name):
        return before
    if categories is not None:
        options = {MISSING_MARK: None} | {link_text(value): value for value in categories}
        return options[link.choice(name, options, link_text(before))]
    if link.take_if(name, MISSING_MARK):
        return None
    largest = sys.float_info.max
    value = link.number(name, -largest, largest, math.nan if before is None else float(before))
    return None if math.isnan(value) else value


@memo(1)
def _usual_case(table: Table) -> dict[Hashable, Any]:
    """The story's own case, or else a typical row: each column's commonest or middle value."""
    usual: dict[Hashable, Any] = {}
    for feature, cells in table.columns.items():
        known = cells[~missing_in(cells)]
        if not len(known):
            usual[feature] = None
        elif feature in table.categories:
            counts = Counter(known)
            usual[feature] = max(sorted(counts, key=str), key=counts.__getitem__)
        else:
            usual[feature] = np.sort(known)[(len(known) - 1) // 2]
    return usual | dict(table.story.case.items())
