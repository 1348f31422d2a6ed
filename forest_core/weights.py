"""Weights, which set each row's chance of being drawn."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .algorithm.layout import Array
from .cells import as_numbers
from .containers import unpacked
from .targets import Classes, Target


def row_weights(sample_weight: Any, class_weight: Any, target: Target, y: Array) -> Array | None:
    """The product of both kinds, or None if neither is given. `y` holds the classes' numbers."""
    if sample_weight is None and class_weight is None:
        return None
    weights = np.ones(len(y))
    if sample_weight is not None:
        weights = _checked(sample_weight, "sample_weight", len(y))
    if class_weight is not None and isinstance(target, Classes):
        codes = y.astype(np.intp)
        weights = weights * _of_classes(class_weight, target, np.bincount(codes, weights))[codes]
    if not 0 < weights.sum() < np.inf:
        raise ValueError("The weights must not all be zero, and their sum must be finite.")
    return weights


def _of_classes(class_weight: Any, target: Classes, totals: Array) -> Array:
    if isinstance(class_weight, str) and class_weight == "balanced":
        return np.asarray(totals.sum() / len(totals) / np.where(totals > 0, totals, np.inf))
    if not isinstance(class_weight, Mapping):
        raise ValueError(f"class_weight must be 'balanced', a dict or None, not {class_weight!r}.")
    labels = target.labels.tolist()
    # A fold of a cross-validation may lack a class, so spare names are refused only beside gaps.
    if (unknown := class_weight.keys() - labels) and set(labels) - class_weight.keys():
        raise ValueError(f"class_weight names {unknown.pop()!r}, but the classes are {labels}.")
    return _checked([class_weight.get(label, 1) for label in labels], "class_weight", len(labels))


def _checked(given: Any, name: str, length: int) -> Array:
    cells = np.asarray(unpacked(given, name))
    if cells.shape != (length,):
        raise ValueError(f"{name} must have shape ({length},), not {cells.shape}.")
    weights = as_numbers(cells, name)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError(f"{name} must hold finite numbers of 0 or more.")
    return weights
