"""A grown forest as arrays: it drives the compiled code, and never changes once it is made."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from .algorithm.grow import OUT_OF_ROOM, grow_trees
from .algorithm.layout import NODE, Array, Grove, Rules, Table, new_scratch, new_work
from .algorithm.prepare import rank_columns
from .algorithm.vote import ABSTAINS, BLOCK, Tally, find_leaves, vote
from .columns import Columns
from .sampling import count_draws
from .targets import Classes, Target

Job = TypeVar("Job")
Result = TypeVar("Result")

ROWS_PER_GROVE = 2**19  # trees times rows: small trees grow many to a call, large ones few
LEAVES_AT_ONCE = 2**19  # trees times cases


def in_threads(
    function: Callable[[Job], Result], jobs: Sequence[Job], threads: int
) -> list[Result]:
    if threads == 1 or len(jobs) == 1:
        return [function(job) for job in jobs]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, jobs))


def share_out(total: int, most: int, threads: int) -> list[range]:
    """Cut range(total) into even runs of at most `most`, the same number for each thread."""
    runs = min(-(-total // (max(most, 1) * threads)) * threads, total)
    return [range(total * run // runs, total * (run + 1) // runs) for run in range(runs)]


def rank_table(columns: Columns, numbers: Array, target: Array, n_classes: int) -> Table:
    n_features, n_rows = numbers.shape
    ranks = np.empty(numbers.shape, np.uint32)
    values, starts = np.empty(n_features * (n_rows + 1)), np.zeros(n_features + 1, np.int64)
    rank_columns(numbers, np.argsort(numbers, axis=1), ranks, values, starts)
    values.resize(starts[-1], refcheck=False)
    categorical = np.array([known is not None for known in columns.categories])
    most_categories = 1 + max(len(known or ()) for known in columns.categories)
    return Table(ranks, values, starts, categorical, target, n_classes, most_categories)


def grow_grove(table: Table, rules: Rules, trees: range) -> Grove:
    n_features, n_rows = table.ranks.shape
    scratch, work = new_scratch(table, rules, n_rows, rules.n_draws), new_work(table)
    # Room for the largest trees possible. Memory that is never written costs nothing.
    most_nodes = 2 * min(n_rows, rules.n_draws) * len(trees)
    room, used = 2 * most_nodes, OUT_OF_ROOM
    while used == OUT_OF_ROOM:  # only long chains of splits on many categories need a second try
        grove = Grove(
            nodes=np.empty(most_nodes, NODE),
            roots=np.zeros(len(trees) + 1, np.int64),
            listings=np.empty((room, 2), np.int32),
            decreases=np.zeros((len(trees), n_features)),
        )
        room, used = 4 * room, grow_trees(table, rules, scratch, work, trees.start, grove)
    grove.nodes.resize(grove.roots[-1], refcheck=False)
    grove.listings.resize((used, 2), refcheck=False)
    return grove


def leaves_in(grove: Grove, cases: Array, voters: Array | None = None) -> Array:
    """(trees, cases): each case's leaf, where `voters` gives that tree a say on that case."""
    leaves = np.zeros((len(grove.roots) - 1, len(cases)), np.int32)
    if voters is not None:
        leaves[~voters] = ABSTAINS
    find_leaves(grove, cases, leaves, np.empty(BLOCK, np.uint32))
    return leaves


@dataclass(frozen=True, eq=False)
class Model:
    columns: Columns
    target: Target
    table: Table
    rules: Rules
    soft: bool
    threads: int
    batches: list[range]  # the trees in each grove
    groves: list[Grove]

    @property
    def n_trees(self) -> int:
        return self.batches[-1].stop

    @property
    def n_rows(self) -> int:
        return len(self.table.target)

    @cached_property
    def cases(self) -> Array:
        """The training rows as (rows, features) of numbers."""
        table = self.table
        return np.array(table.values[table.ranks + table.starts[:-1, None]].T, order="C")

    @cached_property
    def draw_counts(self) -> Array:
        rules = self.rules
        counts = count_draws(rules.seed, self.n_trees, self.n_rows, rules.n_draws, rules.bootstrap)
        counts.flags.writeable = False
        return counts

    @cached_property
    def oob_answers(self) -> Array:
        return self.poll(self.cases, self.draw_counts == 0)[1][0]  # type: ignore[no-any-return]

    def alone(self, tree: int) -> Grove:
        """A grove of just this tree."""
        batch = bisect_right(self.batches, tree, key=lambda trees: trees.start) - 1
        grove, at = self.groves[batch], tree - self.batches[batch].start
        start, end = grove.roots[at : at + 2]
        roots = np.array([0, end - start], np.int64)
        return Grove(grove.nodes[start:end], roots, grove.listings, grove.decreases[at : at + 1])

    def leaves(self, cases: Array) -> Iterator[tuple[slice, Grove, Array]]:
        for trees, grove in zip(self.batches, self.groves, strict=True):
            yield slice(trees.start, trees.stop), grove, leaves_in(grove, cases)

    def poll(
        self, cases: Array, voters: Array | None = None, by_size: bool = False
    ) -> tuple[Tally, Array]:
        """Let the trees vote. Return the tally and the answers: one row, or one for each size."""
        n_cases = len(cases)
        n_classes = self.table.n_classes if isinstance(self.target, Classes) else 0
        tally = Tally(
            trees=np.zeros(n_cases, np.int32),
            votes=np.zeros((n_cases, n_classes), np.int32),
            shares=np.zeros((n_cases, n_classes)),
            means=np.zeros((n_cases, 2)),
        )
        answers = np.empty((self.n_trees if by_size else 1, n_cases))

        def poll_some(run: range) -> None:
            some = slice(run.start, run.stop)
            part = Tally(*(array[some] for array in tally))
            for trees, grove in zip(self.batches, self.groves, strict=True):
                say = None if voters is None else voters[trees.start : trees.stop, some]
                wanted = len(trees) if by_size else int(trees.stop == self.n_trees)
                latest, first = np.empty((wanted, len(run))), trees.start if by_size else 0
                vote(grove, leaves_in(grove, cases[some], say), self.soft, part, latest)
                answers[first : first + wanted, some] = latest

        threads = self.threads if n_cases > BLOCK else 1
        runs = share_out(n_cases, LEAVES_AT_ONCE // len(self.batches[-1]), threads)
        in_threads(poll_some, runs, threads)
        return tally, answers


def grow_model(
    columns: Columns,
    target: Target,
    table: Table,
    rules: Rules,
    n_trees: int,
    soft: bool,
    threads: int,
) -> Model:
    batches = share_out(n_trees, ROWS_PER_GROVE // len(table.target), threads)
    groves = in_threads(lambda trees: grow_grove(table, rules, trees), batches, threads)
    return Model(columns, target, table, rules, soft, threads, batches, groves)
