"""Which features matter: how two measures are made, and what fools them."""

from functools import partial

from forest_walk.forests.fitting import UNSQUARABLE, is_unsquarable
from forest_walk.lessons.importance.fooling import copy_view, noise_view
from forest_walk.lessons.importance.measures import Measures, measure
from forest_walk.lessons.importance.measuring import gains_view, shuffle_view
from forest_walk.lessons.importance.pictures import impurity_panel, read_feature
from forest_walk.lessons.importance.words import nothing_gained, size_note
from forest_walk.questions.checking import CHECK
from forest_walk.stage.controls import button
from forest_walk.stage.frame import does_not_apply, lesson_rail
from forest_walk.stage.panels import panel
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, tabbed_scene
from forest_walk.text.markup import el, join
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    if is_unsquarable(visit.table):
        return does_not_apply(visit, UNSQUARABLE, ("heart", "cars"))
    measures = measure(visit.grown)
    if not any(measures.impurity.scores.values()):
        return _nothing_gained(visit, measures)
    feature, chosen = read_feature(visit, measures)
    views = {
        "gains": View("Add up the gains", gains_view),
        "shuffle": View("Shuffle a column", partial(shuffle_view, feature)),
        "noise": View("Add noise", noise_view),
        "copy": View("Add a copy", partial(copy_view, feature)),
    }
    note = size_note(visit.table, visit.settings.trees, measures)
    return tabbed_scene(visit, views | CHECK, {"feature": chosen}, note)


def _nothing_gained(visit: Visit, measures: Measures) -> Scene:
    visit.link.discard()
    ways_on = el(
        "div.offers",
        button("Reset the forest’s rules", visit.with_usual_rules()),
        button("Try Heart disease", visit.on_table("heart"), primary=True),
    )
    return Scene(
        link=visit.to(),
        narration=nothing_gained(measures.grown),
        panels=[impurity_panel(measures, ()), panel("To see a ranking", None, ways_on)],
        columns="1 1",
        rail=lesson_rail(visit),
        footer=join(),
    )
