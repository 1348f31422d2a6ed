"""The textbook is the engine's default forest, draw for draw."""

import inspect
import random
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pandas as pd
import pytest
from examples import tennis

from forest_core import FeaturesDrawn, ForestClassifier, NodeSplit, RowDrawn, textbook


def random_table(luck):
    rows, X = luck.choice([1, 2, 6, 14, 40]), {}
    for name in "abcdefghi"[: luck.choice([1, 2, 4, 5, 9])]:
        values = luck.choice(
            [
                [luck.randint(-30, 30) / 10 for _ in range(luck.choice([1, 3, 30]))],
                [luck.gauss(0, 10 ** luck.randint(-9, 9)) for _ in range(rows)],
                range(5),
                "zyxwvu"[: luck.randint(1, 6)],
            ]
        )
        X[name] = luck.choices(values, k=rows)
    return X, luck.choices("QPSR"[: luck.randint(1, 4)], k=rows)


def told_by_the_engine(forest, tree):
    """Its steps, as the textbook tells them."""
    yield "tree", tree
    for step in forest.steps(tree):
        if isinstance(step, RowDrawn):
            yield "row", step.row
        elif isinstance(step, FeaturesDrawn):
            yield from (("feature", feature) for feature in step.features)
        elif isinstance(step, NodeSplit):
            split = step.split
            question = split.branches[0].categories or pytest.approx(split.threshold, rel=1e-13)
            yield "split", (split.feature, question, pytest.approx(split.impurity))
        elif hasattr(step, "answer"):
            # A node that no feature can split has drawn them all in vain.
            yield from [("feature", ANY)] * forest.n_features_in_ * (step.reason != "pure")
            yield "leaf", step.answer


@pytest.mark.parametrize("number", range(150))
def test_any_seed_gives_the_engines_draws_trees_and_votes(number):
    luck, told = random.Random(number), []
    (X, y), seed = random_table(luck), luck.choice([number, luck.randrange(2**63)])

    def tell(step, found):
        if step == "split":
            found = found.feature, found.question, float(found.score)
        told.extend([(step, found)] * (step != "score"))

    trees = textbook.forest(X, y, 4, seed, tell)
    forest = ForestClassifier(4, random_state=seed).fit(pd.DataFrame(X), y)
    assert told == [step for tree in range(4) for step in told_by_the_engine(forest, tree)]
    for _ in range(10):
        case = {name: luck.choice(column) for name, column in X.items()}
        leaves = [textbook.descend(X, tree, case) for tree in trees]
        assert [leaf.answer for leaf in leaves] == [step.vote for step in forest.vote_steps(case)]
        assert textbook.vote(leaves, y) == forest.verdict(case).answer
    error = textbook.out_of_bag(X, y, trees, tell)
    assert error == pytest.approx(1 - forest.oob_score_, nan_ok=True)


def test_the_hook_is_called_from_inside_the_algorithm():
    callers = set()
    X, y = {"x": [1, 2, 3, 4]}, list("aabb")
    textbook.forest(X, y, 3, 0, lambda step, _: callers.add((step, inspect.stack()[1].function)))
    assert {("row", "draw_rows"), ("split", "grow"), ("leaf", "grow")} <= callers


def test_it_is_short_and_runs_alone_on_the_standard_library(tmp_path):
    copy = Path(shutil.copy(textbook.__file__, tmp_path))
    assert len(copy.read_text(encoding="utf-8").splitlines()) < 200
    printed = subprocess.check_output([sys.executable, "-I", "-S", copy], text=True)
    forest = ForestClassifier(6, random_state=527).fit(*tennis())
    assert f"Out-of-bag error: {1 - forest.oob_score_:.1%}" in printed
    rows = [int(line.split()[1]) - 1 for line in printed.splitlines() if " row: " in line]
    assert rows == [row for tree in range(6) for row in forest.tree(tree).sample]
    assert printed.count("split: ") == sum((~forest.tree(t).is_leaf).sum() for t in range(6))
