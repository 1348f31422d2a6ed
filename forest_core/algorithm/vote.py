"""Vote: send cases down the trees, add up what the leaves say, and settle ties."""

from typing import Any, NamedTuple

import numpy as np

from .compiling import compiled, helper
from .layout import MISSING, TIE, Array, Grove

ABSTAINS = -1  # in place of a leaf: this tree has no say on this case
BLOCK = 256  # cases that travel down a tree together


class Tally(NamedTuple):
    """What the trees so far say about each case."""

    trees: Array  # (cases,)
    votes: Array  # (cases, classes)
    shares: Array  # (cases, classes), summed over trees
    means: Array  # (cases, 2) for regression: the first answer, and the summed offsets from it


@helper
def listed_branch(node: Any, listings: Array, value: float) -> int:
    """The branch that the node lists for a category or missing cell; -1 if it never saw it."""
    wanted = MISSING if value != value else int(value)
    at, length = node.listing + 1, listings[node.listing, 0]
    if length == 0:
        return -1
    while length > 1:  # binary search
        half = length >> 1
        at += half * (listings[at + half, 0] <= wanted)
        length -= half
    return listings[at, 1] if listings[at, 0] == wanted else -1  # type: ignore[no-any-return]


@helper
def take_branch(node: Any, listings: Array, value: float) -> tuple[int, bool]:
    """The branch that a value takes, and whether that is a guess."""
    if value == value and node.value == node.value:  # neither is NaN
        return int(value > node.value), False
    branch = listed_branch(node, listings, value)
    return (branch, False) if branch >= 0 else (int(node.larger), True)


@compiled
def trace_path(nodes: Array, listings: Array, case: Array, path: Array) -> int:
    """Fill `path` with (node, guessed) from the root down, and return its length."""
    at = length = 0
    while nodes[at].feature >= 0:
        branch, guessed = take_branch(nodes[at], listings, case[nodes[at].feature])
        path[length, 0], path[length, 1] = at, guessed
        at, length = nodes[at].child + branch, length + 1
    path[length, 0], path[length, 1] = at, False
    return length + 1


@helper
def descend(nodes: Array, listings: Array, cases: Array, leaves: Array, moving: Array) -> None:
    """Move every case that stands at the root in `leaves` down to its leaf."""
    # A block moves one level at a time, so that the processor need not wait for any one case.
    for start in range(0, len(cases) if nodes[0].feature >= 0 else 0, BLOCK):
        n = 0
        for case in range(start, min(start + BLOCK, len(cases))):
            moving[np.uint32(n)] = case
            n += leaves[case] != ABSTAINS
        while n:
            still = 0
            for i in range(n):
                case = moving[i]
                node = nodes[np.uint32(leaves[case])]
                value = cases[case, np.uint32(node.feature)]
                child = np.uint32(node.child + take_branch(node, listings, value)[0])
                leaves[case], moving[np.uint32(still)] = child, case
                still += nodes[child].feature >= 0
            n = still


@compiled
def find_leaves(grove: Grove, cases: Array, leaves: Array, moving: Array) -> None:
    """Turn each 0 in `leaves` (trees, cases) into the leaf where that case ends in that tree."""
    for tree in range(len(leaves)):
        descend(grove.nodes[grove.roots[tree] :], grove.listings, cases, leaves[tree], moving)


@helper
def add_shares(leaf: Any, listings: Array, shares: Array) -> None:
    if leaf.listing == 0:
        shares[np.uint32(leaf.value)] += 1
    for at in range(leaf.listing + 1, leaf.listing + 1 + listings[leaf.listing, 0]):
        shares[listings[at, 0]] += listings[at, 1] / listings[leaf.listing, 1]


@compiled
def fill_shares(grove: Grove, leaves: Array, shares: Array) -> None:
    """Add each leaf's class shares to `shares` (trees, cases, classes)."""
    for tree in range(leaves.shape[0]):
        for case in range(leaves.shape[1]):
            leaf = grove.nodes[grove.roots[tree] + leaves[tree, case]]
            add_shares(leaf, grove.listings, shares[tree, case])


@compiled
def lead(tally: Tally, case: int, a: int, b: int, soft: bool) -> tuple[int, int]:
    """How class a stands against class b (1, 0 or -1), on the count that decides and on the other."""
    votes = tally.votes[case, a] - tally.votes[case, b]
    shares, level = tally.shares[case, a] - tally.shares[case, b], TIE * tally.trees[case]
    by_votes, by_shares = (
        int(votes > 0) - int(votes < 0),
        int(shares > level) - int(shares < -level),
    )
    return (by_shares, by_votes) if soft else (by_votes, by_shares)


@helper
def answer_of(tally: Tally, case: int, soft: bool) -> float:
    """The winning class or the mean; NaN if no tree has a say."""
    if tally.trees[case] == 0:
        return np.nan
    if tally.votes.shape[1] == 0:
        return tally.means[case, 0] + tally.means[case, 1] / tally.trees[case]  # type: ignore[no-any-return]
    winner = 0  # classes are numbered so that a tie on both counts goes to the lowest number
    for other in range(1, tally.votes.shape[1]):
        first, second = lead(tally, case, other, winner, soft)
        if first > 0 or (first == 0 and second > 0):
            winner = other
    return float(winner)


@compiled
def vote(grove: Grove, leaves: Array, soft: bool, tally: Tally, answers: Array) -> None:
    """Add the trees to the tally. `answers` gets the forest's answer after each of the last few."""
    n_trees, n_cases = leaves.shape
    for tree in range(n_trees):
        nodes = grove.nodes[grove.roots[tree] :]
        for case in range(n_cases):
            if leaves[tree, case] == ABSTAINS:
                continue
            leaf = nodes[np.uint32(leaves[tree, case])]
            if tally.votes.shape[1]:
                tally.votes[case, np.uint32(leaf.value)] += 1
                add_shares(leaf, grove.listings, tally.shares[case])
            elif tally.trees[case]:  # summing offsets keeps a unanimous answer exact
                tally.means[case, 1] += leaf.value - tally.means[case, 0]
            else:
                tally.means[case, 0] = leaf.value
            tally.trees[case] += 1
        slot = tree - (n_trees - len(answers))
        for case in range(n_cases if slot >= 0 else 0):
            answers[slot, case] = answer_of(tally, case, soft)
