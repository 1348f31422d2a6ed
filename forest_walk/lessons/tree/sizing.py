"""How large should a tree be? Two ways to make it smaller: a depth limit, and pruning."""

from collections.abc import Callable

import numpy as np

from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, unlimited
from forest_walk.forests.settings import LAST_SEED
from forest_walk.lessons.tree.charts import errors_by_size
from forest_walk.lessons.tree.own_tree import standing
from forest_walk.lessons.tree.size_curves import (
    FOLDS,
    Curve,
    Pruned,
    by_depth,
    by_pruning,
    pruned,
    pruning_cuts,
)
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import button
from forest_walk.stage.panels import definitions, figure_line, panel
from forest_walk.stage.tabbed import Slide, Tab, either_side
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.layout import path_to
from forest_walk.stage.trees.panel import framed, read_opened, room_of, size_text
from forest_walk.stage.words.findings import error_name, error_sign, error_text
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.numbers import significant
from forest_walk.text.phrases import count

_ROOM, _COLUMNS = room_of(660), "54 46"
_ONE_BY_ONE = 6  # Next takes single steps among trees this small, and strides among larger ones


def depth_view(tab: Tab) -> Slide:
    table, settings = tab.table, tab.visit.settings
    curve = by_depth(unlimited(table, settings))
    deepest = len(curve.sizes) - 1
    first = min(1, deepest)
    limit = tab.visit.link.integer("limit", 0, deepest, deepest if tab.at_end else first)
    grown = unlimited(table, settings, depth=limit)
    tree = grown.tree(0)
    node = read_opened(tab, "node", tree)
    stops = [*range(first, min(_ONE_BY_ONE, deepest)), curve.lowest[0] or first, deepest]
    before, after = either_side(stops, limit)
    training, validated = _errors(tab, curve, limit)
    conclusion = _conclusion(tab, curve, "shallower tree", lambda depth: f"depth {depth}")
    narration = (
        f"At depth {bold(limit)} the tree has {count(grown.leaves, 'leaf')}. "
        f"Its {error_name(table)} is {bold(training)} on the {table.nouns} it learned from. "
        "Cross-validation puts it "
        f"at {bold(validated)} on new ones. {_trend(table, curve, limit)}"
    )
    picture = framed(
        grown,
        tree,
        "The full tree" if limit == deepest else f"Stopped at depth {limit}",
        size_text(tree),
        TreeView(focus=node and node - 1),
        lambda n: tab.to(limit=limit, node=n),
        _ROOM,
    )
    label = f"Depth limit {limit} of {deepest}"
    return Slide(
        values={"limit": limit, "node": node},
        narration=narration,
        panels=[picture, _errors_panel(tab, curve, limit, "Depth limit", conclusion)],
        columns=_COLUMNS,
        controls=[
            tab.stepper("limit", limit, range(deepest + 1), label),
            button("Lowest error", tab.to(limit=curve.lowest[0])),
            _new_folds(tab, limit=limit),
        ],
        next=None if after is None else (f"Grow to depth {after}", tab.to(limit=after)),
        back=None if before is None else tab.to(limit=before),
        lasting={"limit": limit},
        subject=Subject.of(grown, f"the tree stopped at depth {limit}")
        if limit
        else Subject.of(unlimited(table, settings), "the full tree"),
    )


def _trend(table: Table, curve: Curve, depth: int) -> str:
    gap, best = curve.against_best(depth), curve.lowest[0]
    if error_text(table, gap.figure) == error_text(table, gap.rival):
        return "No depth beats that."
    if not error_sign(table, gap):
        return "No depth beats that by more than luck."
    return "A deeper tree beats that." if depth < best else f"Depth {best} beats that."


def pruning_view(tab: Tab) -> Slide:
    grown = unlimited(tab.table, tab.visit.settings)
    curve, cuts = by_pruning(grown), pruning_cuts(grown)
    made = tab.visit.link.integer("cut", 0, len(cuts), len(cuts) if tab.at_end else 0)
    tree = pruned(grown, made)
    node = read_opened(tab, "node", tree)
    weakest = cuts[made][1] if made < len(cuts) else None
    focus = weakest
    if node:  # a node that is already cut off stands for the leaf that replaced it
        focus = [above for above in path_to(tree, node - 1) if above in tree.nodes][-1]
    picture = framed(
        grown,
        tree,
        f"After {count(made, 'cut')}" if made else "The full tree",
        count(int(curve.sizes[made]), "leaf")
        + " · the dashed branch goes next" * (made < len(cuts)),
        TreeView(focus=focus, marked=() if weakest is None else tree.under(weakest)[1:]),
        lambda n: tab.to(cut=made, node=n),
        _ROOM,
    )
    before, after = either_side(_pruning_stops(curve), made)
    onward = None
    if after is not None:
        words = "Cut this branch" if after == made + 1 else f"Cut {after - made:,} branches"
        onward = words, tab.to(cut=after)
    conclusion = _conclusion(tab, curve, "pruned tree", lambda size: count(size, "leaf"))
    return Slide(
        values={"cut": made, "node": node},
        narration=_pruning_narration(grown, tree, made),
        panels=[picture, _errors_panel(tab, curve, made, "Leaves", conclusion)],
        columns=_COLUMNS,
        controls=[
            button(
                "Cut one", tab.to(cut=made + 1) if made < len(cuts) else None, data_repeats=True
            ),
            tab.stepper(
                "cut", made, range(len(cuts) + 1), f"{made:,} of {count(len(cuts), 'cut')}"
            ),
            button("Lowest error", tab.to(cut=curve.lowest[0])),
            _new_folds(tab, cut=made),
        ],
        next=onward,
        back=None if before is None else tab.to(cut=before),
        lasting={"cut": made},
        subject=Subject.of(grown, "the full tree, before any pruning"),
    )


def _pruning_stops(curve: Curve) -> list[int]:
    """The first cut, a stop whenever the leaves have halved, the best tree, and the last cuts."""
    last = len(curve.sizes) - 1
    halved = np.flatnonzero(np.diff(np.log2(curve.sizes[0] / curve.sizes).astype(int))) + 1
    ending = range(max(0, last - _ONE_BY_ONE), last + 1)
    return [0, min(1, last), *halved.tolist(), curve.lowest[0], *ending]


def _pruning_narration(grown: PlainTree, tree: Pruned, made: int) -> str:
    cuts = pruning_cuts(grown)
    if made == len(cuts):
        answer = bold(grown.table.answer_text(tree.answer(0)))
        return (
            f"Only the root is left: a tree that asks nothing, and always answers {answer}. "
            "Cross-validation tells us where to stop cutting."
        )
    price, node = cuts[made]
    group = tree.group(node)
    below = standing(tree.group(n) for n in tree.under(node) if tree.is_leaf[n])
    gain, extra = price * (below.leaves - 1), below.leaves - 1
    tied = made + 1 < len(cuts) and cuts[made + 1][0] <= price
    return (
        f"Cut {made + 1:,} removes the dashed branch, on "
        f"{count(group.draws, grown.table.story.noun)}. That saves {count(extra, 'leaf')}, and "
        f"raises the tree’s {grown.score} by {significant(gain, 3)}: "
        f"{bold(significant(price, 3))} a leaf, called α. "
        + (f"It {bold('ties')} for the cheapest cut." if tied else "No cut is cheaper.")
    )


def _errors(tab: Tab, curve: Curve, at: int) -> tuple[str, str]:
    validated = float(curve.validated[at])
    return (
        error_text(tab.table, float(curve.training[at])),
        error_text(tab.table, None if np.isnan(validated) else validated),
    )


def _conclusion(tab: Tab, curve: Curve, smaller: str, size: Callable[[int], str]) -> str:
    best, full = curve.lowest[0], curve.largest
    lowest, at_full = _errors(tab, curve, best)[1], _errors(tab, curve, full)[1]
    if lowest == at_full:
        verdict = (
            f"No {smaller} beats the full one’s {at_full}, so this test shows "
            f"{bold('no overfitting')}."
        )
    else:
        tie = f"{len(curve.lowest)} sizes tie for the lowest. " * (len(curve.lowest) > 1)
        verdict = (
            f"Lowest at {bold(size(int(curve.sizes[best])))}: {lowest}, against {at_full} at "
            f"{size(int(curve.sizes[full]))}. {tie}"
        )
        if error_sign(tab.table, curve.against_best(full)):
            verdict += f"The full tree {bold('overfits')}: it has learned noise."
        else:
            verdict += f"The gap hints at {bold('overfitting')}, but could be luck."
    return verdict + f" There are only {len(tab.table)} rows to go by." * tab.table.is_small


def _errors_panel(tab: Tab, curve: Curve, at: int, axis: str, conclusion: str) -> Html:
    training, validated = _errors(tab, curve, at)
    untested = np.isnan(curve.validated[at])
    figures = [
        figure_line(training, "training error: rows it learned from", "training"),
        figure_line(
            validated,
            "no α stops between tied cuts" if untested else "cross-validated: rows it has not seen",
            "validated",
        ),
    ]
    parts = min(FOLDS, len(tab.table))
    return panel(
        "Squared error" if tab.table.is_regression else "Error",
        f"cross-validated in {parts} parts, or folds",
        el("div.figures", figures),
        chart(errors_by_size(tab.table, curve, at, axis), f"Both errors against {axis.lower()}"),
        el("p.one-conclusion", conclusion, data_conclusion=True),
        foot=definitions("Cross-validation", "Overfitting" if axis != "Leaves" else "Pruning"),
    )


def _new_folds(tab: Tab, **values: object) -> Content:
    return button(
        "New folds", tab.to(**values, seed=(tab.visit.settings.seed + 1) % (LAST_SEED + 1))
    )
