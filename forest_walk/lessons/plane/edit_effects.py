"""What adding and removing points does to the answers on a plane."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import count_draws
from forest_walk.forests.fitting import fit
from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import Settings
from forest_walk.lessons.plane.plane import Plane
from forest_walk.lessons.plane.regions import Field


def with_the_same_luck(plane: Plane, settings: Settings, before: Grown) -> Grown:
    """The unedited plane's forest, grown again with only the edits made to each tree's sample.

    Fresh samples would move its answers far more than a few points do.
    """
    kept = before.forest.draw_counts_[:, np.isin(plane.unedited.rows, plane.rows)]
    added = [_draws_of_a_new_point(settings, number) for number in range(len(plane.edits.added))]
    counts, table = np.column_stack([kept, *added]), plane.numbered
    if (emptied := ~counts.any(axis=1)).any():
        drawn = settings.trees, len(table), settings.draws(table), settings.replace == "yes"
        counts[emptied] = count_draws(settings.seed, *drawn)[emptied]
    return Grown(table, settings, fit(table, settings.forest_parameters(table), draw_counts=counts))


def _draws_of_a_new_point(settings: Settings, number: int) -> NDArray[np.int64]:
    """By each tree: on average, as often as any other point."""
    random, share = np.random.RandomState([settings.seed, 2, number]), settings.sample / 100
    if settings.replace == "yes":
        return random.poisson(share, settings.trees)
    return random.binomial(1, share, settings.trees)


def changed_cells(before: Field, after: Field) -> NDArray[Any]:
    """A tie that stays a tie is no change, though an edit may tip the rule that settles it."""
    return np.asarray((before.answers != after.answers) & ((before.lead > 0) | (after.lead > 0)))


def change(plane: Plane, before: Field, after: Field) -> float:
    """The share of the plane with another class, or how far the answer moved on average."""
    if plane.labels:
        return float(changed_cells(before, after).mean())
    return float(np.abs(before.answers - after.answers).mean())
