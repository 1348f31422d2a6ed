"""A case, the questions a tree asks of it, and the tally."""

from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise
from statistics import fmean

from forest_core import TreeVoted, Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.stage.pictures.pixels import ink_board
from forest_walk.stage.pictures.tokens import answer, answer_style, class_bar, class_counts
from forest_walk.stage.words.rules import branch_label, question
from forest_walk.tables.table import Table
from forest_walk.text.formulas import adding_up
from forest_walk.text.markup import Content, Html, bold, classes, el, join
from forest_walk.text.numbers import Digits, digits_on_scale, percent

_MOST_TOKENS, _MOST_TERMS = 30, 5


def case_card(
    table: Table,
    case: Case,
    result: Content = "?",
    lit: Collection[Hashable] = (),
    brief: bool = False,
) -> Html:
    last = el("div.target", el("dt", table.short(table.target)), el("dd", result))
    if table.has_pictures:
        return el("div.picture-case", ink_board(dict(case.cells), lit), el("dl.case.brief", last))
    lines = [
        el(
            "div",
            el("dt", table.short(name)),
            el("dd", table.cell(name, value)),
            cls=classes(lit=name in lit),
        )
        for name, value in case.cells
    ]
    style = classes(long=len(lines) > 6, brief=brief)
    return el("dl.case", lines, last, cls=style, style=f"--lines:{len(lines) + 1}")


def asked(grown: Grown, ballot: TreeVoted) -> list[tuple[int, Hashable, str, str]]:
    """(node, feature, question, branch taken) for each question on the way to the leaf."""
    tree, steps = grown.tree(ballot.tree), []
    for node, child in pairwise(ballot.path):
        if split := tree.split(node):
            branch = branch_label(grown.table, split, tree.children(node).index(child))
            steps.append((node, split.feature, question(grown.table, split), branch))
    return steps


def unmet(value: object) -> str:
    """Follows a value that no branch is for."""
    if value is None:
        return "No draw here lacks this value, so the case takes the larger branch."
    return "That value is new here, so the case takes the larger branch."


def route(grown: Grown, ballot: TreeVoted, case: Case) -> Html:
    """The questions that the tree asks, each with the case's value and the branch that fits."""
    cells, lines = dict(case.cells), []
    for node, feature, text, branch in asked(grown, ballot):
        value = grown.table.cell(feature, cells[feature])
        new = f". {unmet(cells[feature])}" * (node in ballot.guessed)
        taken = None if value == branch else el("small", f" takes {branch}")
        lines.append(el("li", el("span", f"{text} {bold(value)}{new}"), taken))
    end = el("li.end", el("span", "Leaf: ", answer(grown.table, ballot.vote)))
    return el("ol.route.taken", lines, end)


def tally(grown: Grown, ballots: Sequence[TreeVoted], verdict: Verdict | None) -> Html:
    """A pile of votes for each class. For regression, the answers on a line with their mean."""
    table = grown.table
    if table.is_regression:
        return _number_line(grown, ballots, verdict)
    votes, piles = grown.tally(ballots), []
    for label, total in votes.items():
        if not total and len(votes) > 4:
            continue
        marks: Content = [
            el(
                "i.token",
                f"T{ballot.tree + 1}",
                cls=f"{answer_style(table, label)} vote",
                data_key=f"vote-{ballot.tree}",
                data_from=f"node-{ballot.path[-1]}",
            )
            for ballot in ballots
            if ballot.vote == label and len(ballots) <= _MOST_TOKENS
        ]
        if len(ballots) > _MOST_TOKENS:
            width = f"width:{100 * total / len(ballots):.1f}%"
            marks = el("div", class_bar(table, {label: total}), style=width)
        piles.append(
            el(
                "div.pile",
                el("div.pile-title", answer(table, label), el("strong", total, data_votes=label)),
                el("div.tokens", marks),
            )
        )
    soft = verdict and grown.settings.voting == "soft"
    crowded = classes(many=grown.settings.trees > 12 or len(piles) > 3)
    return join(
        el("div.piles", piles, cls=crowded),
        mean_shares(grown, verdict) if verdict and soft else None,
    )


def vote_bar(grown: Grown, ballots: Sequence[TreeVoted]) -> Html:
    """The tally in two lines."""
    votes = grown.tally(ballots)
    return el("div", class_bar(grown.table, votes), class_counts(grown.table, votes))


def mean_shares(grown: Grown, verdict: Verdict) -> Html:
    shares = grown.by_class(verdict.shares)
    parts = [
        el("span", f"{percent(s, 1)} ", answer(grown.table, c)) for c, s in shares.items() if s
    ]
    return el(
        "div.shares",
        el("h3", "Mean leaf share"),
        class_bar(grown.table, shares),
        el("div.counts", parts),
    )


def _number_line(grown: Grown, ballots: Sequence[TreeVoted], verdict: Verdict | None) -> Html:
    table = grown.table
    low, high = table.target_range

    def left(value: float) -> str:
        return f"left:{100 * (value - low) / ((high - low) or 1):.1f}%"

    marks = [
        el("i.dot.shape0.grey3", style=f"{left(b.vote)};top:{8 + 37 * order % 84}%")
        for order, b in enumerate(ballots[-300:])
    ]
    mean = el("i.mean", style=left(verdict.answer)) if verdict else None
    ends = [el("span", table.answer_text(low + (high - low) * at / 4)) for at in range(5)]
    working = el("p.formula", _mean_formula(table, ballots, verdict.answer)) if verdict else None
    return join(
        el("div.number-line", marks, mean), el("div.histogram-ends.quarters", ends), working
    )


def _mean_formula(table: Table, ballots: Sequence[TreeVoted], mean: float) -> str:
    low, high = table.target_range
    write, votes = Digits(digits_on_scale(mean, high - low)), [ballot.vote for ballot in ballots]
    if len(votes) > _MOST_TERMS:
        parts, equals = [*map(table.answer_text, votes[:_MOST_TERMS]), "…"], "≈"
    else:
        parts, equals = adding_up(votes, lambda *terms: fmean(terms), write, mean)
    return f"({' + '.join(parts)}) / {len(votes):,} {equals} {bold(write(mean))}"
