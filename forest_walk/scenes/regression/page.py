"""A forest that answers with a number."""

from forest_walk.scenes.lesson import does_not_apply
from forest_walk.scenes.regression.beyond import beyond_view
from forest_walk.scenes.regression.splitting import split_view
from forest_walk.scenes.regression.stairs import stairs_view
from forest_walk.scenes.regression.testing import testing_view
from forest_walk.scenes.scene import Scene
from forest_walk.scenes.tabbed import View, budget_note, tabbed_scene
from forest_walk.summaries.excerpt import within_budget
from forest_walk.summaries.one_feature import slices
from forest_walk.visit import Visit

VIEWS = {
    "split": View("Squared error", split_view),
    "stairs": View("Staircases", stairs_view),
    "beyond": View("Past the data", beyond_view),
    "oob": View("Out of bag", testing_view),
}


def regression_scene(visit: Visit) -> Scene:
    table = visit.table
    if not table.is_regression:
        why = f"its target, {table.target}, is a class, and this lesson is on predicting a number."
        return does_not_apply(visit, why, ["cars"])
    # All but the last view draw the target along a numeric feature.
    drawable = slices(within_budget(table))
    views = VIEWS if drawable else {"oob": VIEWS["oob"]}
    return tabbed_scene(visit, views, note=budget_note(visit))
