"""Turn the target into numbers for the algorithm, and its answers back."""

import math
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from typing import Any

import numpy as np

from .algorithm.layout import Array
from .cells import as_numbers, factorize, missing_in
from .containers import pandas, unmasked, unpacked

FRACTIONAL = (float, np.floating, Decimal, Fraction)


@dataclass(frozen=True)
class Classes:
    """Classes are numbered commonest first, then by first appearance: the order that wins ties."""

    labels: Array  # by number
    sizes: Array  # rows of each, by number
    order: Array  # the numbers of the labels in sorted order, which is the order users see
    as_sorted: bool = False  # they are numbered in sorted order instead, as scikit-learn does
    scale = 1.0

    def decode(self, answers: Array) -> Array:
        return self.labels[answers.astype(np.intp)]

    def decode_gaps(self, answers: Array) -> Array:
        """As `decode`, with None for NaN."""
        labels = np.array([*self.labels.tolist(), None], dtype=object)
        return labels[np.where(np.isnan(answers), -1, answers).astype(np.intp)]

    def decode_one(self, answer: float) -> Any:
        return self.labels.item(int(answer))

    def errors(self, answers: Array, truth: Array) -> Array:
        return np.asarray(answers != truth)


@dataclass(frozen=True)
class Numbers:
    """A numeric target is divided by a power of two, which is exact, so squares cannot overflow."""

    scale: float

    def decode(self, answers: Array) -> Array:
        return answers * self.scale

    decode_gaps = decode

    def decode_one(self, answer: float) -> Any:
        return float(answer) * self.scale

    def errors(self, answers: Array, truth: Array) -> Array:
        return np.asarray((answers - truth) ** 2)


Target = Classes | Numbers


def as_column(y: Any, n_rows: int) -> Array:
    if y is None:
        raise ValueError("The target y is missing: y should be a 1d array, a Series or a list.")
    y = unpacked(y, "The target y")
    if isinstance(y, (list, tuple)):
        y = [*map(unmasked, y)]
    column = np.asarray(y)
    if column.dtype.kind == "U" and not isinstance(y, np.ndarray):
        column = np.asarray(y, dtype=object)  # or a NaN among words would become the word "nan"
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise ValueError(f"The target y must be one column, but its shape is {column.shape}.")
    if len(column) != n_rows:
        raise ValueError(f"X and y differ in length: {n_rows} rows against {len(column)}.")
    if (missing := missing_in(column)).any():
        raise ValueError(f"The target y is missing in row {missing.argmax()}.")
    return finite_target(column) if column.dtype.kind == "f" else column


def finite_target(column: Array) -> Array:
    if not (finite := np.isfinite(column)).all():
        raise ValueError(f"The target y is infinite or missing in row {finite.argmin()}.")
    return column


def learn_classes(column: Array) -> tuple[Classes, Array]:
    codes, found = factorize(column, "The target y")
    sizes = np.bincount(codes)
    by_size = np.argsort(-sizes, kind="stable")
    labels = np.fromiter(found, dtype=column.dtype)[by_size]
    try:
        order = np.argsort(labels)
    except TypeError:
        raise ValueError("The target y mixes kinds of label, such as text and numbers.") from None
    return Classes(labels, sizes[by_size], order), np.argsort(by_size).astype(np.float64)[codes]


def amounts_in(labels: list[Any]) -> list[Any]:
    return [x for x in labels if isinstance(x, FRACTIONAL) and not float(x).is_integer()]


def check_not_amounts(labels: list[Any], y: Any) -> None:
    """Numbers with fractions are amounts, unless their owner made categories of them."""
    amounts = amounts_in(labels)
    if amounts and pandas().DataFrame(unpacked(y, "The target y")).dtypes.iloc[0] != "category":
        raise ValueError(
            f"The target y holds continuous amounts, such as {amounts[0]}: use ForestRegressor. "
            "If they really are classes, pass pd.Categorical(y)."
        )


def check_comparable(column: Array, classes: Array, y: Any) -> None:
    """The label 1 can never equal the class "1", so a score of 0 would mislead."""
    if column.dtype.kind == classes.dtype.kind and column.dtype.kind not in "fO":
        return
    labels, known = factorize(column, "The target y")[1], classes.item(0)
    kinds = (Number | np.bool_, str, datetime, type(known))
    kind = next(kind for kind in kinds if isinstance(known, kind))
    if others := [label for label in labels if not isinstance(label, kind)]:
        raise ValueError(
            f"The target y holds {others[0]!r}, but the forest's classes are of another type, "
            f"such as {known!r}."
        )
    if not amounts_in(classes.tolist()):
        check_not_amounts(labels, y)


def learn_numbers(column: Array) -> tuple[Numbers, Array]:
    numbers = finite_target(as_numbers(column, "The target y"))
    scale = math.ldexp(1.0, math.frexp(np.abs(numbers).max())[1] - 1)
    return Numbers(scale), numbers / scale


def r_squared(answers: Array, truth: Array) -> float:
    """As in scikit-learn: NaN for under two rows; for a constant truth, 1 if met and else 0."""
    if len(truth) < 2:
        return math.nan
    if truth.min() == truth.max():
        return float((answers == truth).all())
    return float(1 - ((answers - truth) ** 2).sum() / ((truth - truth.mean()) ** 2).sum())
