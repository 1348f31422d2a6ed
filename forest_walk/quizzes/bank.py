"""A pool of variants for each kind of question, in the terms that both formats share."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from forest_walk.questions.answers import Choice, Members, Number
from forest_walk.questions.concepts import CONCEPTS, concept_question
from forest_walk.questions.exercises import KINDS, Exercise, exercise, why_unsuitable
from forest_walk.questions.question import Question, numbered
from forest_walk.quizzes.givens import givens
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el, join
from forest_walk.text.numbers import decimal
from forest_walk.text.phrases import capital

# Practice numbers its questions from 1, so a student who practises does not meet these.
_FIRST, _TRIES_A_VARIANT = 1_000_000_000, 6
_OPTIONS = 5


class Answer(NamedTuple):
    value: str  # a number, or an option's HTML
    feedback: Html
    is_right: bool = False


class Item(NamedTuple):
    text: Html
    answers: list[Answer]
    tolerance: str | None  # None for a choice among the answers
    solution: Html


def exercises(table: Table, kind: str, variants: int, seed: int) -> list[Exercise]:
    """Each has one right answer, and no two look alike."""
    found: dict[str, Exercise] = {}
    for number in range(_FIRST, _FIRST + 20 + _TRIES_A_VARIANT * variants):
        made = exercise(table, "quiz", seed, kind, number)
        if made and len(made.question.right) == 1 and not _rests_on_a_tie(made):
            found.setdefault(join(made.question.prompt, givens(made)), made)
        if len(found) == variants:
            return list(found.values())
    raise ValueError(
        f"{table.story.title} gives only {len(found)} different questions without ties on "
        f"“{KINDS[kind].title}”. Ask for fewer variants, or use another table."
    )


def _rests_on_a_tie(made: Exercise) -> bool:
    """A level leaf answers by a rule that the question does not state."""
    if made.question.kind not in ("trace", "vote", "regions"):
        return False
    trees = range(made.grown.settings.trees) if made.question.kind == "vote" else [made.tree]
    leaves = (t.groups.counts[t.is_leaf] for t in map(made.grown.tree, trees))
    return any(((c == c.max(axis=1, keepdims=True)).sum(axis=1) > 1).any() for c in leaves)


def pools(table: Table, variants: int, seed: int) -> dict[str, list[Item]]:
    """By title. The questions that ask why do not vary, so their pool has them all."""
    if fault := why_unsuitable(table):
        raise ValueError(f"A quiz is worked by hand. {fault} Try Tennis.")
    made = {
        kind.title: [_item(e.question, givens(e)) for e in exercises(table, name, variants, seed)]
        for name, kind in KINDS.items()
    }
    return made | {"Why it works": [_item(concept_question(n), None) for n in range(len(CONCEPTS))]}


def _item(question: Question, shown: Content) -> Item:
    form, tolerance, how = question.form, None, None
    if isinstance(form, Number):
        tolerance, answers = f"{float(form.tolerance):g}", list(_numbers(question, form))
        how = el("p", f"Give a decimal with three places. It must be within {tolerance}.")
    else:
        answers = _options(question, form)
    steps = el("ol", [el("li", line) for line in question.working])
    return Item(
        _as_text(el("p", question.prompt), shown, how),
        answers,
        tolerance,
        _as_text(steps, el("p", question.conclusion)),
    )


def _as_text(*content: Content) -> Html:
    """The class keeps a course site from reading a table's dollar signs as mathematics."""
    return el("div.mathjax_ignore.tex2jax_ignore", content)


def _numbers(question: Question, form: Number) -> Iterator[Answer]:
    taken = [Fraction(question.right[0])]
    yield Answer(f"{float(taken[0]):.6f}", _as_text("Right."), True)
    for slip in question.slips:
        if all(abs(Fraction(slip.answer) - other) > 2 * form.tolerance for other in taken):
            taken.append(Fraction(slip.answer))
            yield Answer(f"{float(slip.answer):.6f}", _as_text(slip.diagnosis))


def _options(question: Question, form: Choice | Members) -> list[Answer]:
    """A set of rows becomes a choice among the right one, the known slips' and some near it."""
    right, told = question.right[0], dict[Any, str]()
    for slip in question.slips:
        told.setdefault(slip.answer, slip.diagnosis)
    if isinstance(form, Choice):
        options: list[Any] = list(form.options)
    else:
        near = [right ^ {(max(right, default=0) + 2 * step + 1) % form.total} for step in range(4)]
        options = sorted(list(dict.fromkeys([right, *told, *near]))[:_OPTIONS], key=sorted)
    return [
        Answer(
            _as_text(capital(numbered(form.noun, option)) if isinstance(form, Members) else option),
            _as_text("Right." if option == right else told.get(option, question.hint)),
            option == right,
        )
        for option in options
    ]


def slips_listed(item: Item) -> Html:
    """For a site that cannot reply to a particular wrong number."""
    wrong = [answer for answer in item.answers if not answer.is_right]
    return el("ul", [el("li", f"If you got {decimal(float(a.value))}:", a.feedback) for a in wrong])
