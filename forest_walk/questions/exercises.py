"""An endless supply of questions that can be done by hand, each from a forest of its own.

Links name a question by its kind and number, so the kinds' order and the picking must not change.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import RandomState

from forest_core import Split
from forest_walk.forests.case import Case, cell_parameters, link_text
from forest_walk.forests.fitting import fit
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.settings import LAST_SEED, Settings
from forest_walk.link_reader import LinkReader, write_link
from forest_walk.memo import memo
from forest_walk.questions import beyond_gini, voting
from forest_walk.questions import out_of_bag as testing
from forest_walk.questions import splitting as growing
from forest_walk.questions.question import Question
from forest_walk.tables.table import Table

MOST_ROWS, MOST_FEATURES, MOST_CLASSES = 20, 4, 3
_FEATURES_DRAWN = 2
# The first tries hold out for a question on which a known slip shows.
_FUSSY_TRIES, _TRIES = 25, 300

Item = TypeVar("Item")


@dataclass(frozen=True)
class Exercise:
    """A question, and the part of a forest that it is about."""

    grown: Grown
    question: Question
    telling: bool = True  # it takes understanding: a common slip would give another answer
    tree: int = 0
    node: int = 0
    row: int = 0
    split: Split | None = None
    case: Case | None = None


def why_unsuitable(table: Table) -> str | None:
    """What stops this table from being worked by hand, if anything does."""
    title = table.story.title
    faults = {
        f"{title} predicts a number.": table.is_regression,
        f"{title} has more than {MOST_ROWS} rows.": len(table) > MOST_ROWS,
        f"{title} has too few rows.": len(table) < 8,
        f"{title} has more than {MOST_FEATURES} features.": len(table.columns) > MOST_FEATURES,
        f"{title} has only one feature.": len(table.columns) < 2,
        f"{title} has only one class.": len(table.classes) < 2,
        f"{title} has more than {MOST_CLASSES} classes.": len(table.classes) > MOST_CLASSES,
        f"{title} has missing cells.": table.has_gaps,
    }
    return next((fault for fault, found in faults.items() if found), None)


@memo(64)
def exercise(table: Table, data: str, seed: int, kind: str, number: int) -> Exercise | None:
    """None if this table's forests never give such a question."""
    luck = RandomState([seed, list(KINDS).index(kind), number])
    wanted, plain = KINDS[kind], None
    for tries in range(_TRIES):
        forest_seed = int(luck.randint(LAST_SEED))
        settings = Settings(data, forest_seed, wanted.trees, _FEATURES_DRAWN, wanted.depth)
        used = wanted.table(luck) if wanted.table else table
        if wanted.table:  # made up for the question, so its tree takes every row once
            settings = Settings(data, forest_seed, 1, len(used.columns), wanted.depth, replace="no")
        found = wanted.pick(trial_forest(used, settings), luck)
        if found and found.telling:
            return found
        plain = plain or found
        if plain and tries >= _FUSSY_TRIES:
            break
    return plain


def trial_forest(table: Table, settings: Settings) -> Grown:
    """Not cached: most are thrown away, and would push out the forests that are in use."""
    return Grown(table, settings, fit(table, settings.forest_parameters(table)))


def mixed_case(table: Table, luck: RandomState) -> Case:
    """A new case, each of whose cells comes from some row of the table."""
    cells = {
        parameter: link_text(table.columns[feature][luck.randint(len(table))])
        for feature, parameter in cell_parameters(table).items()
    }
    case = Case.read(LinkReader(write_link("", cells)), table)
    return replace(case, name=f"the new {table.story.noun}")


def _one_of(items: Sequence[Item], luck: RandomState) -> Item:
    return items[luck.randint(len(items))]


def _any_tree(grown: Grown, luck: RandomState) -> int:
    return int(luck.randint(grown.settings.trees))


def _any_split_node(grown: Grown, luck: RandomState) -> tuple[int, int] | None:
    index = _any_tree(grown, luck)
    tree = grown.tree(index)
    nodes = [n for n in np.flatnonzero(~tree.is_leaf).tolist() if 5 <= tree.group(n).draws <= 14]
    return (index, _one_of(nodes, luck)) if nodes else None


def _left_out(grown: Grown, luck: RandomState) -> Exercise | None:
    tree = _any_tree(grown, luck)
    return Exercise(grown, growing.left_out_rows(grown, tree), tree=tree)


def _gini(grown: Grown, luck: RandomState) -> Exercise | None:
    if not (place := _any_split_node(grown, luck)):
        return None
    question = growing.node_gini(grown, *place)
    return Exercise(grown, question, question.catches("repeats"), *place)


def _weighted(grown: Grown, luck: RandomState) -> Exercise | None:
    if not (place := _any_split_node(grown, luck)):
        return None
    drawn = {c.feature: c for c in growing.contenders(grown, *place)[1] if c.drawn}
    split = _one_of([drawn[name] for name in grown.table.columns if name in drawn], luck)
    question = growing.split_gini(grown, *place, split)
    telling = question.catches("unweighted") and question.catches("repeats")
    return Exercise(grown, question, telling, *place, split=split)


def _winner(grown: Grown, luck: RandomState) -> Exercise | None:
    if not (place := _any_split_node(grown, luck)):
        return None
    winner, shown = growing.contenders(grown, *place)
    if sum(candidate.drawn for candidate in shown) < 2:
        return None
    # A winner with pure groups can be spotted without any scoring.
    return Exercise(grown, growing.winning_split(grown, *place), winner.impurity > 0, *place)


def _trace(grown: Grown, luck: RandomState) -> Exercise | None:
    index, case = _any_tree(grown, luck), mixed_case(grown.table, luck)
    tree, ballot = grown.tree(index), grown.ballots(case)[index]
    if ballot.guessed or not 3 <= len(tree) <= 9 or tree.depth.max() > 3:
        return None
    question = voting.traced_vote(grown, index, case)
    return Exercise(grown, question, len(ballot.path) > 2, index, case=case)


def _vote(grown: Grown, luck: RandomState) -> Exercise | None:
    case = mixed_case(grown.table, luck)
    ballots = grown.ballots(case)
    for ballot in ballots:
        tree = grown.tree(ballot.tree)
        if ballot.guessed or len(tree) == 1:
            return None
    question = voting.forest_answer(grown, case)
    close = max(grown.tally(ballots).values()) <= len(ballots) - 2
    # Ties are worth meeting, but seldom: with two classes no answer is wrong.
    wanted = close and (len(question.right) == 1 or luck.randint(4) == 0)
    return Exercise(grown, question, wanted, case=case)


def _jury(grown: Grown, luck: RandomState) -> Exercise | None:
    row = int(luck.randint(len(grown.table)))
    question = testing.jury_members(grown, row)
    return Exercise(grown, question, question.catches("all-trees"), row=row)


def _jury_answer(grown: Grown, luck: RandomState) -> Exercise | None:
    row = int(luck.randint(len(grown.table)))
    question = testing.jury_answer(grown, row)
    # If the jury always overruled the forest, that would give the answer away.
    wanted = question.catches("all-trees") or luck.randint(3) == 0
    divided = len({ballot.vote for ballot in grown.ballots(Case.of_row(grown.table, row))}) > 1
    wanted = wanted and divided and len(out_of_bag(grown).jury(row)) > 1
    return Exercise(grown, question, wanted, row=row)


def _error(grown: Grown, luck: RandomState) -> Exercise | None:
    if not len(out_of_bag(grown).rows) or has_tied_jury(grown):
        return None
    question = testing.error_rate(grown)
    return Exercise(grown, question, question.catches("all-trees"))


def _entropy(grown: Grown, luck: RandomState) -> Exercise | None:
    if not (place := _any_split_node(grown, luck)):
        return None
    question = beyond_gini.node_entropy(grown, *place)
    return Exercise(grown, question, question.catches("repeats"), *place)


def _squared(grown: Grown, luck: RandomState) -> Exercise | None:
    if not (split := grown.tree(0).split(0)) or not split.impurity:
        return None
    question = beyond_gini.split_error(grown, split)
    telling = question.catches("unweighted") and question.catches("absolute")
    return Exercise(grown, question, telling, split=split)


def _pruning(grown: Grown, luck: RandomState) -> Exercise | None:
    tree = grown.tree(index := _any_tree(grown, luck))
    inner = np.flatnonzero(~tree.is_leaf).tolist()
    if not (
        last := [node for node in inner if node and tree.is_leaf[[*tree.children(node)]].all()]
    ):
        return None
    node = _one_of(last, luck)
    question = beyond_gini.pruning_price(grown, index, node)
    telling = question.catches("unweighted") and question.catches("two-leaves")
    return Exercise(grown, question, telling, index, node, split=tree.split(node))


def _regions(grown: Grown, luck: RandomState) -> Exercise | None:
    tree = grown.tree(0)
    needless = any(
        tree.is_leaf[[*children]].all() and len({tree.answer(child) for child in children}) == 1
        for children in map(tree.children, np.flatnonzero(~tree.is_leaf).tolist())
    )
    if needless or len(set(beyond_gini.region_maps(grown, 0).values())) < len(beyond_gini.LETTERS):
        return None
    return Exercise(grown, beyond_gini.matching_regions(grown, 0))


def has_tied_jury(grown: Grown) -> bool:
    test = out_of_bag(grown)
    votes = np.asarray(grown.forest.votes(grown.table.columns))
    counts = np.sort([((votes == c) & test.left_out.T).sum(axis=1) for c in grown.classes], axis=0)
    return len(counts) > 1 and bool((counts[-1] == counts[-2])[test.rows].any())


class Kind(NamedTuple):
    title: str
    terms: tuple[str, ...]  # those that its questions use
    pick: Callable[[Grown, RandomState], Exercise | None]
    trees: int = 6
    depth: int | None = None
    table: Callable[[RandomState], Table] | None = None  # if it makes up its own
    lesson: str | None = None  # a link to where it is taught, if not in the walk


KINDS = {
    "left-out": Kind("Out-of-bag rows", ("Bootstrap sample", "Out of bag"), _left_out),
    "gini": Kind("A node’s Gini", ("Node", "Gini"), _gini),
    "weighted": Kind("Weighted Gini", ("Split", "Gini"), _weighted),
    "winner": Kind("Which split wins", ("Candidate",), _winner),
    "trace": Kind("Trace a case", ("Case", "Leaf"), _trace),
    "vote": Kind("The forest’s answer", ("Case", "Stump"), _vote, depth=1),
    "jury": Kind("Who may vote", ("Out of bag",), _jury),
    "jury-answer": Kind("Out-of-bag answer", ("Out of bag",), _jury_answer),
    "error": Kind("Out-of-bag error", ("Out of bag", "Out-of-bag error"), _error, trees=5),
    "entropy": Kind(
        "Entropy", ("Node", "Entropy"), _entropy, lesson="tree?data=tennis&view=scores"
    ),
    "squared": Kind(
        "A regression split",
        ("Squared error",),
        _squared,
        1,
        1,
        beyond_gini.marks_table,
        "regression?data=cars",
    ),
    "pruning": Kind(
        "Pruning", ("Pruning", "Gini"), _pruning, depth=2, lesson="tree?data=tennis&view=prune"
    ),
    "regions": Kind(
        "A tree’s regions", ("Threshold",), _regions, 1, 2, beyond_gini.grid_table, "plane?data=xor"
    ),
}
