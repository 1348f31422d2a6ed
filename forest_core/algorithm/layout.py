"""The arrays that the compiled functions read and write."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

GINI, ENTROPY, SQUARED_ERROR = range(3)
PER_SPLIT, PER_TREE, UNUSED = range(3)
# A leaf has no feature, so that field says why it is a leaf.
PURE, MAX_DEPTH, NO_SPLIT, MAX_LEAVES, PRUNED, UNRECORDED = range(-1, -7, -1)
MISSING = 2**31 - 1  # a missing cell in a listing, where it sorts after every category
TIE = 1e-12  # scores this close, as a share of the node's impurity, are tied
MAX_ENUMERATED = 10  # with more categories at a node, not every grouping is tried

# How far growing has got, so that it can pause. A visit is one row looked at for one feature.
_SO_FAR = "tree", "draws", "nodes", "leaves", "seen", "waiting", "used", "visits"
PROGRESS = np.dtype([(name, "i8") for name in _SO_FAR])


class Training(NamedTuple):
    """The training data. A cell is its rank in its column, and missing cells rank last."""

    ranks: Array  # (features, rows)
    values: Array  # column after column: its different values in order, then one NaN
    starts: Array  # where each column starts in `values`, and where the last one ends
    categorical: Array  # (features,); a category's value is its number
    target: Array  # (rows,) class numbers, or numbers scaled to lie within ±2
    n_classes: int  # 1 for regression
    most_categories: int  # of any one feature, with one more for "missing"


Table = Training  # its name in pickles


class Rules(NamedTuple):
    """The forest's parameters, checked and turned into numbers."""

    seed: int
    n_draws: int
    bootstrap: bool
    max_features: int
    feature_draw: int
    column_order: bool  # a plain tree takes its features in column order
    criterion: int
    random_cuts: bool
    multiway: bool
    every_grouping: bool  # enumerate groupings even where ordering would find the best
    max_depth: int
    min_leaf: int
    max_leaves: int  # 0 for no limit
    alpha: float


class Summary(NamedTuple):
    """The rows at a node, added up. A loss is an impurity times the draws it is measured on."""

    rows: int
    draws: int
    classes: int  # how many are present; 1 for regression
    total: float  # regression: the sum of deviations from the mean, zero but for rounding
    loss: float
    answer: float
    pure: bool


NODE = np.dtype(
    [
        ("value", "f8"),  # a threshold (inf: "is missing", NaN: categories), or a leaf's answer
        ("feature", "i4"),
        ("child", "u4"),  # the first child; its siblings follow it. A leaf is its own
        ("listing", "u4"),
        ("larger", "u4"),  # the branch with the most draws
    ],
    align=True,
)


class Grove(NamedTuple):
    """Some grown trees, stored end to end.

    A node's listing is a run of pairs in `listings`. At a split it is (length, branches) and then
    a (category or MISSING, branch) for each one the node saw. At a mixed leaf it is (length, draws)
    and then a (class, draws) for each class. All other nodes share the empty listing at 0.
    """

    nodes: Array
    roots: Array  # where each tree starts in `nodes`, and where the last one ends
    listings: Array
    decreases: Array  # (trees, features): the loss that each feature's splits removed


# What is known about a node only while its tree grows.
BUD = np.dtype(
    [
        ("key", "i8"),  # its source of randomness
        ("loss", "f8"),
        ("gain", "f8"),  # the loss that its split removes
        ("answer", "f8"),
        ("start", "u4"),  # its rows are work.rows[start:end]
        ("end", "u4"),
        ("parent", "u4"),
        ("depth", "u4"),
        ("feature", "u4"),
        ("cut", "u4"),  # the highest rank that goes left
    ],
    align=True,
)
# One row at a node, or several that have the same class and the same value of a feature.
ITEM = np.dtype([("amount", "f8"), ("draws", "u4"), ("rows", "u4"), ("label", "u4")], align=True)
# The columns of a tally. From SUMS on: the draws of each class, or the sum of deviations.
ROWS, DRAWS, SUMS = range(3)
# The first rows of `Scratch.tallies`. From CATEGORIES on there is one for each category.
WHOLE, LEFT, RIGHT, CATEGORIES = range(4)
RADIX_BITS = 11
CELLS_A_ROW = 4  # a histogram with more would be slower than sorting


class Scratch(NamedTuple):
    """Room to score one feature at one node."""

    items: Array
    keys: Array  # (2, rows): rank << 32 | item, and as much room again for sorting them
    buckets: Array
    losses: Array  # one for each way to split
    classes: Array  # (3, classes): see score.py
    tallies: Array
    categories: Array  # (category, branch) for each category at the node
    listing: Array  # of the split last described
    xlogx: Array  # x log2 x, for entropy


class Work(NamedTuple):
    """Room to grow one tree."""

    counts: Array  # how often each row was drawn
    rows: Array  # the different rows drawn, node by node
    spare: Array  # (2, rows)
    offsets: Array  # where each branch's rows go
    branch_of: Array  # for each rank of a categorical feature
    features: Array  # (2, features): those of this node and those of the root, in draw order
    buds: Array
    frontier: Array  # nodes that have chosen a split and wait to make it
    progress: Array


def new_scratch(table: Training, rules: Rules, n_rows: int, n_draws: int) -> Scratch:
    """Room for a node of up to this many different rows and draws."""
    categories = min(table.most_categories, n_rows)
    n_ways = CELLS_A_ROW * n_rows + 2**MAX_ENUMERATED
    x = np.arange(n_draws + 1 if rules.criterion == ENTROPY else 0, dtype=np.float64)
    return Scratch(
        items=np.empty(2 * n_rows, ITEM),
        keys=np.empty((2, n_ways), np.int64),
        buckets=np.empty(1 << RADIX_BITS, np.uint32),
        losses=np.empty(n_ways),
        classes=np.empty((3, table.n_classes), np.int64),
        tallies=np.empty((CATEGORIES + categories, SUMS + table.n_classes + 1)),
        categories=np.empty((categories, 2), np.int32),
        listing=np.empty((categories + 1, 2), np.int32),
        xlogx=x * np.log2(np.maximum(x, 1)),
    )


def new_work(table: Training) -> Work:
    n_features, n_rows = table.ranks.shape
    categories = table.most_categories
    return Work(
        counts=np.empty(n_rows, np.uint32),
        rows=np.empty(n_rows, np.uint32),
        spare=np.empty((2, n_rows), np.uint32),
        offsets=np.empty((categories + 1, 2), np.uint32),
        branch_of=np.empty(categories, np.uint32),
        features=np.empty((2, n_features), np.int64),
        buds=np.empty(2 * n_rows, BUD),
        frontier=np.empty(n_rows, np.uint32),
        progress=np.zeros(1, PROGRESS),
    )
