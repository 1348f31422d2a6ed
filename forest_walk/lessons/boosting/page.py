"""Boosting: the other way to use many trees."""

from forest_walk.lessons.boosting.race import race_view
from forest_walk.lessons.boosting.stairs import stairs_view
from forest_walk.lessons.boosting.weights import weights_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, budget_note, tabbed_scene
from forest_walk.visits.visit import Visit

VIEWS = {
    "stairs": View("What is left over?", stairs_view),
    "weights": View("Which points count?", weights_view, "Boost with weights"),
    "race": View("Boosting, or a forest?", race_view, "Race a forest"),
}


def scene(visit: Visit) -> Scene:
    return tabbed_scene(visit, VIEWS | CHECK, note=budget_note(visit))
