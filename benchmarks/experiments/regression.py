"""The lesson on predicting a number."""

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression

from forest_walk.forests import one_feature
from forest_walk.forests.settings import Settings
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
    tested = np.delete(x, rows, axis=0)
    return [(tree.predict(grid), tree.predict(tested)) for tree in forest.estimators_]


def our_staircases(seed, depth=3):
    part = one_feature.slices(bundled_table("cars"))["Weight (lb)"]
    learned, test = one_feature.held_out(part, seed)
    grown = learned.forest(Settings("cars", seed, 30), depth)
    return one_feature.staircases(grown, *part.span), one_feature.errors_on(grown, test)


def past_the_data(seed):
    table = bundled_table("cars")
    x, y = table.X[["Weight (lb)"]].to_numpy(float), table.target_values
    seen = x[:, 0] >= np.quantile(x, 0.25)
    forest = RandomForestRegressor(30, max_depth=3, random_state=seed).fit(x[seen], y[seen])
    line = LinearRegression().fit(x[seen], y[seen])
    grid = np.linspace(0, 7300, 600)[:, None]
    answers = [(model.predict(grid), model.predict(x[~seen])) for model in (forest, line)]
    return answers, [tree.predict(x[:1]) for tree in forest.estimators_]


def out_of_bag(seed, trees=30):
    _, X, y = problem("cars")
    forest = RandomForestRegressor(trees, max_features=2, random_state=seed)
    forest.fit(X, y)
    # The page also shows the error as trees are added, and that of each tree alone.
    answers = np.array([tree.predict(X) for tree in forest.estimators_])
    left_out = [np.bincount(rows, minlength=len(y)) == 0 for rows in forest.estimators_samples_]
    sums, juries = np.cumsum(answers * left_out, axis=0), np.cumsum(left_out, axis=0)
    return sums / np.maximum(juries, 1), answers.mean(axis=0)


CONTROLS = [
    # scikit-learn does not give the score of every threshold.
    Control(CARS, "rows", "all"),
    Control(CARS, "view", "stairs", staircases, our_staircases),
    Control(
        f"{CARS}&view=stairs&first=30",
        "limit",
        100,
        lambda seed: staircases(seed, None),
        lambda seed: our_staircases(seed, 100),
    ),
    Control(f"{CARS}&view=beyond", "hide", "low", past_the_data),
    Control(CARS, "view", "oob", out_of_bag),
    Control(f"{CARS}&view=oob", "trees", 200, lambda seed: out_of_bag(seed, 200)),
]
