"""One tree of a fitted forest. Any node's steps are rebuilt on demand from its rows and its key."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from .algorithm import draw, layout
from .algorithm.layout import Array
from .checks import indices, whole
from .model import Model, leaves_in
from .pruning import weakest_links
from .sampling import draw_rows
from .shape import Groups, Shape, summarise_all
from .splits import Describer, Scorer, Splits, StoredSplit, read_listing
from .steps import (
    Candidate,
    FeaturesDrawn,
    Group,
    LeafMade,
    LeafReason,
    NodeSplit,
    RowDrawn,
    Split,
    SplitsScored,
    Step,
    TreeVoted,
)
from .targets import Classes
from .ties import table_rule

REASONS: dict[int, LeafReason] = {
    layout.PURE: "pure",
    layout.MAX_DEPTH: "max_depth",
    layout.NO_SPLIT: "unsplittable",
    layout.MAX_LEAVES: "max_leaf_nodes",
    layout.PRUNED: "pruned",
    layout.UNRECORDED: "unrecorded",
}


def as_float32(threshold: float) -> float:
    """A borrowed tree rounds cells to float32. This is the largest such value that goes left."""
    return float(str(np.float32(threshold)))


class Tree:
    """A view of one tree. Nodes are numbered in the order the tree visits them; the root is 0."""

    def __init__(self, model: Model, number: int) -> None:
        self.number = whole("tree", number, 0, model.n_trees - 1)
        self._model, self._grove = model, model.alone(self.number)

    def __len__(self) -> int:
        return len(self._grove.nodes)

    @cached_property
    def sample(self) -> Array:
        """The rows drawn, in draw order."""
        model, rules = self._model, self._model.rules
        sample: Array
        if model.samples is not None:
            sample = model.samples[self.number].astype(np.int64)
        elif model.given is not None:
            sample = np.repeat(np.arange(model.n_rows), model.given[self.number])
        else:
            sample = draw_rows(
                rules.seed, self.number, model.n_rows, rules.n_draws, rules.bootstrap
            )
        sample.flags.writeable = False
        return sample

    @property
    def draw_counts(self) -> Array:
        return self._counts.astype(np.int64)

    @property
    def parent(self) -> Array:
        return self._shape.parent

    @property
    def depth(self) -> Array:
        return self._shape.depth  # type: ignore[no-any-return]

    @property
    def is_leaf(self) -> Array:
        return self._shape.is_leaf

    @property
    def feature(self) -> Array:
        """The position of the column that each node asks about; -1 at a leaf."""
        return np.asarray(np.maximum(self._grove.nodes["feature"][self._shape.stored], -1))

    @property
    def threshold(self) -> Array:
        """NaN at a node that has none."""
        values = self._grove.nodes["value"][self._shape.stored]
        values = np.where(self.is_leaf | np.isinf(values), np.nan, values)
        return np.array([*map(as_float32, values)]) if self._model.borrowed else values

    @property
    def groups(self) -> Groups:
        return self._summaries[0]

    def apply(self, X: Any = None) -> Array:
        """The leaf that each row ends in: of X, or else of the table that the forest learned."""
        model = self._model
        cases = model.own_cases if X is None else model.encode(X)
        leaves = leaves_in(self._grove, cases)
        return np.asarray(self._shape.number[leaves[0]])

    def children(self, node: int) -> tuple[int, ...]:
        stored = self._stored(node)
        branches = self._grove.listings[stored["listing"], 1] if stored["feature"] >= 0 else 0
        return tuple(self._shape.number[stored["child"] : stored["child"] + branches].tolist())

    def group(self, node: int) -> Group:
        return self._group(self._rows(node))

    def group_of(self, rows: Iterable[int]) -> Group:
        return self._group(self._own(rows))

    def answer(self, node: int) -> Any:
        """What the node would answer as a leaf."""
        return self._answer(self._rows(node))

    def answer_of(self, rows: Iterable[int]) -> Any:
        """What a leaf that held just these rows would answer."""
        return self._answer(self._own(rows))

    def split(self, node: int) -> Split | None:
        """The split that the tree stores and votes with; None at a leaf."""
        stored = self._stored(node)
        if stored["feature"] < 0:
            return None
        listing = read_listing(self._grove.listings, int(stored["listing"]))
        question = StoredSplit(int(stored["feature"]), float(stored["value"]), listing)
        split = Describer(self._model, self._counts, self._rows(node)).split(question)
        if self._model.borrowed and split.threshold is not None:
            return replace(split, threshold=as_float32(split.threshold))
        return split

    def splits(self, node: int, feature: Hashable) -> Splits:
        """Every threshold or grouping that a feature offers at a node."""
        position = self._model.columns.position(feature)
        return Splits(self._model, self._counts, self._rows(node), position)

    def splits_of(self, rows: Iterable[int], feature: Hashable) -> Splits:
        position = self._model.columns.position(feature)
        return Splits(self._model, self._counts, self._own(rows), position)

    def pool(self, node: int) -> tuple[Hashable, ...]:
        """The features that a node could draw, in column order."""
        return self._names(sorted(self._pool(node)))

    def candidates(self, node: int) -> tuple[Candidate, ...]:
        """The best split of each feature that can split a node, drawn or not."""
        if self._model.borrowed:
            raise ValueError("scikit-learn does not record which features a node drew.")
        return self._score(node)[1].candidates

    def steps_at(self, node: int) -> tuple[Step, ...]:
        split = self.split(node)
        if split is None:
            return (self._leaf(int(node)),)
        scored = () if self._model.borrowed else self._score(node)
        return (*scored, NodeSplit(int(node), split.feature, split, self.children(node)))

    def steps(self) -> Iterator[Step]:
        yield from map(RowDrawn, self.sample.tolist())
        for node in range(len(self)):
            yield from self.steps_at(node)

    def pruning_path(self) -> list[tuple[float, int]]:
        """(alpha, node) pairs: from this `ccp_alpha` on, that node is a leaf. The root is last."""
        draws, scale = len(self.sample), self._model.target.scale
        links = weakest_links(self.parent, self.is_leaf, self._summaries[1])
        return [(price / draws * scale * scale, node) for price, node in links]

    def _voted(self, case: Array, stored_leaf: int) -> TreeVoted:
        """How an encoded case came to its leaf."""
        nodes, shape = self._grove.nodes, self._shape
        path, guessed = [shape.number.item(stored_leaf)], []
        while (node := shape.parent.item(path[-1])) >= 0:
            path.append(node)
            threshold, feature, _, listing, _ = nodes.item(shape.stored[node])
            if math.isnan(value := case[feature]) or math.isnan(threshold):
                seen = [pair[0] for pair in read_listing(self._grove.listings, listing)[1:]]
                if (layout.MISSING if math.isnan(value) else value) not in seen:
                    guessed.append(node)
        vote = self._model.target.decode_one(nodes[stored_leaf]["value"])
        return TreeVoted(self.number, tuple(path[::-1]), vote, tuple(guessed[::-1]))

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self._grove, self._model.rules.max_leaves > 0)

    @cached_property
    def _counts(self) -> Array:
        return np.bincount(self.sample, minlength=self._model.n_rows).astype(np.uint32)

    @cached_property
    def _rows_by_leaf(self) -> tuple[Array, Array]:
        """The sample's rows, leaf by leaf from left to right, and the place of each one's leaf."""
        rows = np.flatnonzero(self._counts)
        places = self._shape.place[self.apply()[rows]]
        order = places.argsort()
        return rows[order], places[order]

    @cached_property
    def _summaries(self) -> tuple[Groups, Array]:
        rows = np.flatnonzero(self._counts)
        return summarise_all(self._model, self._shape, self._counts, rows, self.apply()[rows])

    def _checked(self, node: int) -> int:
        return whole("node", node, 0, len(self) - 1)

    def _stored(self, node: int) -> Any:
        return self._grove.nodes[self._shape.stored[self._checked(node)]]

    def _rows(self, node: int) -> Array:
        rows, places = self._rows_by_leaf
        first = self._shape.place[self._checked(node)]
        start, end = places.searchsorted((first, first + self._shape.size[node]))
        return np.sort(rows[start:end])

    def _own(self, rows: Iterable[int]) -> Array:
        own = indices("rows", rows, self._model.n_rows)
        if len(own) == 0 or not self._counts[own].all():
            raise ValueError("rows must be one or more of the rows that this tree drew.")
        return own

    def _group(self, rows: Array) -> Group:
        return Describer(self._model, self._counts, rows).group(rows)

    def _answer(self, rows: Array) -> Any:
        scorer = Scorer(self._model, self._model.rules, self._counts, rows, key=0)
        return self._model.target.decode_one(scorer.node.answer)

    def _names(self, features: Iterable[int]) -> tuple[Hashable, ...]:
        return tuple(self._model.columns.names[feature] for feature in features)

    def _turns(self, node: int) -> list[tuple[int, int]]:
        """The (feature, branch) of each split on the way from the root to a node."""
        turns, node = [], self._checked(node)
        while node:
            above = self._stored(self.parent[node])
            turns.append((int(above["feature"]), int(self._shape.stored[node] - above["child"])))
            node = self.parent[node]
        return turns[::-1]

    def _key(self, node: int) -> int:
        key = draw.tree_key(self._model.rules.seed, self.number, draw.ROOT)
        for _, branch in self._turns(node):
            key = draw.child_key(key, branch)
        return key

    def _scorer(self, node: int) -> Scorer:
        model = self._model
        return Scorer(model, model.rules, self._counts, self._rows(node), self._key(node))

    def _pool(self, node: int) -> list[int]:
        feature_draw, above = self._model.rules.feature_draw, self._turns(node)
        features = np.full((2, len(self._model.columns.names)), -1, np.int64)
        if feature_draw == layout.PER_TREE and above:
            features[1, : len(self._root_features)] = self._root_features
        path = np.zeros(len(above) + 1, layout.BUD)  # the node, under just those above it
        path["parent"][1:], path["feature"][:-1] = range(len(above)), [f for f, _ in above]
        size = draw.fill_pool(feature_draw, features, path, len(above))
        return features[0, :size].tolist()  # type: ignore[no-any-return]

    @cached_property
    def _root_features(self) -> list[int]:
        return self._draw(0, self._key(0))

    def _draw(self, node: int, key: int) -> list[int]:
        """Draw an inner node's features again: enough of them, and on until the one it split on."""
        rules, pool = self._model.rules, np.array(self._pool(node), np.int64)
        if rules.column_order or (rules.feature_draw == layout.PER_TREE and node):
            return pool.tolist()  # type: ignore[no-any-return]
        drawn: list[int] = []
        winner = self._stored(node)["feature"]
        while len(drawn) < min(rules.max_features, len(pool)) or winner not in drawn:
            drawn.append(draw.draw_feature(key, len(drawn), pool, len(pool)))
        return drawn

    def _score(self, node: int) -> tuple[FeaturesDrawn, SplitsScored]:
        model, scorer, winner = self._model, self._scorer(node), self._stored(node)["feature"]
        rows = self._rows(node)
        describer = Describer(model, self._counts, rows)
        drawn = self._draw(node, scorer.key) if winner >= 0 else []
        losses, splits = {}, {}
        for feature in dict.fromkeys([*drawn, *range(len(model.columns.names))]):
            if (scored := scorer.score(feature)).lowest < np.inf:
                losses[feature], splits[feature] = (
                    scored.lowest,
                    describer.split(scorer.ask(scored)),
                )
        best = losses.get(winner, np.inf)
        candidates = tuple(
            Candidate(
                **vars(split),
                drawn=feature in drawn,
                tied=bool(feature != winner and abs(losses[feature] - best) <= scorer.tolerance),
            )
            for feature, split in splits.items()
        )
        settled = model.rules.feature_draw == layout.PER_TREE and node > 0
        extra = 0 if settled else max(len(drawn) - model.rules.max_features, 0)
        return (
            FeaturesDrawn(int(node), self._names(drawn), extra, self.pool(node)),
            SplitsScored(int(node), describer.group(rows).impurity, candidates),
        )

    def _leaf(self, node: int) -> LeafMade:
        model, stored, group = self._model, self._stored(node), self.group(node)
        reason, tie = REASONS[stored["feature"]], None
        if reason == "unsplittable":
            ranks = model.table.ranks[np.ix_(np.array(self._pool(node), np.intp), group.rows)]
            if (ranks != ranks[:, :1]).any():
                reason = "min_samples_leaf"
        if isinstance(model.target, Classes):
            level = model.target.order[np.array(group.counts) == max(group.counts)]
            tie = table_rule(sorted(level), model.target)
        return LeafMade(node, group, model.target.decode_one(stored["value"]), reason, tie)
