"""Error on held-out rows as trees are added: trees that stand alone, and trees that mend."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from forest_walk.forests.fitting import features_of, fit
from forest_walk.forests.gap import Gap, gap_between
from forest_walk.forests.settings import Settings
from forest_walk.forests.trials import Trial
from forest_walk.lessons.boosting.boosters import Floats, mends
from forest_walk.lessons.boosting.dials import Dials
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import axis, chart, figure, line, points
from forest_walk.stage.controls import button
from forest_walk.stage.guessing import Guess, after_a_guess
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, figure_line, panel
from forest_walk.stage.tabbed import Slide, Tab, unsuited
from forest_walk.stage.trial_notes import RUN_AGAIN, new_seed
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import brief

TREES = 100
_NAMES = "The forest", "Boosting"


class Curves(NamedTuple):
    """Squared misses, as (trees, rows)."""

    training: Floats
    held_out: Floats

    @property
    def best(self) -> int:
        return int(self.held_out.mean(axis=1).round(12).argmin()) + 1

    @property
    def rise(self) -> Gap:
        """From its best size to its last."""
        return gap_between(self.held_out[-1], self.held_out[self.best - 1])

    @property
    def overfits(self) -> bool:
        return self.rise.sign(_text) > 0


@memo(1)
def as_numbers(table: Table) -> Table:
    """Two classes become 0 and 1, so that both kinds of crowd have one error to make small."""
    if table.is_regression:
        return table
    y = np.array(
        [
            float(table.classes[label] != min(table.classes.values()))
            for label in table.target_values
        ]
    )
    return Table(table.columns, table.target, y, "regression", replace(table.story, classes=()))


@memo(4)
def race(table: Table, settings: Settings, dials: Dials) -> tuple[Curves, Curves]:
    """The forest's, and boosting's."""
    rules, rate = Settings(settings.data, settings.seed, TREES), float(dials.rate)
    parts = Trial(table, rules).division(settings.seed)
    X, y = (
        [features_of(table, rows) for rows in parts],
        [table.target_values[rows] for rows in parts],
    )
    forest = fit(table, rules.forest_parameters(table), parts[0])
    made = list(islice(mends(X[0], y[0], rate, int(dials.limit)), TREES))
    new = y[0].mean() + rate * np.cumsum([mend.tree.predict(X[1]) for mend in made], axis=0)
    alone = [(forest.predict_by_size(x).T - truth) ** 2 for x, truth in zip(X, y, strict=True)]
    seen = np.array([mend.answers for mend in made])
    return Curves(*alone), Curves((seen - y[0]) ** 2, (new - y[1]) ** 2)


def race_view(tab: Tab) -> Slide:
    table, link = tab.table, tab.visit.link
    if len(table.classes) not in (0, 2) or table.is_small:
        return unsuited(
            tab, "It needs over 40 rows, and a number or two classes to predict.", ["heart"]
        )
    dials = Dials.read(link, "0.5", "3")
    crowds = race(as_numbers(table), tab.visit.settings, dials)
    slide = _slide(tab, dials, crowds)
    guess = Guess(
        f"A forest and boosting each add {TREES} trees. Here is their error on the rows they learn "
        "from.",
        "On new rows, which gets worse as trees are added?",
        ["Neither, beyond luck", "Only the forest", "Only boosting", "Both"],
        crowds[0].overfits + 2 * crowds[1].overfits,
        _panel(table, crowds, held_out=False),
    )
    return after_a_guess(tab, lambda: slide, lambda: guess)


def _slide(tab: Tab, dials: Dials, crowds: tuple[Curves, Curves]) -> Slide:
    sentences = []
    for name, crowd in zip(_NAMES, crowds, strict=True):
        last, best = _text(crowd.rise.figure), _text(crowd.rise.rival)
        sentences.append(
            f"{name} {bold('overfits')}: its error rises from {best} at tree {crowd.best} to "
            f"{bold(last)}."
            if crowd.overfits
            else f"{name} ends at {bold(last)}, within luck of its best."
        )
    if not any(crowd.overfits for crowd in crowds):
        gap = gap_between(*(crowd.held_out[-1] for crowd in crowds))
        verdicts = "Their gap is within luck.", "Boosting wins here.", "The forest wins here."
        sentences = [
            f"Neither overfits beyond luck. The forest ends at {bold(_text(gap.figure))}, and "
            f"boosting at {bold(_text(gap.rival))}. {verdicts[gap.sign(_text)]}"
        ]
    values = dials._asdict()
    return Slide(
        values=values,
        narration=" ".join(sentences),
        panels=[_panel(tab.table, crowds, held_out) for held_out in (False, True)],
        columns="44 56",
        controls=[
            el("div.scrubber"),
            dials.controls(),
            button(RUN_AGAIN, tab.to(**values, seed=new_seed(tab.visit))),
        ],
    )


def _panel(table: Table, crowds: tuple[Curves, Curves], held_out: bool) -> Html:
    sizes, traces, figures = range(1, TREES + 1), [], []
    for name, crowd, dash in zip(_NAMES, crowds, ("dash", "solid"), strict=True):
        errors = crowd[held_out].mean(axis=1).tolist()
        traces.append(line(sizes, errors, role("ink"), name, dash))
        figures.append(figure_line(_text(errors[-1]), f"{name.lower()}, with {TREES} trees"))
    if held_out and (boosting := crowds[1]).overfits:
        best = points(
            [boosting.best], [boosting.rise.rival], "Its best", color=role("accent"), size=14
        )
        traces.append(best)
    top = 1.05 * max(float(curve.mean(axis=1).max()) for crowd in crowds for curve in crowd)
    across = axis("Trees", type="log", tickvals=[1, 3, 10, 30, 100], showgrid=False)
    up = axis("Squared error", range=[0, top] if held_out and top else None, rangemode="tozero")
    title = "On held-out rows" if held_out else "On the rows they learn from"
    why = "More trees only steady a forest’s average. Boosting can go on to fit the noise."
    if not held_out:
        why = (
            "Both are grown by their usual rules."
            if table.is_regression
            else "The two classes count as 0 and 1."
        )
    return panel(
        title,
        f"{crowds[0][held_out].shape[1]:,} {table.nouns}",
        chart(figure(traces, across, up, legend=True), f"Error against trees, {title.lower()}"),
        foot=[el("div.figures", figures), aside(why)],
    )


def _text(error: float) -> str:
    return brief(error, 3)
