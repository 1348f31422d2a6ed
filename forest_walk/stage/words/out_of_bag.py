"""Narration of the out-of-bag test."""

from functools import partial

from forest_core import Verdict
from forest_walk.forests.gap import Gap
from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.forests.recount import Recount, recount
from forest_walk.stage.words.findings import error_sign, error_text, in_points
from forest_walk.stage.words.verdicts import outcome
from forest_walk.tables.doubts import giveaway
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.phrases import capital, count, listed, verb

R_SQUARED = "Perfect answers would score 1, and always saying the mean scores 0."


def jury(test: OutOfBag, row: int, verdict: Verdict | None) -> str:
    table, trees = test.grown.table, test.jury(row)
    name = bold(table.row_name(row))
    if verdict is None:
        return (
            f"Every tree drew {name}, so no tree can judge it fairly. "
            "It gets no out-of-bag answer and is left out of the score."
        )
    who = f"{verb(len(trees), 'tree', 'trees')} {listed(tree + 1 for tree in trees)}"
    who = who if len(trees) <= 6 else count(len(trees), "tree")
    only = "Only " * (len(trees) < test.grown.settings.trees)
    return (
        f"{capital(only + who)} never drew {name}, so {only.lower()}"
        f"{verb(len(trees), 'it answers', 'they answer')}. {ruling(test, row, verdict)}"
    )


def ruling(test: OutOfBag, row: int, verdict: Verdict) -> str:
    table, truth = test.grown.table, test.grown.table.target_values[row]
    mark = f": {bold('right' if verdict.answer == truth else 'wrong')}" * (not table.is_regression)
    return f"{outcome(test.grown, verdict)} The truth is {table.answer_text(truth)}{mark}."


def overall(test: OutOfBag) -> str:
    table, tested = test.grown.table, len(test.rows)
    if test.error is None:
        return (
            f"No {table.story.noun} was left out by any tree, so there is nothing to test on: "
            "this forest has no out-of-bag error."
        )
    rows = count(tested, table.story.noun)
    found = f"the mean squared error on {rows} is"
    if not table.is_regression:
        found = f"the forest gets {int(test.losses.sum()):,} of {rows} wrong: an error of"
    error = error_text(table, test.error)
    if (again := recount(test.grown)) is None:
        return f"Out of bag, {found} {bold(error)}. {_against(Recount.of(test))}"
    flattered = f"The out-of-bag error is {error}, but copies of a row tell its jury the answer."
    if again.gap is None:
        return f"{flattered} Without them there is nothing to test on."
    honest = bold(error_text(table, again.gap.figure))
    return f"{flattered} With each row once it is {honest}. {_against(again)}"


def _against(found: Recount) -> str:
    assert found.gap
    table = found.table
    return (
        f"Always saying {table.answer_text(found.guess)} has an error of "
        f"{error_text(table, found.gap.rival)}{against_one_answer(table, found.gap)}."
    )


def against_one_answer(table: Table, gap: Gap) -> str:
    """How a sentence that gives both errors ends."""
    if (name := giveaway(table)) is not None:
        return f", but {bold(table.short(name))} alone gives every answer"
    if error_sign(table, gap) < 0:
        return ", so the forest does better"
    if Gap(gap.figure, gap.rival).sign(partial(error_text, table)) >= 0:
        return f": {'on so few rows' if table.is_small else 'here'} the forest does no better"
    return f": {'on so few rows, the' if table.is_small else 'so small a'} gap could be luck"


def caveat(test: OutOfBag) -> str:
    table = test.grown.table
    rows, noun = len(table), table.story.noun
    lead = f"{capital(count(rows, noun))} suit arithmetic, but are too few to show a win"
    if table.is_regression or not len(test.rows):
        return f"{lead}: one miss can swing the whole error."
    return f"{lead}: one lucky {noun} moves the error by {in_points(1 / len(test.rows))} points."
