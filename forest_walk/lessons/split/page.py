"""Every split that one node could have made."""

from dataclasses import replace
from typing import cast

from forest_core import Candidate, LeafMade
from forest_walk.lessons.split.panels import choices_panel, detail_panel
from forest_walk.lessons.split.view import (
    SplitView,
    anchor_link,
    feature_order,
    read_view,
    splits_at,
    threshold_link,
)
from forest_walk.link_reader import with_values
from forest_walk.stage.controls import button, field, number, scrubber, slider
from forest_walk.stage.frame import lesson_rail, lesson_transport
from forest_walk.stage.pictures.sample import page_of
from forest_walk.stage.scene import Scene
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.layout import node_place
from forest_walk.stage.trees.panel import tree_panel
from forest_walk.stage.trees.thumbnail import forest_strip
from forest_walk.stage.words.nodes import beats, where, why_it_stops
from forest_walk.stage.words.rules import condition, cut_label
from forest_walk.text.markup import Html, bold, el, join
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    view = read_view(visit)
    tree, cut = view.tree, view.cut
    before, after = _neighbours(view)
    picture = tree_panel(
        visit.grown,
        view.index,
        TreeView(focus=view.node, zoomed=view.zoomed),
        lambda node: view.at_node(view.index, node),
        replace(view, zoomed=not view.zoomed).link(),
    )
    bare = visit.to(zoom="yes" if view.zoomed else None)
    in_tree = with_values(bare, tree=view.index + 1)
    nearby = page_of(cut, len(view.splits), 40) if cut is not None else ()
    return Scene(
        link=view.link(),
        narration=narration(view),
        panels=[picture] if view.zoomed else [picture, choices_panel(view), detail_panel(view)],
        columns="1" if view.zoomed else "48 35 48",
        rail=lesson_rail(
            visit,
            field("Tree", number("tree", view.index + 1, 1, visit.settings.trees, data_base=bare)),
            field("Node", number("node", view.node + 1, 1, len(tree), data_base=in_tree)),
        ),
        footer=_footer(view, after, before),
        next=after,
        back=before,
        anchor=anchor_link(view),
        alias=threshold_link(view),
        spare=None if view.zoomed else 1,
        likely=[view.at_cut(other) for other in nearby],
        seconds=1.5,
    )


def _neighbours(view: SplitView) -> tuple[str | None, str | None]:
    """The splits before and after this one, running on from feature to feature."""
    if (cut := view.cut) is None:
        return None, None
    order = feature_order(view)
    place, before, after = order.index(view.feature), None, None
    if cut:
        before = view.at_cut(cut - 1)
    elif place:
        last = len(splits_at(view.tree, view.node, order[place - 1])) - 1
        before = replace(view, feature=order[place - 1], cut=last).link()
    if cut + 1 < len(view.splits):
        after = view.at_cut(cut + 1)
    elif place + 1 < len(order):
        after = replace(view, feature=order[place + 1], cut=0).link()
    return before, after


def _footer(view: SplitView, after: str | None, before: str | None) -> Html:
    visit, total = view.visit, 0 if view.cut is None else len(view.splits)
    position = f"{view.feature} · split {(view.cut or 0) + 1:,} of {total:,}"
    along = slider("cut", (view.cut or 0) + 1, 1, total, position, view.link(), steps=True)
    in_walk = visit.to("", tree=view.index + 1, at=f"scores-{node_place(view.tree, view.node)}")
    return join(
        lesson_transport(visit, after and "Next split", before is not None),
        button("The tree’s choice", view.at_node(view.index, view.node) if view.winner else None),
        button("See it in the walk", in_walk),
        scrubber(position, along) if total else el("div.scrubber"),
        forest_strip(visit.grown, lambda index: view.at_node(index, 0), view.index),
    )


def narration(view: SplitView) -> str:
    grown, place = view.visit.grown, where(view.visit.table, view.tree, view.node)
    leaf = ""
    if view.winner is None:
        made = cast("LeafMade", view.tree.steps_at(view.node)[0])
        leaf = f"At {place}, the tree has a {bold('leaf')}. {why_it_stops(grown, made)}"
    if view.cut is None:
        return f"{leaf} Click another node to see its splits."
    splits, group = view.splits, view.tree.group(view.node)
    split, lowest = view.split(view.cut), float(splits.impurities.min())
    write = grown.score_format([split.impurity, lowest, group.impurity])
    asked = bold(view.feature)
    if len(split.branches) == 2:
        asked = f"“{bold(condition(view.visit.table, split, 0))}”"
        if len(split.branches[0].categories) > 3:  # too many to name them all
            asked += f" (split {view.cut + 1})"
    before, after = write(group.impurity), bold(write(split.impurity))
    if view.winner is None:
        return f"{leaf} Splitting on {asked} would take {grown.score} from {before} to {after}."
    lead = f"At {place}, splitting on {asked} takes {grown.score} from {before} to {after}."
    if grown.settings.cuts == "random" and (view.is_numeric or len(splits) > 1):
        best = "" if splits.best[view.cut] else f" Its best split would give {write(lowest)}."
        return f"{lead} {_random_offer(view, view.winner)}{best}"
    if not splits.best[view.cut]:
        return f"{lead} This feature can do better: its best split gives {write(lowest)}."
    standing = "That is the best split on this feature."
    if len(splits) == 1:
        standing = "That is the only split on this feature."
    elif (level := int(splits.best.sum())) > 1:
        standing = f"That is in a {bold('tie')} of {level} for this feature’s best."
    return f"{lead} {standing} {_fate(view, view.winner)}"


def _random_offer(view: SplitView, winner: Candidate) -> str:
    if view.cut == view.offered:
        return f"That is this feature’s one random cut. {_fate(view, winner)}"
    offer = cut_label(view.visit.table, view.candidates[view.feature])
    return f"With random cuts, this feature offers only {offer}."


def _fate(view: SplitView, winner: Candidate) -> str:
    candidate = view.candidates[view.feature]
    if candidate is winner:
        if view.cut == view.offered:
            return "The tree took it."
        return f"The tie rule chose {cut_label(view.visit.table, winner)}."
    if not candidate.drawn:
        if beats(candidate, winner):
            return "It would have won, but the feature was not drawn here."
        return "The feature was not drawn here."
    if candidate.tied:
        return f"It ties with {winner.feature}, which came first."
    return f"It loses to {winner.feature}."
