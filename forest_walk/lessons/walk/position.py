"""Finding the step that a link means."""

from forest_walk.lessons.walk.walk import Walk
from forest_walk.stage.timeline import NODE_PHASES, Phase, Position, Timeline
from forest_walk.stage.trees.layout import node_at, node_place
from forest_walk.visits.visit import Visit


def read_position(visit: Visit, timeline: Timeline) -> Position:
    link = visit.link
    if link.has("moment"):  # from the scrubber, which counts through the whole walk
        return timeline.at_offset(link.integer("moment", 0, timeline.starts[-1] - 1))
    chapters = {"table": 0, "tree": 1, "vote": timeline.vote, "oob": timeline.test}
    in_tree = link.has("tree") or link.has("step")
    walk = link.choice("stage", chapters, "tree" if in_tree else "table")
    chapter = link.integer("tree", 1, visit.settings.trees) if walk == "tree" else chapters[walk]
    step = link.integer("step", 0, timeline.length(chapter) - 1)
    if visit.place is None:
        return Position(chapter, step)
    return _return_to(timeline, Position(chapter, step), visit.place)


def place_of(walk: Walk) -> str:
    """What the current step is about. Its number would mean something else in another forest."""
    phase, _, index = walk.moment
    if phase in (*NODE_PHASES, "leaf"):
        return f"{phase}-{node_place(walk.tree, index)}"
    return phase


def _return_to(timeline: Timeline, near: Position, place: str) -> Position:
    (chapter, step), (name, _, path) = near, place.partition("-")
    last = timeline.length(chapter) - 1
    if name in ("done", "verdict", "error"):
        return Position(chapter, last)
    if not timeline.is_tree(chapter):
        return Position(chapter, min(step, last - 1) if name in ("ballot", "jury") else step)
    draws = len(timeline.draw_stops)
    if path:
        node = node_at(timeline.grown.tree(chapter - 1), path)
        phase: Phase = next((phase for phase in NODE_PHASES if phase == name), "features")
        return Position(chapter, timeline.node_step(chapter - 1, node, phase))
    steps = {"draw": min(step, draws), "sample": draws + 1, "root": draws + 2}
    return Position(chapter, steps.get(name, step))
