"""Errors over several seeds: method beside method, and along a sweep."""

from collections.abc import Mapping, Sequence

from forest_walk.figures.chart import Spec, axis, figure, label, line, plain, points, rule
from forest_walk.palette import role
from forest_walk.summaries.spread import Spread
from forest_walk.summaries.sweeps import Sweep
from forest_walk.summaries.trials import Members
from forest_walk.tables.table import Table
from forest_walk.words.findings import error_text

_FROM_ZERO: Spec = {"rangemode": "nonnegative", "autorangeoptions": {"include": 0}}
_WHOLE_MARKS = {"hoverinfo": "y", "cliponaxis": False}  # an error of 0 sits on the axis
_RING = {"symbol": "circle-open", "line": {"width": 2.5}}


def by_method(
    table: Table, errors: Mapping[str, Spread], title: str = "Held-out error", paired: bool = True
) -> Spec:
    """A grey dot a seed, and beside them their mean and spread. `paired` joins each seed's dots."""
    spreads, places = list(errors.values()), range(len(errors))
    traces = []
    for seed, values in enumerate(zip(*(spread.values for spread in spreads), strict=True)):
        across = [place - 0.28 + 0.025 * seed for place in places]
        if paired:
            traces.append(line(across, values, role("line")) | {"mode": "lines", "zorder": -1})
        traces.append(points(across, values, "a seed", color=role("muted"), size=7, opacity=0.7))
    traces.append(
        points(places, _means(spreads), "their mean and spread", color=role("ink"), size=13)
        | whiskers(spreads)
    )
    notes = [
        _value(error_text(table, spread.mean), place, spread.mean)
        for place, spread in enumerate(spreads)
    ]
    return figure(
        [trace | _WHOLE_MARKS for trace in traces],
        named_axis(list(errors)),
        _error_axis(table, title),
        annotations=notes,
    )


def alone_and_together(table: Table, crowds: Mapping[str, Members]) -> Spec:
    """For each crowd, the drop from a single member's error to that of their joint answer."""
    places = range(len(crowds))
    alone, together = [c.alone for c in crowds.values()], [c.together for c in crowds.values()]
    drops = [
        line([place] * 2, [high.mean, low.mean], role("line"))
        | {"mode": "lines", "line": {"color": role("line"), "width": 14}, "showlegend": False}
        for place, high, low in zip(places, alone, together, strict=True)
    ]
    marks = [
        points(places, _means(alone), "A tree alone", **_RING, color=role("muted"), size=15),
        points(places, _means(together), "The trees together", color=role("ink"), size=12)
        | whiskers(together),
    ]
    return figure(
        [trace | _WHOLE_MARKS for trace in drops + marks],
        named_axis(list(crowds)),
        _error_axis(table, "Held-out error"),
        legend=True,
        annotations=[
            _value(error_text(table, low.mean), place, low.mean)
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
        _error_axis(table, "Error"),
        legend=True,
        shapes=[rule("x", now, role("accent"), "solid", 2) | {"layer": "below"}],
    )


def named_axis(names: Sequence[str], title: str | None = None) -> Spec:
    """Places 0, 1, ... with a name each. A line break in a name is kept."""
    return axis(
        title,
        tickvals=list(range(len(names))),
        ticktext=[
            plain(name).replace("\n", "<br>").replace("Random ", "Random<br>") for name in names
        ],
        tickangle=0,
        tickfont={"color": role("ink")},
        range=[-0.5, len(names) - 0.4],
        showgrid=False,
    )


def whiskers(spreads: Sequence[Spread], colour: str = "ink") -> Spec:
    sds = [spread.sd for spread in spreads]
    return {"error_y": {"array": sds, "color": role(colour), "thickness": 1.5, "width": 4}}


def _means(spreads: Sequence[Spread]) -> list[float]:
    return [spread.mean for spread in spreads]


def _value(text: str, x: float, y: float) -> Spec:
    font = {"color": role("ink"), "size": 17, "weight": 650}
    return label(text, x, y, role("ink"), xanchor="left", xshift=10, font=font)


def _error_axis(table: Table, title: str) -> Spec:
    if table.is_regression:
        return axis(f"{title} (mean squared)", **_FROM_ZERO, hoverformat=".4~g")
    return axis(title, **_FROM_ZERO, tickformat=".1~%", hoverformat=".1%")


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
        line(known, _means(values), role(colour), name, dash)
        | whiskers(values, colour)
        | {
            "mode": "lines+markers",
            "marker": {"color": role(colour), "symbol": symbol, "size": 9},
        }
        | _WHOLE_MARKS
    )
