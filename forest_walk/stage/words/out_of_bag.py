"""Narration of the out-of-bag test."""

from functools import partial

from forest_core import Verdict
from forest_walk.forests.gap import Gap
from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.forests.recount import Recount, recount
from forest_walk.stage.words.findings import error_sign, error_text, in_points
from forest_walk.stage.words.verdicts import outcome
from forest_walk.tables.doubts import giveaway
from forest_walk.text.markup import bold
from forest_walk.text.phrases import capital, count, listed, plural

R_SQUARED = "Perfect answers would score 1, and always saying the mean scores 0."


def jury(test: OutOfBag, row: int, verdict: Verdict | None) -> str:
    table, trees = test.grown.table, test.jury(row)
    name = bold(table.row_name(row))
    if verdict is None:
        return (
            f"Every tree drew {name}, so no tree can judge it fairly. "
            "It gets no out-of-bag answer and is left out of the score."
        )
    who = f"{plural('tree', len(trees))} {listed(tree + 1 for tree in trees)}"
    who = who if len(trees) <= 6 else count(len(trees), "tree")
    asked = {
        (True, True): f"Only {who} never drew {name}, so only it answers.",
        (True, False): f"Only {who} never drew {name}, so only they answer.",
        (False, True): f"{capital(who)} never drew {name}, so it answers.",
        (False, False): f"{capital(who)} never drew {name}, so they answer.",
    }[len(trees) < test.grown.settings.trees, len(trees) == 1]
    return f"{asked} {ruling(test, row, verdict)}"


def ruling(test: OutOfBag, row: int, verdict: Verdict) -> str:
    table, truth = test.grown.table, test.grown.table.target_values[row]
    said, text = outcome(test.grown, verdict), table.answer_text(truth)
    if table.is_regression:
        return f"{said} The truth is {text}."
    return f"{said} The truth is {text}: {bold('right' if verdict.answer == truth else 'wrong')}."


def overall(test: OutOfBag) -> str:
    table, tested = test.grown.table, len(test.rows)
    if test.error is None:
        return (
            f"No {table.story.noun} was left out by any tree, so there is nothing to test on: "
            "this forest has no out-of-bag error."
        )
    rows, error = count(tested, table.story.noun), error_text(table, test.error)
    if (again := recount(test.grown)) is None:
        found = f"Out of bag, the mean squared error on {rows} is {bold(error)}."
        if not table.is_regression:
            found = (
                f"Out of bag, the forest gets {int(test.losses.sum()):,} of {rows} wrong: "
                f"an error of {bold(error)}."
            )
        return f"{found} {against_one_answer(Recount.of(test))}"
    flattered = f"The out-of-bag error is {error}, but copies of a row tell its jury the answer."
    if again.gap is None:
        return f"{flattered} Without them there is nothing to test on."
    honest = bold(error_text(table, again.gap.figure))
    return f"{flattered} With each row once it is {honest}. {against_one_answer(again)}"


def against_one_answer(found: Recount) -> str:
    table, gap = found.table, found.gap
    assert gap
    if (name := giveaway(table)) is not None:
        verdict = f"But {bold(table.short(name))} alone gives every answer."
    elif error_sign(table, gap) < 0:
        verdict = "So the forest does better."
    else:
        verdict = {
            (True, True): "On so few rows the forest does no better.",
            (True, False): "Here the forest does no better.",
            (False, True): "On so few rows, the gap could be luck.",
            (False, False): "So small a gap could be luck.",
        }[Gap(gap.figure, gap.rival).sign(partial(error_text, table)) >= 0, table.is_small]
    guess, error = table.answer_text(found.guess), error_text(table, gap.rival)
    return f"Always saying {guess} has an error of {error}. {verdict}"


def caveat(test: OutOfBag) -> str:
    table = test.grown.table
    rows, noun = len(table), table.story.noun
    lead = f"{capital(count(rows, noun))} suit arithmetic, but are too few to show a win."
    if table.is_regression or not len(test.rows):
        return f"{lead} One miss can swing the whole error."
    return f"{lead} One lucky {noun} moves the error by {in_points(1 / len(test.rows))} points."
