"""Vote: add up what the trees' leaves say, and settle ties."""

from typing import NamedTuple

import numpy as np

from .compiling import compiled, helper
from .layout import TIE, Array, Grove

ABSTAINS = -1  # in place of a leaf: this tree has no say on this case
FIRST, OFFSETS = range(2)
# What decides, and what then settles a tie. scikit-learn's forests have no second count.
VOTES_THEN_SHARES, SHARES_THEN_VOTES, SHARES_ALONE = range(3)


class Tally(NamedTuple):
    """What the trees so far say about each case."""

    votes: Array  # (cases, classes); for regression, one column that counts the trees
    # Classes: what to add to the votes to get the summed leaf shares, so pure leaves add nothing.
    # Regression: the FIRST tree's answer, and the summed OFFSETS of the others from it.
    sums: Array


@helper
def add_votes(nodes: Array, leaves: Array, tally: Tally) -> None:
    case = 0
    while case < len(leaves):
        leaf = leaves[np.uint64(case)]
        if leaf == ABSTAINS:
            case += 1
            continue
        votes = tally.votes[:, np.uint32(nodes[np.uint32(leaf)].value)]
        while case < len(leaves) and leaves[np.uint64(case)] == leaf:  # on a grid, many in a row
            votes[np.uint64(case)] += 1
            case += 1


@helper
def add_mixed_leaves(nodes: Array, listings: Array, leaves: Array, tally: Tally) -> None:
    for case in range(len(leaves)):
        if leaves[case] != ABSTAINS and nodes[np.uint32(leaves[case])].listing:
            leaf = nodes[leaves[case]]
            length, draws = listings[leaf.listing, 0], listings[leaf.listing, 1]
            tally.sums[case, int(leaf.value)] -= 1
            for at in range(leaf.listing + 1, leaf.listing + 1 + length):
                tally.sums[case, listings[at, 0]] += listings[at, 1] / draws


@helper
def add_numbers(nodes: Array, leaves: Array, tally: Tally) -> None:
    for case in range(len(leaves)):
        if leaves[case] != ABSTAINS:
            answer = nodes[np.uint32(leaves[case])].value
            if tally.votes[case, 0] == 0:
                tally.sums[case, FIRST] = answer
            tally.sums[case, OFFSETS] += answer - tally.sums[case, FIRST]  # 0 if all trees agree
            tally.votes[case, 0] += 1


@compiled
def lead(tally: Tally, case: int, trees: int, a: int, b: int, way: int) -> tuple[int, int]:
    """How class a stands against b (1, 0 or -1) on the count that decides, and on the other."""
    votes = tally.votes[case, a] - tally.votes[case, b]
    shares = (votes + tally.sums[case, a] - tally.sums[case, b]) / trees
    by_votes, by_shares = (votes > 0) - (votes < 0), (shares > TIE) - (shares < -TIE)
    if way == VOTES_THEN_SHARES:
        return by_votes, by_shares
    return by_shares, by_votes * (way == SHARES_THEN_VOTES)


@helper
def answer_of(tally: Tally, case: int, regression: bool, way: int) -> float:
    """The winning class or the mean; NaN if no tree has a say."""
    trees = 0
    for number in range(tally.votes.shape[1]):
        trees += tally.votes[case, number]
    if trees == 0:
        return np.nan
    if regression:
        return float(tally.sums[case, FIRST] + tally.sums[case, OFFSETS] / trees)
    winner = 0  # classes are numbered so that a tie on both counts goes to the lowest number
    for other in range(1, tally.votes.shape[1]):
        first, second = lead(tally, case, trees, other, winner, way)
        if first > 0 or (first == 0 and second > 0):
            winner = other
    return float(winner)


@compiled
def vote(
    grove: Grove, leaves: Array, regression: bool, way: int, tally: Tally, answers: Array
) -> None:
    """Add the trees to the tally. `answers` gets the forest's answer after each of the last few."""
    for tree in range(len(leaves)):
        nodes = grove.nodes[grove.roots[tree] :]
        if regression:
            add_numbers(nodes, leaves[tree], tally)
        else:
            add_votes(nodes, leaves[tree], tally)
            if len(grove.listings) > 1:
                add_mixed_leaves(nodes, grove.listings, leaves[tree], tally)
        slot = tree - (len(leaves) - len(answers))
        for case in range(leaves.shape[1] if slot >= 0 else 0):
            answers[slot, case] = answer_of(tally, case, regression, way)
