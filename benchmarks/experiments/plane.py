"""/plane: each view on the table with the largest trees, and the noise slider."""

from dataclasses import replace

import numpy as np
from learner_peers import as_codes
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from experiments import Control
from forest_walk.forests.settings import Settings
from forest_walk.lessons.plane.plane import Edits, plane_of, telling_pair
from forest_walk.lessons.plane.regions import carve, poll
from forest_walk.tables.bundled import bundled_table

FIRES = plane_of(bundled_table("wildfire"), ("Latitude", "Day of year"), Edits())
ON_FIRES = "plane?data=wildfire&seed={seed}&across=2&up=4"  # once open, its link names the columns
SPIRAL = plane_of(bundled_table("spiral", 60), ("x", "y"), Edits())


def fitted(model, plane):
    return model.fit(plane.points, plane.numbered.target_values)


def usual_columns(seed):
    """On a table of many columns, the page first asks a forest which two matter most."""
    table = FIRES.whole
    forest = RandomForestClassifier(30, max_features=2, random_state=seed)
    return forest.fit(as_codes(table.X), table.y).feature_importances_


def one_tree(seed, kind=DecisionTreeClassifier):
    return fitted(kind(max_features=2, random_state=seed), FIRES).predict_proba(FIRES.cells)


def votes(seed, plane=FIRES, kind=RandomForestClassifier, trees=30):
    """Each tree's vote in each cell, and the out-of-bag score."""
    features = 1 if plane is SPIRAL else 2
    model = kind(trees, max_features=features, bootstrap=True, oob_score=True, random_state=seed)
    return np.array([tree.predict(plane.cells) for tree in fitted(model, plane)])


def rival_trees(seed):
    return one_tree(seed), one_tree(seed, ExtraTreeClassifier)


def rival_forests(seed):
    return votes(seed), votes(seed, kind=ExtraTreesClassifier)


def edited(seed):
    """The tree and the forest before and after the edit."""
    return one_tree(seed), one_tree(seed), votes(seed), votes(seed)


def our_trees(seed, kinds=("best",)):
    settings = Settings("wildfire", seed, 30, features=2)
    telling_pair(FIRES.whole, settings)
    carvings = [carve(FIRES, replace(settings, cuts=kind), 0) for kind in kinds]
    return [carving.field(len(carving.nodes)) for carving in carvings]


def our_spiral_votes(seed):
    return poll(SPIRAL, Settings("spiral", seed, 30)).test.error


def on_wildfire(view, peer, ours=None):
    def both(seed):
        return usual_columns(seed), peer(seed)

    return Control(f"plane?data=moons&seed={{seed}}&{view}", "data", "wildfire", both, ours)


CONTROLS = [
    on_wildfire("cut=1", one_tree, our_trees),
    on_wildfire("view=random", rival_trees, lambda seed: our_trees(seed, ("best", "random"))),
    on_wildfire("view=random&of=forest", rival_forests),
    on_wildfire("view=vote", votes),
    Control(
        "plane?data=spiral&seed={seed}&view=vote",
        "noise",
        60,
        lambda s: votes(s, SPIRAL),
        our_spiral_votes,
    ),
    Control(f"{ON_FIRES}&view=vote", "trees", 200, lambda s: votes(s, trees=200)),
    Control(f"{ON_FIRES}&view=edit", "add", "40_100_1", edited),
]
