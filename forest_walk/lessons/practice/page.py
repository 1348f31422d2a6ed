"""Practice: a question, its marking and its solution, and progress by skill."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Subject
from forest_walk.lessons.practice.evidence import evidence
from forest_walk.questions.attempt import Attempt
from forest_walk.questions.concepts import CONCEPTS, concept_question
from forest_walk.questions.concepts import KIND as CONCEPT
from forest_walk.questions.exercises import KINDS, Exercise, exercise, why_unsuitable
from forest_walk.questions.pictures import covered, solution
from forest_walk.questions.question import Question
from forest_walk.stage.controls import anchor, button, field, number, select, step_button
from forest_walk.stage.frame import lesson_rail
from forest_walk.stage.panels import aside, panel, stacked
from forest_walk.stage.scene import Scene
from forest_walk.stage.timeline import Position, timeline_of
from forest_walk.text.markup import Html, el, join
from forest_walk.visits.visit import Visit, open_link

TOY = "tennis"
LAST_NUMBER = 999_999_999
_WITH_SPARE_TABLE = ("left-out", "gini", "weighted", "winner", "jury", "entropy", "pruning")
_TITLES = {name: kind.title for name, kind in KINDS.items()} | {CONCEPT: "Why it works"}
# Links to `mixed` must keep their questions, so it has only the nine kinds that it began with.
_ROUNDS = {"all": list(_TITLES), "mixed": list(KINDS)[:9]}
_OPTIONS = {"all": "Every kind in turn", "mixed": "Gini, votes and out of bag"} | _TITLES


class _Posed(NamedTuple):
    question: Question
    identity: str
    note: str
    found: Exercise | None = None
    deeper: Html | None = None


def scene(visit: Visit) -> Scene:
    link = visit.link
    chosen = link.choice("kind", _OPTIONS, "mixed" if link.has("number") else "all")
    at = link.integer("number", 1, LAST_NUMBER)
    kinds = _ROUNDS.get(chosen, [chosen])
    laps, turn = divmod(at - 1, len(kinds))
    # The browser puts in a question on a skill that was missed, before the one that is due.
    again = link.choice("again", _TITLES) if link.has("again") else None
    nth = link.integer("try", 1, LAST_NUMBER) if again else laps + 1
    kind, posed = again or kinds[turn], _pose(visit, again or kinds[turn], nth)
    plain = partial(visit.to, kind=chosen, number=at)
    to = partial(plain, again=again, **{"try": again and nth})
    attempt = Attempt.read(link, posed.question, to)
    box = attempt.box(posed.identity, "Next question" if at < LAST_NUMBER else None)
    answering = panel("Your answer", _TITLES[kind], box)
    showing = el("div.when-presenting", attempt.solution_button("Show the answer"))
    below = join(_progress(visit, kind, to()), panel("Worked solution", None, covered(showing)))
    if attempt.help == "solution":
        below = panel("Worked solution", None, solution(posed.question), foot=posed.deeper)
    panels = [answering, stacked(below)]
    if posed.found:
        panels = [*evidence(posed.found, attempt.is_over), stacked(answering, below)]
    series = f"{visit.settings.data} {visit.settings.seed}"
    spare = 0 if kind in _WITH_SPARE_TABLE else None
    lead = "Once more, as you missed one." if again else f"Question {at:,}."
    return Scene(
        link=attempt.link(),
        narration=join(el("span.question-number", lead), " ", posed.question.prompt),
        panels=panels,
        columns="88 42" if len(panels) == 2 else _columns(kind),
        rail=lesson_rail(
            visit,
            field("Ask me", select("kind", _OPTIONS, chosen, None, ["number", "again", "try"])),
            el(
                "span",
                hidden=True,
                data_series=series,
                data_place=f"kind={chosen}&number={at}",
                data_revisits=len(kinds) > 1 and not again and at % 3 == 0,
            ),
        ),
        footer=_footer(attempt, at, posed.note),
        next=plain() if again else plain(number=at + 1) if at < LAST_NUMBER else None,
        back=plain(number=at - 1) if at > 1 else None,
        finishes=at == len(kinds) > 1 and attempt.is_over,
        anchor=plain(),
        reveal=None if attempt.is_over else attempt.link(help="solution"),
        subject=Subject.of(posed.found.grown, "this question’s forest") if posed.found else None,
        spare=spare,
        order=sorted(range(len(panels)), key=lambda index: index == spare),
        likely=[*attempt.likely, attempt.link(help="solution")],
    )


def _pose(visit: Visit, kind: str, nth: int) -> _Posed:
    if kind == CONCEPT:
        index = (nth - 1) % len(CONCEPTS)
        note = f"There are {len(CONCEPTS)} of these. A wrong answer leads to a view that shows why."
        return _Posed(concept_question(index, visit.away_to), f"concept {index}", note)
    found, home, note = _find(visit, kind, nth)
    if lesson := KINDS[kind].lesson:
        deeper = anchor("a.deeper", visit.away_to(lesson), "See it in a lesson")
    else:
        home = replace(home, home=visit.home or visit.to().partition("?")[2])
        deeper = anchor("a.deeper", _step_link(home, found), "See this very step in the walk")
    return _Posed(found.question, f"{found.grown.settings} {kind}", note, found, deeper)


def _find(visit: Visit, kind: str, nth: int) -> tuple[Exercise, Visit, str]:
    """The question, a visit to its table, and a note on whatever of the link it does not use."""
    table, settings = visit.table, visit.settings
    fault = None if KINDS[kind].table else why_unsuitable(table)
    if not fault and (found := exercise(table, settings.data, settings.seed, kind, nth)):
        return found, visit, "Each question grows a small forest of its own, by the usual rules."
    toy = open_link(f"?data={TOY}")
    found = exercise(toy.table, TOY, settings.seed, kind, nth)
    assert found is not None
    fault = fault or f"{table.story.title} gives no such question."
    return found, toy, f"{fault} So this uses {toy.table.story.title}."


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


def _progress(visit: Visit, current: str, afresh: str) -> Html:
    """The browser fills in the figures: they never leave it."""
    skills = [
        anchor(
            "a.skill",
            visit.to(kind=name, number=1),
            el("span", title),
            el("span.score", el("b", data_count="right"), "/", el("span", data_count="tried")),
            el("i.meter"),
            data_progress=name,
            data_resume="number",
            aria_current=name == current and "true",
        )
        for name, title in _TITLES.items()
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
