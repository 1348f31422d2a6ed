"""The walk's scene: one step's pictures, framed by the stages above and the controls below."""

from dataclasses import replace

from forest_walk.markup import Html, el, join
from forest_walk.pictures.thumbnail import forest_strip
from forest_walk.scenes.controls import button, number, scrubber, slider, tabs
from forest_walk.scenes.course import PAGES
from forest_walk.scenes.jury import read_juror
from forest_walk.scenes.lesson import lesson_transport
from forest_walk.scenes.scene import Scene
from forest_walk.scenes.walk import asking
from forest_walk.scenes.walk.phases import PHASES, STAGE_TABS
from forest_walk.scenes.walk.position import place_of, read_position
from forest_walk.scenes.walk.stage import ASK_MODES, Shot, Stage
from forest_walk.scenes.walk.timeline import NODE_PHASES, Position, timeline_of
from forest_walk.visit import Visit
from forest_walk.words.numbers import percent


def walk_scene(visit: Visit) -> Scene:
    stage = _read_stage(visit)
    if not stage.hidden:
        return _framed(stage, PHASES[stage.moment.phase].shot(stage))
    shot, attempt = asking.question_shot(stage)
    before = stage.timeline.before(stage.position)
    return replace(
        _framed(stage, shot),
        link=attempt.link(),
        next=stage.link(stage.position, hide=None),
        back=before and stage.link(before),
        alias=None,
        spare=asking.spare_panel(stage) if len(shot.panels) == 3 else None,
        order=asking.panel_order(stage) if len(shot.panels) == 3 else (),
        likely=attempt.likely,
    )


def _read_stage(visit: Visit) -> Stage:
    link, timeline = visit.link, timeline_of(visit.grown)
    position = read_position(visit, timeline)
    zoomed = link.choice("zoom", ("no", "yes")) == "yes"
    stage = Stage(visit, timeline, position, zoomed, link.choice("ask", ASK_MODES))
    if link.choice("hide", ("no", "yes")) == "no":
        at_jury = stage.moment.phase == "jury"
        return replace(stage, juror=read_juror(visit, stage.moment.subject) if at_jury else None)
    if not stage.asks_before(position):
        link.note("No question is asked here, so the step itself is shown.")
    return replace(stage, hidden=stage.asks_before(position))


def _framed(stage: Stage, shot: Shot) -> Scene:
    timeline, position = stage.timeline, stage.position
    after, before = timeline.after(position), timeline.before(position)
    offset = timeline.starts[position.chapter] + position.step
    back, plan = before and stage.link(before), PHASES[stage.moment.phase]
    return Scene(
        link=stage.link(position, juror=stage.juror),
        narration=shot.narration,
        panels=shot.panels,
        columns=_columns(stage, shot),
        rail=_rail(stage),
        footer=_footer(stage, after, before, offset),
        next=after and stage.approach(after),
        back=stage.approach(position) if stage.asks_before(position) else back,
        anchor=stage.link(position, at=place_of(stage)),
        alias=None if stage.juror else stage.link(Position(0, 0), moment=offset),
        spare=(0 if stage.juror else plan.spare) if len(shot.panels) == 3 else None,
        order=((2, 1, 0) if stage.juror else plan.order) if len(shot.panels) == 3 else (),
        seconds=shot.seconds,
    )


def _columns(stage: Stage, shot: Shot) -> str:
    if len(shot.panels) < 3:
        return "1" if len(shot.panels) == 1 else "39 92"
    if stage.juror:
        return "42 41 49"
    return "54 42 34" if stage.position.chapter == stage.timeline.test else "44 39 48"


def _rail(stage: Stage) -> Html:
    timeline, (phase, tree, index) = stage.timeline, stage.moment
    if stage.position.chapter >= timeline.vote:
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
        (title, stage.approach(position), number == PHASES[phase].tab)
        for number, (title, position) in enumerate(zip(STAGE_TABS, positions, strict=True))
    ]
    promise = el("h1.spoken", PAGES[""].promise)
    return join(promise, tabs(items, "Stages"), asking.ask_switch(stage), asking.given_away(stage))


def _next_label(stage: Stage, after: Position) -> str:
    phase, tree, index = stage.timeline.moment(after)
    if phase == "draw" and index - stage.moment.subject > 1:
        return f"Draw {index - stage.moment.subject:,} more"
    split = stage.grown.tree(tree).split(index) if phase == "split" else None
    return PHASES[phase].button.format(
        tree=tree + 1,
        number=index + 1,
        noun=stage.table.story.noun,
        feature=split and stage.table.short(split.feature),
    )


def _footer(stage: Stage, after: Position | None, before: Position | None, offset: int) -> Html:
    timeline, position = stage.timeline, stage.position
    chapter, trees = position.chapter, stage.visit.settings.trees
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
        "moment", offset, 0, timeline.starts[-1] - 1, where, stage.link(Position(0, 0)), steps=True
    )
    grown = Position(timeline.vote, 0)
    onward = "Reveal" if stage.hidden else after and _next_label(stage, after)
    return join(
        lesson_transport(stage.visit, onward, before is not None),
        button(finish, stage.approach(end) if position != end else None),
        button("Finish forest", stage.link(grown) if position < grown else None),
        scrubber(where, whole_walk, f"{percent(offset / (timeline.starts[-1] - 1))} of the walk"),
        _strip(stage),
    )


def _strip(stage: Stage) -> Html:
    timeline, (phase, tree, index) = stage.timeline, stage.moment
    chapter, trees = stage.position.chapter, stage.visit.settings.trees
    now = tree if timeline.is_tree(chapter) else index if phase == "ballot" else None
    done = {"features": index, "scores": index, "split": index + 1, "leaf": index + 1}.get(phase)
    if PHASES[phase].tab == PHASES["start"].tab:  # still drawing rows
        done = 0

    def link(target: int) -> str:
        """A grown tree opens finished, and one still to come opens at its start."""
        if phase == "ballot":
            return stage.approach(Position(timeline.vote, target + 1))
        finished = target + 1 < chapter
        return stage.link(timeline.last(target + 1) if finished else Position(target + 1, 0))

    base = stage.link(Position(1, 0))
    jump = number("tree", None if now is None else now + 1, 1, trees, data_base=base)
    return join(
        forest_strip(stage.grown, link, now, chapter, done),
        el("label.jump", jump, "Go to tree") if trees > 6 else None,
    )
