"""Which node, feature and split a link means."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from forest_core import Candidate, Split, Splits, Tree
from forest_walk.forests.same_split import place_among
from forest_walk.memo import memo
from forest_walk.stage.trees.layout import node_at, node_place
from forest_walk.visits.visit import Visit


@memo(16)
def _candidates(tree: Tree, node: int) -> dict[Hashable, Candidate]:
    return {candidate.feature: candidate for candidate in tree.candidates(node)}


@memo(32)
def splits_at(tree: Tree, node: int, feature: Hashable) -> Splits:
    return tree.splits(node, feature)


@memo(32)
def _offered(tree: Tree, node: int, feature: Hashable) -> int:
    splits = splits_at(tree, node, feature)
    place = place_among(splits, _candidates(tree, node)[feature])
    return int(splits.best.argmax()) if place is None else place


@dataclass(frozen=True)
class SplitView:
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
        return splits_at(self.tree, self.node, self.feature)

    @property
    def offered(self) -> int:
        """The place among the feature's splits of the one that it offered the tree."""
        return _offered(self.tree, self.node, self.feature)

    @cached_property
    def thresholds(self) -> NDArray[np.float64]:
        """A random cut stands in for the midpoint that divides the draws as it does."""
        thresholds, offer = self.splits.thresholds.copy(), self.candidates[self.feature]
        if offer.threshold is not None:
            thresholds[self.offered] = offer.threshold
        return thresholds

    @property
    def is_numeric(self) -> bool:
        return bool(np.isfinite(self.thresholds).any())

    def split(self, cut: int) -> Split:
        return self.candidates[self.feature] if cut == self.offered else self.splits[cut]

    def link(self, **more: object) -> str:
        return self.visit.to(
            tree=self.index + 1,
            node=self.node + 1,
            feature=self.feature,
            cut=None if self.cut is None else self.cut + 1,
            zoom="yes" if self.zoomed else None,
            **more,
        )

    def at_node(self, index: int, node: int) -> str:
        return SplitView(self.visit, index, node, zoomed=self.zoomed).link()

    def at_cut(self, cut: int) -> str:
        return replace(self, cut=cut).link()


def feature_order(view: SplitView) -> list[Hashable]:
    """The features that can split: the tree's choice, the others drawn, then the rest."""
    return sorted(view.candidates, key=lambda name: view.candidates[name] is not view.winner)


def read_view(visit: Visit) -> SplitView:
    link = visit.link
    index = link.integer("tree", 1, visit.settings.trees) - 1
    tree = visit.grown.tree(index)
    node = link.integer("node", 1, len(tree)) - 1
    if visit.place is not None:
        node = node_at(tree, visit.place)
    view = SplitView(visit, index, node, zoomed=link.choice("zoom", ("no", "yes")) == "yes")
    if not view.candidates:
        link.discard()
        return view
    names = {str(name): name for name in view.candidates}
    lowest = view.winner or min(view.candidates.values(), key=lambda c: c.impurity)
    if visit.place is not None and link.peek("feature") not in names:
        link.discard()  # these were about a feature that this node does not have
    view = replace(view, feature=names[link.choice("feature", names, str(lowest.feature))])
    if link.has("threshold") and view.is_numeric:  # from a drag
        return replace(view, cut=_nearest(view, link.number("threshold", -np.inf, np.inf, 0)))
    return replace(view, cut=link.integer("cut", 1, len(view.splits), view.offered + 1) - 1)


def _nearest(view: SplitView, threshold: float) -> int:
    distance = np.nan_to_num(np.abs(view.thresholds - threshold), nan=np.inf)
    return int(np.lexsort((view.splits.impurities, distance))[0])


def threshold_link(view: SplitView, **more: object) -> str | None:
    """The link that a drag to this threshold makes."""
    if view.cut is None or np.isnan(threshold := float(view.thresholds[view.cut])):
        return None
    same = _nearest(view, threshold) == view.cut
    return replace(view, cut=None).link(threshold=threshold, **more) if same else None


def anchor_link(view: SplitView) -> str:
    """A split that the visitor chose outlives a new setting. The tree's own follows the tree."""
    place = node_place(view.tree, view.node)
    if view.cut is None or view.cut == view.offered:
        return replace(view, cut=None).link(at=place)
    return threshold_link(view, at=place) or view.link(at=place)
