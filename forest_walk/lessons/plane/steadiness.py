"""How far one tree and a forest move when their whole training sample is replaced."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_walk.forests.excerpt import excerpt
from forest_walk.forests.fitting import fit, shuffled
from forest_walk.forests.gap import Spread
from forest_walk.forests.grown import Subject
from forest_walk.forests.settings import Settings
from forest_walk.forests.trials import Trial
from forest_walk.lessons.plane import words
from forest_walk.lessons.plane.board import Board
from forest_walk.lessons.plane.painting import answer_map
from forest_walk.lessons.plane.plane import Plane
from forest_walk.lessons.plane.setup import Setup
from forest_walk.memo import memo
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, figure_line, panel
from forest_walk.stage.pictures.grids import patches
from forest_walk.stage.pictures.regions import canvas, fill
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trial_notes import RUN_AGAIN, new_seed
from forest_walk.tables.simulated import SHAPES, shape_columns
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, el
from forest_walk.text.phrases import count

SAMPLES = 5
_MOST_TREES = 100
_EVERY = 7  # cells apart. The figures are measured on these


class Swing(NamedTuple):
    """Of one kind of learner."""

    answers: NDArray[Any]  # (samples, cells), in the first round
    by_round: Spread


def steadiness_view(setup: Setup, tab: Tab) -> Slide:
    plane = setup.plane
    settings = replace(setup.settings, trees=min(setup.settings.trees, _MOST_TREES))
    tree, forest = swings(plane, settings)
    size, rounds = len(_samples(plane, settings, settings.seed)[0]), len(tree.by_round.values)
    source = f"In each round, each sample is {count(size, 'fresh point')} of this shape."
    if settings.data not in SHAPES:
        source = f"In each round, the points are dealt into {SAMPLES} samples of about {size:,}."
    return Board(setup, tab, {}).step(
        words.steadiness(plane, SAMPLES, tree.by_round, forest.by_round),
        [
            _panel(plane, "One tree", tree, rounds),
            _panel(plane, f"A forest of {settings.trees:,}", forest, rounds),
        ],
        tab.to("vote"),
        ("Try a slanted border", tab.to("slanted")),
        Subject(plane.table, settings, "the forest on the plane"),
        el("div.scrubber", source),
        button(RUN_AGAIN, tab.to(seed=new_seed(setup.visit))),
        with_pens=False,
    )


@memo(4)
def swings(plane: Plane, settings: Settings) -> tuple[Swing, Swing]:
    """One tree's, and the forest's."""
    trial = Trial(plane.table, settings)
    cells = plane.cells
    rounds = {seed: _samples(plane, settings, seed) for seed in trial.seeds}

    def answers(rules: Settings, seed: int, asked: NDArray[Any]) -> NDArray[Any]:
        said = []
        for number, sample in enumerate(rounds[seed]):
            own = replace(rules, seed=SAMPLES * seed + number, leaf=min(rules.leaf, len(sample)))
            said.append(fit(sample, own.forest_parameters(sample)).predict(asked))
        return np.array(said)

    def swing(rules: Settings) -> Swing:
        apart = (_apart(plane, answers(rules, seed, cells[::_EVERY])).mean() for seed in rounds)
        return Swing(answers(rules, settings.seed, cells), Spread.of(apart))

    return swing(trial.one_tree().but(cuts="best").settings), swing(settings)


def _samples(plane: Plane, settings: Settings, seed: int) -> list[Table]:
    """No two share a point. Classes are the numbers of their hues."""
    table = plane.numbered
    if settings.data not in SHAPES:
        parts = np.array_split(
            np.resize(shuffled(len(table), seed), max(SAMPLES, len(table))), SAMPLES
        )
        return [
            excerpt(table, table.features_at(rows), table.target_values[rows]) for rows in parts
        ]
    samples: list[Table] = []
    for number in range(SAMPLES):
        fresh = shape_columns(settings.data, settings.noise, seed=SAMPLES * seed + number + 1)
        hues = np.array([plane.whole.classes[label] for label in fresh["Class"]])
        samples.append(excerpt(table, {name: fresh[name] for name in table.columns}, hues))
    return samples


def _apart(plane: Plane, answers: NDArray[Any]) -> NDArray[Any]:
    """For each cell: whether the classes differ, or the distance between the furthest answers."""
    return np.asarray(np.ptp(answers, axis=0) > 0 if plane.labels else np.ptp(answers, axis=0))


def _panel(plane: Plane, title: str, swing: Swing, rounds: int) -> Html:
    maps = {f"Sample {n}": answer_map(plane, said) for n, said in enumerate(swing.answers, 1)}
    scale = 1 if plane.labels else np.ptp(plane.table.target_range) or 1
    greys = (_apart(plane, swing.answers) / scale * 8).round().astype(int).reshape(plane.shape)
    shading = [fill(path, "grey4", level / 10) for level, path in patches(greys).items()]
    maps["Shaded: they differ"] = canvas(plane.shape, shading)
    cards = [el("div.plane-thumb", el("span.name", n), el("div", m)) for n, m in maps.items()]
    what = "of the plane in dispute" if plane.labels else "between the furthest answers"
    figure = figure_line(words.bare_amount(plane, swing.by_round.mean), what)
    return panel(
        title,
        f"grown on each of {SAMPLES} samples",
        el("div.plane-thumbs.samples", cards),
        foot=el(
            "div.plane-swing", figure, aside(f"The mean of {rounds} rounds. The first is shown.")
        ),
    )
