"""A table to learn from, and the words that introduce it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forest_walk.tables.dates import are_dates, date_text
from forest_walk.text.names import shortened_apart
from forest_walk.text.numbers import in_full, on_scale, separated
from forest_walk.text.phrases import plural

# Up to this many rows each has its own numbered token; beyond it they become dots and bars.
FEW_ROWS = 40

# The columns of a table whose rows are pictures, in reading order. They are named like a
# spreadsheet's cells, and hold from 0 to FULL_INK.
SIDE, FULL_INK = 8, 16
PIXELS = tuple(f"Pixel {across}{down + 1}" for down in range(SIDE) for across in "ABCDEFGH")


@dataclass(frozen=True)
class Story:
    """How a table is presented. Links that leave out `seed` or `trees` depend on these."""

    title: str
    about: str = ""
    question: str = ""
    noun: str = "row"
    source: str = ""
    case_name: str = "the new case"
    case: Mapping[str, Any] = field(default_factory=dict)
    classes: tuple[str, ...] = ()  # the order of hues, when first appearance will not do
    seed: int = 0
    trees: int = 30


@dataclass(frozen=True, eq=False)
class Table:
    X: pd.DataFrame
    y: "pd.Series[Any]"
    task: Literal["classification", "regression"]
    story: Story
    notes: tuple[str, ...] = ()
    written: "Table | None" = None  # the same table before its classes were named for the pages

    def __len__(self) -> int:
        return len(self.target_values)

    @property
    def is_small(self) -> bool:
        return len(self) <= FEW_ROWS

    @property
    def is_regression(self) -> bool:
        return self.task == "regression"

    @cached_property
    def has_pictures(self) -> bool:
        return all(name in self.columns and name not in self.categories for name in PIXELS)

    @cached_property
    def target(self) -> str:
        return str(self.y.name)

    @cached_property
    def target_values(self) -> NDArray[Any]:
        return self.y.to_numpy()

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return float(self.target_values.min()), float(self.target_values.max())

    @cached_property
    def columns(self) -> dict[Hashable, NDArray[Any]]:
        """Plain arrays, because scenes read single cells and pandas is slow at that."""
        return {name: column.to_numpy() for name, column in self.X.items()}

    @cached_property
    def categories(self) -> dict[Hashable, list[Any]]:
        """The values of each feature that is not a number, in order of first appearance."""
        numeric = set(self.X.select_dtypes("number"))
        return {n: list(c.dropna().unique()) for n, c in self.X.items() if n not in numeric}

    @cached_property
    def numeric(self) -> list[Hashable]:
        """The features that are numbers, and have some."""
        return [n for n in self.columns if n not in self.categories and self.X[n].notna().any()]

    @cached_property
    def classes(self) -> dict[Any, int]:
        """Each class and the number of its hue."""
        order = () if self.is_regression else self.story.classes or self.y.unique()
        return {label: index for index, label in enumerate(order)}

    @cached_property
    def dates(self) -> dict[Hashable, bool]:
        """The features that are dates, and whether each has times of day."""
        numbers = ((n, cells) for n, cells in self.columns.items() if n not in self.categories)
        return {n: bool((cells % 1 > 0).any()) for n, cells in numbers if are_dates(cells)}

    @cached_property
    def _short_names(self) -> dict[Hashable | None, dict[str, str]]:
        groups = {None: [*self.columns, self.target], self.target: self.classes} | self.categories
        return {column: shortened_apart(map(str, names)) for column, names in groups.items()}

    def short(self, name: Hashable, column: Hashable | None = None) -> str:
        """A column's name, or one of its values, for where the end may be cut off."""
        return self._short_names.get(column, {}).get(str(name), str(name))

    def cell(self, feature: Hashable, value: Any) -> str:
        """One of a feature's values, or a threshold between them."""
        if feature in self.dates and not pd.isna(value):
            return date_text(float(value), self.dates[feature])
        return cell_text(value)

    @property
    def nouns(self) -> str:
        return plural(self.story.noun)

    def row(self, row: int) -> dict[Hashable, Any]:
        return {name: values[row] for name, values in self.columns.items()}

    def row_name(self, row: int) -> str:
        return f"{self.story.noun} {row + 1}"

    def answer_text(self, answer: Any) -> str:
        if self.is_regression:
            low, high = self.target_range
            return on_scale(answer, high - low)
        return cell_text(answer)


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return "missing"
    if isinstance(value, float | np.floating):
        return in_full(float(value))
    return separated(str(value)) if isinstance(value, int | np.integer) else str(value)
