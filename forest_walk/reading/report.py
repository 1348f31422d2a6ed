"""What is told of a column once its values have gone into the table."""

from dataclasses import dataclass
from typing import Self

from forest_walk.reading.columns import Column
from forest_walk.tables.dates import date_text
from forest_walk.text.numbers import in_full
from forest_walk.text.phrases import listed


@dataclass(frozen=True)
class Report:
    name: str
    kind: str
    left_out: str  # why
    markers: tuple[str, ...]  # the texts in it that were taken as missing
    missing: int
    values: str  # their range, or how many there are and the first few; empty if it is left out

    @classmethod
    def on(cls, column: Column) -> Self:
        missing = len(column.values) - int(column.values.count())
        values = "" if column.left_out else _values(column)
        return cls(column.name, column.kind, column.left_out, column.markers, missing, values)


def _values(column: Column) -> str:
    known = column.values.dropna()
    if column.is_date:
        return f"{date_text(known.min(), False)} to {date_text(known.max(), False)}"
    if column.kind != "category":
        return f"{in_full(known.min())} to {in_full(known.max())}"
    different = known.unique()
    return f"{len(different):,}: {listed([text[:24] for text in different], 4)}"
