"""Predict, then reveal: the scene that asks about a step before that step is shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from forest_core import TreeVoted
from forest_walk.links.case import Case
from forest_walk.markup import Content, Html, el
from forest_walk.pictures import questions as pictures
from forest_walk.pictures.panels import aside, definitions, figure_line, heading, panel, stacked
from forest_walk.pictures.rows import data_table
from forest_walk.pictures.sample import sample_slots
from forest_walk.pictures.tokens import group_picture, legend
from forest_walk.pictures.tree import TreeView, is_folded
from forest_walk.pictures.votes import case_card, tally
from forest_walk.practice import growing as ask_growing
from forest_walk.practice import testing as ask_testing
from forest_walk.practice import voting as ask_voting
from forest_walk.practice.answers import Choice
from forest_walk.practice.question import Question
from forest_walk.scenes.controls import anchor
from forest_walk.scenes.practice.attempt import Attempt, seen_mark
from forest_walk.scenes.walk import growing, testing, voting
from forest_walk.scenes.walk.stage import ASK_MODES, Shot, Stage
from forest_walk.scenes.walk.timeline import Phase
from forest_walk.summaries.out_of_bag import out_of_bag
from forest_walk.words.numbers import significant
from forest_walk.words.phrases import count, listed

_THINKING_SECONDS = 10


class _Asked(NamedTuple):
    question: Question
    panels: list[Html]
    remark: str = ""


def question_shot(stage: Stage) -> tuple[Shot, Attempt]:
    question, (left, middle, right), remark = _ASKERS[stage.moment.phase](stage)
    to = partial(stage.link, stage.position)
    attempt = Attempt.read(stage.visit.link, question, to)
    if stage.ask == "me":
        box = panel(
            "Your prediction",
            None,
            attempt.box(_identity(stage), "Reveal"),
            tools=attempt.hint_button(),
        )
    else:
        box = panel("Ask the room", "the next key reveals it", _hands_up(attempt))
    panels = [left, stacked(middle, box), right]
    # Feedback and a hint need more room than these phases leave in the middle.
    if stage.ask == "me" and stage.moment.phase in ("sample", "root", "scores", "jury"):
        panels = [left, middle, stacked(right, box)]
    if stage.zoomed and stage.moment.phase in ("scores", "ballot"):
        panels = [stacked(left if stage.moment.phase == "ballot" else middle, box), right]
    return Shot(question.prompt + remark, panels, _THINKING_SECONDS), attempt


def spare_panel(stage: Stage) -> int | None:
    """The one that the question can be answered without."""
    if stage.ask == "me":
        return None if stage.moment.phase in ("ballot", "jury") else 0
    return {"ballot": 1, "jury": 2}.get(stage.moment.phase, 0)


def panel_order(stage: Stage) -> tuple[int, ...]:
    """On a phone, what the question is answered from comes first."""
    orders = {"ballot": (0, 2, 1), "verdict": (2, 0, 1), "jury": (0, 1, 2)}
    return orders.get(stage.moment.phase, (1, 0, 2))


def ask_switch(stage: Stage) -> Html:
    """Turning it on at a step that has a question goes to the question."""
    links = []
    for mode, label in ASK_MODES.items():
        other = replace(stage, ask=mode, hidden=False)
        link = other.approach(stage.position)
        links.append(
            anchor(f"a.ask-{mode}", link, label, aria_current=mode == stage.ask and "true")
        )
    lasting = "" if stage.ask == "no" else f"ask={stage.ask}"
    return el("nav.ask-switch", links, aria_label="Questions", data_lasting=lasting)


def given_away(stage: Stage) -> Html | None:
    """On a step that answers a question, which then no longer counts."""
    revealed = not stage.hidden and stage.asks_before(stage.position)
    return seen_mark(_identity(stage)) if revealed else None


def _identity(stage: Stage) -> str:
    return replace(stage, zoomed=False, ask="me", hidden=True).link(stage.position)


def _hands_up(attempt: Attempt) -> Html:
    """The room's choice can be tried, and counts for nobody's progress."""
    if isinstance(attempt.question.form, Choice):
        return attempt.box(None)
    return el("div.attempt", el("p.lead", "Call out a number."))


def _sample(stage: Stage) -> _Asked:
    table, index, sample = stage.table, stage.moment.tree, stage.tree.sample
    slots = el("div.all-drawn", sample_slots(table, sample, len(sample)))
    return _Asked(
        ask_growing.left_out_rows(stage.grown, index),
        [
            panel("The table", None, data_table(table)),
            panel(f"Tree {index + 1}’s sample", "in the order drawn", slots),
            panel("Samples so far", None, pictures.covered(), foot=definitions("Out of bag")),
        ],
    )


def _root(stage: Stage) -> _Asked:
    grown, tree = stage.grown, stage.tree
    draws = group_picture(grown, tree, tree.group(0))
    key = legend(stage.table) if stage.table.is_small else None
    middle = panel("The root", "where every draw starts", el("div.heap.compact", draws), key)
    hidden = panel(
        f"Tree {stage.moment.tree + 1}", None, pictures.covered(), foot=definitions("Node", "Gini")
    )
    question = ask_growing.node_gini(grown, stage.moment.tree, 0)
    return _Asked(question, [growing.sample_panel(stage, 0), middle, hidden])


def _scores(stage: Stage) -> _Asked:
    grown, (_, index, node) = stage.grown, stage.moment
    features, scored, _ = growing.decisions(stage.tree, node)
    _, shown = ask_growing.contenders(grown, index, node)
    drawn = [candidate for candidate in shown if candidate.drawn]
    undrawn = listed(candidate.feature for candidate in shown if not candidate.drawn)
    unlisted = len(stage.table.columns) - len(features.features) > len(shown) - len(drawn)
    others = ", among others" * unlisted
    offers = sum(candidate.drawn for candidate in scored.candidates)
    middle = panel(
        "Candidates",
        f"{len(drawn)} of the {offers}" if len(drawn) < offers else "the lowest score wins",
        pictures.contender_cards(grown, stage.tree, drawn),
        aside(f"Not drawn: {undrawn}{others}.") if undrawn else None,
    )
    left = growing.sample_panel(stage, node, features.features)
    right = stage.tree_panel(index, TreeView(node, node))
    return _Asked(ask_growing.winning_split(grown, index, node), [left, middle, right])


def _ballot(stage: Stage) -> _Asked:
    grown, case, index = stage.grown, stage.visit.case, stage.moment.subject
    # A folded tree opens along a path, which would point at the leaf. So it stops one short.
    view, remark = TreeView(focus=0 if stage.zoomed else None, zoomed=stage.zoomed), ""
    if is_folded(grown, index, view):
        view = TreeView(focus=grown.ballots(case)[index].path[-2])
        remark = " It has got as far as the marked node."
    so_far = grown.verdict(case, range(index)) if index else None
    panels = [_case_panel(stage), voting.tally_panel(stage, index, so_far)]
    question = ask_voting.traced_vote(grown, index, case)
    return _Asked(question, [*panels, stage.tree_panel(index, view)], remark)


def _verdict(stage: Stage) -> _Asked:
    grown, case = stage.grown, stage.visit.case
    votes = panel(
        "What each tree says",
        count(grown.settings.trees, "tree"),
        _votes(stage, grown.ballots(case)),
    )
    hidden = panel("The tally", None, pictures.covered())
    return _Asked(ask_voting.forest_answer(grown, case), [_case_panel(stage), hidden, votes])


def _jury(stage: Stage) -> _Asked:
    grown, row = stage.grown, stage.moment.subject
    ballots = grown.ballots(Case.of_row(stage.table, row))
    votes = _votes(stage, ballots)
    if len(ballots) > ask_voting.FEW_VOTES:
        left_out = out_of_bag(grown).left_out[:, row]
        votes = [
            [heading(title), _crowd(stage, [b for b in ballots if left_out[b.tree] == out])]
            for title, out in (("Trees that drew it", False), ("Trees that never drew it", True))
        ]
    middle = panel("What each tree says", f"about {stage.table.row_name(row)}", votes)
    score = testing.score_panel(stage, stage.position.step - 1)
    return _Asked(ask_testing.jury_answer(grown, row), [testing.grid(stage, row), middle, score])


def _error(stage: Stage) -> _Asked:
    test, table = out_of_bag(stage.grown), stage.table
    wrong = int(np.count_nonzero(test.losses))
    totals = {"right": f"{len(test.rows) - wrong:,}", "wrong": f"{wrong:,}"}
    if table.is_regression:
        misses = significant(float(test.losses.sum()), 6)
        totals = {"sum of squared misses": misses, "tested": f"{len(test.rows):,}"}
    totals["not tested"] = f"{len(table) - len(test.rows):,}"
    figures = el("div.figures", [figure_line(value, name) for name, value in totals.items()])
    middle = panel("The verdict", count(len(table), table.story.noun), figures, pictures.covered())
    score = testing.score_panel(stage, len(stage.timeline.tested_rows))
    return _Asked(ask_testing.error_rate(stage.grown), [testing.grid(stage, None), middle, score])


def _case_panel(stage: Stage) -> Html:
    case = stage.visit.case
    card = el("div.roomy", case_card(stage.table, case))
    return stage.case_panel(card, foot=definitions("Case"))


def _votes(stage: Stage, ballots: Sequence[TreeVoted]) -> Content:
    few = len(ballots) <= ask_voting.FEW_VOTES
    return pictures.vote_list(stage.grown, ballots) if few else _crowd(stage, ballots)


def _crowd(stage: Stage, ballots: Sequence[TreeVoted]) -> Content:
    if stage.table.is_regression:
        return el("div.crowd", tally(stage.grown, ballots, None))
    return pictures.vote_dots(stage.grown, ballots)


_ASKERS: dict[Phase, Callable[[Stage], _Asked]] = {
    "sample": _sample,
    "root": _root,
    "scores": _scores,
    "ballot": _ballot,
    "verdict": _verdict,
    "jury": _jury,
    "error": _error,
}
