"""One tree: how it is made, how large it should be, and why one is not enough."""

from functools import partial

from forest_walk.lessons.tree.choosing import choosing_view
from forest_walk.lessons.tree.dropping import dropping_view
from forest_walk.lessons.tree.picks import numbering, read_picks, written
from forest_walk.lessons.tree.scores import scores_view
from forest_walk.lessons.tree.shapes import shapes_view
from forest_walk.lessons.tree.sizing import depth_view, pruning_view
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, budget_note, tabbed_scene
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    picks = read_picks(visit)
    views = {
        "shapes": View("Two shapes", shapes_view),
        "scores": View("Gini or entropy", scores_view),
        "choose": View("Your splits", partial(choosing_view, picks)),
        "depth": View("Depth", depth_view),
        "prune": View("Pruning", pruning_view),
        "drop": View("Drop a row", dropping_view),
    }
    work, was = {"splits": written(visit.table, picks)}, numbering(visit.settings)
    return tabbed_scene(visit, views, work, budget_note(visit), was if picks else None)
