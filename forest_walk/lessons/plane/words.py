"""Narration of the plane."""

from functools import partial

import numpy as np

from forest_core import Group
from forest_walk.forests.gap import Spread, gap_between
from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.lessons.plane.plane import Plane
from forest_walk.lessons.plane.regions import Carving, Poll
from forest_walk.stage.words.findings import by_sign, concluding, error_name, error_sign, error_text
from forest_walk.stage.words.rules import condition
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent, significant
from forest_walk.text.phrases import count, first_trees, listed

_UNTESTED = "No point was left out of a sample, so there is nothing to test on."
_SLIGHT = 0.85  # of one tree's error: a forest that keeps more than this has gained little


def cut(carving: Carving, made: int) -> str:
    node = carving.nodes[made - 1]
    split, level = carving.tree.split(node), carving.tree.feature[node] == 1
    assert split is not None
    low, high = (_contents(carving, branch.group) for branch in split.branches)
    where = "the whole plane" if made == 1 else "the outlined region only"
    asked = bold(condition(carving.grown.table, split, 0))
    if level:
        return (
            f"Cut {made}: asking {asked} draws a level line through {where}. "
            f"Below it: {low}; above it: {high}."
        )
    return (
        f"Cut {made}: asking {asked} draws an upright line through {where}. "
        f"To its left: {low}; to its right: {high}."
    )


def finished(carving: Carving) -> str:
    cuts, name = len(carving.nodes), f"Tree {carving.index + 1}"
    if not cuts:
        inside = _contents(carving, carving.tree.group(0))
        return f"{name} makes {bold('no cut')}, so the plane is one region: {inside}."
    leaves = carving.tree.apply()[carving.tree.draw_counts > 0]
    lonely = int((np.bincount(leaves) == 1).sum())
    detail = "Each rests on two points or more."
    if lonely:
        detail = f"In {lonely:,} of them there is just one point."
    return (
        f"{name} is finished: {count(cuts, 'cut')} made {bold(count(cuts + 1, 'rectangle'))}, "
        f"one for each leaf. {detail} A tree can only cut level or upright."
    )


def rival_trees(best: Carving, random: Carving) -> str:
    ours, theirs = len(best.nodes), len(random.nodes)
    if theirs > ours:
        moral = "A random cut gains less, so it takes more of them."
    else:
        moral = "Random cuts usually take more, but not this time."
    return (
        f"On the same sample, tree {best.index + 1} makes {bold(count(ours, 'cut'))} when each is "
        f"at the best threshold, and {bold(f'{theirs:,}')} when thresholds are picked at random. "
        f"{moral}"
    )


def rival_forests(best: OutOfBag, random: OutOfBag) -> str:
    trees, table = count(best.grown.settings.trees, "tree"), best.grown.table
    if best.error is None or random.error is None:
        return f"Here is the vote of {trees} of each kind. {_UNTESTED}"
    ours, theirs = error_text(table, best.error), error_text(table, random.error)
    moral = by_sign(
        error_sign(table, gap_between(best.losses, random.losses)),
        "Here, best cuts clearly win.",
        "It is a tie." if ours == theirs else "A gap of that size could be luck.",
        "Here, random cuts clearly win.",
    )
    return (
        f"With {trees} of each kind, the out-of-bag {error_name(table)} is {bold(ours)} for best "
        f"cuts and {bold(theirs)} for random cuts. {moral}"
    )


def together(plane: Plane, votes: Poll) -> str:
    test, table = votes.test, plane.table
    trees = test.grown.settings.trees
    if trees == 1:
        opening = f"{bold('One tree')} has hard edges, and nothing to outvote it."
    elif table.is_regression:
        opening = f"The mean of {bold(count(trees, 'tree'))} blends their separate steps."
    else:
        divided = float((votes.field.counts.max(axis=0) < trees).mean())
        opening = (
            f"{bold(count(trees, 'tree'))} vote at every place, and disagree on "
            f"{percent(divided)} of the plane."
        )
    if test.error is None:
        return f"{opening} {_UNTESTED}"
    gap = test.against_one_tree
    ours, single = error_text(table, gap.figure), error_text(table, gap.rival)
    if trees == 1:
        return (
            f"{opening} On the points that it never drew, its {error_name(table)} is {bold(ours)}."
        )
    slight = gap.figure > _SLIGHT * gap.rival
    moral = by_sign(
        error_sign(table, gap),
        "So here the vote gains only a little." if slight else "Together they do better.",
        "No gain this time." if ours == single else "A gap of that size could be luck.",
        "No gain this time.",
    )
    facts = (
        f"{opening} Their out-of-bag {error_name(table)} is {bold(ours)}, against {single} for "
        "the average tree alone on the same points."
    )
    return concluding(table, facts, moral)


def alone(plane: Plane, carving: Carving, gap: float, trees: int) -> str:
    regions = count(len(carving.nodes) + 1, "rectangle")
    return (
        f"{bold(f'Tree {carving.index + 1} alone')} has {regions}, from its own sample. It differs "
        f"from the answer of {first_trees(trees)} {amount(plane, gap)}."
    )


def steadiness(plane: Plane, samples: int, tree: Spread, forest: Spread) -> str:
    gap = forest.against(tree)
    verdict = by_sign(
        0 if plane.table.is_small else gap.sign(partial(bare_amount, plane)),
        f"The forest is {bold('steadier')}: it depends less on which points it happened to get.",
        "A gap of that size could be luck.",
        "Here the forest is the less steady.",
    )
    return (
        f"Grown on {samples} separate samples, single trees disagree {amount(plane, gap.rival)}, "
        f"against {bold(bare_amount(plane, gap.figure))} for forests. {verdict}"
    )


def before_edits(plane: Plane, gap: float) -> str:
    return (
        f"The single tree and the forest disagree {amount(plane, gap)}. {bold('Click')} either "
        "plane to add or remove points, and see which regions change."
    )


def after_edits(plane: Plane, tree: float, forest: float) -> str:
    added, removed = len(plane.edits.added), len(plane.edits.removed)
    deed = f"You added {count(added, 'point')}, and removed {removed:,}."
    if not removed:
        deed = f"You added {count(added, 'point')}."
    elif not added:
        deed = f"You removed {count(removed, 'point')}."
    return (
        f"{deed} That changed one tree’s answer {amount(plane, tree)}, against "
        f"{bold(bare_amount(plane, forest))} for the forest. Its trees kept the rest of their "
        "samples. After a small edit, either may move more."
    )


def amount(plane: Plane, gap: float) -> str:
    size = bold(bare_amount(plane, gap))
    return f"on {size} of the plane" if plane.labels else f"by {size} on average"


def bare_amount(plane: Plane, gap: float) -> str:
    return percent(gap, 1) if plane.labels else significant(gap, 3)


def _contents(carving: Carving, group: Group) -> str:
    table = carving.plane.table
    if table.is_regression:
        return f"{count(group.draws, 'draw')} with a mean of {table.answer_text(group.mean)}"
    parts = [f"{n:,} {label}" for label, n in carving.grown.counts(group).items() if n]
    return listed(parts) if len(parts) <= 4 else f"{group.draws:,} draws of {len(parts)} classes"
