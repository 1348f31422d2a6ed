"""A forest that answers with a number."""

from functools import partial

from forest_walk.forests.excerpt import within_budget
from forest_walk.forests.one_feature import slices
from forest_walk.lessons.regression.along import read_along
from forest_walk.lessons.regression.beyond import beyond_view
from forest_walk.lessons.regression.out_of_bag import testing_view
from forest_walk.lessons.regression.splitting import split_view
from forest_walk.lessons.regression.stairs import stairs_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.frame import does_not_apply
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, budget_note, tabbed_scene
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    table = visit.table
    if not table.is_regression:
        why = f"Its target, {table.target}, is a class, and this lesson is on predicting a number."
        return does_not_apply(visit, why, ["cars"])
    last, used = {"oob": View("Out of bag", testing_view)}, within_budget(table)
    if not slices(used):  # the other views draw the target along a numeric feature
        return tabbed_scene(visit, last | CHECK, note=budget_note(visit))
    along = read_along(visit, used)
    views = {
        "split": View("Squared error", partial(split_view, along.part)),
        "stairs": View("Staircases", partial(stairs_view, along)),
        "beyond": View("Past the data", partial(beyond_view, along)),
    }
    return tabbed_scene(visit, views | last | CHECK, along.in_link, budget_note(visit))
