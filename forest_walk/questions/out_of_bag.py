"""Questions about the out-of-bag test."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from forest_walk.forests.case import Case
from forest_walk.forests.fitting import losses
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import OutOfBag, out_of_bag
from forest_walk.questions import voting
from forest_walk.questions.answers import TOLERANCE, Choice, Members, Number
from forest_walk.questions.question import Question, Slip, numbered
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent, significant
from forest_walk.text.phrases import capital, count

NO_ANSWER = "(no answer)"
_SEEN = "A tree that drew a row has seen its answer, so it may not vote on it."
_MOST_LISTED = 20


def jury_members(grown: Grown, row: int) -> Question:
    name, trees = grown.table.row_name(row), frozenset(range(grown.settings.trees))
    jury = frozenset(out_of_bag(grown).jury(row))
    return Question(
        kind="jury",
        prompt=f"The forest is being tested out of bag, and it is {name}’s turn. "
        f"{bold(f'Which trees may vote on {name}?')}",
        form=Members("tree", len(trees)),
        right=[jury],
        slips=[
            Slip("all-trees", trees, f"You let every tree vote. {_SEEN}"),
            Slip("in-bag", trees - jury, f"Those are the trees that drew it. {_SEEN}"),
        ],
        hint=f"Look for {row + 1} in each tree’s draws. Only a tree that lacks it is a fair judge.",
        working=[f"{capital(numbered('tree', trees - jury))} drew {name}.", _SEEN],
        conclusion=f"{bold(capital(numbered('tree', jury)))} may vote on {name}.",
    )


def jury_answer(grown: Grown, row: int) -> Question:
    table, test, case = grown.table, out_of_bag(grown), Case.of_row(grown.table, row)
    jury, verdict, name = test.jury(row), test.verdict(row), table.row_name(row)
    everyone, ballots = grown.verdict(case), grown.ballots(case)
    winners = voting.winners(verdict) if verdict else []
    form = voting.answer_form(table, [*winners, everyone.answer], len(ballots))
    slips = [
        Slip("all-trees", answer, f"That is what all the trees say together. {_SEEN}")
        for answer in voting.as_answers(table, [] if everyone.tied else [everyone.answer])
    ]
    if isinstance(form, Choice):
        if verdict is None:
            slips += [Slip("in-bag", option, _SEEN) for option in form.options]
        form = Choice([*form.options, NO_ANSWER])
        slips.append(Slip("no-jury", NO_ANSWER, f"Some tree never drew {name}, so it can answer."))
    elif verdict is None:
        form, slips = Choice(["A number", NO_ANSWER]), [Slip("all-trees", "A number", _SEEN)]
    who = numbered("tree", jury) if len(jury) <= _MOST_LISTED else count(len(jury), "tree")
    return Question(
        kind="jury-answer",
        prompt=f"We test the forest on {name}. {bold('What is its out-of-bag answer?')}"
        + voting.leeway(table, len(ballots)),
        form=form,
        right=voting.as_answers(table, winners) or [NO_ANSWER],
        slips=slips,
        hint=f"Keep only the trees that never drew {name}. {voting.how_to_combine(grown)}",
        working=[
            f"{capital(who)} left {name} out.",
            *(voting.votes_in_words(grown, [ballots[tree] for tree in jury]) if jury else ()),
        ],
        conclusion=voting.conclusion(grown, verdict)
        if verdict
        else f"Every tree drew {name}, so it gets {bold('no answer')}.",
    )


def error_rate(grown: Grown) -> Question:
    """For a forest that left at least one row out."""
    test, table = out_of_bag(grown), grown.table
    noun, tested = table.story.noun, len(test.rows)
    untested = np.setdiff1d(np.arange(len(table)), test.rows)
    wrong = test.rows[test.losses > 0]

    def named(rows: np.ndarray) -> str:
        return numbered(noun, rows) if table.is_small else count(len(rows), noun)

    error = Fraction(len(wrong), tested)
    question = Question(
        kind="error",
        prompt=f"Each {noun} is judged only by the trees that never drew it, if there are any. "
        f"{bold('What is the forest’s out-of-bag error?')}",
        form=Number(),
        right=[error],
        slips=[] if table.is_regression else _error_slips(test, len(wrong)),
        hint=f"Skip any {noun} that every tree drew. Of the rest, what share get the wrong answer "
        "from the trees that left them out?",
        working=[
            f"Every tree drew {named(untested)}, which leaves {tested:,} to test."
            if len(untested)
            else f"Every {noun} was left out by some tree, so all {tested:,} are tested.",
            f"The out-of-bag answer is wrong for {named(wrong)}.",
        ],
        conclusion=f"The error is {len(wrong):,}/{tested:,}, or {bold(percent(float(error), 1))}.",
    )
    return _as_squared_error(question, test) if table.is_regression else question


def _error_slips(test: OutOfBag, wrong: int) -> list[Slip]:
    table, tested = test.grown.table, len(test.rows)
    said = np.asarray(test.grown.forest.predict(table.columns))
    by_all = losses(table, said, np.arange(len(table)))
    everyone = f"That is the error when all the trees vote. {_SEEN}"
    slips = [
        Slip("count", wrong, "That is the count of wrong rows. Divide by how many were tested."),
        _all_rows_slip(test, wrong),
        Slip("all-trees", float(by_all.mean()), everyone),
        Slip("all-trees", float(by_all[test.rows].mean()), everyone),
        Slip("accuracy", 1 - Fraction(wrong, tested), "That is the share that is right."),
    ]
    if table.is_small:
        why = "That is the mean of each tree’s own error. Let the trees vote together on each row."
        slips.append(Slip("one-tree", test.mean_tree_error, why))
    return slips


def _all_rows_slip(test: OutOfBag, total: float) -> Slip:
    rows = len(test.grown.table)
    why = f"You divided by all {rows:,}. A row that every tree drew is not tested, so leave it out."
    return Slip("all-rows", total / rows, why)


def _as_squared_error(question: Question, test: OutOfBag) -> Question:
    total, tested = float(test.losses.sum()), len(test.rows)
    error = total / tested
    return replace(
        question,
        form=Number(False, TOLERANCE * Fraction(error)),
        right=[error],
        slips=[
            _all_rows_slip(test, total),
            Slip("root", error**0.5, "That is its square root. The error here stays squared."),
        ],
        hint="It is the mean of the squared misses, over the rows that could be tested.",
        working=[question.working[0], f"Their squared misses add up to {significant(total, 6)}."],
        conclusion=f"Divided by {tested:,}, the error is {bold(significant(error))}.",
    )
