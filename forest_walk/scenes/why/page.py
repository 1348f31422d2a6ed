"""The lesson's questions, in order, and the frame around each."""

from collections.abc import Callable
from typing import NamedTuple

from forest_walk.markup import Html, el, join
from forest_walk.scenes.controls import button, scrubber, slider, tabs, transport
from forest_walk.scenes.lesson import lesson_rail
from forest_walk.scenes.scene import Scene
from forest_walk.scenes.trial_notes import RUN_AGAIN, new_seed
from forest_walk.scenes.why import cost, draws, hiring, methods, sweeps, variance
from forest_walk.scenes.why.experiment import Dial, Experiment
from forest_walk.visit import Visit


class View(NamedTuple):
    tab: str
    lead_in: str  # on the button that leads here
    run: Callable[[Visit], Experiment]


VIEWS = {
    "crowd": View("Crowd", "A hiring panel", hiring.crowd),
    "ingredients": View("Ingredients", "Make trees differ", methods.ingredients),
    "contest": View("Contest", "Tree against forest", methods.contest),
    "variance": View("Variance", "See what improves", variance.bias_and_variance),
    "floor": View("Floor", "Find the limit", variance.floor),
    "trees": View("Trees", "Add more trees", sweeps.trees),
    "depth": View("Depth", "Vary the depth", sweeps.depth),
    "features": View("Features", "Vary the features", sweeps.features),
    "draws": View("Draws", "Three ways to draw", draws.three_ways),
    "reuse": View("Reuse", "Ask a feature twice", draws.used_up),
    "cost": View("Cost", "Count the cost", cost.price),
}
_ORDER = list(VIEWS)


def why_scene(visit: Visit) -> Scene:
    view = visit.link.choice("view", VIEWS)
    experiment = VIEWS[view].run(visit)
    moved = {dial.name: dial.value for dial in experiment.dials if dial.value != dial.default}
    place = _ORDER.index(view)
    before = _ORDER[place - 1] if place else None
    after = _ORDER[place + 1] if place + 1 < len(_ORDER) else None
    link = _link(visit, view, **moved)
    steps = [(entry.tab, _link(visit, key), key == view) for key, entry in VIEWS.items()]
    return Scene(
        link=link,
        narration=experiment.narration,
        panels=experiment.panels,
        columns=experiment.columns,
        rail=lesson_rail(visit, el("div.why-steps", tabs(steps, "Questions"))),
        footer=join(
            transport(after and VIEWS[after].lead_in, bool(before)),
            [_slider(dial, link) for dial in experiment.dials] or el("div.scrubber"),
            button(RUN_AGAIN, _link(visit, view, **moved, seed=new_seed(visit))),
        ),
        next=after and _link(visit, after),
        back=before and _link(visit, before),
        anchor=_link(visit, view, **moved, at="here"),
    )


def _link(visit: Visit, view: str, **values: object) -> str:
    return visit.to(view=None if view == _ORDER[0] else view, **values)


def _slider(dial: Dial, base: str) -> Html:
    stops = dial.stops
    between = stops if stops.step > 1 else None
    control = slider(dial.name, dial.value, stops[0], stops[-1], dial.text, base, between)
    return (
        el("div.why-dial", scrubber(dial.text, control)) if len(stops) > 1 else el("div.scrubber")
    )
