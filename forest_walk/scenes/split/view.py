"""Which node, feature and split a link means."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from forest_core import Candidate, Splits, Tree
from forest_walk.memo import memo
from forest_walk.scenes.places import node_at
from forest_walk.visit import Visit


@memo(16)
def _candidates(tree: Tree, node: int) -> dict[Hashable, Candidate]:
    return {candidate.feature: candidate for candidate in tree.candidates(node)}


@memo(32)
def splits_at(tree: Tree, node: int, feature: Hashable) -> Splits:
    return tree.splits(node, feature)


@dataclass(frozen=True)
class View:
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


def feature_order(view: View) -> list[Hashable]:
    """The features that can split: the tree's choice, the others drawn, then the rest."""
    return sorted(view.candidates, key=lambda name: view.candidates[name] is not view.winner)


def read_view(visit: Visit) -> View:
    link = visit.link
    index = link.integer("tree", 1, visit.settings.trees) - 1
    tree = visit.grown.tree(index)
    node = link.integer("node", 1, len(tree)) - 1
    if visit.place is not None:
        node = node_at(tree, visit.place)
    view = View(visit, index, node, zoomed=link.choice("zoom", ("no", "yes")) == "yes")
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
    return replace(view, cut=link.integer("cut", 1, len(splits), own_best(view) + 1) - 1)


def _nearest(splits: Splits, threshold: float) -> int:
    distance = np.nan_to_num(np.abs(splits.thresholds - threshold), nan=np.inf)
    return int(np.lexsort((splits.impurities, distance))[0])


def own_best(view: View) -> int:
    """Of the feature's tied best splits, the one that the tie rule picks."""
    best, offered = np.flatnonzero(view.splits.best).tolist(), view.candidates[view.feature]
    same = (cut for cut in best[:50] if view.splits[cut].branches == offered.branches)
    return int(next(same, best[0]))


def threshold_link(view: View) -> str | None:
    """The link that a drag to this threshold makes."""
    if view.cut is None or np.isnan(threshold := float(view.splits.thresholds[view.cut])):
        return None
    same = _nearest(view.splits, threshold) == view.cut
    return replace(view, cut=None).link(threshold=threshold) if same else None
