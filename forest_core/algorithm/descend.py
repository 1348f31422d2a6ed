"""Send cases down a tree to their leaves. `take_branch` is the rule, and the rest is speed."""

from typing import Any, NamedTuple

import numpy as np

from .compiling import compiled, helper, trailing_zeros, vectorised
from .layout import MISSING, Array, Grove

ABSTAINS = -1  # in place of a leaf: this tree has no say on this case
CROWD = 64  # neighbouring cases that set out together, one to each bit of a number
SMALL_CROWD = 10  # these would be quicker alone
WALKERS = 256  # lone cases that move in step


class Crowds(NamedTuple):
    crowds: Array  # (node, cases as bits) for each crowd that waits
    walkers: Array  # cases that go on alone
    gaps: Array  # whether each feature has a missing cell


def new_crowds(cases: Array) -> Crowds:
    crowds, walkers = np.empty((CROWD + 1, 2), np.int64), np.empty(WALKERS + CROWD, np.uint32)
    return Crowds(crowds, walkers, np.isnan(cases.max(axis=1)))


@helper
def listed_branch(node: Any, listings: Array, value: float) -> int:
    """The branch that the node lists for a category or a missing cell; -1 if it never saw it."""
    wanted = int(value if value == value else float(MISSING))
    low, length = node.listing + 1, listings[node.listing, 0]
    at = low + min(max(wanted, 0), length - 1)  # where it is if the node saw every category
    while length > 0:  # binary search
        if listings[at, 0] == wanted:
            return listings[at, 1]  # type: ignore[no-any-return]
        if listings[at, 0] < wanted:
            low, length = at + 1, low + length - at - 1
        else:
            length = at - low
        at = low + (length >> 1)
    return -1


@helper
def take_branch(node: Any, listings: Array, value: float) -> int:
    right = value > node.value
    if right | (value <= node.value):  # one of these holds unless the cell or the threshold is NaN
        return int(right)
    branch = listed_branch(node, listings, value)
    return branch if branch >= 0 else int(node.larger)


@compiled
def take_branches(nodes: Array, listings: Array, values: Array, taken: Array) -> None:
    """The branch that each value takes at the first node."""
    for i in range(len(values)):
        taken[i] = take_branch(nodes[0], listings, values[i])


@helper
def is_small(crowd: int) -> bool:
    for _ in range(SMALL_CROWD):
        crowd &= crowd - 1  # one case fewer
    return crowd == 0


@helper
def move_crowd(
    nodes: Array, cases: Array, start: int, leaves: Array, crowd: int, room: Crowds
) -> int:
    """Move a crowd as far down as it pays to keep it together. Return those not at a leaf yet.

    The processor compares many values with a threshold at once. That pays most on a plot's grid,
    where neighbours stay together all the way.
    """
    crowds, at, waiting, unfinished = room.crowds, 0, 0, 0
    while True:
        node, right = nodes[np.uint32(at)], 0
        plain = node.feature >= 0 and node.value == node.value and not room.gaps[node.feature]
        if plain and not is_small(crowd):
            column, threshold = cases[np.uint32(node.feature), start:], node.value
            for i in range(CROWD):
                right |= int(column[i] > threshold) << i
            left, right = crowd & ~right, crowd & right
            crowds[waiting, 0], crowds[waiting, 1] = node.child + 1, right
            waiting += (left != 0) & (right != 0)
            at, crowd = node.child + (left == 0), left if left else right
            continue
        for i in range(CROWD):
            if crowd & (1 << i):
                leaves[i] = at
        unfinished |= crowd if node.feature >= 0 else 0
        if waiting == 0:
            return unfinished
        waiting -= 1
        at, crowd = crowds[waiting, 0], crowds[waiting, 1]


@helper
def walk(
    nodes: Array, listings: Array, cases: Array, leaves: Array, walkers: Array, n: int
) -> None:
    """Move some cases one level at a time, so that the processor need not wait for any of them."""
    while n:
        still = 0
        for i in range(n):
            case = walkers[i]
            node = nodes[np.uint32(leaves[case])]
            value = cases[np.uint32(node.feature), case]
            child = np.uint32(node.child + take_branch(node, listings, value))
            leaves[case], walkers[np.uint32(still)] = child, case
            still += nodes[child].feature >= 0
        n = still


@helper
def descend(nodes: Array, listings: Array, cases: Array, leaves: Array, room: Crowds) -> None:
    n = 0
    for start in range(0, len(leaves) if nodes[0].feature >= 0 else 0, CROWD):
        theirs, crowd = leaves[start : start + CROWD], 0
        for i in range(len(theirs)):
            crowd |= int(theirs[i] != ABSTAINS) << i
        if crowd == -1:  # all its bits are set
            crowd = move_crowd(nodes, cases, start, theirs, crowd, room)
        while crowd:
            room.walkers[n] = start + trailing_zeros(crowd)
            n, crowd = n + 1, crowd & (crowd - 1)
        if n >= WALKERS or start + CROWD >= len(leaves):
            walk(nodes, listings, cases, leaves, room.walkers, n)
            n = 0


@vectorised
def find_leaves(grove: Grove, cases: Array, leaves: Array, room: Crowds) -> None:
    """Turn each 0 in `leaves` (trees, cases) into a leaf. `cases` is (features, cases)."""
    for tree in range(len(leaves)):
        descend(grove.nodes[grove.roots[tree] :], grove.listings, cases, leaves[tree], room)
