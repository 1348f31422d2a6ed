"""What all charts share. Figures are plotly's own dictionaries, which cost nothing to build."""

import html
import json
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from forest_walk.stage.palette import SHAPES, class_colour, class_shape, role
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el, in_its_place

RING = {"symbol": "circle-open", "size": 18, "color": role("ink"), "line": {"width": 2}}

Spec = dict[str, Any]

# Fixed, so that a slider laid over a chart lines up with its x axis.
MARGIN = {"l": 58, "r": 14, "t": 10, "b": 42}


def plain(text: object) -> str:
    """Users' text, kept from being read as plotly's markup, templates or LaTeX."""
    escaped = html.escape(in_its_place(str(text)), quote=False)
    return escaped.replace("%{", "&#37;{").replace("$", "&#36;")


def padded(low: float, high: float) -> tuple[float, float]:
    margin = (high / 25 - low / 25) or abs(low) / 25 or 1
    return low - margin, high + margin


def axis(title: str | None = None, **more: Any) -> Spec:
    return {
        "title": {"text": plain(title or ""), "standoff": 6, "font": {"size": 14}},
        "gridcolor": role("well"),
        "linecolor": role("edge"),
        "zeroline": False,
        "fixedrange": True,
    } | more


def feature_axis(table: Table, feature: Hashable, ends: Sequence[float], **more: Any) -> Spec:
    """Dates are marked where there are some, since most numbers between them are no day."""
    if feature in table.dates:
        days, ticks = table.columns[feature].astype(float), list[float]()
        for day in np.unique(days[(days >= ends[0]) & (days <= ends[1])]).tolist():
            if not ticks or day - ticks[-1] > (ends[1] - ends[0]) / 4:
                ticks.append(day)
        more |= {"tickvals": ticks, "ticktext": [table.cell(feature, day) for day in ticks]}
    title = table.short(feature) + " (in order, not to scale)" * (feature in table.dates)
    return axis(title, range=list(ends), showgrid=False, **more)


def count_axis(title: str, last: int) -> Spec:
    """An axis of whole numbers from 1."""
    ticks = {"dtick": 1} if last <= 12 else {}
    return axis(title, range=[1 - last / 30, last + last / 30], showgrid=False, **ticks)


def share_axis(title: str, top: float = 1) -> Spec:
    return axis(title, range=[-0.04 * top, 1.04 * top], tickformat=".0%")


def figure(traces: Sequence[Spec], x: Spec, y: Spec, legend: bool = False, **layout: Any) -> Spec:
    return {
        "data": list(traces),
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "margin": MARGIN | ({"t": 30} if legend else {}) | {"autoexpand": legend},
            "font": {"family": "Source Sans, sans-serif", "size": 14, "color": role("muted")},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "hoverlabel": {
                "bgcolor": role("panel"),
                "bordercolor": role("edge"),
                "font": {"color": role("ink")},
            },
            "showlegend": legend,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "dragmode": False,
        }
        | layout,
    }


def line(
    x: Iterable[Any], y: Iterable[Any], colour: str, name: object = "", dash: str = "solid"
) -> Spec:
    xs = list(x)
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(xs) <= 20 and dash == "solid" else "lines",
        "x": xs,
        "y": list(y),
        "name": plain(name),
        "line": {"color": colour, "width": 2.5 if dash == "solid" else 2, "dash": dash},
        "marker": {"color": colour, "size": 7},
        "hoverinfo": "x+y",
    }


def points(x: Iterable[Any], y: Iterable[Any], name: object = "", **marker: Any) -> Spec:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": list(x),
        "y": list(y),
        "name": plain(name),
        "marker": marker,
        "hoverinfo": "x+y",
    }


def class_marker(table: Table, label: Any) -> Spec:
    index = table.classes[label]
    return {"color": class_colour(index), "symbol": class_shape(index).plotly}


def rule(along: str, at: float, colour: str, dash: str = "dash", width: float = 1.5) -> Spec:
    """A line right across the chart, where the `along` axis ("x" or "y") reads `at`."""
    across = "y" if along == "x" else "x"
    return {
        "type": "line",
        f"{along}0": at,
        f"{along}1": at,
        f"{across}ref": "paper",
        f"{across}0": 0,
        f"{across}1": 1,
        "line": {"color": colour, "dash": dash, "width": width},
    }


def label(text: object, x: float, y: float, colour: str, **more: Any) -> Spec:
    font = {"color": colour, "size": 14}
    return {"text": plain(text), "x": x, "y": y, "showarrow": False, "font": font} | more


def grip(x: float, height: float) -> Spec:
    """Marks where to drag. Its name keeps it out of a saved picture."""
    look = {"yref": "paper", "yanchor": "middle", "bgcolor": role("accent"), "name": "grip"}
    return label("◂ drag ▸", x, height, role("panel"), **look)


def chart(spec: Spec, description: str, overlay: Content = None) -> Html:
    """`description` stands in for the picture, for those who cannot see it."""
    written = json.dumps(spec, separators=(",", ":"), default=np.generic.item, allow_nan=False)
    canvas = el(
        "div.chart",
        data_figure=written,
        data_legend=_legend(spec),
        data_keep=True,
        role="img",
        aria_label=description,
    )
    return el("div.chart-frame", canvas, overlay, data_key="chart")


def _legend(spec: Spec) -> str | None:
    """For a saved picture, where the chart has named traces but leaves its key to the page."""
    marks = {shape.plotly: shape.glyph for shape in SHAPES} | {"solid": "━", "dash": "╍"}
    entries = {}
    for trace in () if spec["layout"]["showlegend"] else spec["data"]:
        if name := html.unescape(trace.get("name", "")):
            look = trace.get("line") or trace["marker"]
            mark = look.get("dash", "solid") if "line" in trace else look.get("symbol", "circle")
            entries[name] = [marks[mark.removesuffix("-open")], name, look["color"]]
    return json.dumps(list(entries.values())) if entries else None
