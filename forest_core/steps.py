"""The decisions a forest makes, as plain records.

Trees, nodes and rows count from 0. A tree's nodes are numbered in the order it visits them.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

SplitKind = Literal["threshold", "categories", "missing"]
LeafReason = Literal[
    "pure",
    "unsplittable",
    "max_depth",
    "min_samples_leaf",
    "max_leaf_nodes",
    "pruned",
    "unrecorded",
]
TieRule = Literal["votes", "mean_share", "commoner", "first", "sorted"]


@dataclass(frozen=True)
class Group:
    """The part of a tree's sample that is at a node, or on one branch of a split."""

    rows: NDArray[np.integer] = field(compare=False, repr=False)  # different rows, ascending
    draws: int
    counts: tuple[int, ...]  # draws of each of `classes_`; empty for regression
    mean: float | None  # None for classification
    impurity: float


@dataclass(frozen=True)
class Branch:
    """One way out of a split."""

    group: Group
    categories: tuple[Hashable, ...]  # those at the node that go this way
    missing: bool  # the node has missing cells and they go this way


@dataclass(frozen=True)
class Split:
    """A question about one feature. Values up to the threshold take the first branch."""

    feature: Hashable
    kind: SplitKind  # "missing" parts the missing cells from all the others
    threshold: float | None
    branches: tuple[Branch, ...]
    impurity: float  # of the branches, weighted by their draws


@dataclass(frozen=True)
class Candidate(Split):
    """The split that one feature offers at a node."""

    drawn: bool
    tied: bool  # it scores the same as the winner, and is not the winner


@dataclass(frozen=True)
class RowDrawn:
    row: int


@dataclass(frozen=True)
class FeaturesDrawn:
    node: int
    features: tuple[Hashable, ...]  # in draw order
    extra: int  # how many were drawn on top of `max_features` because none so far could split
    pool: tuple[Hashable, ...]  # the features that could have been drawn


@dataclass(frozen=True)
class SplitsScored:
    node: int
    impurity: float
    candidates: tuple[Candidate, ...]  # drawn ones in draw order, then the rest in column order


@dataclass(frozen=True)
class NodeSplit:
    node: int
    feature: Hashable
    split: Split
    children: tuple[int, ...]


@dataclass(frozen=True)
class LeafMade:
    node: int
    group: Group
    answer: Any
    reason: LeafReason
    tie: TieRule | None  # what settled a tie between the leaf's classes


@dataclass(frozen=True)
class TreeVoted:
    tree: int
    path: tuple[int, ...]  # nodes, from the root to the leaf
    vote: Any
    guessed: tuple[int, ...]  # nodes that never saw the case's value and took the larger branch


@dataclass(frozen=True)
class Verdict:
    """What some trees say together about one case."""

    answer: Any
    trees: int
    votes: tuple[int, ...]  # for each of `classes_`; empty for regression
    shares: tuple[float, ...]  # mean leaf share of each of `classes_`
    tied: tuple[Any, ...]  # the classes level at the top; empty without a tie
    tie: TieRule | None


Step = RowDrawn | FeaturesDrawn | SplitsScored | NodeSplit | LeafMade
