"""A tree grows, node by node."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import cast

from forest_core import Candidate, FeaturesDrawn, LeafMade, NodeSplit, SplitsScored, Tree
from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.memo import memo
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import aside, definitions, figure_line, heading, panel
from forest_walk.stage.pictures.pixels import board, feature_name
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.sample import sample_summary
from forest_walk.stage.pictures.splits import branch_cards, node_card, split_card
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.thumbnail import tree_cards
from forest_walk.stage.words import nodes as words
from forest_walk.stage.words.rules import question
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.phrases import count, listed, plural

_MOST_LINES, _MOST_CHIPS = 6, 24


@memo(32)
def decisions(tree: Tree, node: int) -> tuple[FeaturesDrawn, SplitsScored, NodeSplit]:
    """A tree of scikit-learn's has only the last."""
    return cast("tuple[FeaturesDrawn, SplitsScored, NodeSplit]", tree.steps_at(node))


def root_shot(walk: Walk) -> Shot:
    grown, tree = walk.grown, walk.tree
    card = node_card(grown, tree, tree.group(0), "The root")
    repeats = aside("A row that was drawn twice counts twice, here and in every score below.")
    middle = panel(
        "This node",
        "where every draw starts",
        card,
        repeats if tree.draw_counts.max() > 1 else None,
        foot=definitions("Node", grown.score),
    )
    return Shot(words.root(grown, tree), node_panels(walk, middle, TreeView(0, 0)))


def features_shot(walk: Walk) -> Shot:
    grown, tree, node = walk.grown, walk.tree, walk.moment.subject
    step, scored, _ = decisions(tree, node)
    able = {candidate.feature for candidate in scored.candidates}
    names = list(walk.table.columns)
    if len(names) > _MOST_CHIPS:
        names = list(step.features[:_MOST_CHIPS])
    middle = panel(
        "This node",
        "needs a question",
        node_card(grown, tree, tree.group(node), "Its draws"),
        heading(f"Features drawn: {len(step.features)} of {len(walk.table.columns)}"),
        _pixels_drawn(step)
        if walk.table.has_pictures
        else el(
            "div.chips",
            [_chip(walk.table, name, step, name in able, f"{walk.position}") for name in names],
            cls=classes(many=len(names) > 6),
        ),
        foot=definitions(grown.score) if len(names) <= 6 else None,
    )
    view = TreeView(node, node, ghosts=True)
    return Shot(
        words.features_drawn(grown, tree, step), node_panels(walk, middle, view, step.features)
    )


def scores_shot(walk: Walk) -> Shot:
    grown, node = walk.grown, walk.moment.subject
    features, scored, split = decisions(walk.tree, node)
    winner = words.winner_of(scored, split.feature)
    deeper = walk.visit.to("split", tree=walk.moment.tree + 1, node=node + 1)
    offer = "best split" if grown.settings.cuts == "best" else "offer"
    middle = panel(
        "Candidates",
        f"each feature’s {offer} · lower wins",
        _drawn_candidates(walk, features, scored, winner),
        _undrawn_candidates(walk, scored, winner),
        foot=[
            aside(f"Score = each group’s share of the draws × its {grown.score}, summed."),
            anchor("a.deeper", deeper, "Go deeper: every possible split here"),
        ],
    )
    narration = words.splits_scored(grown, scored, split.feature, len(features.features))
    view = TreeView(node, node, ghosts=True)
    return Shot(narration, node_panels(walk, middle, view, features.features))


def _drawn_candidates(
    walk: Walk, features: FeaturesDrawn, scored: SplitsScored, winner: Candidate
) -> Content:
    """The leaders with their groups and arithmetic, the rest as a line each."""
    write = words.score_format(walk.grown, scored, winner)
    drawn = [candidate for candidate in scored.candidates if candidate.drawn]
    ranked = sorted(drawn, key=lambda candidate: (candidate is not winner, candidate.impurity))
    low_cards = len(walk.table) <= 15 and all(len(c.branches) == 2 for c in ranked[:3])
    leaders = ranked[: 3 if low_cards else 2]
    won = "tie, taken first" if any(c.tied for c in drawn) else "lowest of those drawn"
    cards = [
        split_card(
            walk.grown, walk.tree, c, write, won if c is winner else "tie" * c.tied, c is winner
        )
        for c in drawn
        if c in leaders
    ]
    lines = [
        _line(walk.table, c.feature, "tie" * c.tied, write(c.impurity))
        for c in ranked[len(leaders) :]
    ]
    able = {candidate.feature for candidate in drawn}
    lines += [
        _line(walk.table, name, "cannot split", "–")
        for name in features.features
        if name not in able
    ]
    hidden = len(lines) - _MOST_LINES
    return [cards, lines[:_MOST_LINES], aside(f"And {hidden:,} more.") if hidden > 0 else None]


def _undrawn_candidates(walk: Walk, scored: SplitsScored, winner: Candidate) -> Content:
    write = words.score_format(walk.grown, scored, winner)
    others = sorted((c for c in scored.candidates if not c.drawn), key=lambda c: c.impurity)
    shown = others[: 3 if walk.table.is_small else 2]
    lines = []
    for candidate in shown:
        note = "would have tied" * candidate.tied
        if words.beats(candidate, winner):
            note = "would have done better"
        lines.append(
            _line(walk.table, candidate.feature, note, write(candidate.impurity), "undrawn")
        )
    some = f": the best {len(shown)} of {len(others):,}" * (len(shown) < len(others))
    return [heading(f"Not drawn this time{some}"), lines] if lines else None


def split_shot(walk: Walk) -> Shot:
    grown, tree, node = walk.grown, walk.tree, walk.moment.subject
    step = decisions(tree, node)[-1]
    terms = ["Split"] + ["Threshold"] * (step.split.kind == "threshold")
    middle = panel(
        f"Split on {walk.table.short(step.feature)}",
        count(len(step.children), "new node"),
        branch_cards(grown, tree, step.split),
        foot=definitions(*terms),
    )
    view = TreeView(node, node + 1, streaming=True)
    return Shot(
        words.node_split(grown, walk.tree, step), node_panels(walk, middle, view, [step.feature])
    )


def leaf_shot(walk: Walk) -> Shot:
    grown, tree, node = walk.grown, walk.tree, walk.moment.subject
    step = cast("LeafMade", tree.steps_at(node)[0])
    middle = panel(
        "This node",
        "becomes a leaf",
        node_card(grown, tree, step.group, "Its draws"),
        heading("Why it stops"),
        el("p", words.why_it_stops(grown, step)),
        heading("Its answer"),
        el("p.result", answer(walk.table, step.answer)),
        foot=definitions(
            "Leaf", *["Pruning"] * (step.reason == "pruned"), *["Tie"] * bool(step.tie)
        ),
    )
    return Shot(
        words.leaf_made(grown, tree, step), node_panels(walk, middle, TreeView(node, node + 1))
    )


def done_shot(walk: Walk) -> Shot:
    tree, number = walk.tree, walk.moment.tree + 1
    leaves, left = int(tree.is_leaf.sum()), walk.visit.settings.trees - number
    shape = "It has a single leaf, which gives every case the same answer."
    if top := tree.split(0):
        shape = f"It has {leaves:,} leaves, and its first question is about {bold(top.feature)}."
    ahead = "That was the last tree: the forest is ready."
    if left and words.has_luck(walk.grown):
        ahead = f"We have {count(left, 'more tree')} to grow, with fresh luck."
    elif left:
        ahead = f"We have {count(left, 'more tree')} to grow, but all will be alike."
    firsts = tree_cards(
        walk.grown,
        range(max(0, number - 6), number),
        lambda index: walk.link(walk.timeline.last(index + 1)),
        partial(_first_question, walk.table),
    )
    middle = panel(
        f"Tree {number} is finished",
        None,
        el(
            "div.figures",
            figure_line(f"{len(tree) - leaves:,}", plural("split", len(tree) - leaves)),
            figure_line(f"{leaves:,}", plural("leaf", leaves)),
            figure_line(int(tree.depth.max()), "deep"),
        ),
        heading("What each tree asks first"),
        firsts,
    )
    narration = f"Tree {number} is finished. {shape} {ahead}"
    return Shot(narration, node_panels(walk, middle, TreeView()))


def _first_question(table: Table, tree: Tree) -> str:
    split = tree.split(0)
    return question(table, split) if split else "nothing"


def _pixels_drawn(step: FeaturesDrawn) -> Html:
    order = {name: pick for pick, name in enumerate(step.features, 1)}
    return board(
        lambda name: el("span", order.get(name), cls=classes(lit=name in order)),
        role="img",
        aria_label=f"Drawn: {listed(step.features, _MOST_CHIPS)}",
    )


def _chip(table: Table, name: Hashable, step: FeaturesDrawn, able: bool, key: str) -> Html:
    drawn = name in step.features
    order = step.features.index(name) if drawn else 0
    note = "not drawn" if name in step.pool else "not allowed"
    if drawn:
        note = f"pick {order + 1}" + (" · cannot split" * (not able))
    return el(
        "div.chip",
        el("strong", table.short(name)),
        el("small", note),
        cls=classes(drawn=drawn),
        style=f"--order:{min(order, 4)}",
        data_key=f"chip-{key}-{name}",
    )


def _line(table: Table, name: Hashable, note: str | None, value: Content, cls: str = "") -> Html:
    label = el("span", feature_name(table, name), el("em", f" · {note}") if note else None)
    return el("div.line", label, el("strong", value), cls=cls, data_line=name)


def node_panels(
    walk: Walk, middle: Html, view: TreeView, lit: Sequence[Hashable] = ()
) -> list[Html]:
    tree = walk.tree_panel(walk.moment.tree, view)
    return [tree] if walk.zoomed else [sample_panel(walk, view.focus, lit), middle, tree]


def sample_panel(walk: Walk, node: int | None, lit: Sequence[Hashable] = ()) -> Html:
    table, tree, index = walk.table, walk.tree, walk.moment.tree
    here = None if node is None else tree.group(node).rows
    rows = data_table(table, tree.draw_counts, here=here, lit=lit)
    return panel(f"Tree {index + 1}’s sample", sample_summary(table, tree.draw_counts), rows)
