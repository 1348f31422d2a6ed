"""/why: each experiment on its slowest bundled table, reached by changing the table."""

from functools import partial

import numpy as np
from learner_peers import as_codes
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from experiments import Control
from forest_walk.forests.gap import SEEDS
from forest_walk.forests.trials import HELD_OUT_SHARE
from forest_walk.lessons.why import retraining
from forest_walk.lessons.why.sweep import DEPTHS, SIZES
from forest_walk.tables.bundled import bundled_table

TREES = 30
FIRES = bundled_table("wildfire")
X, Y = as_codes(FIRES.X), FIRES.y.factorize()[0]
forest = partial(RandomForestClassifier, TREES)


def fitted(model, seed):
    """The model on each seed's training rows, with those rows and the held-out ones."""
    for each in range(seed, seed + SEEDS):
        train, test, y, truth = train_test_split(X, Y, test_size=HELD_OUT_SHARE, random_state=each)
        yield model.set_params(random_state=each).fit(train, y), (train, y), (test, truth)


def held_out(models, seed):
    return [[m.score(*test) for m, _, test in fitted(model, seed)] for model in models]


def three_errors(models, seed):
    return [
        [(m.score(*train), m.oob_score_, m.score(*test)) for m, train, test in fitted(model, seed)]
        for model in models
    ]


def ingredients(seed):
    crowd = partial(BaggingClassifier, n_estimators=TREES)
    return held_out(
        [crowd(bootstrap=b, max_features=m) for b in (False, True) for m in (6, 3)], seed
    )


def contest(seed):
    return held_out([DecisionTreeClassifier(), forest(max_features=None), forest()], seed)


def trees(seed):
    """One fit a seed, and running totals of the trees' answers, as the page does."""
    for model, *parts in fitted(RandomForestClassifier(SIZES[-1], oob_score=True), seed):
        for rows, _ in parts:
            np.cumsum([tree.predict_proba(rows) for tree in model.estimators_], axis=0).argmax(2)


def depth(seed):
    held_out([DecisionTreeClassifier(max_depth=limit) for limit in DEPTHS], seed)
    return three_errors([forest(max_depth=limit, oob_score=True) for limit in DEPTHS], seed)


def features(seed):
    return three_errors([forest(max_features=m, oob_score=True) for m in (1, 2, 3, 6)], seed)


def cost(seed):
    RandomForestClassifier(100).fit(X, Y).predict(X)
    return held_out([DecisionTreeClassifier(), RandomForestClassifier(100)], seed)


def variance(seed):
    size = retraining.FOREST_TREES + retraining.SPARE_TREES
    for each in range(seed, seed + SEEDS):
        for rows, y in retraining.training_tables(each, 1.5):
            DecisionTreeRegressor().fit(rows, y).predict(retraining.CASES)
            for drawn in (2, None):
                for tree in RandomForestRegressor(size, max_features=drawn).fit(rows, y):
                    tree.predict(retraining.CASES)


def on_wildfire(view, peer=None):
    return Control(f"why?data=tennis&seed={{seed}}&view={view}", "data", "wildfire", peer)


CONTROLS = [
    Control("why?data=tennis&seed={seed}", "voters", 25),
    on_wildfire("ingredients", ingredients),
    on_wildfire("contest", contest),
    Control("why?data=tennis&seed={seed}&view=variance", "scatter", 150, variance),
    on_wildfire("trees", trees),
    on_wildfire("depth", depth),
    on_wildfire("features", features),
    on_wildfire("draws"),  # scikit-learn cannot forbid a feature twice on a path
    on_wildfire("reuse"),
    on_wildfire("cost", cost),
]
