"""How a vote ended, with any tie shown as a tie."""

from collections.abc import Sequence

from forest_core import TieRule, TreeVoted, Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent, telling_apart
from forest_walk.text.phrases import count, listed, plural, times


def tie_break(rule: TieRule, winner: str) -> str:
    return {
        "votes": f"The tie goes to {winner}, because it has more votes.",
        "mean_share": f"The tie goes to {winner}, because its mean share in the leaves is higher.",
        "commoner": f"The tie goes to {winner}, because it is commoner in the table.",
        "first": f"The tie goes to {winner}, because it comes first in the table.",
        "sorted": f"The tie goes to {winner}, because scikit-learn takes the first in order.",
    }[rule]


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
        return f"A {bold('tie')}: {listed(verdict.tied)} have {level} each. " + tie_break(
            verdict.tie, winner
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
    names, unit = bold(listed(lacking.values(), 3)), "row" if grown.forest.from_sklearn_ else "draw"
    said = [f"{names} is missing." if len(lacking) == 1 else f"{names} are missing."]
    if followed := guesses.count(False):
        said.append(
            f"Asked for a missing value, the case follows the draws that also lack it "
            f"({times(followed)})."
        )
    if guessed := guesses.count(True):
        said.append(
            f"Where no {unit} at a node lacks the value, the case takes the branch with more "
            f"{plural(unit)} ({times(guessed)})."
        )
    return " ".join(said if guesses else [*said, "No question on the way needs a missing value."])
