"""One case in every tree at once."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from forest_core import TreeVoted, Verdict
from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import CHOICES
from forest_walk.lessons.vote.editing import case_editor
from forest_walk.lessons.vote.settling import settling, settling_chart
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import button, field, pager, scrubber, select, slider
from forest_walk.stage.frame import lesson_rail, lesson_transport, rare_class_link
from forest_walk.stage.panels import aside, heading, panel, stacked
from forest_walk.stage.pictures.sample import page_of
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.pictures.votes import asked, tally
from forest_walk.stage.scene import Scene
from forest_walk.stage.trees.panel import path_panel
from forest_walk.stage.trees.thumbnail import ballot_cards
from forest_walk.stage.words.verdicts import outcome, where_missing_went
from forest_walk.text.markup import Content, Html, bold, el, join
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import capital, count
from forest_walk.visits.visit import Visit

_MOST_CARDS, _MOST_TERMS, _LARGER_FOREST = 20, 12, 200


def scene(visit: Visit) -> Scene:
    grown, case, trees = visit.grown, visit.case, visit.settings.trees
    used = visit.link.integer("first", 1, trees, trees)
    ballots, verdict = grown.ballots(case), grown.verdict(case, range(used))

    opened = visit.link.optional_integer("tree", 1, used)

    # The tree just added, or just closed, is kept in view.
    start = visit.link.optional_integer("from", 1, max(1, used - _MOST_CARDS + 1))
    shown = page_of((opened or (used if used < trees else 1)) - 1, used, _MOST_CARDS)
    shown = range(start - 1, used)[:_MOST_CARDS] if start else shown

    def link(first: int, tree: int | None = None, start: int | None = None, **more: object) -> str:
        values = {"first": None if first == trees else first, "tree": tree, "from": start}
        return visit.to(**values | more)

    if opened:
        all_trees = link(used, start=shown.start + 1 if used > _MOST_CARDS else None)
        middle = path_panel(visit, case, ballots[opened - 1], all_trees, "All trees")
    else:
        middle = _forest_panel(visit, ballots[:used], shown, partial(link, used))
    where = f"The first {used:,} of {count(trees, 'tree')}"
    larger = visit.to(trees=_LARGER_FOREST) if trees < _LARGER_FOREST else None
    footer = join(
        lesson_transport(visit, "Add a tree" if used < trees else None, used > 1),
        button("Start from one tree", link(1) if used > 1 else None),
        scrubber(where, slider("first", used, 1, trees, where, visit.to(), steps=True)),
        button(f"Grow {_LARGER_FOREST} trees", larger),
        rare_class_link(visit),
    )
    voting = None
    if not visit.table.is_regression:
        voting = field("Answer by", select("voting", CHOICES["voting"], visit.settings.voting))
    here = link(used, opened, start)
    path = settling(grown, case)
    figure = settling_chart(visit.table, path, ballots, used)
    key = "dotted: mean leaf share" if path.shares_differ else None
    settles = panel("As trees are added", key, chart(figure, "The answer as trees are added"))
    return Scene(
        link=here,
        narration=_narration(visit, used, verdict),
        panels=[
            case_editor(visit, verdict, here),
            middle,
            stacked(_count_panel(visit, ballots[:used], verdict), settles),
        ],
        columns="31 55 44",
        rail=lesson_rail(visit, voting),
        footer=footer,
        next=link(used + 1) if used < trees else None,
        back=link(used - 1) if used > 1 else None,
        spare=0,
        anchor=link(used, opened, start, at="here"),
        seconds=1.2,
    )


def _narration(visit: Visit, used: int, verdict: Verdict) -> str:
    lead = f"{capital(visit.case.name)} goes down {count(used, 'tree')}. "
    lead += outcome(visit.grown, verdict)
    if visit.table.has_pictures and not any(cell for _, cell in visit.case.cells):
        return f"{lead} The picture is blank, but a forest always gives one of its answers."
    if visit.case.row is not None:
        seen = int((visit.grown.forest.draw_counts_[:used, visit.case.row] > 0).sum())
        return (
            f"{lead} {seen:,} of them learned from this very row, so this is no test."
            if seen
            else lead
        )
    if visit.table.is_regression or verdict.tie or used == 1:
        return lead
    since = settling(visit.grown, visit.case).leading_since(used, visit.settings.voting == "soft")
    ahead = "It took the lead just now." if since == used else f"It has led since tree {since}."
    return f"{lead} {ahead}"


def _forest_panel(
    visit: Visit, ballots: Sequence[TreeVoted], shown: range, link: Callable[..., str]
) -> Html:
    grown = visit.grown

    def path_text(ballot: TreeVoted) -> str:
        return " → ".join(str(name) for _, name, _, _ in asked(grown, ballot)[:4]) + (
            " → …" * (len(ballot.path) > 5)
        )

    cards = ballot_cards(
        grown,
        ballots[shown.start : shown.stop],
        lambda tree: link(tree + 1),
        path_text if visit.settings.trees <= 6 else None,
    )
    which = f"trees {shown[0] + 1:,} to {shown[-1] + 1:,}" * (len(shown) < len(ballots))
    missing = where_missing_went(grown, visit.case, ballots)
    return panel(
        "Its path in every tree",
        which,
        cards,
        how="click one to read it",
        foot=missing and aside(missing),
        tools=pager(shown, len(ballots), lambda start: link(start=start), "tree"),
    )


def _count_panel(visit: Visit, ballots: Sequence[TreeVoted], verdict: Verdict) -> Html:
    grown, table = visit.grown, visit.table
    if table.is_regression:
        return panel("The tally", "each dot is one tree", tally(grown, ballots, verdict))
    votes, shares = grown.by_class(verdict.votes), grown.by_class(verdict.shares)
    lines = [
        el(
            "tr",
            el("th", answer(table, label)),
            el("td", f"{votes[label]:,}", data_votes=label),
            el("td", percent(votes[label] / len(ballots), 1)),
            el("td", percent(shares[label], 1), data_share=label),
        )
        for label in table.classes
        if len(votes) <= 3 or shares[label]
    ]
    head = el("tr", el("td"), [el("th", t) for t in ("Votes", "Of the votes", "Mean leaf share")])
    return panel(
        "The tally",
        None,
        el("table.tally", el("thead", head), el("tbody", lines)),
        aside(_against_mean_share(visit, len(ballots), verdict)),
        _signed_sum(grown, ballots) if len(votes) == 2 else None,
    )


def _against_mean_share(visit: Visit, used: int, verdict: Verdict) -> str:
    grown = visit.grown
    pairs = zip(verdict.votes, verdict.shares, strict=True)
    if all(math.isclose(votes / used, share) for votes, share in pairs):
        return (
            "A leaf share is the share of a leaf’s draws in a class. The two columns can differ "
            "only if leaves are mixed, as under a low depth limit."
        )
    other = "soft" if grown.settings.voting == "hard" else "hard"
    rival = grown.forest.verdict(dict(visit.case.cells), range(used), soft=other == "soft")
    answers = {grown.settings.voting: verdict.answer, other: rival.answer}
    lead = "A mixed leaf casts one whole vote, but shares itself among its classes."
    if verdict.tie or rival.tie:
        by_votes = verdict if other == "soft" else rival
        return f"{lead} Here the {'votes' if by_votes.tie else 'shares'} tie."
    if verdict.answer == rival.answer:
        return f"{lead} Here both ways say {verdict.answer}."
    by_vote, by_share = bold(answers["hard"]), bold(answers["soft"])
    return f"{lead} Here they differ: {by_vote} by vote, {by_share} by share."


def _signed_sum(grown: Grown, ballots: Sequence[TreeVoted]) -> Content:
    plus, minus = grown.table.classes
    signs = [1 if ballot.vote == plus else -1 for ballot in ballots]
    total = sum(signs)
    terms = " ".join("+1" if sign > 0 else "−1" for sign in signs)
    if len(signs) > _MOST_TERMS:
        terms = f"{signs.count(1):,} × (+1) + {signs.count(-1):,} × (−1)"
    written = f"{total:+,}".replace("-", "−") if total else "0"
    meaning = f"{plus} has more" if total > 0 else f"{minus} has more" if total else "a tie"
    return [
        heading(f"As a sum: {plus} is +1, {minus} is −1"),
        el("p.formula.left", f"sign({terms}) = sign({bold(written)}): {meaning}", data_sum=total),
    ]
