"""The lesson on one tree."""

from functools import cache, partial

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from forest_walk.tables.bundled import bundled_table

from . import Control


@cache
def problem(data):
    """Encoded beforehand, so that scikit-learn is not charged for it."""
    table = bundled_table(data)
    X = pd.get_dummies(table.X).to_numpy(float)
    if table.is_regression:
        return DecisionTreeRegressor, X, table.target_values
    return DecisionTreeClassifier, X, pd.factorize(table.y)[0]


def errors_by_depth(data, seed):
    kind, X, y = problem(data)
    depths = range(1, kind(random_state=seed).fit(X, y).get_depth() + 1)
    return _curve(data, seed, "max_depth", list(depths))


def errors_by_pruning(data, seed):
    kind, X, y = problem(data)
    alphas = kind(random_state=seed).cost_complexity_pruning_path(X, y).ccp_alphas
    return _curve(data, seed, "ccp_alpha", np.unique(alphas.clip(0)))


def _curve(data, seed, name, values):
    kind, X, y = problem(data)
    parts = KFold(5, shuffle=True, random_state=seed)
    return validation_curve(kind(), X, y, param_name=name, param_range=values, cv=parts)


def trees_without_a_row(data, seed):
    kind, X, y = problem(data)
    rows = np.random.RandomState(seed).permutation(len(y))[:16]
    kept = [np.arange(len(y)), *(np.delete(np.arange(len(y)), row) for row in rows)]
    return [kind(random_state=seed).fit(X[rows], y[rows]) for rows in kept]


EXPERIMENTS = {"depth": errors_by_depth, "prune": errors_by_pruning, "drop": trees_without_a_row}

CONTROLS = [
    # scikit-learn has no multiway trees, and no way to choose splits by hand.
    Control("tree?data=tennis&seed={seed}", "case", 3),
    Control("tree?data=cars&seed={seed}", "case", 3),
    Control("tree?data=heart&seed={seed}", "view", "scores"),
    Control("tree?data=heart&seed={seed}&view=choose", "splits", "1.3.6_3.12.2"),
    *(
        Control(f"tree?data={data}&seed={{seed}}", "view", view, partial(experiment, data))
        for view, experiment in EXPERIMENTS.items()
        for data in ("heart", "cars", "wildfire")
    ),
]
