"""Where a case goes when a tree asks about a cell that it lacks."""

from collections.abc import Sequence

from forest_core import TreeVoted
from forest_walk.grown import Grown
from forest_walk.links.case import Case
from forest_walk.markup import bold
from forest_walk.words.phrases import listed, times, verb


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
        "takes the branch with more draws, since none at the node lacks it": guesses.count(True),
    }
    ways = "; it ".join(f"{rule} ({times(number)})" for rule, number in rules.items() if number)
    return f"{lead}. Asked about it, the case {ways}."
