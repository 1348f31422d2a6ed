"""Gradient boosting along one feature: fit a small tree, see what is left over, and fit that."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from forest_walk.forests.fitting import features_of
from forest_walk.forests.one_feature import Slice, slices
from forest_walk.lessons.boosting.boosters import Floats, mends
from forest_walk.lessons.boosting.dials import Dials
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import (
    Spec,
    axis,
    chart,
    feature_axis,
    figure,
    line,
    padded,
    points,
)
from forest_walk.stage.guessing import Guess, after_a_guess, band
from forest_walk.stage.palette import role
from forest_walk.stage.panels import definitions, figure_line, panel
from forest_walk.stage.tabbed import Slide, Tab, either_side, unsuited
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import brief
from forest_walk.text.phrases import count

_STOPS = (1, 2, 3, 10, 50)
_GRID = 400


class Boosted(NamedTuple):
    """Row 0 of each array is before the first tree."""

    x: Floats
    sums: Floats  # (rounds, x): the answer so far
    trees: Floats  # (rounds, x): that round's own tree
    left_over: Floats  # (rounds, rows)

    def error(self, trees: int) -> float:
        return float((self.left_over[trees] ** 2).mean())


@memo(4)
def boosted(part: Slice, dials: Dials) -> Boosted:
    x, rate = np.linspace(*padded(*part.span), _GRID), float(dials.rate)
    made = list(islice(mends(features_of(part.table), part.y, rate, int(dials.limit)), _STOPS[-1]))
    trees = np.array([np.zeros(_GRID), *(mend.tree.predict(x[:, None]) for mend in made)])
    left_over = np.array([made[0].left_over, *(part.y - mend.answers for mend in made)])
    return Boosted(x, part.y.mean() + rate * trees.cumsum(axis=0), trees, left_over)


def stairs_view(tab: Tab) -> Slide:
    table = tab.table
    if not (table.is_regression and slices(table) and np.ptp(table.target_values)):
        return unsuited(
            tab, "It needs a number to predict, and a number to predict it from.", ["cars"]
        )
    part, link = next(iter(slices(table).values())), tab.visit.link
    dials = Dials.read(link, "0.5", "1")
    run = boosted(part, dials)
    return after_a_guess(tab, lambda: _slide(tab, part, dials, run), lambda: _guess(part, run))


def _guess(part: Slice, run: Boosted) -> Guess:
    return Guess(
        "A forest’s trees never meet. In boosting, each tiny tree learns what those before it got "
        f"wrong. We start by answering the mean, with squared error {brief(run.error(0))}.",
        "How much of that will 10 one-cut trees leave?",
        ["Under half", "Half to 80%", "Over 80%"],
        band(run.error(10) / (run.error(0) or 1), 0.5, 0.8),
        _sum_panel(part, run, 0),
    )


def _slide(tab: Tab, part: Slice, dials: Dials, run: Boosted) -> Slide:
    last, kept = _STOPS[-1], dials._asdict()
    used = tab.visit.link.integer("round", 1, last, last if tab.at_end else 1)
    before, after = either_side(_STOPS, used)
    narration = (
        f"Tree {used} learns {bold('what is left over')} after "
        f"{'the mean' if used == 1 else count(used - 1, 'tree')}. We add {dials.rate} times its "
        f"answer, and the squared error on these {part.table.nouns} goes from "
        f"{brief(run.error(used - 1))} to {bold(brief(run.error(used)))}."
    )
    if used == last:
        narration = (
            f"{last} small trees add up to a fine staircase, with squared error "
            f"{bold(brief(run.error(used)))}. That is on the {part.table.nouns} that they learned "
            "from, where one more tree can never do harm."
        )
    reach = float(np.abs(run.left_over[0]).max()) * 1.08
    spec = figure(
        [_dots(part, run.left_over[used - 1]), _stairs(run.x, run.trees[used], "accent")],
        feature_axis(part.whole, part.feature, padded(*part.span)),
        axis(
            "Truth minus the answer so far",
            range=[-reach, reach],
            zeroline=True,
            zerolinecolor=role("edge"),
        ),
    )
    left_over = panel(
        "What was left over",
        f"and tree {used}, fitted to it",
        chart(spec, f"The misses before tree {used}, and that tree"),
        foot=definitions("Boosting", "Learning rate"),
    )
    where = f"Tree {used} of {last}"
    words = "Mend what is left" if after == used + 1 else f"Go on to {after} trees"
    return Slide(
        values={"round": used, **kept},
        narration=narration,
        panels=[left_over, _sum_panel(part, run, used)],
        columns="1 1",
        controls=[tab.stepper("round", used, range(1, last + 1), where, **kept), dials.controls()],
        next=None if after is None else (words, tab.to(round=after, **kept)),
        back=tab.to(round=before, **kept) if before else None,
    )


def _sum_panel(part: Slice, run: Boosted, used: int) -> Html:
    traces = [_dots(part, part.y), _stairs(run.x, run.sums[used], "ink")]
    if used:
        traces.insert(1, _stairs(run.x, run.sums[used - 1], "muted", "dash"))
    spec = figure(
        traces,
        feature_axis(part.whole, part.feature, padded(*part.span)),
        axis(part.table.target, range=list(padded(*part.whole.target_range))),
    )
    title = f"The mean, plus {count(used, 'tree')}" if used else "The mean"
    error = figure_line(brief(run.error(used)), "squared error on the training rows", "error")
    return panel(
        title, "dashed: before" if used else None, chart(spec, title), foot=el("div.figures", error)
    )


def _dots(part: Slice, heights: Floats) -> Spec:
    return points(part.x.tolist(), heights.tolist(), color=role("muted"), size=6, opacity=0.55)


def _stairs(x: Floats, heights: Floats, colour: str, dash: str = "solid") -> Spec:
    """Through only the points where the height changes."""
    kept = np.r_[0, np.flatnonzero(np.diff(heights)) + 1, len(x) - 1]
    trace = line(x[kept].tolist(), heights[kept].tolist(), role(colour), dash=dash)
    width = 4 if dash == "solid" else 2
    return trace | {"mode": "lines", "line": trace["line"] | {"shape": "hv", "width": width}}
