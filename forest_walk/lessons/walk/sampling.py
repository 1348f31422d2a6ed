"""A tree draws its rows."""

import numpy as np

from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import definitions, heading, panel
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.sample import count_grid, page_of, sample_figures, sample_slots
from forest_walk.stage.timeline import Position
from forest_walk.stage.words.draws import drawing, left_out
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import count


def start_shot(walk: Walk) -> Shot:
    table, number = walk.table, walk.moment.tree + 1
    draws = count(len(walk.tree.sample), "random draw")
    if walk.visit.settings.replace == "yes":
        narration = (
            f"Tree {number} will learn from its own {bold('bootstrap sample')}: {draws} from the "
            f"{table.nouns}, putting each row back after it is drawn."
        )
    else:
        narration = (
            f"Tree {number} will learn from its own sample: {draws} from the {table.nouns}, with "
            "none put back."
        )
        narration += " That will be the whole table." * (len(walk.tree.sample) == len(table))
    narration += " It knows nothing of the trees before it." * (number > 1)
    return Shot(narration, _panels(walk))


def draw_shot(walk: Walk) -> Shot:
    drawn, step = walk.moment.subject, walk.position.step
    since = walk.timeline.draw_stops[step - 2] if step > 1 else 0
    replace = walk.visit.settings.replace == "yes"
    narration = drawing(
        walk.table, walk.tree.sample, since, drawn, replace, walk.grown.forest.weighted_
    )
    single = drawn - since == 1
    row = int(walk.tree.sample[drawn - 1]) if single else None
    return Shot(narration, _panels(walk, row), seconds=1.2 if single and drawn > 1 else None)


def sample_shot(walk: Walk) -> Shot:
    missed = left_out(walk.table, walk.tree.draw_counts, walk.visit.settings.replace == "yes")
    return Shot(f"Tree {walk.moment.tree + 1}’s sample is complete. {missed}", _panels(walk))


def _panels(walk: Walk, row: int | None = None) -> list[Html]:
    table, (phase, index, drawn) = walk.table, walk.moment
    sample, finished = walk.tree.sample, phase == "sample"
    draws = np.bincount(sample[:drawn], minlength=len(table))
    terms = ["Bootstrap sample"] * (walk.visit.settings.replace == "yes")
    terms += ["Out of bag"] * finished
    grid = count_grid(
        table,
        walk.grown.forest.draw_counts_,
        page_of(index, walk.visit.settings.trees, 6 if index < 6 else 12),
        tree_link=lambda tree: walk.link(Position(tree + 1, len(walk.timeline.draw_stops) + 1)),
        tree=index,
        unfinished=None if finished else draws,
        begun=index + 1,
    )
    deeper = walk.visit.to("bootstrap", tree=index + 1)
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
