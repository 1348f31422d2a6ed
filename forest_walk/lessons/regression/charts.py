"""The target against one feature: a split's two means, staircases, and what lies past the data."""

import math
from collections.abc import Sequence

import numpy as np

from forest_core import Splits
from forest_walk.forests.one_feature import FEW, Floats, Slice
from forest_walk.stage.charts.chart import (
    RING,
    Spec,
    axis,
    feature_axis,
    figure,
    grip,
    label,
    line,
    padded,
    points,
    rule,
)
from forest_walk.stage.palette import role

_MOST_STAIRCASES = 30


def split_misses(part: Slice, splits: Splits, cut: int) -> Spec:
    """Each row's miss from its side's mean, and underneath, the score of every threshold."""
    threshold, (low, high) = float(splits.thresholds[cut]), padded(*part.span)
    left, right = (float(branch.group.mean or 0) for branch in splits[cut].branches)
    means, few = np.where(part.x <= threshold, left, right), len(part.x) <= FEW
    sticks = _thin(
        [x for at in part.x.tolist() for x in (at, at, None)],
        [y for ends in zip(part.y.tolist(), means.tolist(), strict=True) for y in (*ends, None)],
        role("muted" if few else "edge"),
        2 if few else 1,
    )
    stairs = _thin([low, threshold, None, threshold, high], [left, left, None, right, right])
    best = splits.best
    scores = [
        line(splits.thresholds, splits.impurities, role("muted")),
        points(splits.thresholds[best], splits.impurities[best], **RING),
        points([threshold], [splits.impurities[cut]], color=role("accent"), size=11),
    ]
    rows = _rows(part, size=27 if few else 6, opacity=1 if few else 0.7)
    if few:
        names = {"mode": "markers+text", "text": [str(row + 1) for row in part.rows]}
        rows |= names | {"textfont": {"color": role("panel"), "size": 12}, "cliponaxis": False}
    text = part.table.answer_text
    notes = [
        _tag(f"mean {text(left)}", low, left, "left", above=part.y[part.x.argmin()] < left),
        _tag(f"mean {text(right)}", high, right, "right", above=part.y[part.x.argmax()] < right),
        grip(threshold, 0.33),
    ]
    top = 1.15 * splits.impurities.max() or 1
    return figure(
        [*(trace | {"yaxis": "y2"} for trace in (sticks, stairs, rows)), *scores],
        feature_axis(part.table, part.feature, (low, high)),
        axis("Squared error", domain=[0, 0.28], range=[-top / 12, top], nticks=3),
        yaxis2=axis(part.table.target, domain=[0.38, 1]),
        shapes=[rule("x", threshold, role("accent"), "solid", 3) | {"layer": "below"}],
        annotations=notes,
    )


def staircases_and_mean(part: Slice, x: Floats, answers: Floats) -> Spec:
    """`answers` is (points, trees). The last tree is the one in hand."""
    trees = answers.shape[1]
    earlier = _stairs(x, answers.T[-_MOST_STAIRCASES:-1], role("edge"), 1.2)
    mean = _stairs(x, answers.mean(axis=1), role("ink"), 4)
    now = _stairs(x, answers[:, -1], role("accent"), 2 if trees > 1 else 3)
    named = [mean | {"name": f"The mean of {trees:,}"}, now | {"name": f"Tree {trees:,}"}]
    lines = [earlier | {"name": "Earlier trees"}, *named] if trees > 1 else named[1:]
    return figure(
        [_rows(part, size=5, opacity=0.4), *(trace | {"showlegend": True} for trace in lines)],
        feature_axis(part.table, part.feature, (x[0], x[-1])),
        axis(part.table.target, range=list(padded(*part.table.target_range))),
        legend=True,
    )


def past_the_data(
    seen: Slice, hidden: Slice, x: Floats, mean: Floats, probe: tuple[float, float]
) -> Spec:
    ends, (low, high) = x[[0, -1]], seen.span
    straight = seen.straight_line(ends)
    shading = [
        rule("x", start, role("well"), width=0)
        | {"type": "rect", "x1": end, "fillcolor": role("well"), "layer": "below"}
        for start, end in ((ends[0], low), (high, ends[1]))
    ]
    unseen = _rows(hidden, size=7, symbol="circle-open") | {"name": "Hidden from the forest"}
    traces = [
        _rows(seen, size=5, opacity=0.5),
        _stairs(x, mean, role("ink"), 4) | {"name": "The forest", "showlegend": True},
        line(ends, straight, role("muted"), "A straight line", "dash"),
        unseen | {"showlegend": len(hidden.rows) > 0},
        points(*zip(probe), color=role("accent"), size=16) | {"showlegend": False},
    ]
    heights = [*straight, *seen.whole.target_range]
    corner = {"yref": "paper", "yanchor": "top", "xanchor": "right"}
    spec = figure(
        traces,
        feature_axis(seen.whole, seen.feature, ends.tolist()),
        axis(seen.table.target, range=list(padded(min(heights), max(heights)))),
        legend=True,
        shapes=[*shading, rule("x", probe[0], role("accent"), "solid", 3)],
        annotations=[
            label("shaded: past the data ", ends[1], 1, role("muted"), **corner),
            grip(probe[0], 0.85),
        ],
    )
    spec["layout"]["margin"]["autoexpand"] = False  # a slider lies over the x axis
    return spec


def _rows(part: Slice, **marker: object) -> Spec:
    return points(part.x.tolist(), part.y.tolist(), color=role("muted"), **marker) | {
        "showlegend": False
    }


def _thin(
    x: Sequence[float | None],
    y: Sequence[float | None],
    colour: str = role("ink"),
    width: float = 3,
) -> Spec:
    plain = {"mode": "lines", "hoverinfo": "skip", "showlegend": False}
    return line(x, y, colour) | plain | {"line": {"color": colour, "width": width}}


def _stairs(x: Floats, y: Floats, colour: str, width: float) -> Spec:
    """One staircase, or one for each row of `y`, as a single trace. Only the corners are sent."""
    y = np.atleast_2d(y)
    corners = np.ones((len(y), len(x) + 1), bool)  # the place after each one's end is a gap
    corners[:, 1:-2] = np.diff(y[:, :-1]) != 0
    stairs, places = np.nonzero(corners)
    across = np.array([*_for_the_eye(x).tolist(), None])[places]
    up = _for_the_eye(y[stairs, places % len(x)]).astype(object)
    up[places == len(x)] = None
    trace = _thin(across[:-1].tolist(), up[:-1].tolist(), colour, width)
    trace["line"]["shape"] = "hv"
    return trace


def _for_the_eye(values: Floats) -> Floats:
    """To well under a pixel, since long decimals are slow to write and to send."""
    spread = float(np.ptp(values)) if len(values) else 0
    return values.round(4 - math.floor(math.log10(spread))) if 1e-9 < spread < 1e9 else values


def _tag(text: str, x: float, y: float, side: str, above: bool) -> Spec:
    place = {"yref": "y2", "xanchor": side, "yanchor": "bottom" if above else "top"}
    return label(text, x, y, role("ink"), bgcolor=role("panel"), yshift=3 if above else -3, **place)
