"""The two questions that a lesson ends with."""

from functools import partial

from forest_walk.questions.attempt import Attempt
from forest_walk.questions.concepts import CONCEPTS, concept_question
from forest_walk.questions.pictures import covered, solution
from forest_walk.stage.panels import panel
from forest_walk.stage.tabbed import Slide, Tab, View
from forest_walk.text.markup import el


def _check(tab: Tab) -> Slide:
    link = tab.visit.link
    indices = [at for at, concept in enumerate(CONCEPTS) if concept.page == link.page]
    number = link.integer("number", 1, len(indices), len(indices) if tab.at_end else 1)
    index, to = indices[number - 1], partial(tab.to, number=number)
    attempt = Attempt.read(link, concept_question(index, tab.visit.away_to), to)
    onward = ("Next question", tab.to(number=number + 1)) if number < len(indices) else None
    back = tab.to(number=number - 1, help="solution") if number > 1 else None
    asking = f"Question {number} of {len(indices)}. Choose the answer that you believe."
    return Slide(
        values={"number": number, "answer": attempt.answer, "help": attempt.help},
        narration=attempt.question.conclusion if attempt.is_over else asking,
        panels=[
            panel(CONCEPTS[index].prompt, None, attempt.box(f"concept {index}")),
            panel(
                "Why",
                None,
                solution(attempt.question) if attempt.is_over else covered("Answer first"),
            ),
        ],
        columns="3 2",
        controls=el("div.scrubber"),
        next=onward if attempt.is_over else ("Show the answer", attempt.link(help="solution")),
        back=to() if attempt.is_over else back,
        likely=attempt.likely[:-1],
    )


CHECK = {"check": View("Check yourself", _check, quiet=True)}
