"""Split a node: score the ways that a feature offers, describe the best, and part the rows."""

from typing import NamedTuple

import numpy as np

from .compiling import compiled, helper
from .draw import cut_key
from .groupings import describe_grouping, score_groupings, tally_categories
from .layout import MISSING, Array, Rules, Scratch, Summary, Training, Work
from .scan import line_up, rank_of
from .thresholds import describe_threshold, score_thresholds


class Scored(NamedTuple):
    """One feature at one node. The loss of each way to split is in `Scratch.losses`."""

    feature: int
    key: int
    length: int  # of the line of items, or of the list of categories
    n_ways: int
    lowest: float  # infinite if the feature cannot split the node


@compiled
def score_feature(
    table: Training,
    rules: Rules,
    scratch: Scratch,
    rows: Array,
    node: Summary,
    node_key: int,
    feature: int,
) -> Scored:
    """Score every way to split a node on one feature. `summarise` must have seen the rows last."""
    values = table.values[table.starts[feature] : table.starts[feature + 1]]
    key = cut_key(node_key, feature)
    length = line_up(table.ranks[feature], len(values), rows, node, scratch)
    if rank_of(scratch.keys[0, 0]) == rank_of(scratch.keys[0, length - 1]):
        return Scored(feature, key, length, 0, np.inf)
    if table.categorical[feature]:
        length = tally_categories(length, len(values) - 1, node, rules, scratch)
        n_ways, lowest = score_groupings(length, key, node, rules, scratch)
    else:
        n_ways, lowest = score_thresholds(values, length, key, node, rules, scratch)
    return Scored(feature, key, length, n_ways, lowest)


@compiled
def ways_within(scored: Scored, tolerance: float, scratch: Scratch) -> int:
    """Put the ways that tie for the lowest loss into keys[1], and say how many there are."""
    n = 0
    for way in range(scored.n_ways):
        if scratch.losses[way] <= scored.lowest + tolerance:
            scratch.keys[1, n] = way
            n += 1
    return n


@compiled
def describe_split(
    table: Training, rules: Rules, scratch: Scratch, node: Summary, scored: Scored, ways: Array
) -> tuple[float, int]:
    """Turn the first of some tied ways into a threshold, a highest left rank and a listing."""
    feature = scored.feature
    if table.categorical[feature]:
        return describe_grouping(scored.length, ways, scored.key, node, rules, scratch), 0
    values = table.values[table.starts[feature] : table.starts[feature + 1]]
    return describe_threshold(values, scored.length, ways[0], scored.key, rules, scratch)


@helper
def part_rows(
    table: Training, work: Work, rows: Array, feature: int, cut: int, listing: Array
) -> int:
    """Reorder a node's rows branch by branch. Return the branch with the most draws.

    Afterwards work.offsets[branch, 0] is where that branch's rows end.
    """
    ranks, taken = table.ranks[feature], work.spare[1]
    missing_rank = table.starts[feature + 1] - table.starts[feature] - 1
    length, branches = listing[0, 0], listing[0, 1]
    if table.categorical[feature]:
        for i in range(1, 1 + length):
            rank = missing_rank if listing[i, 0] == MISSING else listing[i, 0]
            work.branch_of[rank] = listing[i, 1]
        for i in range(len(rows)):
            taken[i] = work.branch_of[ranks[rows[i]]]
    else:
        last_to_go_right = missing_rank - (listing[length, 1] == 0)
        for i in range(len(rows)):
            taken[i] = (cut < ranks[rows[i]]) & (ranks[rows[i]] <= last_to_go_right)
    return part_in_two(work, rows) if branches == 2 else part_in_many(work, rows, branches)


@helper
def part_in_two(work: Work, rows: Array) -> int:
    """As `part_in_many`, with the counts in variables, which is far quicker than in an array."""
    waiting, taken = work.spare[0], work.spare[1]
    left = right = lead = 0
    for i in range(len(rows)):
        row, goes_right = rows[i], taken[i] > 0
        rows[np.uint32(left)] = waiting[np.uint32(right)] = row
        left, right = left + 1 - goes_right, right + goes_right
        lead += (2 * goes_right - 1) * work.counts[row]
    for i in range(right):
        rows[np.uint32(left + i)] = waiting[i]
    work.offsets[0, 0], work.offsets[1, 0] = left, len(rows)
    return int(lead > 0)


@helper
def part_in_many(work: Work, rows: Array, branches: int) -> int:
    offsets, waiting, taken = work.offsets, work.spare[0], work.spare[1]
    for branch in range(branches):
        offsets[branch, 0] = offsets[branch, 1] = 0
    for i in range(len(rows)):
        waiting[i] = rows[i]
        offsets[taken[i], 0] += 1
        offsets[taken[i], 1] += work.counts[rows[i]]
    before = larger = 0
    for branch in range(branches):
        offsets[branch, 0], before = before, before + offsets[branch, 0]
        if offsets[branch, 1] > offsets[larger, 1]:
            larger = branch
    for i in range(len(rows)):
        rows[offsets[taken[i], 0]] = waiting[i]
        offsets[taken[i], 0] += 1
    return larger
