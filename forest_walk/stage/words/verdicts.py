"""How a vote ended, with any tie shown as a tie."""

from collections.abc import Sequence

from forest_core import TieRule, TreeVoted, Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent, telling_apart
from forest_walk.text.phrases import count, listed, times, verb

TIE_RULES: dict[TieRule, str] = {
    "votes": "it has more votes",
    "mean_share": "its mean share in the leaves is higher",
    "commoner": "it is commoner in the table",
    "first": "it comes first in the table",
    "sorted": "scikit-learn takes the class that sorts first",
}


def outcome(grown: Grown, verdict: Verdict) -> str:
    """A sentence such as "Yes wins, with 4 of 6 votes."."""
    winner = bold(grown.table.answer_text(verdict.answer))
    if grown.table.is_regression:
        if verdict.trees == 1:
            return f"The one answer is {winner}."
        return f"The mean of the {verdict.trees:,} answers is {winner}."
    votes = grown.by_class(verdict.votes)[verdict.answer]
    places = 1 + telling_apart(sorted(verdict.shares)[-2:], fixed=True).more
    share = percent(grown.by_class(verdict.shares)[verdict.answer], places)
    soft = grown.settings.voting == "soft"
    if verdict.tie:
        level = f"a mean leaf share of {share}" if soft else count(votes, "vote")
        return (
            f"A {bold('tie')}: {listed(verdict.tied)} have {level} each. "
            f"It goes to {winner}, because {TIE_RULES[verdict.tie]}."
        )
    if soft:
        return f"{winner} wins, with a mean leaf share of {share}."
    if votes == verdict.trees:
        every = {1: "the only vote", 2: "both votes"}.get(votes, f"all {votes:,} votes")
        return f"{winner} wins, with {every}."
    return f"{winner} wins, with {votes:,} of {verdict.trees:,} votes."


def where_missing_went(grown: Grown, case: Case, ballots: Sequence[TreeVoted]) -> str | None:
    lacking = {place: name for place, (name, value) in enumerate(case.cells) if value is None}
    if not lacking:
        return None
    guesses = [
        node in ballot.guessed
        for ballot in ballots
        for node in ballot.path[:-1]
        if grown.forest.tree(ballot.tree).feature[node] in lacking
    ]
    lead = f"{bold(listed(lacking.values(), 3))} {verb(len(lacking), 'is', 'are')} missing"
    if not guesses:
        return f"{lead}, but no question on the way needs {verb(len(lacking), 'it', 'them')}."
    rules = {
        "goes with the node’s own draws that lack it": guesses.count(False),
        f"takes the branch with more {'rows' if grown.forest.from_sklearn_ else 'draws'}, since "
        "none at the node lacks it": guesses.count(True),
    }
    ways = "; it ".join(f"{rule} ({times(number)})" for rule, number in rules.items() if number)
    return f"{lead}. Asked about it, the case {ways}."
