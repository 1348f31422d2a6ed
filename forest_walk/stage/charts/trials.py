"""Errors over several seeds: method beside method, and along a sweep."""

from collections.abc import Mapping, Sequence

from forest_walk.forests.gap import Spread
from forest_walk.stage.charts.chart import Spec, axis, figure, label, line, plain, points
from forest_walk.stage.palette import role
from forest_walk.stage.words.findings import error_text
from forest_walk.tables.table import Table

_FROM_ZERO: Spec = {"rangemode": "nonnegative", "autorangeoptions": {"include": 0}}
WHOLE_MARKS = {"hoverinfo": "y", "cliponaxis": False}  # an error of 0 sits on the axis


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
        points(places, means_of(spreads), "their mean and spread", color=role("ink"), size=13)
        | whiskers(spreads)
    )
    notes = [
        value_label(error_text(table, spread.mean), place, spread.mean)
        for place, spread in enumerate(spreads)
    ]
    return figure(
        [trace | WHOLE_MARKS for trace in traces],
        named_axis(list(errors)),
        error_axis(table, title),
        annotations=notes,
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


def means_of(spreads: Sequence[Spread]) -> list[float]:
    return [spread.mean for spread in spreads]


def value_label(text: str, x: float, y: float) -> Spec:
    font = {"color": role("ink"), "size": 17, "weight": 650}
    return label(text, x, y, role("ink"), xanchor="left", xshift=10, font=font)


def error_axis(table: Table, title: str) -> Spec:
    if table.is_regression:
        return axis(f"{title} (mean squared)", **_FROM_ZERO, hoverformat=".4~g")
    return axis(title, **_FROM_ZERO, tickformat=".1~%", hoverformat=".1%")
