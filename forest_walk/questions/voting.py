"""Questions about what a tree, or a crowd of them, answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from forest_core import TreeVoted, Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.questions.answers import TOLERANCE, Choice, Number
from forest_walk.questions.question import Question, Slip
from forest_walk.stage.pictures.votes import asked, unmet
from forest_walk.stage.words.verdicts import outcome
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.phrases import listed

# More votes than this are shown as dots, so their mean can only be estimated.
FEW_VOTES = 12
_MOST_OPTIONS = 12
_ESTIMATE = Fraction(5, 100)


def traced_vote(grown: Grown, index: int, case: Case) -> Question:
    table, ballot, cells = grown.table, grown.ballots(case)[index], dict(case.cells)
    steps = [
        f"{feature} is {bold(grown.table.cell(feature, cells[feature]))}. "
        + f"{unmet(cells[feature])} " * (node in ballot.guessed)
        + f"Follow “{branch}”."
        for node, feature, _, branch in asked(grown, ballot)
    ]
    overall = "the mean" if table.is_regression else "the commonest class"
    asking = "What does this tree answer?" if table.is_regression else "What does this tree vote?"
    return Question(
        kind="trace",
        prompt=f"Follow {case.name} down tree {index + 1}, one question at a time. {bold(asking)}",
        form=answer_form(table, [ballot.vote]),
        right=as_answers(table, [ballot.vote]),
        slips=[
            Slip(
                "root",
                as_answers(table, [grown.tree(index).answer(0)])[0],
                f"That is {overall} of the whole sample, but only the leaf that the case reaches "
                "has a say. Check each turn.",
            )
        ],
        hint="Start at the top. At each node, look up that feature in the case and take the branch "
        "that fits. A value that fits none takes the branch with more draws.",
        working=steps or ["This tree is a single leaf, so it asks nothing."],
        conclusion=f"It reaches a leaf that says {bold(table.answer_text(ballot.vote))}.",
    )


def forest_answer(grown: Grown, case: Case) -> Question:
    table, ballots, verdict = grown.table, grown.ballots(case), grown.verdict(case)
    return Question(
        kind="vote",
        prompt=f"Each of the forest’s trees has its own answer for {case.name}. "
        f"{bold('What does the forest say?')}{leeway(table, len(ballots))}",
        form=answer_form(table, winners(verdict), len(ballots)),
        right=as_answers(table, winners(verdict)),
        slips=_vote_slips(grown, ballots),
        hint=f"Find each tree’s answer. {how_to_combine(grown)}",
        working=votes_in_words(grown, ballots),
        conclusion=conclusion(grown, verdict),
    )


def answer_form(table: Table, needed: Sequence[Any], votes: int = 1) -> Number | Choice:
    """For one of the target's values. Of very many classes, only some are offered."""
    if table.is_regression:
        low, high = table.target_range
        share = TOLERANCE if votes <= FEW_VOTES else _ESTIMATE
        return Number(False, share * (Fraction(high) - Fraction(low) or 1))
    offered = list(dict.fromkeys([*needed, *table.classes]))[:_MOST_OPTIONS]
    return Choice(as_answers(table, sorted(offered, key=table.classes.__getitem__)))


def as_answers(table: Table, values: Iterable[Any]) -> list[Any]:
    return [float(value) if table.is_regression else table.answer_text(value) for value in values]


def winners(verdict: Verdict) -> Sequence[Any]:
    return verdict.tied or [verdict.answer]


def leeway(table: Table, votes: int) -> str:
    return " An estimate will do." * (table.is_regression and votes > FEW_VOTES)


def how_to_combine(grown: Grown) -> str:
    if grown.table.is_regression:
        return "Then take the mean."
    if grown.settings.voting == "soft":
        return "Average each class’s share in the leaves: the highest wins."
    return "One tree has one vote, however large its leaf, and the most votes win."


def conclusion(grown: Grown, verdict: Verdict) -> str:
    return outcome(grown, verdict) + " Any tied answer is right." * bool(verdict.tied)


def votes_in_words(grown: Grown, ballots: Sequence[TreeVoted]) -> list[str]:
    text = grown.table.answer_text
    if grown.table.is_regression:
        return [f"The answers are {listed((text(b.vote) for b in ballots), FEW_VOTES)}."]
    voters = {
        label: [f"tree {ballot.tree + 1}" for ballot in ballots if ballot.vote == label]
        for label, votes in grown.tally(ballots).items()
        if votes
    }
    return [f"{bold(text(label))}: {listed(trees)}." for label, trees in voters.items()]


def _vote_slips(grown: Grown, ballots: Sequence[TreeVoted]) -> list[Slip]:
    table = grown.table
    if table.is_regression:
        total = sum(float(ballot.vote) for ballot in ballots)
        return [Slip("sum", total, "That is the sum. Divide it by the number of trees.")]
    if grown.settings.voting == "soft":
        leader = max(votes := grown.tally(ballots), key=votes.__getitem__)
        why = "That has the most votes, but this forest averages the leaves’ shares."
        return [Slip("hard", table.answer_text(leader), why)]
    if len(ballots) > FEW_VOTES:
        return []
    pooled: Counter[Any] = Counter()
    for ballot in ballots:
        pooled.update(grown.counts(grown.tree(ballot.tree).group(ballot.path[-1])))
    why = "That class leads only if you add up the draws in the leaves. Each tree has one vote."
    most, runner_up = [*pooled.most_common(2), (None, 0)][:2]
    return [Slip("pooled", table.answer_text(most[0]), why)] * (most[1] > runner_up[1])
