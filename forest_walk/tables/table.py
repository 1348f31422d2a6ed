"""A table to learn from, and the words that introduce it."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from forest_core.cells import factorize, is_missing, missing_in
from forest_core.containers import pandas
from forest_walk.tables.dates import are_dates, date_text
from forest_walk.text.names import shortened_apart
from forest_walk.text.numbers import in_full, on_scale, separated
from forest_walk.text.phrases import plural

if TYPE_CHECKING:
    import pandas as pd

# A column is an array of numbers, or of objects if it holds categories. A missing cell is NaN.
Column = NDArray[Any]
Columns = dict[Hashable, Column]
Task = Literal["classification", "regression"]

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
    """Plain columns, so that a scene needs only NumPy. `X` and `y` are for users of pandas."""

    columns: Columns
    target: str
    target_values: Column
    task: Task
    story: Story
    notes: tuple[str, ...] = ()
    written: "Table | None" = None  # the same table before its classes were named for the pages

    @classmethod
    def of(cls, X: "pd.DataFrame", y: "pd.Series[Any]", task: Task, story: Story) -> Self:
        return cls({n: plain(c) for n, c in X.items()}, str(y.name), plain(y), task, story)

    @classmethod
    def ending_in_target(cls, columns: Mapping[Any, Column], story: Story) -> Self:
        *features, (target, y) = columns.items()
        task: Task = "regression" if holds_numbers(y) else "classification"
        return cls(dict(features), target, y, task, story)

    @cached_property
    def X(self) -> "pd.DataFrame":
        frame: pd.DataFrame = pandas().DataFrame(self.columns)
        return frame

    @cached_property
    def y(self) -> "pd.Series[Any]":
        series: pd.Series[Any] = pandas().Series(self.target_values, name=self.target)
        return series

    def features_at(self, rows: Any) -> Columns:
        return {name: cells[rows] for name, cells in self.columns.items()}

    def take(self, rows: Any) -> Self:
        return replace(self, columns=self.features_at(rows), target_values=self.target_values[rows])

    def __len__(self) -> int:
        return len(self.target_values)

    @property
    def size(self) -> int:
        """How many cells its features have."""
        return len(self) * len(self.columns)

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
    def has_gaps(self) -> bool:
        return any(missing_in(cells).any() for cells in self.columns.values())

    @cached_property
    def target_range(self) -> tuple[float, float]:
        return float(self.target_values.min()), float(self.target_values.max())

    @cached_property
    def categories(self) -> dict[Hashable, list[Any]]:
        """The values of each feature that is not a number, in order of first appearance."""
        return {n: distinct(c) for n, c in self.columns.items() if not holds_numbers(c)}

    @cached_property
    def numeric(self) -> list[Hashable]:
        """The features that are numbers, and have some."""
        return [n for n, c in self.columns.items() if holds_numbers(c) and not np.isnan(c).all()]

    @cached_property
    def classes(self) -> dict[Any, int]:
        """Each class and the number of its hue."""
        order = () if self.is_regression else self.story.classes or distinct(self.target_values)
        return {label: index for index, label in enumerate(order)}

    @cached_property
    def rarest(self) -> tuple[Any, int]:
        """The class with the fewest rows, and how many it has."""
        return Counter(self.target_values).most_common()[-1]

    @property
    def has_rare_class(self) -> bool:
        """Under 15% of the rows for two classes, 10% for three, and so on."""
        if self.is_regression or self.is_small:
            return False
        return 5 <= self.rarest[1] < 0.3 * len(self) / len(self.classes)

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
        if feature in self.dates and not is_missing(value):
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


def holds_numbers(cells: Column) -> bool:
    return cells.dtype.kind in "iuf"


def distinct(cells: Column) -> list[Any]:
    """The values that are there, in order of first appearance."""
    return factorize(cells)[1]


def plain(column: "pd.Series[Any]") -> Column:
    """All the cells of one category point at one object."""
    if column.dtype.kind in "iuf":
        return column.to_numpy()
    codes, found = factorize(column.array)
    return np.fromiter([*found, np.nan], object)[codes]


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value):
        return "missing"
    if isinstance(value, float | np.floating):
        return in_full(float(value))
    return separated(str(value)) if isinstance(value, int | np.integer) else str(value)
