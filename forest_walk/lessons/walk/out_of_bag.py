"""The forest is tested on the rows that its trees left out."""

from collections.abc import Sequence
from functools import partial

from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.stage.controls import anchor
from forest_walk.stage.frame import rare_class_link
from forest_walk.stage.panels import definitions, panel
from forest_walk.stage.pictures.jury import jury_of
from forest_walk.stage.pictures.out_of_bag import (
    confusion_matrix,
    grid_panel,
    headline,
    misses_histogram,
    score_card,
    score_doubts,
    too_few_rows,
)
from forest_walk.stage.timeline import Position
from forest_walk.stage.words import out_of_bag as words
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import plural


def grid_shot(walk: Walk) -> Shot:
    noun = walk.table.story.noun
    narration = (
        f"Can we trust this forest? Testing a tree on {plural(noun)} it learned from would be "
        f"cheating. So each {noun} is judged only by the trees for which it is "
        f"{bold('out of bag')}."
    )
    plan = [
        f"Take one {noun}, and find the rings in its column: the trees that never drew it.",
        "Let only those trees answer, as a small forest.",
        f"Compare their answer with the truth. Repeat for every {noun}.",
    ]
    how = panel(
        "A fair test",
        "with no rows set aside",
        el("ol.plan", [el("li", text) for text in plan]),
        foot=definitions("Out of bag"),
    )
    return Shot(narration, [grid(walk, None), how, score_panel(walk, [])])


def jury_shot(walk: Walk) -> Shot:
    row, here = walk.moment.subject, partial(walk.link, walk.position)
    tested = walk.timeline.tested_rows[: walk.position.step]
    narration, panels = jury_of(walk.visit, row, walk.juror, partial(_row_link, walk), here)
    return Shot(narration, panels if walk.juror else [*panels, score_panel(walk, tested)])


def error_shot(walk: Walk) -> Shot:
    test, visit = out_of_bag(walk.grown), walk.visit
    result = panel(
        "The verdict",
        "and that is the whole algorithm",
        headline(test),
        score_doubts(visit),
        rare_class_link(visit),
        confusion_matrix(test),
        misses_histogram(test) if walk.table.is_regression else None,
        too_few_rows(visit),
        foot=anchor("a.deeper", visit.to("oob"), "Go deeper: the error as trees are added"),
    )
    every = range(len(walk.table))
    last = score_panel(walk, walk.timeline.tested_rows if walk.table.is_regression else every)
    return Shot(words.overall(test), [grid(walk, None), result, last])


def grid(walk: Walk, row: int | None) -> Html:
    return grid_panel(out_of_bag(walk.grown), row, partial(_row_link, walk))


def _row_link(walk: Walk, row: int) -> str:
    tested = walk.timeline.tested_rows
    if row in tested:
        return walk.approach(Position(walk.timeline.test, tested.index(row) + 1))
    return walk.visit.to("oob", row=row + 1)


def score_panel(walk: Walk, rows: Sequence[int]) -> Html:
    table = walk.table
    return panel(
        "The score" if table.is_small or len(rows) == len(table) else "A few examples",
        f"{len(rows):,} of {len(table):,} {table.nouns}",
        score_card(out_of_bag(walk.grown), rows, rows[-1] if rows else None),
        foot=definitions("Out-of-bag error"),
    )
