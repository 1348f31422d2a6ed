"""Practice: a question, its marking and its solution, and progress by skill."""

from dataclasses import replace
from functools import partial

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Subject
from forest_walk.lessons.practice.evidence import evidence
from forest_walk.questions.attempt import Attempt
from forest_walk.questions.exercises import KINDS, Exercise, exercise, why_unsuitable
from forest_walk.questions.pictures import covered
from forest_walk.stage.controls import anchor, button, field, number, select, step_button
from forest_walk.stage.frame import lesson_rail
from forest_walk.stage.panels import aside, panel, stacked
from forest_walk.stage.scene import Scene
from forest_walk.stage.timeline import Position, timeline_of
from forest_walk.text.markup import Html, el, join
from forest_walk.visits.visit import Visit, open_link

MIXED, TOY = "mixed", "tennis"
LAST_NUMBER = 999_999_999
_WITH_SPARE_TABLE = ("left-out", "gini", "weighted", "winner", "jury")
_OPTIONS = {MIXED: "Every kind in turn"} | {name: kind.title for name, kind in KINDS.items()}


def scene(visit: Visit) -> Scene:
    chosen = visit.link.choice("kind", _OPTIONS)
    at = visit.link.integer("number", 1, LAST_NUMBER)
    laps, turn = divmod(at - 1, len(KINDS))
    kind, nth = (list(KINDS)[turn], laps + 1) if chosen == MIXED else (chosen, at)
    found, home, note = _find(visit, kind, nth)
    to = partial(visit.to, kind=chosen, number=at)
    attempt = Attempt.read(visit.link, found.question, to)
    identity = f"{found.grown.settings} {kind}"
    box = attempt.box(identity, "Next question" if at < LAST_NUMBER else None)
    answering = panel("Your answer", KINDS[kind].title, box)
    showing = el("div.when-presenting", attempt.solution_button("Show the answer"))
    below = join(_progress(visit, kind, to()), panel("Worked solution", None, covered(showing)))
    if attempt.help == "solution":
        below = _solution(
            found, _step_link(replace(home, home=visit.home or visit.to().partition("?")[2]), found)
        )
    panels = [*evidence(found, attempt.is_over), stacked(answering, below)]
    series = f"{visit.settings.data} {visit.settings.seed}"
    spare = 0 if kind in _WITH_SPARE_TABLE else None
    return Scene(
        link=attempt.link(),
        narration=join(el("span.question-number", f"Question {at:,}."), " ", found.question.prompt),
        panels=panels,
        columns="88 42" if len(panels) == 2 else _columns(kind),
        rail=lesson_rail(
            visit,
            field("Ask me", select("kind", _OPTIONS, chosen, None, ["number"])),
            el("span", hidden=True, data_series=series, data_place=f"kind={chosen}&number={at}"),
        ),
        footer=_footer(attempt, at, note),
        next=to(number=at + 1) if at < LAST_NUMBER else None,
        back=to(number=at - 1) if at > 1 else None,
        finishes=at == len(KINDS) and attempt.is_over,
        anchor=to(),
        reveal=None if attempt.is_over else attempt.link(help="solution"),
        subject=Subject.of(found.grown, "this question’s forest"),
        spare=spare,
        order=sorted(range(len(panels)), key=lambda index: index == spare),
        likely=[*attempt.likely, attempt.link(help="solution")],
    )


def _find(visit: Visit, kind: str, nth: int) -> tuple[Exercise, Visit, str]:
    """The question, a visit to its table, and a note on whatever of the link it does not use."""
    table, settings = visit.table, visit.settings
    fault = why_unsuitable(table)
    if not fault and (found := exercise(table, settings.data, settings.seed, kind, nth)):
        return found, visit, "Each question grows a small forest of its own, by the usual rules."
    toy = open_link(f"?data={TOY}")
    found = exercise(toy.table, TOY, settings.seed, kind, nth)
    assert found is not None
    fault = fault or "gives no such question"
    return found, toy, f"{table.story.title} {fault}, so this uses {toy.table.story.title}."


def _columns(kind: str) -> str:
    return {"trace": "30 58 42", "vote": "30 62 38", "jury-answer": "60 30 40"}.get(
        kind, "44 44 42"
    )


def _step_link(home: Visit, found: Exercise) -> str:
    """The step of the walk that works this very question."""
    grown, timeline, chapter = found.grown, timeline_of(found.grown), found.tree + 1
    scores = Position(chapter, timeline.node_step(found.tree, found.node, "scores"))
    jury = Position(timeline.test, timeline.tested_rows.index(found.row) + 1)
    position = {
        "left-out": Position(chapter, len(timeline.draw_stops) + 1),
        "gini": Position(chapter, timeline.node_step(found.tree, found.node, "features")),
        "weighted": scores,
        "winner": scores,
        "trace": Position(timeline.vote, found.tree + 1),
        "vote": timeline.last(timeline.vote),
        "jury": jury,
        "jury-answer": jury,
        "error": timeline.last(timeline.test),
    }[found.question.kind]
    case = found.case or Case.usual(grown.table)
    return replace(home, settings=grown.settings, case=case).to("", **timeline.in_link(position))


def _solution(found: Exercise, step: str) -> Html:
    question = found.question
    return panel(
        "Worked solution",
        None,
        el("ol.route.solution", [el("li", line) for line in question.working]),
        el("p.conclusion", question.conclusion),
        foot=anchor("a.deeper", step, "See this very step in the walk"),
    )


def _progress(visit: Visit, current: str, afresh: str) -> Html:
    """The browser fills in the figures: they never leave it."""
    skills = [
        anchor(
            "a.skill",
            visit.to(kind=name, number=1),
            el("span", kind.title),
            el("span.score", el("b", data_count="right"), "/", el("span", data_count="tried")),
            el("i.meter"),
            data_progress=name,
            data_resume="number",
            aria_current=name == current and "true",
        )
        for name, kind in KINDS.items()
    ]
    return panel(
        "Your progress",
        "right at the first try",
        el("div.skills", skills),
        tools=button(
            "Reset", afresh, data_forget="Clear all the progress that this browser has kept?"
        ),
    )


def _footer(attempt: Attempt, at: int, note: str) -> Html:
    return join(
        step_button("← Back", "back", at > 1),
        step_button("Next question →", "next", at < LAST_NUMBER),
        el("label.jump", number("number", at, 1, LAST_NUMBER), "Question"),
        el("div.practice-note", aside(note)),
        attempt.hint_button(),
        attempt.solution_button("Worked solution"),
    )
