"""Narration of the out-of-bag test."""

from forest_core import Verdict
from forest_walk.markup import bold
from forest_walk.summaries.out_of_bag import OutOfBag
from forest_walk.tables.table import Table
from forest_walk.words.numbers import percent, significant
from forest_walk.words.phrases import capital, count, listed, verb
from forest_walk.words.verdicts import outcome


def error_text(table: Table, error: float | None) -> str:
    if error is None:
        return "–"
    return significant(error) if table.is_regression else percent(error, 1)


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
    truth = table.target_values[row]
    mark = (
        "" if table.is_regression else f": {bold('right' if verdict.answer == truth else 'wrong')}"
    )
    return (
        f"{capital(only + who)} never drew {name}, so {only.lower()}"
        f"{verb(len(trees), 'it answers', 'they answer')}. "
        f"{outcome(test.grown, verdict)} The truth is {table.answer_text(truth)}{mark}."
    )


def overall(test: OutOfBag) -> str:
    table, tested = test.grown.table, len(test.rows)
    if test.error is None:
        return (
            f"No {table.story.noun} was left out by any tree, so there is nothing to test on: "
            "this forest has no out-of-bag error."
        )
    guess, baseline = test.baseline
    rows = count(tested, table.story.noun)
    found = f"the mean squared error on {rows} is"
    if not table.is_regression:
        found = f"the forest gets {int(test.losses.sum()):,} of {rows} wrong: an error of"
    verdict = ", so the forest does better"
    if test.error >= baseline:
        verdict = f": {'on so few rows' if table.is_small else 'here'} the forest does no better"
    return (
        f"Out of bag, {found} {bold(error_text(table, test.error))}. Always saying "
        f"{table.answer_text(guess)} has an error of {error_text(table, baseline)}{verdict}."
    )


def caveat(table: Table) -> str | None:
    if not table.is_small:
        return None
    return (
        f"{capital(count(len(table), table.story.noun))} suit arithmetic, but are too few to show "
        "that forests work. Try a larger table, such as Penguins."
    )
