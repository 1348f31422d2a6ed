"""The lesson on predicting a number."""

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from forest_walk.tables.bundled import bundled_table

from . import Control
from .tree import problem

CARS = "regression?data=cars&seed={seed}"


def staircases(seed, depth=3):
    table = bundled_table("cars")
    x, y = table.X[["Weight (lb)"]].to_numpy(float), table.target_values
    rows = np.random.RandomState(seed).permutation(len(y))[len(y) // 4 :]
    forest = RandomForestRegressor(30, max_depth=depth, random_state=seed).fit(x[rows], y[rows])
    grid = np.linspace(x.min(), x.max(), 600)[:, None]
    return [tree.predict(grid) for tree in forest.estimators_]


def out_of_bag(seed, trees=30):
    _, X, y = problem("cars")
    forest = RandomForestRegressor(trees, max_features=2, oob_score=True, random_state=seed)
    return forest.fit(X, y).oob_prediction_, forest.predict(X)


CONTROLS = [
    # scikit-learn does not give the score of every threshold.
    Control(CARS, "rows", "all"),
    Control(CARS, "view", "stairs", staircases),
    Control(f"{CARS}&view=stairs&first=30", "limit", 100, lambda seed: staircases(seed, None)),
    Control(f"{CARS}&view=beyond", "hide", "low", staircases),
    Control(CARS, "view", "oob", out_of_bag),
    Control(f"{CARS}&view=oob", "trees", 200, lambda seed: out_of_bag(seed, 200)),
]
