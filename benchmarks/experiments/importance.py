"""/importance: each view on the largest bundled table, reached by changing the table."""

import numpy as np
from learner_peers import as_codes
from sklearn.ensemble import RandomForestClassifier

from experiments import Control
from forest_walk.tables.bundled import bundled_table

FIRES = bundled_table("wildfire")
CAUSES = FIRES.y.factorize()[0]


def grown(seed, *columns, oob_score=False):
    cells = np.column_stack([as_codes(FIRES.X), *columns])
    forest = RandomForestClassifier(30, max_features=2, oob_score=oob_score, random_state=seed)
    return forest.fit(cells, CAUSES), cells


def gains(seed):
    return grown(seed)[0].feature_importances_


def both_measures(forest, cells):
    """scikit-learn has no out-of-bag shuffle, so each tree is asked once, about every copy."""
    random, rises = np.random.RandomState(0), []
    for tree, sample in zip(forest, forest.estimators_samples_, strict=True):
        rows = np.setdiff1d(np.arange(len(cells)), sample)
        copies = np.repeat(cells[None, rows], cells.shape[1] + 1, axis=0)
        for feature in range(cells.shape[1]):
            random.shuffle(copies[feature, :, feature])
        answers = tree.predict(np.concatenate(copies)).reshape(len(copies), -1)
        errors = (answers != CAUSES[rows]).mean(axis=1)
        rises.append(errors[:-1] - errors[-1])
    return forest.feature_importances_, np.mean(rises, axis=0)


def shuffle(seed):
    return both_measures(*grown(seed))


def noise(seed):
    column = np.random.RandomState(seed).rand(len(FIRES))
    fewer = [grown(seed, np.floor(column * n))[0].feature_importances_ for n in (10, 2)]
    return both_measures(*grown(seed, column)), fewer


def copy(seed):
    return [
        both_measures(*grown(seed, *more, oob_score=True))
        for more in ([], [FIRES.X["Day of year"]])
    ]


CONTROLS = [
    Control(f"importance?data=tennis&seed={{seed}}&{view}", "data", "wildfire", peer)
    for view, peer in {
        "split=1": gains,
        "split=all": gains,
        "view=shuffle": shuffle,
        "view=noise": noise,
        "view=copy": copy,
    }.items()
]
