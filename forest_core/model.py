"""A grown forest as arrays: it drives the compiled code, and never changes once it is made."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .algorithm.descend import Cases, find_leaves, find_lines, new_cases
from .algorithm.grow import DONE, OUT_OF_ROOM, PAUSED, grow_trees
from .algorithm.layout import NODE, Array, Grove, Rules, Training, new_scratch, new_work
from .algorithm.vote import (
    ABSTAINS,
    SHARES_ALONE,
    SHARES_THEN_VOTES,
    VOTES_THEN_SHARES,
    Tally,
    vote,
)
from .batches import in_threads, share_out
from .columns import Columns
from .ranked import Ranked, unrank
from .sampling import count_draws
from .targets import Classes, Target

ROWS_PER_GROVE = 2**19  # trees times rows: small trees grow many to a call, large ones few
LEAVES_AT_ONCE = 2**19  # trees times cases
CASES_AT_ONCE = 2**12  # few enough to stay in the processor's cache from tree to tree
FEW_CASES = 500  # not worth a second thread


def grow_grove(
    table: Training, rules: Rules, trees: range, given: Array | None, pause: Callable[[int], object]
) -> Grove:
    given = np.empty((0, 0), np.int32) if given is None else given
    n_features, n_rows = table.ranks.shape
    scratch, work = new_scratch(table, rules, n_rows, rules.n_draws), new_work(table)
    # Room for the largest trees possible. Memory that is never written costs nothing.
    most_nodes = 2 * min(n_rows, rules.n_draws) * len(trees)
    room, outcome = 2 * most_nodes, OUT_OF_ROOM
    while outcome != DONE:  # only long chains of splits on many categories need a second try
        grove = Grove(
            nodes=np.empty(most_nodes, NODE),
            roots=np.zeros(len(trees) + 1, np.int64),
            listings=np.empty((room, 2), np.int32),
            decreases=np.zeros((len(trees), n_features)),
        )
        room, work.progress[:] = 4 * room, 0
        arguments = table, rules, scratch, work, trees.start, given, grove
        while (outcome := grow_trees(*arguments)) == PAUSED:
            pause(trees[work.progress["tree"][0]])
    grove.nodes.resize(grove.roots[-1], refcheck=False)
    grove.listings.resize((work.progress["used"][0], 2), refcheck=False)
    return grove


def leaves_in(grove: Grove, cases: Cases) -> Array:
    """(trees, cases): each case's leaf."""
    leaves = np.empty((len(grove.roots) - 1, len(cases.reach)), np.int32)
    find_leaves(grove, cases, leaves)
    return leaves


def looping(grove: Grove) -> Grove:
    """With each leaf as its own child. A pickle from the first release has 0 there."""
    nodes, roots = grove.nodes.copy(), grove.roots
    places = np.arange(len(nodes)) - np.repeat(roots[:-1], np.diff(roots))
    nodes["child"] = np.where(nodes["feature"] < 0, places, nodes["child"])
    return grove._replace(nodes=nodes)


def shares_of(grove: Grove, leaves: Array, n_classes: int) -> Array:
    """(trees, cases, classes): a leaf's shares are the tally of a forest of just that leaf."""
    everywhere = (leaves + grove.roots[:-1, None]).astype(np.int32).reshape(1, -1)
    shape = leaves.size, n_classes
    tally = Tally(np.zeros(shape, np.int32), np.zeros(shape))
    vote(grove, everywhere, False, VOTES_THEN_SHARES, tally, np.empty((0, 0)))
    return (tally.votes + tally.sums).reshape(*leaves.shape, n_classes)


@dataclass(frozen=True, eq=False)
class Model:
    columns: Columns
    target: Target
    table: Training
    rules: Rules
    soft: bool
    threads: int
    batches: list[range]  # the trees in each grove
    groves: list[Grove]
    given: Array | None = None  # (trees, rows) of draw counts, if the trees did not draw their own
    samples: Array | None = None  # (trees, draws): those draws in order, if that is known
    weighted: bool = False  # rows had different chances of being drawn
    borrowed: bool = False  # scikit-learn grew the trees
    counts_tell_all: bool = True  # no weights but the draws went into them

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, groves=[*map(looping, state["groves"])])

    @property
    def way(self) -> int:
        if not self.soft:
            return VOTES_THEN_SHARES
        return SHARES_ALONE if self.borrowed else SHARES_THEN_VOTES

    @property
    def n_trees(self) -> int:
        return self.batches[-1].stop

    @property
    def n_rows(self) -> int:
        return len(self.table.target)

    @cached_property
    def own_cases(self) -> Cases:
        """The training rows."""
        table, cases = self.table, new_cases(*self.table.ranks.shape)
        unrank(table.ranks, table.values, table.starts, cases.columns)
        return cases

    @property
    def cases(self) -> Array:
        """The same, as (features, rows) of numbers."""
        return self.own_cases.columns

    @cached_property
    def draw_counts(self) -> Array:
        rules = self.rules
        if self.given is not None:
            counts = self.given.view()
        else:
            drawn = self.n_trees, self.n_rows, rules.n_draws, rules.bootstrap
            counts = count_draws(rules.seed, *drawn)
        counts.flags.writeable = False
        return counts

    @cached_property
    def oob_answers(self) -> Array:
        return self.poll(self.own_cases, self.draw_counts == 0)[1][0]  # type: ignore[no-any-return]

    def encode(self, X: Any) -> Cases:
        """Read as the training table was."""
        return self.lay_out(
            X.cases(self.columns) if isinstance(X, Ranked) else self.columns.encode(X)
        )

    def alone(self, tree: int) -> Grove:
        """A grove of just this tree."""
        batch = bisect_right(self.batches, tree, key=lambda trees: trees.start) - 1
        grove, at = self.groves[batch], tree - self.batches[batch].start
        start, end = grove.roots[at : at + 2]
        roots = np.array([0, end - start], np.int64)
        return Grove(grove.nodes[start:end], roots, grove.listings, grove.decreases[at : at + 1])

    def lay_out(self, columns: Array) -> Cases:
        cases = new_cases(*columns.shape)
        cases.columns[:] = columns
        find_lines(cases, self.table.categorical)
        return cases

    def leaves(self, cases: Cases) -> Iterator[tuple[Grove, Array]]:
        return ((grove, leaves_in(grove, cases)) for grove in self.groves)

    def votes(self, cases: Cases) -> Array:
        """(trees, cases): each tree's answer."""
        decode = self.target.decode
        votes = np.empty((self.n_trees, len(cases.reach)), decode(np.zeros(0)).dtype)
        for trees, (grove, leaves) in zip(self.batches, self.leaves(cases), strict=True):
            values = grove.nodes["value"]
            # Tree by tree, so that what is made on the way stays in the processor's cache.
            for tree, root, ends in zip(trees, grove.roots, leaves, strict=False):
                votes[tree] = decode(values[root:][ends.astype(np.intp)])
        return votes

    def poll(
        self, cases: Cases, voters: Array | None = None, by_size: bool = False
    ) -> tuple[Tally, Array]:
        """Let the trees vote. Return the tally and the answers: one row, or one for each size."""
        n_cases = len(cases.reach)
        n_classes, regression = self.table.n_classes, not isinstance(self.target, Classes)
        votes = np.zeros((n_cases, n_classes), np.int32)
        tally = Tally(votes, np.zeros((n_cases, 2 if regression else n_classes)))
        answers = np.empty((self.n_trees if by_size else 1, n_cases))

        def poll_runs(runs: list[slice]) -> None:
            parts = [(cases.at(run), Tally(*(a[run] for a in tally))) for run in runs]
            # Grove by grove, so that the trees too stay in the cache from one run to the next.
            for trees, grove in zip(self.batches, self.groves, strict=True):
                wanted = len(trees) if by_size else int(trees.stop == self.n_trees)
                first = trees.start if by_size else 0
                for run, (some, their_tally) in zip(runs, parts, strict=True):
                    leaves = leaves_in(grove, some)
                    if voters is not None:
                        leaves = np.where(voters[trees.start : trees.stop, run], leaves, ABSTAINS)
                    latest = np.empty((wanted, leaves.shape[1]))
                    vote(grove, leaves, regression, self.way, their_tally, latest)
                    answers[first : first + wanted, run] = latest

        threads = min(self.threads, 1 + n_cases // FEW_CASES)
        at_once = min(LEAVES_AT_ONCE // len(self.batches[-1]), CASES_AT_ONCE)
        runs = [slice(run.start, run.stop) for run in share_out(n_cases, at_once, threads)]
        in_threads(poll_runs, [runs[thread::threads] for thread in range(threads)], threads)
        return tally, answers


def grow_model(
    columns: Columns,
    target: Target,
    table: Training,
    rules: Rules,
    n_trees: int,
    soft: bool,
    threads: int,
    given: Array | None,
    on_trees: Callable[[range], object] | None,
    on_pause: Callable[[int], object] | None,
) -> Model:
    over = False

    def pause(tree: int) -> None:
        if over:  # the fit was stopped, and this is one of its threads
            raise CancelledError
        if on_pause is not None:
            on_pause(tree)

    def grow(trees: range) -> Grove:
        grove = grow_grove(table, rules, trees, given, pause)
        if on_trees is not None:
            on_trees(trees)
        return grove

    batches = share_out(n_trees, ROWS_PER_GROVE // len(table.target), threads)
    try:
        groves = in_threads(grow, batches, threads)
    finally:
        over = True
    return Model(columns, target, table, rules, soft, threads, batches, groves, given)
