"""Score some of a tree's rows again, with the code that grew it, and describe what it finds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from .algorithm.descend import take_branches
from .algorithm.layout import MAX_ENUMERATED, MISSING, NODE, TIE, Array, Rules, new_scratch
from .algorithm.score import CLASS_DRAWS, summarise
from .algorithm.split import Scored, describe_split, score_feature, ways_within
from .model import Model
from .steps import Branch, Group, Split, SplitKind
from .targets import Classes


class StoredSplit(NamedTuple):
    """A split as the algorithm stores it."""

    feature: int
    threshold: float
    listing: list[list[int]]


def read_listing(listings: Array, at: int = 0) -> list[list[int]]:
    return listings[at : at + 1 + listings[at, 0]].tolist()  # type: ignore[no-any-return]


class Scorer:
    """Some rows of a tree, ready to be scored on any feature. It is for one thread at a time."""

    def __init__(self, model: Model, rules: Rules, counts: Array, rows: Array, key: int) -> None:
        self.model, self.rules, self.counts, self.key = model, rules, counts, key
        self.rows = rows.astype(np.uint32)
        self.scratch = new_scratch(model.table, rules, len(rows), int(counts[rows].sum()))
        self.node = summarise(model.table.target, self.rows, counts, rules.criterion, self.scratch)
        self.tolerance = TIE * abs(self.node.loss)

    def score(self, feature: int) -> Scored:
        table, scratch = self.model.table, self.scratch
        return score_feature(table, self.rules, scratch, self.rows, self.node, self.key, feature)

    def ask(self, scored: Scored, way: int | None = None) -> StoredSplit:
        """One way, by default the best, of the feature that was scored last."""
        scratch = self.scratch
        if way is None:
            ways = scratch.keys[1, : ways_within(scored, self.tolerance, scratch)]
        else:
            ways = np.array([way], np.int64)
        threshold, _ = describe_split(
            self.model.table, self.rules, scratch, self.node, scored, ways
        )
        return StoredSplit(scored.feature, threshold, read_listing(scratch.listing))


class Describer:
    """Makes the records for groups and splits of some rows. It is for one thread at a time."""

    def __init__(self, model: Model, counts: Array, rows: Array) -> None:
        self.model, self.counts, self.rows = model, counts, rows
        self.scratch = new_scratch(model.table, model.rules, len(rows), int(counts[rows].sum()))

    def group(self, rows: Array) -> Group:
        target, scratch, criterion = self.model.target, self.scratch, self.model.rules.criterion
        node = summarise(
            self.model.table.target, rows.astype(np.uint32), self.counts, criterion, scratch
        )
        impurity = node.loss / node.draws * target.scale * target.scale
        if isinstance(target, Classes):
            counts = tuple(scratch.classes[CLASS_DRAWS][target.order].tolist())
            return Group(rows, node.draws, counts, None, impurity)
        return Group(rows, node.draws, (), target.decode_one(node.answer), impurity)

    def split(self, stored: StoredSplit) -> Split:
        feature, threshold, ((_, n_branches), *listed) = stored
        known = self.model.columns.categories[feature]
        kind: SplitKind = "threshold" if known is None else "categories"
        node, taken = np.zeros(1, NODE), np.empty(len(self.rows), np.int64)
        node["value"] = threshold
        values = self.model.cases[feature, self.rows]
        take_branches(node, np.array(stored.listing, np.int32), values, taken)
        on_branch: list[list[int]] = [[] for _ in range(n_branches)]
        for number, branch in listed:
            on_branch[branch].append(number)
        branches = tuple(
            Branch(
                self.group(self.rows[taken == branch]),
                tuple(known[number] for number in numbers if number != MISSING) if known else (),
                MISSING in numbers,
            )
            for branch, numbers in enumerate(on_branch)
        )
        draws = sum(branch.group.draws for branch in branches)
        impurity = sum(branch.group.draws / draws * branch.group.impurity for branch in branches)
        kind = "missing" if threshold == np.inf else kind
        name = self.model.columns.names[feature]
        return Split(name, kind, threshold if kind == "threshold" else None, branches, impurity)


class Splits(Sequence[Split]):
    """Every threshold or grouping of one feature for some rows, each described when asked for.

    `impurities` holds their weighted impurities and `best` marks those tied for the lowest.
    `complete` is False when there were too many categories to try every grouping.
    """

    def __init__(self, model: Model, counts: Array, rows: Array, feature: int) -> None:
        self._model, self._counts, self._rows, self._feature = model, counts, rows, feature
        scorer, scored = self._score()
        losses = scorer.scratch.losses[: scored.n_ways]
        self._ways = np.flatnonzero(losses < np.inf)
        losses, scale = losses[self._ways], model.target.scale
        self.best: Array = losses <= scored.lowest + scorer.tolerance
        with np.errstate(over="ignore"):
            exact = np.where(losses > scorer.tolerance, losses, 0)  # rounding must not hide a 0
            self.impurities: Array = exact / scorer.node.draws * scale * scale
        self.complete = True
        if model.table.categorical[feature] and not model.rules.multiway:
            values = model.cases[feature, rows]
            self.complete = len(np.unique(values[~np.isnan(values)])) <= MAX_ENUMERATED

    def _score(self) -> tuple[Scorer, Scored]:
        # Each caller scores afresh, so that threads can share this object.
        rules = self._model.rules._replace(random_cuts=False, every_grouping=True)
        scorer = Scorer(self._model, rules, self._counts, self._rows, 0)
        return scorer, scorer.score(self._feature)

    def _describe(self, ways: Array) -> Iterator[Split]:
        scorer, scored = self._score()
        describer = Describer(self._model, self._counts, self._rows)
        return (describer.split(scorer.ask(scored, way)) for way in ways)

    @cached_property
    def thresholds(self) -> Array:
        """The threshold of each split, and NaN for one that has none."""
        if self._model.table.categorical[self._feature]:
            return np.full(len(self), np.nan)
        scorer, scored = self._score()
        thresholds = np.array([scorer.ask(scored, way).threshold for way in self._ways.tolist()])
        return np.where(np.isinf(thresholds), np.nan, thresholds)

    def __len__(self) -> int:
        return len(self._ways)

    def __iter__(self) -> Iterator[Split]:
        return self._describe(self._ways)

    @overload
    def __getitem__(self, index: int) -> Split: ...
    @overload
    def __getitem__(self, index: slice) -> list[Split]: ...
    def __getitem__(self, index: int | slice) -> Split | list[Split]:
        if isinstance(index, slice):
            return list(self._describe(self._ways[index]))
        return next(self._describe(self._ways[[index]]))
