"""The forest is tested on the rows that its trees left out."""

from functools import partial

from forest_walk.markup import Html, bold, el
from forest_walk.pictures.panels import aside, definitions, panel
from forest_walk.pictures.testing import (
    confusion_matrix,
    grid_panel,
    headline,
    misses_histogram,
    score_card,
)
from forest_walk.scenes.controls import anchor
from forest_walk.scenes.doubts import score_doubts
from forest_walk.scenes.jury import jury_of
from forest_walk.scenes.walk.stage import Shot, Stage
from forest_walk.scenes.walk.timeline import Position
from forest_walk.summaries.out_of_bag import out_of_bag
from forest_walk.words import testing as words


def grid_shot(stage: Stage) -> Shot:
    noun = stage.table.story.noun
    narration = (
        f"Can we trust this forest? Testing a tree on {noun}s it learned from would be cheating. "
        f"So each {noun} is judged only by the trees for which it is {bold('out of bag')}."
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
    return Shot(narration, [grid(stage, None), how, score_panel(stage, 0)])


def jury_shot(stage: Stage) -> Shot:
    row, here = stage.moment.subject, partial(stage.link, stage.position)
    narration, panels = jury_of(stage.visit, row, stage.juror, partial(_row_link, stage), here)
    return Shot(
        narration, panels if stage.juror else [*panels, score_panel(stage, stage.position.step)]
    )


def error_shot(stage: Stage) -> Shot:
    test, visit = out_of_bag(stage.grown), stage.visit
    caveat = words.caveat(stage.table)
    result = panel(
        "The verdict",
        "and that is the whole algorithm",
        headline(test),
        score_doubts(visit),
        confusion_matrix(test),
        misses_histogram(test) if stage.table.is_regression else None,
        aside(caveat) if caveat else None,
        foot=anchor("a.deeper", visit.to("oob"), "Go deeper: the error as trees are added"),
    )
    last = score_panel(stage, len(stage.timeline.tested_rows))
    return Shot(words.overall(test), [grid(stage, None), result, last])


def grid(stage: Stage, row: int | None) -> Html:
    return grid_panel(out_of_bag(stage.grown), row, partial(_row_link, stage))


def _row_link(stage: Stage, row: int) -> str:
    tested = stage.timeline.tested_rows
    if row in tested:
        return stage.approach(Position(stage.timeline.test, tested.index(row) + 1))
    return stage.visit.to("oob", row=row + 1)


def score_panel(stage: Stage, tested: int) -> Html:
    rows, table = stage.timeline.tested_rows[:tested], stage.table
    return panel(
        "The score" if table.is_small else "A few examples",
        f"{tested} of {len(table):,} {table.story.noun}s",
        score_card(out_of_bag(stage.grown), rows, rows[-1] if rows else None),
        foot=definitions("Out-of-bag error"),
    )
