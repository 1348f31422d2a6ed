"""Two measures of how much each feature matters."""

import numpy as np

from .algorithm.descend import Cases
from .algorithm.draw import SHUFFLES, tree_key
from .algorithm.layout import Array
from .algorithm.shuffle import find_shuffled_leaves, shuffle
from .batches import in_threads
from .model import Model, leaves_in


def impurity_shares(model: Model) -> Array:
    decreases = np.concatenate([grove.decreases for grove in model.groves])
    totals = decreases.sum(axis=1, keepdims=True)
    return np.asarray(decreases / np.where(totals > 0, totals, np.nan))


def impurity_importances(model: Model) -> Array:
    """As in scikit-learn: each feature's share of a tree's decrease, averaged over the trees."""
    shares = impurity_shares(model)
    gaining = shares[~np.isnan(shares[:, 0])]
    return np.asarray(gaining.mean(axis=0) if len(gaining) else np.zeros(shares.shape[1]))


def oob_shuffle(model: Model, tree: int, feature: int) -> tuple[Array, Array]:
    rows = np.flatnonzero(model.draw_counts[tree] == 0)
    order = np.empty(len(rows), np.int32)
    shuffle(tree_key(model.rules.seed, tree, SHUFFLES), feature, order)
    return rows, rows[order]


def permutation_importances(model: Model) -> Array:
    n_features, scale = len(model.columns.names), model.target.scale

    def rises(tree: int) -> Array:
        rows = np.flatnonzero(model.draw_counts[tree] == 0)
        if len(rows) == 0:
            return np.full(n_features, np.nan)
        grove, key = model.alone(tree), tree_key(model.rules.seed, tree, SHUFFLES)
        cases = Cases(model.own_cases.cells[rows], model.own_cases.reach[rows])
        leaves, spare = np.empty((n_features, len(rows)), np.int32), np.empty(len(rows))
        find_shuffled_leaves(grove, key, cases, leaves, spare)
        answers = grove.nodes["value"][np.concatenate([leaves, leaves_in(grove, cases)])]
        errors = model.target.errors(answers, model.table.target[rows]).mean(axis=1)
        return np.asarray(errors[:-1] - errors[-1])

    with np.errstate(over="ignore"):
        scaled = np.array(in_threads(rises, range(model.n_trees), model.threads))
        return np.asarray(scaled * scale * scale)
