"""The walk's stages, and how each kind of step within them is drawn and reached."""

from collections.abc import Callable
from typing import NamedTuple

from forest_walk.lessons.walk import nodes, opening, out_of_bag, sampling, voting
from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.stage.timeline import Phase

STAGE_TABS = [
    "The table",
    "1 Draw rows",
    "2 Draw features",
    "3 Score splits",
    "4 Split",
    "5 Vote",
    "6 Out of bag",
]


class PhasePlan(NamedTuple):
    shot: Callable[[Walk], Shot]
    tab: int
    button: str  # the words on Next, when it leads here
    spare: int  # the panel that a narrow projector can do without
    order: tuple[int, ...] = (1, 0, 2)  # on a phone: first, the panel that the narration is about


PHASES: dict[Phase, PhasePlan] = {
    "table": PhasePlan(opening.table_shot, 0, "", 2, (0, 1, 2)),
    "plan": PhasePlan(opening.plan_shot, 0, "See the plan", 0, (2, 1, 0)),
    "start": PhasePlan(sampling.start_shot, 1, "Start tree {tree}", 2),
    "draw": PhasePlan(sampling.draw_shot, 1, "Draw a row", 2),
    "sample": PhasePlan(sampling.sample_shot, 1, "See who is left out", 2, (0, 1, 2)),
    "root": PhasePlan(nodes.root_shot, 1, "Plant the root", 2, (1, 2, 0)),
    "features": PhasePlan(nodes.features_shot, 2, "Draw features", 0, (1, 2, 0)),
    "scores": PhasePlan(nodes.scores_shot, 3, "Score the splits", 0, (1, 2, 0)),
    "split": PhasePlan(nodes.split_shot, 4, "Split on {feature}", 0, (2, 1, 0)),
    "leaf": PhasePlan(nodes.leaf_shot, 4, "Make a leaf", 0, (2, 1, 0)),
    "done": PhasePlan(nodes.done_shot, 4, "See the whole tree", 0, (2, 1, 0)),
    "case": PhasePlan(voting.case_shot, 5, "Ask the forest", 1, (0, 2, 1)),
    "ballot": PhasePlan(voting.ballot_shot, 5, "Ask tree {number}", 0, (2, 1, 0)),
    "verdict": PhasePlan(voting.verdict_shot, 5, "Count the answers", 0, (1, 2, 0)),
    "grid": PhasePlan(out_of_bag.grid_shot, 6, "Test the forest", 2, (0, 1, 2)),
    "jury": PhasePlan(out_of_bag.jury_shot, 6, "Test {noun} {number}", 2),
    "error": PhasePlan(out_of_bag.error_shot, 6, "See the error", 2),
}
