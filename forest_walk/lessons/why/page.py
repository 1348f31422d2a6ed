"""The lesson's questions, in order, and the sliders under each."""

from collections.abc import Callable

from forest_walk.lessons.why import cost, draws, hiring, methods, sweeps, variance
from forest_walk.lessons.why.experiment import Dial, Experiment
from forest_walk.questions.checking import CHECK
from forest_walk.stage.controls import button, scrubber, slider
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import Slide, Tab, View, tabbed_scene
from forest_walk.stage.trial_notes import RUN_AGAIN, new_seed
from forest_walk.text.markup import Html, el
from forest_walk.visits.visit import Visit


def _view(
    title: str, lead_in: str, run: Callable[[Visit], Experiment], folded: bool = False
) -> View:
    return View(title, lambda tab: _step(tab, run(tab.visit)), lead_in, folded)


VIEWS = {
    "crowd": _view("Why a crowd?", "A hiring panel", hiring.crowd),
    "ingredients": _view("Why luck?", "Make trees differ", methods.ingredients),
    "contest": _view("Does it win?", "Tree against forest", methods.contest),
    "variance": _view("What improves?", "See what improves", variance.bias_and_variance),
    "trees": _view("How many trees?", "Add more trees", sweeps.trees),
    "features": _view("How many features?", "Vary the features", sweeps.features),
    "floor": _view("Is there a limit to the gain?", "Find the limit", variance.floor, True),
    "depth": _view("Should the trees be shallow?", "Vary the depth", sweeps.depth, True),
    "draws": _view("When are features drawn?", "Three ways to draw", draws.three_ways, True),
    "reuse": _view("Is a feature used up?", "Ask a feature twice", draws.used_up, True),
    "cost": _view("What does a forest cost?", "Count the cost", cost.price, True),
}


def scene(visit: Visit) -> Scene:
    return tabbed_scene(visit, VIEWS | CHECK)


def _step(tab: Tab, experiment: Experiment) -> Slide:
    moved = {dial.name: dial.value for dial in experiment.dials if dial.value != dial.default}
    sliders = [_slider(dial, tab.to(**moved)) for dial in experiment.dials]
    again = button(RUN_AGAIN, tab.to(**moved, seed=new_seed(tab.visit)))
    controls = [sliders or el("div.scrubber"), again]
    return Slide(moved, experiment.narration, experiment.panels, experiment.columns, controls)


def _slider(dial: Dial, base: str) -> Html:
    stops = dial.stops
    between = stops if stops.step > 1 else None
    control = slider(dial.name, dial.value, stops[0], stops[-1], dial.text, base, between)
    return (
        el("div.why-dial", scrubber(dial.text, control)) if len(stops) > 1 else el("div.scrubber")
    )
