"""How a vote ended, with any tie shown as a tie."""

from forest_core import TieRule, Verdict
from forest_walk.grown import Grown
from forest_walk.markup import bold
from forest_walk.words.numbers import percent, telling_apart
from forest_walk.words.phrases import count, listed

TIE_RULES: dict[TieRule, str] = {
    "votes": "it has more votes",
    "mean_share": "its mean share in the leaves is higher",
    "commoner": "it is commoner in the table",
    "first": "it comes first in the table",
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
