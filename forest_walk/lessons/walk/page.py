"""The walk's scene: one step's pictures, framed by the stages above and the controls below."""

from dataclasses import replace

from forest_walk.lessons.walk import asking, borrowed
from forest_walk.lessons.walk.code import code_panel
from forest_walk.lessons.walk.phases import PHASES, STAGE_TABS
from forest_walk.lessons.walk.walk import ASK_MODES, Shot, Walk, place_of, read_position
from forest_walk.stage.controls import button, number, scrubber, slider, step_button, tabs
from forest_walk.stage.frame import lesson_transport
from forest_walk.stage.pictures.jury import read_juror
from forest_walk.stage.scene import Scene
from forest_walk.stage.timeline import NODE_PHASES, Position, timeline_of
from forest_walk.stage.trees.thumbnail import forest_strip
from forest_walk.text.markup import Html, el, join
from forest_walk.text.numbers import percent
from forest_walk.visits.course import PAGES
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    walk = _read_walk(visit)
    if not walk.hidden:
        theirs = borrowed.SHOTS.get(walk.moment.phase) if visit.grown.forest.from_sklearn_ else None
        shown = _framed(walk, (theirs or PHASES[walk.moment.phase].shot)(walk))
        return (
            _with_code(walk, shown)
            if walk.code and not (walk.zoomed and len(shown.panels) < 3)
            else shown
        )
    shot, attempt = asking.question_shot(walk)
    before = walk.timeline.before(walk.position)
    return replace(
        _framed(walk, shot),
        link=attempt.link(),
        next=walk.link(walk.position, hide=None),
        back=before and walk.link(before),
        alias=None,
        spare=asking.spare_panel(walk) if len(shot.panels) == 3 else None,
        order=asking.panel_order(walk) if len(shot.panels) == 3 else (),
        likely=attempt.likely,
    )


def _read_walk(visit: Visit) -> Walk:
    link, timeline = visit.link, timeline_of(visit.grown)
    position = read_position(visit, timeline)
    zoomed = link.choice("zoom", ("no", "yes")) == "yes"
    code = link.choice("code", ("no", "yes")) == "yes"
    walk = Walk(visit, timeline, position, zoomed, link.choice("ask", ASK_MODES), code)
    if link.choice("hide", ("no", "yes")) == "no":
        at_jury = walk.moment.phase == "jury"
        return replace(walk, juror=read_juror(visit, walk.moment.subject) if at_jury else None)
    if not walk.asks_before(position):
        link.note("No question is asked here, so the step itself is shown.")
    return replace(walk, hidden=walk.asks_before(position))


def _framed(walk: Walk, shot: Shot) -> Scene:
    timeline, position = walk.timeline, walk.position
    after, before = timeline.after(position), timeline.before(position)
    offset = timeline.starts[position.chapter] + position.step
    back, plan = before and walk.link(before), PHASES[walk.moment.phase]
    back = walk.approach(position) if walk.asks_before(position) else back
    onward, (ahead, behind) = after and walk.approach(after), _strides(walk)
    return Scene(
        link=walk.link(position, juror=walk.juror),
        narration=shot.narration,
        panels=shot.panels,
        columns=_columns(walk, shot),
        rail=_rail(walk),
        footer=_footer(walk, after, before, offset),
        next=walk.link(ahead) if ahead else onward,
        back=walk.link(behind) if behind else back,
        single_next=ahead and onward,
        single_back=behind and back,
        anchor=walk.link(position, at=place_of(walk)),
        alias=None if walk.juror else walk.link(Position(0, 0), moment=offset),
        spare=(0 if walk.juror else plan.spare) if len(shot.panels) == 3 else None,
        order=((2, 1, 0) if walk.juror else plan.order) if len(shot.panels) == 3 else (),
        seconds=shot.seconds,
    )


def _strides(walk: Walk) -> tuple[Position | None, Position | None]:
    """Once one tree has been seen slowly, Next and Back go by whole trees."""
    timeline, position = walk.timeline, walk.position
    chapter = position.chapter
    if walk.ask != "no" or walk.code or not timeline.is_tree(chapter):
        return None, None
    if position != timeline.last(chapter):
        return timeline.last(chapter) if chapter > 1 else None, None
    ahead = timeline.last(chapter + 1) if timeline.is_tree(chapter + 1) else None
    return ahead, timeline.last(chapter - 1) if chapter > 1 else None


def _with_code(walk: Walk, shown: Scene) -> Scene:
    """The code takes the place of all but the panel that the step is about."""
    about = shown.panels[
        1 if walk.moment.phase == "table" else shown.order[0] if shown.order else -1
    ]
    panels = [code_panel(walk), about]
    return replace(shown, panels=panels, columns="65 35", spare=None, order=(0, 1))


def _columns(walk: Walk, shot: Shot) -> str:
    if len(shot.panels) < 3:
        return "1" if len(shot.panels) == 1 else "39 92"
    if walk.juror:
        return "42 41 49"
    return "54 42 34" if walk.position.chapter == walk.timeline.test else "44 39 48"


def _rail(walk: Walk) -> Html:
    timeline, (phase, tree, index) = walk.timeline, walk.moment
    if walk.position.chapter >= timeline.vote:
        tree = 0
    node = index if phase in NODE_PHASES else 0
    positions = [
        Position(0, 0),
        Position(tree + 1, 0),
        *(Position(tree + 1, timeline.node_step(tree, node, phase)) for phase in NODE_PHASES),
        Position(timeline.vote, 0),
        Position(timeline.test, 0),
    ]
    items = [
        (title, walk.approach(position), number == PHASES[phase].tab)
        for number, (title, position) in enumerate(zip(STAGE_TABS, positions, strict=True))
    ]
    promise = el("h1.spoken", PAGES[""].promise)
    switched = replace(walk, code=not walk.code).link(walk.position)
    code = el("button.code-switch", "Code", data_go=switched, aria_pressed=str(walk.code).lower())
    stages = tabs(items, "Stages")
    return join(promise, stages, asking.ask_switch(walk), code, asking.given_away(walk))


def _next_label(walk: Walk, after: Position) -> str:
    phase, tree, index = walk.timeline.moment(after)
    if phase == "draw" and index - walk.moment.subject > 1:
        return f"Draw {index - walk.moment.subject:,} more"
    split = walk.grown.tree(tree).split(index) if phase == "split" else None
    return PHASES[phase].button.format(
        tree=tree + 1,
        number=index + 1,
        noun=walk.table.story.noun,
        feature=split and walk.table.short(split.feature),
    )


def _footer(walk: Walk, after: Position | None, before: Position | None, offset: int) -> Html:
    timeline, position = walk.timeline, walk.position
    chapter, trees = position.chapter, walk.visit.settings.trees
    end = timeline.last(max(chapter, 1))
    if position == end and chapter < trees:
        end = timeline.last(chapter + 1)
    finish = {timeline.vote: "Finish vote", timeline.test: "Finish test"}.get(
        chapter, "Finish tree"
    )
    name = {0: "The table", timeline.vote: "The vote", timeline.test: "Out of bag"}
    where = name.get(chapter, f"Tree {chapter}")
    # A tree's first step is step 0, so that step k is its k-th draw.
    if position.step:
        where += f" · step {position.step:,} of {timeline.length(chapter) - 1:,}"
    whole_walk = slider(
        "moment", offset, 0, timeline.starts[-1] - 1, where, walk.link(Position(0, 0)), steps=True
    )
    grown = Position(timeline.vote, 0)
    onward = "Reveal" if walk.hidden else after and _next_label(walk, after)
    second = button(finish, walk.approach(end) if position != end else None)
    if ahead := _strides(walk)[0]:
        onward = f"{'Finish' if ahead.chapter == chapter else 'Grow'} tree {ahead.chapter}"
        second = step_button("One step ↓", "single_next", True)
    return join(
        lesson_transport(walk.visit, onward, before is not None),
        second,
        button("Finish forest", walk.link(grown) if position < grown else None),
        scrubber(where, whole_walk, f"{percent(offset / (timeline.starts[-1] - 1))} of the walk"),
        _strip(walk),
    )


def _strip(walk: Walk) -> Html:
    timeline, (phase, tree, index) = walk.timeline, walk.moment
    chapter, trees = walk.position.chapter, walk.visit.settings.trees
    now = tree if timeline.is_tree(chapter) else index if phase == "ballot" else None
    done = {"features": index, "scores": index, "split": index + 1, "leaf": index + 1}.get(phase)
    if PHASES[phase].tab == PHASES["start"].tab:  # still drawing rows
        done = 0

    def link(target: int) -> str:
        """A grown tree opens finished, and one still to come opens at its start."""
        if phase == "ballot":
            return walk.approach(Position(timeline.vote, target + 1))
        finished = target + 1 < chapter
        return walk.link(timeline.last(target + 1) if finished else Position(target + 1, 0))

    base = walk.link(Position(1, 0))
    jump = number("tree", None if now is None else now + 1, 1, trees, data_base=base)
    return join(
        forest_strip(walk.grown, link, now, chapter, done),
        el("label.jump", jump, "Go to tree") if trees > 6 else None,
    )
