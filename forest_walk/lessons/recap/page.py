"""The end of the course: six questions to answer from memory, and where each was shown."""

from typing import NamedTuple

from forest_walk.stage.controls import anchor, scrubber, slider
from forest_walk.stage.frame import lesson_rail, lesson_transport
from forest_walk.stage.panels import panel
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Html, bold, classes, el, join
from forest_walk.visits.visit import Visit


class Point(NamedTuple):
    question: str
    answer: str
    page: str  # where it shows, with the table and the view
    data: str
    view: str | None = None


POINTS = [
    Point(
        "How does a tree choose a question?",
        "It takes the split that leaves its groups least mixed, and repeats that in each group.",
        "tree", "tennis", "grow",
    ),
    Point(
        "Why is one tree not enough?",
        "Grown in full, it memorises flukes. Another sample gives quite another tree.",
        "plane", "circles", "steady",
    ),
    Point(
        "Why draw rows?",
        "Trees that learn from different samples make different mistakes, which a vote can cancel.",
        "why", "digits", "ingredients",
    ),
    Point(
        "Why draw features?",
        "Otherwise the strongest features lead every tree, and the trees go wrong together.",
        "why", "digits", "contest",
    ),
    Point(
        "What does “out of bag” mean?",
        "A row that a tree never drew. Let only such trees vote on each row, and the test is fair.",
        "oob", "digits",
    ),
    Point(
        "What can a forest not do?",
        "Answer beyond the range that it has seen, or tell you what causes what.",
        "regression", "cars", "beyond",
    ),
]  # fmt: skip
_COLUMNS = {"One tree": range(2), "A crowd of them": range(2, 4), "Trusting it": range(4, 6)}


def scene(visit: Visit) -> Scene:
    shown = visit.link.integer("shown", 0, len(POINTS))
    narration = "That is the course. Now grow a forest on a table of your own."
    if shown < len(POINTS):
        narration = f"Answer it aloud before you look: {bold(POINTS[shown].question)}"
    where = f"{shown} of {len(POINTS)} answers"
    return Scene(
        link=visit.to(shown=shown),
        narration=narration,
        panels=[
            panel(title, None, el("div.recap", [_card(visit, at, shown) for at in points]))
            for title, points in _COLUMNS.items()
        ],
        columns="1 1 1",
        rail=lesson_rail(visit),
        footer=join(
            lesson_transport(visit, "Show the answer" if shown < len(POINTS) else None, shown > 0),
            scrubber(where, slider("shown", shown, 0, len(POINTS), where, visit.to(), steps=True)),
        ),
        next=visit.to(shown=shown + 1) if shown < len(POINTS) else None,
        back=visit.to(shown=shown - 1) if shown else None,
    )


def _card(visit: Visit, at: int, shown: int) -> Html:
    question, answer, page, data, view = POINTS[at]
    again = anchor("a.deeper", visit.on_table(data, page, view=view), "See it again")
    return el(
        "div.card",
        el("strong", question),
        [el("p", answer, data_reply=at == shown - 1), again] if at < shown else None,
        cls=classes(winner=at == shown),
    )
