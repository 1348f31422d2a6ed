"""Errors over several seeds: a crowd against its members, and along a sweep."""

from collections.abc import Mapping, Sequence

from forest_walk.forests.gap import Spread
from forest_walk.forests.trials import Crowd
from forest_walk.lessons.why.sweep import Sweep
from forest_walk.stage.charts.chart import Spec, figure, line, points, rule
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
