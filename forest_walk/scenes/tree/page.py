"""One tree: how it is made, how large it should be, and why one is not enough."""

from forest_walk.scenes.scene import Scene
from forest_walk.scenes.tabbed import View, budget_note, tabbed_scene
from forest_walk.scenes.tree.choosing import choosing_view
from forest_walk.scenes.tree.dropping import dropping_view
from forest_walk.scenes.tree.scores import scores_view
from forest_walk.scenes.tree.shapes import shapes_view
from forest_walk.scenes.tree.sizing import depth_view, pruning_view
from forest_walk.visit import Visit

VIEWS = {
    "shapes": View("Two shapes", shapes_view),
    "scores": View("Gini or entropy", scores_view),
    "choose": View("Your splits", choosing_view),
    "depth": View("Depth", depth_view),
    "prune": View("Pruning", pruning_view),
    "drop": View("Drop a row", dropping_view),
}


def tree_scene(visit: Visit) -> Scene:
    return tabbed_scene(visit, VIEWS, note=budget_note(visit))
