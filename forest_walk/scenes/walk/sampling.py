"""A tree draws its rows."""

import numpy as np

from forest_walk.markup import Html, bold, el
from forest_walk.pictures.panels import definitions, heading, panel
from forest_walk.pictures.rows import data_table
from forest_walk.pictures.sample import count_grid, page_of, sample_figures, sample_slots
from forest_walk.scenes.controls import anchor
from forest_walk.scenes.walk.stage import Shot, Stage
from forest_walk.scenes.walk.timeline import Position
from forest_walk.words.draws import drawing, left_out
from forest_walk.words.phrases import count


def start_shot(stage: Stage) -> Shot:
    table, number = stage.table, stage.moment.tree + 1
    draws = f"{count(len(stage.tree.sample), 'random draw')} from the {table.story.noun}s"
    if stage.visit.settings.replace == "yes":
        how = f"{bold('bootstrap sample')}: {draws}, putting each row back after it is drawn."
    else:
        how = f"sample: {draws}, with none put back."
        how += " That will be the whole table." * (len(stage.tree.sample) == len(table))
    fresh = "" if number == 1 else " It knows nothing of the trees before it."
    return Shot(f"Tree {number} will learn from its own {how}{fresh}", _panels(stage))


def draw_shot(stage: Stage) -> Shot:
    drawn, step = stage.moment.subject, stage.position.step
    since = stage.timeline.draw_stops[step - 2] if step > 1 else 0
    replace = stage.visit.settings.replace == "yes"
    narration = drawing(stage.table, stage.tree.sample, since, drawn, replace)
    single = drawn - since == 1
    row = int(stage.tree.sample[drawn - 1]) if single else None
    return Shot(narration, _panels(stage, row), seconds=1.2 if single and drawn > 1 else None)


def sample_shot(stage: Stage) -> Shot:
    missed = left_out(stage.table, stage.tree.draw_counts, stage.visit.settings.replace == "yes")
    return Shot(f"Tree {stage.moment.tree + 1}’s sample is complete. {missed}", _panels(stage))


def _panels(stage: Stage, row: int | None = None) -> list[Html]:
    table, (phase, index, drawn) = stage.table, stage.moment
    sample, finished = stage.tree.sample, phase == "sample"
    draws = np.bincount(sample[:drawn], minlength=len(table))
    terms = ["Bootstrap sample"] * (stage.visit.settings.replace == "yes")
    terms += ["Out of bag"] * finished
    grid = count_grid(
        table,
        stage.grown.forest.draw_counts_,
        page_of(index, stage.visit.settings.trees, 6 if index < 6 else 12),
        tree_link=lambda tree: stage.link(Position(tree + 1, len(stage.timeline.draw_stops) + 1)),
        tree=index,
        unfinished=None if finished else draws,
        begun=index + 1,
    )
    deeper = stage.visit.to("bootstrap", tree=index + 1)
    return [
        panel("The table", "rows are drawn from here", data_table(table, draws, finished, now=row)),
        panel(
            f"Tree {index + 1}’s sample",
            "in the order drawn",
            sample_slots(table, sample, drawn),
            sample_figures(table, draws, finished),
            foot=definitions(*terms),
        ),
        panel(
            "Samples so far",
            f"how often each tree drew each {table.story.noun}",
            grid,
            el("div.hint", heading("Why draw at random?"), _WHY) if index < 6 else None,
            foot=anchor("a.deeper", deeper, "Go deeper: draw a thousand samples"),
        ),
    ]


_WHY = (
    "Trees that learn from the same rows tend to make the same mistakes. Give each its own "
    "sample and they go wrong in different places, so the others can outvote them."
)
