"""The screens on handwritten digits: the payoff, and the test that comes free."""

from functools import cache
from math import hypot
from typing import NamedTuple

import numpy as np

from forest_core import Forest
from forest_walk.forests.fitting import Rows, features_of, fit
from forest_walk.forests.gap import SEEDS, Gap, luck_of
from forest_walk.forests.settings import Settings
from forest_walk.forests.trials import Trial
from forest_walk.lessons.start.screen import Place, Shown, caption, choice, choice_row, tree_mark
from forest_walk.stage.pictures.pixels import row_picture
from forest_walk.stage.pictures.tokens import answer_style
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import PIXELS
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.numbers import percent

ROUNDS = tuple(str(number) for number in range(1, SEEDS + 1))
JURIES = ("1", "2", "3")
_TREES, _WALL = 100, 60
_NUMERALS = {"Three": 3, "Five": 5, "Eight": 8, "Nine": 9}
_RIVALS = {
    "One tree": Trial.one_tree,
    f"{_TREES} trees, drawing rows": Trial.bagging,
    f"{_TREES} trees, drawing rows and features": Trial.random_forest,
}


class Reader(NamedTuple):
    forest: Forest
    seen: Rows
    unseen: Rows
    misread: Rows  # of the unseen


@cache
def reader(rival: int, seed: int) -> Reader:
    table = bundled_table("digits")
    trial = list(_RIVALS.values())[rival](Trial(table, Settings("digits", seed, _TREES)))
    seen, unseen = trial.division(seed)
    forest = fit(table, trial.settings.forest_parameters(table), seen)
    wrong = forest.predict(features_of(table, unseen)) != table.target_values[unseen]
    return Reader(forest, seen, unseen, unseen[wrong])


def contest(place: Place) -> Shown:
    table = bundled_table("digits")
    if place.pick is None:
        _, seen, unseen, _ = reader(0, 0)
        return Shown(
            "Can it read handwriting?",
            f"Each picture is a row, and its {len(PIXELS)} pixels are its features. We teach with "
            f"{len(seen)} threes, fives, eights and nines, and test on {len(unseen)} others.",
            el("div.wall", [row_picture(table, row) for row in seen[:_WALL].tolist()]),
            then=("Count the mistakes", ROUNDS[0]),
        )
    readers = [reader(rival, int(place.pick) - 1) for rival in range(len(_RIVALS))]
    tree, bagging, forest = (len(each.misread) for each in readers)
    stacks = [
        el(
            "div",
            el("p", el("strong", len(each.misread)), " misread"),
            el(
                "div",
                [row_picture(table, row) for row in each.misread.tolist()],
                aria_hidden="true",
            ),
            caption(name),
        )
        for name, each in zip(_RIVALS, readers, strict=True)
    ]
    again = choice("↻ Shuffle the digits and try again", place.to(_after(place.pick, ROUNDS)))
    return Shown(
        f"From {tree} mistakes to {forest}.",
        f"Of {len(readers[0].unseen)} unseen digits, one tree misreads {tree}. A crowd that draws "
        f"rows misreads {bagging}. A {bold('random forest')}, which draws features too, "
        f"misreads {forest}.",
        el("div.stacks", stacks),
        choice_row(again),
    )


def out_of_bag(place: Place) -> Shown:
    table, (forest, seen, unseen, misread) = bundled_table("digits"), reader(len(_RIVALS) - 1, 0)
    at = int(place.pick or 1) - 1
    row, jury = int(seen[at]), np.flatnonzero(forest.draw_counts_[:, at] == 0).tolist()
    votes = forest.votes(features_of(table, seen[at : at + 1]))[0]

    def mark(tree: int) -> Html:
        if place.pick and tree in jury:
            style = f"{answer_style(table, votes[tree])} voting"
            return tree_mark(tree, _NUMERALS[votes[tree]], style)
        return tree_mark(tree, cls=classes(now=tree in jury, spent=tree not in jury))

    trees = el(
        "div",
        el("div.grove", map(mark, range(_TREES)), aria_hidden="true"),
        caption(f"{bold(len(jury))} of the {_TREES} trees never drew it. The faint ones did."),
    )
    digit = el("div", row_picture(table, row), caption("One of the teaching digits"))
    if place.pick is None:
        return Shown(
            "The rows left out test it for free.",
            f"The rows that a tree drew are its bag. The rest are {bold('out of bag')}. The "
            f"{len(jury)} green trees never saw this digit, so it is a fair test of them.",
            el("div.jury", digit, trees),
            then=("Ask only those trees", JURIES[0]),
        )
    said, wrong = forest.oob_prediction_[at], 1 - forest.oob_score_
    result = "right" if said == table.target_values[row] else "wrong"
    tests = forest.oob_prediction_ != table.target_values[seen], np.isin(unseen, misread)
    gap = Gap(wrong, len(misread) / len(unseen), hypot(*(luck_of(1.0 * test) for test in tests)))
    scores = [
        caption(el("strong", percent(wrong, 1)), f" wrong out of bag, of {len(seen)} digits"),
        caption(
            el("strong", percent(gap.rival, 1)),
            f" wrong of the {len(unseen)} unseen digits",
        ),
    ]
    agreement = el(
        "small",
        "The two tests differ."
        if gap.sign()
        else "The two tests agree: a gap this small could be chance.",
    )
    return Shown(
        "Only trees that never saw it vote.",
        f"They say {bold(said)}: {result}. Do that for every "
        f"teaching digit, and you get the {bold('out-of-bag error')}: a test that needs no spare "
        "digits.",
        el("div.jury", digit, trees, el("div.scores", scores, agreement)),
        choice_row(choice("↻ Another digit", place.to(_after(place.pick, JURIES)))),
    )


def _after(pick: str, picks: tuple[str, ...]) -> str:
    return picks[int(pick) % len(picks)]
