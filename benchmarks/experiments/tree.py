"""The lesson on one tree."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from forest_walk.forests.plain_tree import plain_tree
from forest_walk.forests.settings import Settings
from forest_walk.lessons.tree.changes import depths_changed, unmatched
from forest_walk.tables.bundled import bundled_table

from . import Control


def problem(data):
    """From the same DataFrame as the page. Its text columns must be made numbers first."""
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
    # The page's training error is that of the tree on all the rows, and not of the folds' trees.
    training = [kind(**{name: value}).fit(X, y).score(X, y) for value in values]
    return training, [cross_val_score(kind(**{name: value}), X, y, cv=parts) for value in values]


def trees_without_a_row(data, seed):
    """Sixteen trees with a row less, and the groups of rows that each no longer has."""
    kind, X, y = problem(data)
    whole = kind(random_state=seed).fit(X, y)
    lost = []
    for row in np.random.RandomState(seed).permutation(len(y))[:16]:
        rest = np.delete(X, row, axis=0)
        other = kind(random_state=seed).fit(rest, np.delete(y, row))
        lost.append(_groups(whole, rest) - _groups(other, rest))
    return lost


def _groups(tree, X):
    paths = tree.decision_path(X).tocsc()
    return {rows.tobytes() for rows in np.split(paths.indices, paths.indptr[1:-1])}


def our_trees_without_a_row(data, seed):
    whole = plain_tree(bundled_table(data), Settings(data, seed, 30))
    return unmatched(whole, next(iter(depths_changed(whole))))


EXPERIMENTS = {
    "depth": [errors_by_depth],
    "prune": [errors_by_pruning],
    "drop": [trees_without_a_row, our_trees_without_a_row],
}

CONTROLS = [
    # scikit-learn has no multiway trees, and no way to choose splits by hand.
    Control("tree?data=tennis&seed={seed}", "case", 3),
    Control("tree?data=cars&seed={seed}", "case", 3),
    Control("tree?data=heart&seed={seed}", "view", "scores"),
    Control("tree?data=heart&seed={seed}&view=choose", "splits", "1.3.6_3.12.2"),
    *(
        Control(
            f"tree?data={data}&seed={{seed}}", "view", view, *(partial(way, data) for way in ways)
        )
        for view, ways in EXPERIMENTS.items()
        for data in ("heart", "cars", "wildfire")
    ),
]
