"""Why did this case get this answer?"""

from functools import partial

from forest_walk.lessons.explain.adding import forest_view, path_view
from forest_walk.lessons.explain.asking import read_asking
from forest_walk.lessons.explain.neighbours import neighbours_view
from forest_walk.lessons.explain.varying import average_view, curve_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import View, tabbed_scene
from forest_walk.visits.visit import Visit

_NO_CAUSE = "This explains the forest. It does not show cause and effect."


def scene(visit: Visit) -> Scene:
    asking = read_asking(visit)
    views = {
        "path": View("In one tree?", partial(path_view, asking)),
        "forest": View("In all of them?", partial(forest_view, asking), "Add up the trees"),
        "curve": View("What if?", partial(curve_view, asking), "Change a feature"),
        "average": View("And on average?", partial(average_view, asking)),
        "neighbours": View(
            "Who is it like?", partial(neighbours_view, asking), "Find its neighbours"
        ),
    }
    return tabbed_scene(visit, views | CHECK, {"of": asking.chosen}, _NO_CAUSE)
