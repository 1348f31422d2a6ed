"""Send cases down a tree to their leaves. `take_branch` is the rule, and the rest is speed."""

from typing import Any, NamedTuple

import numpy as np

from .compiling import compiled, helper
from .layout import MISSING, UNRECORDED, Array, Grove

TEAM = 8  # cases that go down together
SHORT = 4  # to follow a line for fewer cases than this does not pay
PADDING = -UNRECORDED  # a leaf's feature is negative, and reads one of this many cells


class Cases(NamedTuple):
    # A row for each case, after PADDING cells of minus infinity. So at a leaf every case takes the
    # first branch, which is the leaf itself.
    cells: Array
    # On a *line* no cell ever falls, and no category changes: a row of a plot's grid, for one.
    reach: Array  # how many cases are left on each one's line

    @property
    def columns(self) -> Array:
        """The same cells, as (features, cases)."""
        return self.cells[:, PADDING:].T

    def at(self, rows: slice) -> "Cases":
        return Cases(self.cells[rows], self.reach[rows])


def new_cases(n_features: int, n_cases: int) -> Cases:
    """With `columns` still to fill, and no lines."""
    cases = Cases(np.empty((n_cases, PADDING + n_features)), np.ones(n_cases, np.int32))
    cases.cells[:, :PADDING] = -np.inf
    return cases


@compiled
def find_lines(cases: Cases, categorical: Array) -> None:
    for case in range(len(cases.reach) - 2, -1, -1):
        cells, next_cells = cases.cells[case, PADDING:], cases.cells[case + 1, PADDING:]
        for feature in range(len(categorical)):
            cell, following = cells[feature], next_cells[feature]
            if not (cell == following or (cell < following and not categorical[feature])):
                break
        else:
            cases.reach[case] += cases.reach[case + 1]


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
def step(nodes: Array, listings: Array, cells: Array, at: Any, case: int) -> Any:
    """One level down. Unsigned numbers spare Numba its check for a negative index."""
    node = nodes[at]
    value = cells[np.uint64(case), np.uint64(PADDING + node.feature)]
    return np.uint32(node.child + take_branch(node, listings, value))


@helper
def descend_team(nodes: Array, listings: Array, cells: Array, leaves: Array) -> None:
    """Eight cases in step. While one waits for memory, the processor gets on with the others."""
    a = b = c = d = e = f = g = h = np.uint32(0)
    while (
        nodes[a].feature & nodes[b].feature & nodes[c].feature & nodes[d].feature
        & nodes[e].feature & nodes[f].feature & nodes[g].feature & nodes[h].feature
    ) >= 0:  # fmt: skip
        a, b = step(nodes, listings, cells, a, 0), step(nodes, listings, cells, b, 1)
        c, d = step(nodes, listings, cells, c, 2), step(nodes, listings, cells, d, 3)
        e, f = step(nodes, listings, cells, e, 4), step(nodes, listings, cells, f, 5)
        g, h = step(nodes, listings, cells, g, 6), step(nodes, listings, cells, h, 7)
    leaves[0], leaves[1], leaves[2], leaves[3] = a, b, c, d
    leaves[4], leaves[5], leaves[6], leaves[7] = e, f, g, h


@helper
def descend_line(nodes: Array, listings: Array, cells: Array, leaves: Array, length: int) -> int:
    """Take the first case down, and those on its line that stay with it. Say how many did."""
    at = np.uint32(0)
    while nodes[at].feature >= 0:
        column, threshold = cells[:, np.uint64(PADDING + nodes[at].feature)], nodes[at].value
        if column[0] <= threshold < column[np.uint64(length - 1)]:
            last = 0  # to go left
            while length > 1:  # binary search
                half = length >> 1
                last += half * (column[np.uint64(last + half)] <= threshold)
                length -= half
            length = last + 1
        at = step(nodes, listings, cells, at, 0)
    for case in range(length):
        leaves[case] = at
    return length


@compiled
def find_leaves(grove: Grove, cases: Cases, leaves: Array) -> None:
    """Fill `leaves`, which is (trees, cases)."""
    total, listings = len(cases.reach), grove.listings
    for tree in range(len(leaves)):
        nodes, done, last = grove.nodes[grove.roots[tree] :], 0, SHORT
        while done < total:
            cells, theirs = cases.cells[done:], leaves[tree, done:]
            reach = min(cases.reach[done], total - done)  # `at` may have cut the line short
            if min(reach, last) < SHORT and done + TEAM <= total:
                descend_team(nodes, listings, cells, theirs)
                last = TEAM
            else:
                last = descend_line(nodes, listings, cells, theirs, reach)
            done += last
