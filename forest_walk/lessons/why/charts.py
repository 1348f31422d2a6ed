"""The lesson's charts: a crowd against its members, sweeps, and forests grown on fresh tables."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from forest_walk.forests.gap import Spread
from forest_walk.forests.trials import Crowd
from forest_walk.lessons.why.retraining import FOREST_SIZES, SLICE, Retrained, truth
from forest_walk.lessons.why.sweep import Sweep
from forest_walk.stage.charts.chart import Spec, axis, figure, label, line, points, rule
from forest_walk.stage.charts.trials import (
    WHOLE_MARKS,
    error_axis,
    means_of,
    named_axis,
    value_label,
    whiskers,
)
from forest_walk.stage.palette import role
from forest_walk.stage.words.findings import error_text
from forest_walk.tables.table import Table
from forest_walk.text.numbers import decimal

CURVES_DRAWN = 16
TABLES_DRAWN = 10
_NARROW = {"l": 24, "r": 8, "t": 4, "b": 42}
_TICKS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5]
_STYLES = [("muted", "dash", "diamond"), ("ink", "solid", "circle")]

_RING = {"symbol": "circle-open", "line": {"width": 2.5}}


def alone_and_together(table: Table, crowds: Mapping[str, Crowd]) -> Spec:
    """For each crowd, the drop from a single member's error to that of their joint answer."""
    places = range(len(crowds))
    alone, together = [c.alone for c in crowds.values()], [c.together for c in crowds.values()]
    drops = [
        line([place] * 2, [high.mean, low.mean], role("line"))
        | {"mode": "lines", "line": {"color": role("line"), "width": 14}, "showlegend": False}
        for place, high, low in zip(places, alone, together, strict=True)
    ]
    marks = [
        points(places, means_of(alone), "A tree alone", **_RING, color=role("muted"), size=15),
        points(places, means_of(together), "The trees together", color=role("ink"), size=12)
        | whiskers(together),
    ]
    return figure(
        [trace | WHOLE_MARKS for trace in drops + marks],
        named_axis(list(crowds)),
        error_axis(table, "Held-out error"),
        legend=True,
        annotations=[
            value_label(error_text(table, low.mean), place, low.mean)
            for place, low in enumerate(together)
        ],
    )


def along_sweep(
    table: Table,
    sweep: Sweep,
    title: str,
    now: int,
    lone_tree: Sequence[Spread] = (),
) -> Spec:
    """The stops are evenly spaced, whatever their values."""
    held_out = [errors.held_out for errors in sweep.errors]
    places = range(len(held_out))
    traces = [
        _band(held_out),
        _curve("Held-out", held_out, "ink", "solid", "circle") | {"error_y": {"visible": False}},
        _curve("Out-of-bag", [e.out_of_bag for e in sweep.errors], "muted", "dash", "diamond", 1),
        _curve("Training", [e.training for e in sweep.errors], "muted", "dot", "square-open", -1),
    ]
    if lone_tree:
        traces.append(
            _curve("One tree, held-out", lone_tree, "muted", "dashdot", "triangle-up", -2)
        )
    names = ["no limit" if stop is None else f"{stop:,}" for stop in sweep.stops]
    return figure(
        [trace for trace in traces if trace["x"]],
        named_axis(names, title) | {"range": [-0.3, len(places) - 0.7]},
        error_axis(table, "Error"),
        legend=True,
        shapes=[rule("x", now, role("accent"), "solid", 2) | {"layer": "below"}],
    )


def _band(spreads: Sequence[Spread]) -> Spec:
    places = list(range(len(spreads)))
    edge = [s.mean + s.sd for s in spreads] + [max(0, s.mean - s.sd) for s in spreads[::-1]]
    return line(places + places[::-1], edge, role("ink")) | {
        "mode": "none",
        "fill": "toself",
        "fillcolor": role("ink"),
        "opacity": 0.1,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _curve(
    name: str, spreads: Sequence[Spread | None], colour: str, dash: str, symbol: str, aside: int = 0
) -> Spec:
    """`aside` nudges it along, so that the whiskers of different curves do not hide each other."""
    known = {at + 0.04 * aside: spread for at, spread in enumerate(spreads) if spread}
    values = list(known.values())
    return (
        line(known, means_of(values), role(colour), name, dash)
        | whiskers(values, colour)
        | {
            "mode": "lines+markers",
            "marker": {"color": role(colour), "symbol": symbol, "size": 9},
        }
        | WHOLE_MARKS
    )


def answers_along_slice(model: Retrained, reach: float) -> Spec:
    """`reach` fixes the scale, so that charts side by side can be compared."""
    across = SLICE[:, 0].round(3).tolist()
    # One trace with gaps draws much faster than one for each table.
    gapped = [[*curve.round(2).tolist(), None] for curve in model.curves[:CURVES_DRAWN]]
    each = line(
        [*across, None] * CURVES_DRAWN, np.ravel(np.array(gapped)), role("edge"), "from one table"
    )
    traces = [
        each | {"line": {"color": role("edge"), "width": 1}, "hoverinfo": "skip"},
        line(across, model.curves.mean(axis=0).round(3), role("ink"), "their mean"),
        line(across, truth(SLICE).round(3), role("ink"), "the truth", "dash"),
    ]
    return figure(
        traces,
        axis("Feature 1", showgrid=False, dtick=0.5),
        axis(range=[-reach, reach]),
        margin=_NARROW,
    )


def bias_and_variance(models: Mapping[str, Retrained]) -> Spec:
    places = list(range(len(models)))

    def bars(name: str, heights: list[float], fill: str, ink: str) -> Spec:
        return {
            "type": "bar",
            "name": name,
            "x": places,
            "y": heights,
            "marker": {"color": role(fill)},
            "text": [decimal(height, 2) for height in heights],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textfont": {"color": role(ink), "size": 14},
            "hoverinfo": "text+name",
        }

    misses = [model.miss for model in models.values()]
    beside = [place + 0.3 for place in places]  # clear of the numbers in the bars
    totals = points(beside, [miss.mean for miss in misses], opacity=0) | whiskers(misses)
    return figure(
        [
            bars("Bias²", [m.squared_bias.mean for m in models.values()], "muted", "panel"),
            bars("Variance", [m.variance().mean for m in models.values()], "edge", "ink"),
            totals | {"showlegend": False, "hoverinfo": "skip"},
        ],
        named_axis(list(models)),
        axis("Squared distance from the truth", rangemode="tozero"),
        legend=True,
        barmode="stack",
        uniformtext={"minsize": 13, "mode": "hide"},
    )


def trees_by_table(model: Retrained, case: int, reach: float) -> Spec:
    """One case's answers: a column for each training table, a small dot for each tree."""
    votes, tables = model.votes_on(case), np.arange(1, TABLES_DRAWN + 1)
    usual, shown = float(votes.mean()), votes[:TABLES_DRAWN]
    across = tables[:, None] + np.linspace(-0.2, 0.2, shown.shape[1])
    each = points(
        across.ravel().round(2), shown.ravel().round(2), "a tree", color=role("edge"), size=4
    )
    means = points(tables, shown.mean(axis=1).round(2), "their mean", color=role("ink"), size=10)
    return figure(
        [each | {"hoverinfo": "skip"}, means],
        axis("Training table", showgrid=False, dtick=1, tickangle=0),
        axis(range=[usual - reach, usual + reach]),
        margin=_NARROW,
        shapes=[rule("y", usual, role("muted"), "dot", 1)],
    )


def variance_by_size(models: Mapping[str, Retrained]) -> Spec:
    """The formula as a line, what was measured as dots, and the floor under both."""
    sizes = np.geomspace(1, 2 * FOREST_SIZES[-1], 60).tolist()
    ends = (
        0.6 * min(model.floor.mean for model in models.values()),
        1.3 * max(model.tree_variance.mean for model in models.values()),
    )
    highest = max(models, key=lambda name: models[name].floor.mean)
    traces, floors, notes = [], [], []
    for (name, model), (colour, dash, symbol) in zip(models.items(), _STYLES, strict=True):
        measured = [model.variance(size) for size in FOREST_SIZES]
        traces += [
            line(sizes, [model.formula(size).mean for size in sizes], role(colour), dash=dash)
            | {"showlegend": False, "hoverinfo": "skip"},
            points(
                FOREST_SIZES,
                [m.mean for m in measured],
                name,
                color=role(colour),
                size=10,
                symbol=symbol,
            )
            | whiskers(measured, colour),
        ]
        floor = model.floor.mean
        floors.append(rule("y", floor, role(colour), "dot", 1.5))
        side = "bottom" if name == highest else "top"  # so that the labels face apart
        edge = {"xref": "paper", "xanchor": "left", "yanchor": side}
        text = f"{name}: floor ρσ² = {decimal(floor, 2)}"
        notes.append(label(text, 0.01, math.log10(floor), role(colour), **edge))
    return figure(
        traces,
        axis("Trees, B", type="log", tickvals=list(FOREST_SIZES), showgrid=False),
        axis("Variance (log scale)", type="log", tickvals=_TICKS, range=np.log10(ends).tolist()),
        legend=True,
        shapes=floors,
        annotations=notes,
    )
