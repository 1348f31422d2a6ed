"""One tree: how it is made, how large it should be, and why one is not enough."""

from functools import partial

from forest_walk.lessons.tree.basics import answering_view, growing_view
from forest_walk.lessons.tree.choosing import choosing_view
from forest_walk.lessons.tree.dropping import dropping_view
from forest_walk.lessons.tree.picks import numbering, read_picks, written
from forest_walk.lessons.tree.scores import scores_view
from forest_walk.lessons.tree.shapes import shapes_view
from forest_walk.lessons.tree.sizing import depth_view, pruning_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, budget_note, tabbed_scene
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    picks = read_picks(visit)
    views = {
        "answer": View("How does it answer?", answering_view),
        "grow": View("How does it grow?", growing_view, "See it grow"),
        "choose": View("Can you beat it?", partial(choosing_view, picks), "Make your own"),
        "depth": View("How deep?", depth_view, "Limit the depth"),
        "prune": View("What to prune?", pruning_view, "Prune it"),
        "drop": View("Is it steady?", dropping_view, "Drop a row"),
        "shapes": View("Two branches, or many?", shapes_view, "Two shapes", folded=True),
        "scores": View("Gini, or entropy?", scores_view, "Gini or entropy", folded=True),
    }
    work, was = {"splits": written(visit.table, picks)}, numbering(visit.settings)
    return tabbed_scene(
        visit, views | CHECK, work, budget_note(visit), was if picks else None, "shapes"
    )
