"""The ways to split on categories.

The categories at a node are listed by number, with "missing" last. A way gives each one a branch.
"""

import numpy as np

from .compiling import helper
from .draw import derive
from .layout import (
    CATEGORIES,
    DRAWS,
    LEFT,
    MAX_ENUMERATED,
    MISSING,
    RIGHT,
    ROWS,
    SQUARED_ERROR,
    SUMS,
    WHOLE,
    Array,
    Rules,
    Scratch,
    Summary,
)
from .scan import item_of, rank_of, sort_keys
from .score import base_loss, loss_of

MULTIWAY, RANDOM, ENUMERATED, ORDERED = range(4)
CATEGORY, BRANCH = range(2)


@helper
def tally_categories(
    n_keys: int, missing_rank: int, node: Summary, rules: Rules, scratch: Scratch
) -> int:
    """Add up the items category by category, and say how many categories there are."""
    tallies, n, last = scratch.tallies, 0, -1
    regression = rules.criterion == SQUARED_ERROR
    for i in range(n_keys):
        rank, item = rank_of(scratch.keys[0, i]), scratch.items[item_of(scratch.keys[0, i])]
        if rank != last:
            scratch.categories[n, CATEGORY] = MISSING if rank == missing_rank else rank
            for column in range(SUMS + node.classes):
                tallies[CATEGORIES + n, column] = 0
            n, last = n + 1, rank
        at = CATEGORIES + n - 1
        tallies[at, ROWS] += item.rows
        tallies[at, DRAWS] += item.draws
        tallies[at, SUMS + item.label] += item.amount if regression else item.draws
    return n


@helper
def search_for(n: int, node: Summary, rules: Rules, categories: Array) -> tuple[int, int]:
    """How to look for the best grouping, and how many of the n categories are not "missing"."""
    named = n - (categories[n - 1, CATEGORY] == MISSING)
    if rules.multiway:
        return MULTIWAY, named
    if rules.random_cuts:
        return RANDOM, named
    ordering_is_exact = node.classes <= 2 and rules.min_leaf == 1
    if named > MAX_ENUMERATED or (named > 3 and ordering_is_exact and not rules.every_grouping):
        return ORDERED, named
    return ENUMERATED, named


@helper
def order_by_mean(n: int, node: Summary, rules: Rules, scratch: Scratch) -> None:
    """Sort the categories into keys[0] by mean target, or by share of the commonest class."""
    tallies, column, unit = scratch.tallies, SUMS, 1.0
    for other in range(SUMS, SUMS + node.classes):
        if tallies[WHOLE, other] > tallies[WHOLE, column]:
            column = other
    if rules.criterion == SQUARED_ERROR:
        unit = max(np.sqrt(base_loss(node)), 1e-300)  # no mean deviation is larger than this
    # Rounding makes equal means equal. "Missing" starts in front so that a tie sends it left.
    shift = scratch.categories[n - 1, CATEGORY] == MISSING
    for i in range(n):
        at = CATEGORIES + (i + n - shift) % n
        mean = min(max(tallies[at, column] / tallies[at, DRAWS] / unit, -1.0), 1.0)
        scratch.keys[0, i] = int((mean + 1) * (2**30 - 1) + 0.5) << 32 | i
    sort_keys(scratch.keys, n, 0, 2**31, scratch.buckets)
    for i in range(n):
        scratch.keys[0, i] = (item_of(scratch.keys[0, i]) + n - shift) % n


@helper
def assign_branches(search: int, n: int, named: int, way: int, key: int, scratch: Scratch) -> int:
    """Give each category its branch for this way, and say how many branches there are."""
    branch = scratch.categories[:, BRANCH]
    if search == ORDERED:
        for i in range(n):
            branch[scratch.keys[0, i]] = i > way
        flip = branch[0]
        for i in range(n):
            branch[i] ^= flip
        return 2
    if search == MULTIWAY:  # "missing" joins each branch in turn, and last stands alone
        for i in range(n):
            branch[i] = (i if i < named else way) if way < named else i == named
        return named if way < named else 2
    if named < n:
        branch[named], way = way % 2, way // 2
    branch[0] = 0
    if search == RANDOM:  # way 0 tosses coins until some category goes right; way 1 is "is missing"
        tosses = right = 0
        while named > 1 and right == 0:
            for i in range(1, named):
                branch[i] = derive(key, tosses) & 1
                tosses, right = tosses + 1, right + branch[i]
        for i in range(named if way else 0):
            branch[i] = 0
        return 2
    for i in range(1, named):  # the way-th left side in dictionary order: 0, 01, 012, 02
        starting_with_i = 1 << (named - 1 - i)
        branch[i] = not 0 < way <= starting_with_i
        way -= starting_with_i if branch[i] else 1
    return 2


@helper
def add_to_left(category: int, keep: bool, node: Summary, tallies: Array) -> None:
    for column in range(SUMS + node.classes):
        before = tallies[LEFT, column] if keep else 0.0
        tallies[LEFT, column] = before + tallies[CATEGORIES + category, column]


@helper
def score_two_way(node: Summary, rules: Rules, scratch: Scratch) -> float:
    """The loss of tallies[LEFT] against all the rest."""
    tallies, loss = scratch.tallies, 0.0
    if min(tallies[LEFT, ROWS], node.rows - tallies[LEFT, ROWS]) < rules.min_leaf:
        return np.inf
    for column in range(SUMS + node.classes):
        tallies[RIGHT, column] = tallies[WHOLE, column] - tallies[LEFT, column]
    for side in range(LEFT, RIGHT + 1):
        loss += loss_of(tallies, side, node.classes, rules.criterion, scratch.xlogx)
    return loss


@helper
def score_multiway(n: int, named: int, node: Summary, rules: Rules, scratch: Scratch) -> None:
    """The loss of a branch for each category, with missing cells on each branch in turn."""
    tallies, total, too_small = scratch.tallies, 0.0, 0
    for i in range(named):
        loss = loss_of(tallies, CATEGORIES + i, node.classes, rules.criterion, scratch.xlogx)
        scratch.losses[i] = loss
        total += loss
        too_small += tallies[CATEGORIES + i, ROWS] < rules.min_leaf
    for way in range(named if named < n else 1):
        add_to_left(way, False, node, tallies)
        if named < n:
            add_to_left(named, True, node, tallies)
        others_too_small = too_small - (tallies[CATEGORIES + way, ROWS] < rules.min_leaf)
        allowed = named > 1 and others_too_small == 0 and tallies[LEFT, ROWS] >= rules.min_leaf
        loss = loss_of(tallies, LEFT, node.classes, rules.criterion, scratch.xlogx)
        scratch.losses[way] = total - scratch.losses[way] + loss if allowed else np.inf


@helper
def score_groupings(
    n: int, key: int, node: Summary, rules: Rules, scratch: Scratch
) -> tuple[int, float]:
    """Fill `scratch.losses`. Return the number of ways and the lowest loss."""
    search, named = search_for(n, node, rules, scratch.categories)
    scored = 0
    if search == MULTIWAY:
        score_multiway(n, named, node, rules, scratch)
        scored, n_ways = (named, n) if named < n else (1, 1)
    elif search == ORDERED:
        order_by_mean(n, node, rules, scratch)
        n_ways = n - 1
    elif search == RANDOM:
        n_ways = 4 if named < n and named > 1 else 2 if named < n else 1
    else:
        n_ways = 1 << (n - 1)
    for way in range(scored, n_ways):
        if search == ORDERED:
            add_to_left(scratch.keys[0, way], way > 0, node, scratch.tallies)
        else:
            assign_branches(search, n, named, way, key, scratch)
            for i in range(n):
                if scratch.categories[i, BRANCH] == 0:
                    add_to_left(i, i > 0, node, scratch.tallies)
        scratch.losses[way] = score_two_way(node, rules, scratch)
    lowest = np.inf
    for way in range(n_ways):
        if rules.criterion == SQUARED_ERROR:
            scratch.losses[way] += base_loss(node)
        lowest = min(lowest, scratch.losses[way])
    return n_ways, lowest


@helper
def comes_first(categories: Array, named: int, listing: Array) -> bool:
    """Whether the grouping in `categories` wins a tie with the one in `listing`."""
    differ, mine_left = False, False
    for i in range(named):
        mine, theirs = categories[i, BRANCH] == 0, listing[1 + i, BRANCH] == 0
        if not differ:
            differ, mine_left = mine != theirs, mine
        elif theirs if mine_left else mine:
            return mine_left  # both left sides go on, so the one with the lower category is first
    if differ:
        return not mine_left  # one left side is the beginning of the other
    return bool(categories[named, BRANCH] == 0)  # only the missing cells differ


@helper
def describe_grouping(
    n: int, ways: Array, key: int, node: Summary, rules: Rules, scratch: Scratch
) -> float:
    """Fill `scratch.listing` with the first of these tied ways. Return its stand-in threshold."""
    categories, listing = scratch.categories, scratch.listing
    search, named = search_for(n, node, rules, categories)
    for tied in range(len(ways) if search == ORDERED else 1):
        branches = assign_branches(search, n, named, ways[tied], key, scratch)
        if tied == 0 or comes_first(categories, named, listing):
            listing[0, 0], listing[0, 1] = n, branches
            for i in range(n):
                listing[1 + i, 0], listing[1 + i, 1] = categories[i, 0], categories[i, 1]
    for i in range(named):
        if listing[1 + i, BRANCH]:
            return np.nan
    return np.inf
