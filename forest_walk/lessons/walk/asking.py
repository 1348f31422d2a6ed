"""Predict, then reveal: the scene that asks about a step before that step is shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from forest_core import TreeVoted
from forest_walk.forests.case import Case
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.lessons.walk import nodes as growing
from forest_walk.lessons.walk import out_of_bag as testing
from forest_walk.lessons.walk import voting
from forest_walk.lessons.walk.walk import ASK_MODES, Shot, Walk
from forest_walk.questions import out_of_bag as ask_testing
from forest_walk.questions import pictures
from forest_walk.questions import splitting as ask_growing
from forest_walk.questions import voting as ask_voting
from forest_walk.questions.answers import Choice
from forest_walk.questions.attempt import Attempt, seen_mark
from forest_walk.questions.question import Question
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import aside, definitions, figure_line, heading, panel, stacked
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.sample import sample_slots
from forest_walk.stage.pictures.tokens import group_picture, legend
from forest_walk.stage.pictures.votes import case_card, tally
from forest_walk.stage.timeline import Phase
from forest_walk.stage.trees.drawing import TreeView, is_folded
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.numbers import significant
from forest_walk.text.phrases import count, listed

_THINKING_SECONDS = 10


class _Asked(NamedTuple):
    question: Question
    panels: list[Html]
    remark: str = ""


def question_shot(walk: Walk) -> tuple[Shot, Attempt]:
    question, (left, middle, right), remark = _ASKERS[walk.moment.phase](walk)
    to = partial(walk.link, walk.position)
    attempt = Attempt.read(walk.visit.link, question, to)
    if walk.ask == "me":
        box = panel(
            "Your prediction",
            None,
            attempt.box(_identity(walk), "Reveal"),
            tools=attempt.hint_button(),
        )
    else:
        box = panel("Ask the room", "the next key reveals it", _hands_up(attempt))
    panels = [left, stacked(middle, box), right]
    # Feedback and a hint need more room than these phases leave in the middle.
    if walk.ask == "me" and walk.moment.phase in ("sample", "root", "scores", "jury"):
        panels = [left, middle, stacked(right, box)]
    if walk.zoomed and walk.moment.phase in ("scores", "ballot"):
        panels = [stacked(left if walk.moment.phase == "ballot" else middle, box), right]
    return Shot(question.prompt + remark, panels, _THINKING_SECONDS), attempt


def spare_panel(walk: Walk) -> int | None:
    """The one that the question can be answered without."""
    if walk.ask == "me":
        return None if walk.moment.phase in ("ballot", "jury") else 0
    return {"ballot": 1, "jury": 2}.get(walk.moment.phase, 0)


def panel_order(walk: Walk) -> tuple[int, ...]:
    """On a phone, what the question is answered from comes first."""
    orders = {"ballot": (0, 2, 1), "verdict": (2, 0, 1), "jury": (0, 1, 2)}
    return orders.get(walk.moment.phase, (1, 0, 2))


def ask_switch(walk: Walk) -> Html:
    """Turning it on at a step that has a question goes to the question."""
    links = []
    for mode, label in ASK_MODES.items():
        other = replace(walk, ask=mode, hidden=False)
        link = other.approach(walk.position)
        links.append(anchor(f"a.ask-{mode}", link, label, aria_current=mode == walk.ask and "true"))
    lasting = "" if walk.ask == "no" else f"ask={walk.ask}"
    return el("nav.ask-switch", links, aria_label="Questions", data_lasting=lasting)


def given_away(walk: Walk) -> Html | None:
    """On a step that answers a question, which then no longer counts."""
    revealed = not walk.hidden and walk.asks_before(walk.position)
    return seen_mark(_identity(walk)) if revealed else None


def _identity(walk: Walk) -> str:
    return replace(walk, zoomed=False, ask="me", hidden=True).link(walk.position)


def _hands_up(attempt: Attempt) -> Html:
    """The room's choice can be tried, and counts for nobody's progress."""
    if isinstance(attempt.question.form, Choice):
        return attempt.box(None)
    return el("div.attempt", el("p.lead", "Call out a number."))


def _sample(walk: Walk) -> _Asked:
    table, index, sample = walk.table, walk.moment.tree, walk.tree.sample
    slots = el("div.all-drawn", sample_slots(table, sample, len(sample)))
    return _Asked(
        ask_growing.left_out_rows(walk.grown, index),
        [
            panel("The table", None, data_table(table)),
            panel(f"Tree {index + 1}’s sample", "in the order drawn", slots),
            panel("Samples so far", None, pictures.covered(), foot=definitions("Out of bag")),
        ],
    )


def _root(walk: Walk) -> _Asked:
    grown, tree = walk.grown, walk.tree
    draws = group_picture(grown, tree, tree.group(0))
    key = legend(walk.table) if walk.table.is_small else None
    middle = panel("The root", "where every draw starts", el("div.heap.compact", draws), key)
    hidden = panel(
        f"Tree {walk.moment.tree + 1}", None, pictures.covered(), foot=definitions("Node", "Gini")
    )
    question = ask_growing.node_gini(grown, walk.moment.tree, 0)
    return _Asked(question, [growing.sample_panel(walk, 0), middle, hidden])


def _scores(walk: Walk) -> _Asked:
    grown, (_, index, node) = walk.grown, walk.moment
    features, scored, _ = growing.decisions(walk.tree, node)
    _, shown = ask_growing.contenders(grown, index, node)
    drawn = [candidate for candidate in shown if candidate.drawn]
    undrawn = listed(candidate.feature for candidate in shown if not candidate.drawn)
    unlisted = len(walk.table.columns) - len(features.features) > len(shown) - len(drawn)
    note = f"Not drawn: {undrawn}, among others." if unlisted else f"Not drawn: {undrawn}."
    offers = sum(candidate.drawn for candidate in scored.candidates)
    middle = panel(
        "Candidates",
        f"{len(drawn)} of the {offers}" if len(drawn) < offers else "the lowest score wins",
        pictures.contender_cards(grown, walk.tree, drawn),
        aside(note) if undrawn else None,
    )
    left = growing.sample_panel(walk, node, features.features)
    right = walk.tree_panel(index, TreeView(node, node))
    return _Asked(ask_growing.winning_split(grown, index, node), [left, middle, right])


def _ballot(walk: Walk) -> _Asked:
    grown, case, index = walk.grown, walk.visit.case, walk.moment.subject
    # A folded tree opens along a path, which would point at the leaf. So it stops one short.
    view, remark = TreeView(focus=0 if walk.zoomed else None, zoomed=walk.zoomed), ""
    if is_folded(grown, index, view):
        view = TreeView(focus=grown.ballots(case)[index].path[-2])
        remark = " It has got as far as the marked node."
    so_far = grown.verdict(case, range(index)) if index else None
    panels = [_case_panel(walk), voting.tally_panel(walk, index, so_far)]
    question = ask_voting.traced_vote(grown, index, case)
    return _Asked(question, [*panels, walk.tree_panel(index, view)], remark)


def _verdict(walk: Walk) -> _Asked:
    grown, case = walk.grown, walk.visit.case
    votes = panel(
        "What each tree says",
        count(grown.settings.trees, "tree"),
        _votes(walk, grown.ballots(case)),
    )
    hidden = panel("The tally", None, pictures.covered())
    return _Asked(ask_voting.forest_answer(grown, case), [_case_panel(walk), hidden, votes])


def _jury(walk: Walk) -> _Asked:
    grown, row = walk.grown, walk.moment.subject
    ballots = grown.ballots(Case.of_row(walk.table, row))
    votes = _votes(walk, ballots)
    if len(ballots) > ask_voting.FEW_VOTES:
        left_out = out_of_bag(grown).left_out[:, row]
        votes = [
            [heading(title), _crowd(walk, [b for b in ballots if left_out[b.tree] == out])]
            for title, out in (("Trees that drew it", False), ("Trees that never drew it", True))
        ]
    middle = panel("What each tree says", f"about {walk.table.row_name(row)}", votes)
    score = testing.score_panel(walk, walk.timeline.tested_rows[: walk.position.step - 1])
    return _Asked(ask_testing.jury_answer(grown, row), [testing.grid(walk, row), middle, score])


def _error(walk: Walk) -> _Asked:
    test, table = out_of_bag(walk.grown), walk.table
    wrong = int(np.count_nonzero(test.losses))
    totals = {"right": f"{len(test.rows) - wrong:,}", "wrong": f"{wrong:,}"}
    if table.is_regression:
        misses = significant(float(test.losses.sum()), 6)
        totals = {"sum of squared misses": misses, "tested": f"{len(test.rows):,}"}
    totals["not tested"] = f"{len(table) - len(test.rows):,}"
    figures = el("div.figures", [figure_line(value, name) for name, value in totals.items()])
    middle = panel("The verdict", count(len(table), table.story.noun), figures, pictures.covered())
    score = testing.score_panel(walk, walk.timeline.tested_rows[: len(walk.timeline.tested_rows)])
    return _Asked(ask_testing.error_rate(walk.grown), [testing.grid(walk, None), middle, score])


def _case_panel(walk: Walk) -> Html:
    case = walk.visit.case
    card = el("div.roomy", case_card(walk.table, case))
    return walk.case_panel(card, foot=definitions("Case"))


def _votes(walk: Walk, ballots: Sequence[TreeVoted]) -> Content:
    few = len(ballots) <= ask_voting.FEW_VOTES
    return pictures.vote_list(walk.grown, ballots) if few else _crowd(walk, ballots)


def _crowd(walk: Walk, ballots: Sequence[TreeVoted]) -> Content:
    if walk.table.is_regression:
        return el("div.crowd", tally(walk.grown, ballots, None))
    return pictures.vote_dots(walk.grown, ballots)


_ASKERS: dict[Phase, Callable[[Walk], _Asked]] = {
    "sample": _sample,
    "root": _root,
    "scores": _scores,
    "ballot": _ballot,
    "verdict": _verdict,
    "jury": _jury,
    "error": _error,
}
