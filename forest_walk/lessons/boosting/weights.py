"""AdaBoost on a plane: the points that a stump gets wrong swell, for the next to mind."""

from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core import rank
from forest_walk.forests.excerpt import at_most
from forest_walk.lessons.boosting.boosters import Floats, Round, rounds
from forest_walk.memo import memo
from forest_walk.stage.guessing import Guess, after_a_guess
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.grids import borders
from forest_walk.stage.pictures.regions import shaded
from forest_walk.stage.pictures.scatter import SHAPE, cell_places, scatter
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.tabbed import Slide, Tab, either_side, unsuited
from forest_walk.tables.table import Table
from forest_walk.text.formulas import adding_up
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.numbers import Digits, percent
from forest_walk.text.phrases import count

_STOPS = (1, 2, 3, 10, 30)
_MOST_POINTS, _MARGIN = 400, 0.06


class Boosted(NamedTuple):
    places: Floats  # as shares of the square
    hues: NDArray[Any]
    rounds: list[Round]

    def vote(self, used: int, places: Floats) -> tuple[NDArray[Any], Floats]:
        """The winning hue at each place, and its lead as a share of all the say."""
        says = np.zeros((len(places), self.hues.max() + 1))
        for made in self.rounds[:used]:
            says[np.arange(len(places)), made.stump.predict(places)] += made.say
        best = np.sort(says := says.round(9))
        return says.argmax(axis=1), ((best[:, -1] - best[:, -2]) / best.sum(axis=1)).round(9)


@memo(1)
def boosted(table: Table) -> Boosted:
    """On the first two columns of numbers."""
    cells = np.column_stack([table.columns[name] for name in table.numeric[:2]]).astype(float)
    rows = at_most(np.flatnonzero(~np.isnan(cells).any(axis=1)), _MOST_POINTS)
    hues = np.array([table.classes[label] for label in table.target_values[rows]], np.int64)
    if len(set(hues)) < 2:
        return Boosted(cells[rows], hues, [])
    low, spread = cells[rows].min(axis=0), np.ptp(cells[rows], axis=0)
    places = _MARGIN + (1 - 2 * _MARGIN) * (cells[rows] - low) / np.where(spread > 0, spread, 1)
    return Boosted(places, hues, list(islice(rounds(rank(places), hues), _STOPS[-1])))


def weights_view(tab: Tab) -> Slide:
    table = tab.table
    if table.is_regression or len(table.numeric) < 2:
        return unsuited(tab, "It needs classes, and two columns of numbers.", ["moons"])
    if not (run := boosted(table)).rounds:
        why = "On its first two columns of numbers, one cut is either perfect or of no use."
        return unsuited(tab, why, ["moons"])
    return after_a_guess(tab, lambda: _slide(tab, run), lambda: _guess(tab.table, run))


def _guess(table: Table, run: Boosted) -> Guess:
    first, kinds = run.rounds[0], len(set(run.hues))
    return Guess(
        "AdaBoost starts with every point weighing the same. Its first cut gets "
        f"{first.wrong.sum()} of {len(run.hues)} wrong, and those are made heavier.",
        "What share of all the weight do they get?",
        [f"Still {percent(first.error)}", percent((kinds - 1) / kinds), "All of it"],
        1,  # the factor is chosen for just that
        _stump_panel(table, run, 1),
    )


def _slide(tab: Tab, run: Boosted) -> Slide:
    last = len(run.rounds)
    used = tab.visit.link.integer("round", 1, last, last if tab.at_end else 1)
    made = run.rounds[used - 1]
    before, after = either_side([*(stop for stop in _STOPS if stop < last), last], used)
    hues, lead = (part.reshape(SHAPE) for part in run.vote(used, cell_places()))
    wrong = run.vote(used, run.places)[0] != run.hues
    title = f"The vote of {count(used, 'stump')}"
    together = panel(
        title,
        f"{wrong.sum()} of {len(wrong)} wrong",
        scatter(run.places, run.hues, _ground(hues, np.sqrt(lead)), title, ringed=wrong),
        foot=aside(
            "Each stump votes with its say. These are the points that they learned from.",
            f" They are at most {_MOST_POINTS} rows that have both values."
            * (len(wrong) < len(tab.table)),
        ),
    )
    narration = (
        f"Stump {used} gets {count(int(made.wrong.sum()), 'point')} wrong, which hold "
        f"{bold(percent(made.error, 1))} of the weight. They swell, so that the next stump must "
        f"mind them. The vote so far gets {bold(wrong.sum())} wrong."
    )
    words = "Reweigh, and cut again" if after == used + 1 else f"Go on to {after} stumps"
    return Slide(
        values={"round": used},
        narration=narration,
        panels=[_stump_panel(tab.table, run, used), _worked(run, used), together],
        columns="40 36 40",
        controls=tab.stepper("round", used, range(1, last + 1), f"Round {used} of {last}"),
        next=None if after is None else (words, tab.to(round=after)),
        back=None if before is None else tab.to(round=before),
        spare=1,
    )


def _ground(hues: NDArray[Any], lead: Floats) -> Content:
    return shaded(hues, lead, 0.4, 5), el("path.border", d=borders(hues))


def _stump_panel(table: Table, run: Boosted, used: int) -> Html:
    made = run.rounds[used - 1]
    ground = _ground(made.stump.predict(cell_places()).reshape(SHAPE), np.ones(SHAPE))
    sizes = np.sqrt(made.weights * len(run.hues)).clip(0.25, 6)
    said = f"Stump {used}’s cut, with each point as large as its weight"
    across, up = (table.short(name) for name in table.numeric[:2])
    return panel(
        f"Stump {used}",
        "area: weight · ringed: wrong",
        scatter(run.places, run.hues, ground, said, sizes, made.wrong),
        foot=aside(
            legend(table) if len(table.classes) <= 6 else None, f" Across: {across}. Up: {up}."
        ),
    )


def _worked(run: Boosted, used: int) -> Html:
    made, others, write = run.rounds[used - 1], len(set(run.hues)) - 1, Digits(3, fixed=True)
    (error,), sign = adding_up([made.error], lambda e: others * (1 - e) / e, write, made.factor)
    (factor,), second = adding_up([made.factor], np.log, write, made.say)
    times = f"{others} × " * (others > 1)
    grows = f"With {others} other classes, each grows by" if times else "Each of them grows by"
    lines = {
        "The weight of the wrong points": f"ε = {error}",
        grows: f"{times}(1 − {error}) / {error} {sign} {bold(write(made.factor))}",
        "The stump’s say in the vote": f"ln {factor} {second} {bold(write(made.say))}",
        "Scaled back to a total of 1, they hold": f"{percent(others / (others + 1))} of the weight",
    }
    steps = [el("li", el("small", name), el("span", sum_)) for name, sum_ in lines.items()]
    return panel(
        f"Round {used}, worked out", None, el("ol.boost-sums", steps), foot=definitions("Stump")
    )
