"""Every split that one node could have made."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from forest_core import Candidate, LeafMade, Splits, Tree
from forest_walk.figures.chart import chart
from forest_walk.figures.splits import grouping_bars, threshold_curve, value_span
from forest_walk.markup import Content, Html, bold, el, join
from forest_walk.memo import memo
from forest_walk.pictures.panels import aside, definitions, panel, stacked
from forest_walk.pictures.sample import page_of
from forest_walk.pictures.splits import node_card, size_text
from forest_walk.pictures.thumbnail import forest_strip
from forest_walk.pictures.tree import TreeView
from forest_walk.pictures.working import group_working, worked_split
from forest_walk.scenes.controls import (
    anchor,
    button,
    field,
    number,
    over_chart,
    scrubber,
    slider,
)
from forest_walk.scenes.lesson import lesson_rail, lesson_transport
from forest_walk.scenes.places import node_at, node_place
from forest_walk.scenes.scene import Scene
from forest_walk.scenes.tree_panel import tree_panel
from forest_walk.visit import Visit
from forest_walk.words.nodes import beats, where, why_it_stops
from forest_walk.words.phrases import count
from forest_walk.words.rules import condition, cut_label

_MOST_LINES, _MOST_BARS, _MOST_STOPS = 20, 4, 400


@memo(16)
def _candidates(tree: Tree, node: int) -> dict[Hashable, Candidate]:
    return {candidate.feature: candidate for candidate in tree.candidates(node)}


@memo(32)
def _splits(tree: Tree, node: int, feature: Hashable) -> Splits:
    return tree.splits(node, feature)


@memo(8)
def _cut_labels(splits: Splits, cuts: range) -> list[str]:
    return [cut_label(split) for split in splits[cuts.start : cuts.stop]]


@dataclass(frozen=True)
class _View:
    visit: Visit
    index: int
    node: int
    feature: Hashable | None = None  # None where no feature can split the node
    cut: int | None = None
    zoomed: bool = False

    @property
    def tree(self) -> Tree:
        return self.visit.grown.tree(self.index)

    @property
    def candidates(self) -> dict[Hashable, Candidate]:
        return _candidates(self.tree, self.node)

    @cached_property
    def winner(self) -> Candidate | None:
        split = self.tree.split(self.node)
        return self.candidates[split.feature] if split else None

    @property
    def splits(self) -> Splits:
        return _splits(self.tree, self.node, self.feature)

    def link(self, **more: object) -> str:
        return self.visit.to(
            tree=self.index + 1,
            node=self.node + 1,
            feature=self.feature,
            cut=None if self.cut is None else self.cut + 1,
            zoom="yes" if self.zoomed else None,
            **more,
        )

    def at_cut(self, cut: int) -> str:
        return replace(self, cut=cut).link()


def split_scene(visit: Visit) -> Scene:
    view = _read(visit)
    tree, cut = view.tree, view.cut
    order = _order(view)
    after = before = None
    if cut is not None:
        place = order.index(view.feature)
        if cut + 1 < len(view.splits):
            after = view.at_cut(cut + 1)
        elif place + 1 < len(order):
            after = replace(view, feature=order[place + 1], cut=0).link()
        if cut:
            before = view.at_cut(cut - 1)
        elif place:
            last = len(_splits(tree, view.node, order[place - 1])) - 1
            before = replace(view, feature=order[place - 1], cut=last).link()
    picture = tree_panel(
        visit.grown,
        view.index,
        TreeView(focus=view.node, zoomed=view.zoomed),
        lambda node: _View(visit, view.index, node).link(),
        replace(view, zoomed=not view.zoomed).link(),
    )
    nearby = page_of(cut, len(view.splits), 40) if cut is not None else ()
    return Scene(
        link=view.link(),
        narration=_narration(view),
        panels=[picture] if view.zoomed else [picture, _choices(view), _detail(view)],
        columns="1" if view.zoomed else "48 35 48",
        rail=lesson_rail(
            visit,
            field(
                "Tree",
                number("tree", view.index + 1, 1, visit.settings.trees, data_base=visit.to()),
            ),
            field(
                "Node",
                number(
                    "node", view.node + 1, 1, len(tree), data_base=visit.to(tree=view.index + 1)
                ),
            ),
        ),
        footer=_footer(view, after, before),
        next=after,
        back=before,
        anchor=replace(view, cut=None).link(at=node_place(tree, view.node)),
        alias=_threshold_link(view),
        spare=None if view.zoomed else 1,
        likely=[view.at_cut(other) for other in nearby],
        seconds=1.5,
    )


def _order(view: _View) -> list[Hashable]:
    """The features that can split: the tree's choice, the others drawn, then the rest."""
    return sorted(view.candidates, key=lambda name: view.candidates[name] is not view.winner)


def _read(visit: Visit) -> _View:
    link = visit.link
    index = link.integer("tree", 1, visit.settings.trees) - 1
    tree = visit.grown.tree(index)
    node = link.integer("node", 1, len(tree)) - 1
    if visit.place is not None:
        node = node_at(tree, visit.place)
    view = _View(visit, index, node, zoomed=link.choice("zoom", ("no", "yes")) == "yes")
    if not view.candidates:
        link.discard()
        return view
    names = {str(name): name for name in view.candidates}
    lowest = view.winner or min(view.candidates.values(), key=lambda c: c.impurity)
    view = replace(view, feature=names[link.choice("feature", names, str(lowest.feature))])
    splits = view.splits
    if link.has("threshold") and np.isfinite(splits.thresholds).any():  # from a drag
        wanted = link.number("threshold", -np.inf, np.inf, 0)
        return replace(view, cut=_nearest(splits, wanted))
    return replace(view, cut=link.integer("cut", 1, len(splits), _own_best(view) + 1) - 1)


def _nearest(splits: Splits, threshold: float) -> int:
    distance = np.nan_to_num(np.abs(splits.thresholds - threshold), nan=np.inf)
    return int(np.lexsort((splits.impurities, distance))[0])


def _own_best(view: _View) -> int:
    """Of the feature's tied best splits, the one that the tie rule picks."""
    best, offered = np.flatnonzero(view.splits.best).tolist(), view.candidates[view.feature]
    same = (cut for cut in best[:50] if view.splits[cut].branches == offered.branches)
    return int(next(same, best[0]))


def _threshold_link(view: _View) -> str | None:
    """The link that a drag to this threshold makes."""
    if view.cut is None or np.isnan(threshold := float(view.splits.thresholds[view.cut])):
        return None
    same = _nearest(view.splits, threshold) == view.cut
    return replace(view, cut=None).link(threshold=threshold) if same else None


def _narration(view: _View) -> str:
    grown, place = view.visit.grown, f"At {where(view.tree, view.node)}"
    leaf = ""
    if view.winner is None:
        made = cast("LeafMade", view.tree.steps_at(view.node)[0])
        leaf = f"{place}, {why_it_stops(grown, made)}. So it is a {bold('leaf')}."
    if view.cut is None:
        return f"{leaf} Click another node to see its splits."
    splits, group = view.splits, view.tree.group(view.node)
    split, lowest = splits[view.cut], float(splits.impurities.min())
    write = grown.score_format([split.impurity, lowest, group.impurity])
    asked = f"by {bold(view.feature)}"
    if len(split.branches) == 2:
        asked = f"on “{bold(condition(split, 0))}”"
        if len(split.branches[0].categories) > 3:  # too many to name them all
            asked += f" (split {view.cut + 1})"
    change = f"{grown.score} from {write(group.impurity)} to {bold(write(split.impurity))}"
    if view.winner is None:
        return f"{leaf} Splitting {asked} would take {change}."
    lead = f"{place}, splitting {asked} takes {change}."
    if not splits.best[view.cut]:
        return f"{lead} This feature can do better: its best split gives {write(lowest)}."
    standing = f"That is the {'best' if len(splits) > 1 else 'only'} split on this feature"
    if (level := int(splits.best.sum())) > 1:
        standing = f"That is in a {bold('tie')} of {level} for this feature’s best"
    return f"{lead} {standing}{_fate(view, view.winner)}."


def _fate(view: _View, winner: Candidate) -> str:
    candidate = view.candidates[view.feature]
    if view.visit.settings.cuts == "random" and candidate.threshold is not None:
        return f", but with random cuts the tree was offered only {cut_label(candidate)}"
    if candidate is winner:
        if view.cut == _own_best(view):
            return ", and the tree took it"
        return f", and the tie rule chose {cut_label(winner)}"
    if not candidate.drawn:
        would = "would have won, but " if beats(candidate, winner) else ""
        return f". It {would}{'the feature ' * bool(would)}was not drawn here"
    return f". It {'ties with' if candidate.tied else 'loses to'} {winner.feature}" + (
        ", which came first" * candidate.tied
    )


def _choices(view: _View) -> Html:
    grown, candidates = view.visit.grown, view.candidates
    write = grown.score_format(candidate.impurity for candidate in candidates.values())
    features = []
    for name in dict.fromkeys([*_order(view), *view.visit.table.columns]):
        candidate = candidates.get(name)
        features.append(
            _line(
                [str(name), el("em", f" · {_status(view, candidate)}")],
                write(candidate.impurity) if candidate else "–",
                replace(view, feature=name, cut=None).link() if candidate else None,
                name == view.feature,
                "" if candidate and candidate.drawn else "undrawn",
            )
        )
    offers = "best score" if grown.settings.cuts == "best" else "offer"
    every = panel("Features", f"each one’s {offers}", el("div.lines", features))
    if view.cut is None:
        return every
    splits = view.splits
    cuts = page_of(view.cut, len(splits), _MOST_LINES)
    write = grown.score_format(splits.impurities[cuts])
    mark = " · best" if splits.best.sum() == 1 else " · tie for best"
    lines = [
        _line(
            [name, el("em", mark) if splits.best[cut] else None],
            write(splits.impurities[cut]),
            view.at_cut(cut),
            cut == view.cut,
        )
        for cut, name in zip(cuts, _cut_labels(splits, cuts), strict=True)
    ]
    shown = f"{cuts[0] + 1} to {cuts[-1] + 1} of {len(splits):,}"
    partial = "Too many categories to try every grouping: these are the ones the tree tries."
    return stacked(
        every,
        panel(
            str(view.feature),
            count(len(splits), "split") if len(cuts) == len(splits) else f"splits {shown}",
            el("div.lines", lines),
            foot=None if splits.complete else aside(partial),
        ),
    )


def _status(view: _View, candidate: Candidate | None) -> str:
    if candidate is None:
        return "cannot split"
    if view.winner is None:
        return "not drawn"
    if candidate is view.winner:
        return "chosen"
    if candidate.drawn:
        return "drawn, tie" if candidate.tied else "drawn"
    return "not drawn" + (", better" if beats(candidate, view.winner) else ", tie" * candidate.tied)


def _line(label: Content, score: str, link: str | None, now: bool, cls: str = "") -> Html:
    content = el("span", label), el("strong", score)
    if link is None:
        return el("div.line", content, cls=cls)
    return anchor("a.line", link, content, cls=cls, aria_current=now and "true", data_focus=now)


def _detail(view: _View) -> Html:
    grown, tree, group = view.visit.grown, view.tree, view.tree.group(view.node)
    if view.cut is None:
        card = node_card(grown, tree, group, "Its draws")
        return panel("This node", "is a leaf", card, foot=definitions("Leaf", grown.score))
    split = view.splits[view.cut]
    return panel(
        "Worked out",
        size_text(grown, group),
        _chart(view, view.cut),
        el("dl.total", el("div", el("dt", "Node"), el("dd.formula", group_working(grown, group)))),
        worked_split(grown, tree, group, split),
    )


def _chart(view: _View, cut: int) -> Html:
    grown, group, splits = view.visit.grown, view.tree.group(view.node), view.splits
    description = f"Weighted {grown.score} of each split on {view.feature}"
    if np.isnan(splits.thresholds).all():
        cuts = page_of(cut, len(splits), _MOST_BARS)
        names = [f"{view.feature}: {name}" for name in _cut_labels(splits, cuts)]
        scores = splits.impurities[cuts].tolist()
        # Spare room goes to the other features' best, for comparison.
        rivals = sorted(view.candidates.values(), key=lambda candidate: candidate.impurity)
        for rival in [c for c in rivals if c.feature != view.feature][: _MOST_BARS - len(cuts)]:
            names.append(f"{rival.feature}: {cut_label(rival)}")
            scores.append(rival.impurity)
        bars = grouping_bars(grown, group, names, scores, cut - cuts.start)
        return chart(bars, description)
    stops = np.unique(splits.thresholds[np.isfinite(splits.thresholds)]).tolist()
    low, high = value_span(grown, group, view.feature)
    handle = over_chart(
        "threshold",
        float(np.nan_to_num(splits.thresholds[cut], nan=high)),
        (low, high),
        "Threshold",
        replace(view, cut=None).link(),
        stops if len(stops) <= _MOST_STOPS else (),
    )
    curve = threshold_curve(grown, view.tree, group, view.feature, splits, cut)
    return chart(curve, description, handle)


def _footer(view: _View, after: str | None, before: str | None) -> Html:
    visit, total = view.visit, 0 if view.cut is None else len(view.splits)
    position = f"{view.feature} · split {(view.cut or 0) + 1:,} of {total:,}"
    along = slider("cut", (view.cut or 0) + 1, 1, total, position, view.link(), steps=True)
    in_walk = visit.to("", tree=view.index + 1, at=f"scores-{node_place(view.tree, view.node)}")
    return join(
        lesson_transport(visit, after and "Next split", before is not None),
        button(
            "The tree’s choice", _View(visit, view.index, view.node).link() if view.winner else None
        ),
        button("See it in the walk", in_walk),
        scrubber(position, along) if total else el("div.scrubber"),
        forest_strip(visit.grown, lambda index: _View(visit, index, 0).link(), view.index),
    )
