"""Finding exercises that have one right answer at every step, and little arithmetic.

A printed sheet is known by its seed and number alone, so the search must not change.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.random import RandomState

from forest_core import FeaturesDrawn, Tree
from forest_core.cells import missing_in
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.settings import LAST_SEED, Settings
from forest_walk.questions.exercises import has_tied_jury, mixed_case, trial_forest
from forest_walk.tables.table import Table, distinct

TREES, DEPTH, FEATURES_DRAWN = 3, 2, 2
PLACES = ("Root", "Left child", "Right child")
_MOST_FEATURES, _MOST_CATEGORIES, _MOST_CLASSES = 4, 3, 3
_MOST_SPLITS_TO_SCORE, _MORE_FOR_NUMBERS = 20, 30
_TABLES, _SEEDS_A_TABLE, _CASES = 150, 20, 10


@dataclass(frozen=True)
class Variant:
    seed: int
    number: int
    grown: Grown
    case: Case
    # For each tree, the features drawn at each of PLACES.
    features: tuple[tuple[tuple[Hashable, ...], ...], ...]


def usable_part(table: Table, rows: int) -> Table:
    """The features and rows that suit hand work, or a ValueError that says why there are none."""
    title = table.story.title
    if table.is_regression:
        raise ValueError(f"A worksheet needs classes to vote on, but {title} predicts a number.")
    names = [
        name
        for name, column in table.columns.items()
        if len(table.categories.get(name, ())) <= _MOST_CATEGORIES
        and len(distinct(column)) > 1
        and missing_in(column).mean() < 0.2
    ][:_MOST_FEATURES]
    if len(names) < FEATURES_DRAWN:
        raise ValueError(
            f"A worksheet needs two features that are numbers or have up to {_MOST_CATEGORIES} "
            f"values, with few missing cells, but {title} has {len(names)}."
        )
    commonest = [label for label, _ in Counter(table.target_values).most_common(_MOST_CLASSES)]
    if len(commonest) < 2:
        raise ValueError(f"A worksheet needs two classes, but {title} has only one.")
    columns = {name: table.columns[name] for name in names}
    kept = np.isin(table.target_values, commonest)
    kept &= ~np.any([missing_in(cells) for cells in columns.values()], axis=0)
    if kept.sum() < rows:
        raise ValueError(f"The worksheet needs {rows} complete rows, but {title} has {kept.sum()}.")
    return replace(table, columns=columns, written=None).take(kept)


def find_variant(source: Table, rows: int, seed: int, number: int) -> Variant:
    """`source` comes from `usable_part`."""
    luck = RandomState([seed, number])
    for _ in range(_TABLES):
        table = _some_rows(source, rows, luck)
        for forest_seed in luck.randint(LAST_SEED, size=_SEEDS_A_TABLE).tolist():
            settings = Settings("worksheet", forest_seed, TREES, FEATURES_DRAWN, DEPTH)
            grown = trial_forest(table, settings)
            if _is_fair(grown) and (case := _telling_case(grown, luck)):
                features = tuple(_features(grown, index, luck) for index in range(TREES))
                return Variant(seed, number, grown, case, features)
    raise ValueError(
        f"No exercise without ties was found in {rows} rows of {source.story.title}. "
        "Try another number of rows, or another table."
    )


def places(tree: Tree) -> tuple[int, ...]:
    """The node at each of PLACES."""
    return (0, *tree.children(0))


def drawn_at(tree: Tree, node: int) -> tuple[Hashable, ...]:
    """In the table's order, since without ties the order of drawing does not matter."""
    drawn = cast("FeaturesDrawn", tree.steps_at(node)[0]).features
    return tuple(name for name in tree.pool(node) if name in drawn)


def _some_rows(source: Table, rows: int, luck: RandomState) -> Table:
    chosen = np.sort(luck.choice(len(source), rows, replace=False))
    table = source.take(chosen)
    present = tuple(label for label in source.classes if label in set(table.target_values))
    return replace(table, story=replace(source.story, classes=present, case={}))


def _is_fair(grown: Grown) -> bool:
    """The cheapest tests come first, since most forests fail."""
    trees = [grown.forest.tree(index) for index in range(TREES)]
    sizes = [len(tree) for tree in trees]
    if min(sizes) == 1 or max(sizes) == 3:
        return False
    test = out_of_bag(grown)
    if not 0 < test.losses.sum() < len(test.rows) or 2 * len(test.rows) < len(grown.table):
        return False
    if has_tied_jury(grown) or not all(_is_clear(t, n) for t in trees for n in range(len(t))):
        return False
    work = sum(
        len(tree.splits(node, feature))
        for tree in trees
        for node in np.flatnonzero(~tree.is_leaf).tolist()
        for feature in drawn_at(tree, node)
    )
    numbers = len(grown.table.columns) - len(grown.table.categories)
    return work <= (_MORE_FOR_NUMBERS if numbers > 1 else _MOST_SPLITS_TO_SCORE) and not any(
        ballot.guessed
        for row in test.rows.tolist()
        for ballot in grown.forest.vote_steps(grown.table.row(row))
        if test.left_out[ballot.tree, row]
    )


def _is_clear(tree: Tree, node: int) -> bool:
    """No tie, and nothing that would need a rule which the sheet does not state."""
    group = tree.group(node)
    if tree.is_leaf[node]:
        stops = tree.depth[node] == DEPTH or max(group.counts) == group.draws
        return bool(stops) and group.counts.count(max(group.counts)) == 1
    drawn = drawn_at(tree, node)
    if len(drawn) > FEATURES_DRAWN:
        return False
    scores = np.sort(np.concatenate([tree.splits(node, name).impurities for name in drawn]))
    # The winner must stand out even for someone who rounds to two decimals.
    return bool(np.append(scores[1:], group.impurity).min() - scores[0] > 0.01)


def _telling_case(grown: Grown, luck: RandomState) -> Case | None:
    """A new case on which the trees vote two to one."""
    known = [tuple(grown.table.row(row).items()) for row in range(len(grown.table))]
    for _ in range(_CASES):
        case = mixed_case(grown.table, luck)
        ballots = list(grown.forest.vote_steps(dict(case.cells)))
        divided = len({ballot.vote for ballot in ballots}) == 2
        if divided and case.cells not in known and not any(ballot.guessed for ballot in ballots):
            return case
    return None


def _features(grown: Grown, index: int, luck: RandomState) -> tuple[tuple[Hashable, ...], ...]:
    """A pure child draws none, but a gap on the sheet would give it away, so it gets a decoy."""
    tree, names = grown.tree(index), list(grown.table.columns)

    def decoy() -> tuple[Hashable, ...]:
        return tuple(names[at] for at in sorted(luck.permutation(len(names))[:FEATURES_DRAWN]))

    return tuple(decoy() if tree.is_leaf[node] else drawn_at(tree, node) for node in places(tree))
