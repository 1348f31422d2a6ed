"""Grow trees: draw rows, then at each node draw features, score them and split."""

from typing import Any

import numpy as np

from .compiling import compiled, helper
from .draw import ROOT, ROW_DRAWS, child_key, draw_feature, draw_rows, fill_pool, tree_key
from .layout import (
    MAX_DEPTH,
    MAX_LEAVES,
    NO_SPLIT,
    PER_TREE,
    PURE,
    SQUARED_ERROR,
    TIE,
    Array,
    Grove,
    Rules,
    Scratch,
    Summary,
    Training,
    Work,
)
from .prune import drop_cut_nodes, prune
from .score import CLASS_DRAWS, compiled_gain, summarise
from .split import describe_split, part_rows, score_feature, ways_within

DONE, OUT_OF_ROOM, PAUSED = 0, -1, -2
VISITS_A_CALL = 10_000_000  # then Python has a turn, to notice Ctrl-C for one thing


@helper
def choose_split(
    table: Training, rules: Rules, scratch: Scratch, work: Work, at: int, rows: Array, node: Summary
) -> tuple[bool, float]:
    """Draw features and keep the best split in the bud and `scratch.listing`, if there is one."""
    bud, pool, size = (
        work.buds[at],
        work.features[0],
        fill_pool(rules.feature_draw, work.features, work.buds, at),
    )
    settled = rules.feature_draw == PER_TREE and at > 0
    wanted = size if settled else rules.max_features
    lowest, threshold, tolerance, drawn = np.inf, 0.0, TIE * abs(node.loss), 0
    while drawn < size and (drawn < wanted or lowest == np.inf):
        if not (settled or rules.column_order):
            draw_feature(bud.key, drawn, pool, size)
        scored = score_feature(table, rules, scratch, rows, node, bud.key, pool[drawn])
        drawn += 1
        if scored.lowest < lowest - tolerance:  # a tie stays with the feature drawn first
            ways = scratch.keys[1, : ways_within(scored, tolerance, scratch)]
            threshold, bud.cut = describe_split(table, rules, scratch, node, scored, ways)
            lowest, bud.feature = scored.lowest, scored.feature
            if lowest <= tolerance and at > 0:
                break  # nothing can beat a perfect split
    if at == 0:  # with features drawn once a tree, the root's draw serves all its nodes
        for i in range(len(pool)):
            work.features[1, i] = pool[i] if i < drawn else -1
    bud.gain = node.loss - lowest
    work.progress[0].visits += drawn * len(rows)
    return lowest < np.inf, threshold


@helper
def keep_listing(listing: Array, node: Any, listings: Array, used: int) -> int:
    """Copy a split's listing to the grove, and say how much of the grove's room is now used."""
    length = 1 + listing[0, 0] if listing[0, 0] else 0
    node.listing = used if length else 0
    for i in range(length):
        listings[used + i, 0], listings[used + i, 1] = listing[i, 0], listing[i, 1]
    return used + length


@helper
def take_next(frontier: Array, waiting: int, buds: Array, best_first: bool) -> int:
    """Remove a node from the frontier: the newest, or the oldest of those that gain the most."""
    chosen = 0 if best_first else waiting - 1
    for i in range(chosen + 1, waiting):
        bud, best = buds[frontier[i]], buds[frontier[chosen]]
        if bud.gain > best.gain + TIE * max(bud.loss, best.loss):
            chosen = i
    at: int = frontier[chosen]
    for i in range(chosen + 1, waiting):
        frontier[i - 1] = frontier[i]
    return at


@helper
def split_node(table: Training, work: Work, at: int, node: Any, listing: Array, child: int) -> None:
    """Make the split that a node chose, with its children numbered from `child` on."""
    bud = work.buds[at]
    rows = work.rows[bud.start : bud.end]
    node.larger = part_rows(table, work, rows, bud.feature, bud.cut, listing)
    node.feature, node.child = bud.feature, child
    start = bud.start
    for branch in range(listing[0, 1]):
        new = work.buds[child + branch]
        new.key, new.parent, new.depth = child_key(bud.key, branch), at, bud.depth + 1
        new.start, new.end = start, bud.start + work.offsets[branch, 0]
        start = new.end


@helper
def plant_root(rules: Rules, work: Work, tree: int, given: Array) -> None:
    """Draw the tree's sample, unless it is given, and put it at the root.

    A row drawn three times is one row that counts three times.
    """
    if len(given) == 0:
        key = tree_key(rules.seed, tree, ROW_DRAWS)
        draw_rows(key, rules.n_draws, rules.bootstrap, work.rows, work.counts, work.rows[:0])
    n = draws = 0
    for row in range(len(work.counts)):
        if len(given):
            work.counts[row] = given[tree, row]
        draws += work.counts[row]
        work.rows[n] = row
        n += work.counts[row] > 0
    root = work.buds[0]
    root.key, root.start, root.end, root.depth = tree_key(rules.seed, tree, ROOT), 0, n, 0
    now = work.progress[0]
    now.draws, now.nodes, now.leaves, now.seen, now.waiting = draws, 1, 1, 0, 0


@helper
def grow_tree(
    table: Training, rules: Rules, scratch: Scratch, work: Work, nodes: Array, listings: Array
) -> int:
    """Grow from the root, or from the last pause. Return DONE, PAUSED or OUT_OF_ROOM."""
    now = work.progress[0]
    while now.seen < now.nodes or now.waiting:
        if now.visits > VISITS_A_CALL:
            return PAUSED
        if now.seen < now.nodes:  # every new node chooses its split at once, and waits its turn
            at = now.seen
            node, bud = nodes[at], work.buds[at]
            rows = work.rows[bud.start : bud.end]
            summary = summarise(table.target, rows, work.counts, rules.criterion, scratch)
            bud.loss, bud.answer = summary.loss, summary.answer
            node.feature = PURE if summary.pure else MAX_DEPTH
            if not summary.pure and bud.depth < rules.max_depth:
                found, node.value = choose_split(table, rules, scratch, work, at, rows, summary)
                node.feature = MAX_LEAVES if found else NO_SPLIT
                if now.used + len(scratch.listing) > len(listings):
                    return OUT_OF_ROOM
                if found:
                    now.used = keep_listing(scratch.listing, node, listings, now.used)
                    work.frontier[now.waiting] = at
                    now.waiting += 1
            now.seen += 1
        else:
            at = take_next(work.frontier, now.waiting, work.buds, rules.max_leaves > 0)
            now.waiting -= 1
            listing = listings[nodes[at].listing :]
            branches = listing[0, 1]
            if rules.max_leaves == 0 or now.leaves + branches - 1 <= rules.max_leaves:
                split_node(table, work, at, nodes[at], listing, now.nodes)
                now.nodes, now.leaves = now.nodes + branches, now.leaves + branches - 1
    return DONE


@helper
def make_leaves(
    table: Training,
    rules: Rules,
    scratch: Scratch,
    work: Work,
    nodes: Array,
    listings: Array,
    used: int,
) -> int:
    """Give each leaf its answer, and list the classes of the mixed ones."""
    for at in range(len(nodes)):
        node, bud = nodes[at], work.buds[at]
        if node.feature >= 0:
            continue
        node.value, node.child, node.listing, node.larger = bud.answer, at, 0, 0
        if node.feature == PURE or rules.criterion == SQUARED_ERROR:
            continue
        rows = work.rows[bud.start : bud.end]
        leaf = summarise(table.target, rows, work.counts, rules.criterion, scratch)
        if used + 1 + leaf.classes > len(listings):
            return OUT_OF_ROOM
        node.listing, listings[used, 0], listings[used, 1] = used, leaf.classes, leaf.draws
        used += 1
        for number in range(table.n_classes):
            if scratch.classes[CLASS_DRAWS, number]:
                listings[used, 0], listings[used, 1] = number, scratch.classes[CLASS_DRAWS, number]
                used += 1
    return used


@helper
def add_decreases(nodes: Array, buds: Array, listings: Array, decreases: Array) -> None:
    """Credit each feature with the loss that its splits removed."""
    for at in range(len(nodes)):
        node = nodes[at]
        if node.feature >= 0:
            after = 0.0
            for child in range(node.child, node.child + listings[node.listing, 1]):
                after += buds[child].loss
            decreases[node.feature] += compiled_gain(buds[at].loss, after)


@compiled
def grow_trees(
    table: Training,
    rules: Rules,
    scratch: Scratch,
    work: Work,
    first_tree: int,
    given: Array,
    grove: Grove,
) -> int:
    """Fill a grove, or go on filling it. Return DONE, PAUSED or OUT_OF_ROOM."""
    listings, now = grove.listings, work.progress[0]
    listings[0, 0], listings[0, 1], now.used, now.visits = 0, 2, max(now.used, 1), 0
    while now.tree < len(grove.roots) - 1:
        nodes = grove.nodes[grove.roots[now.tree] :]
        if now.nodes == 0:
            plant_root(rules, work, first_tree + now.tree, given)
        outcome = grow_tree(table, rules, scratch, work, nodes, listings)
        if outcome != DONE:
            return outcome
        if rules.alpha > 0:
            prune(nodes[: now.nodes], work.buds, listings, rules.alpha * now.draws)
            now.nodes = drop_cut_nodes(nodes[: now.nodes], work.buds)
        now.used = make_leaves(table, rules, scratch, work, nodes[: now.nodes], listings, now.used)
        if now.used == OUT_OF_ROOM:
            return OUT_OF_ROOM
        add_decreases(nodes[: now.nodes], work.buds, listings, grove.decreases[now.tree])
        grove.roots[now.tree + 1] = grove.roots[now.tree] + now.nodes
        now.tree, now.nodes = now.tree + 1, 0
    return DONE
