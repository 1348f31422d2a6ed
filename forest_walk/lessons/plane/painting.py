"""The plane as it is drawn: its axes and points, and the regions underneath them."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.forests.plain_tree import Nodes
from forest_walk.lessons.plane.edit_effects import changed_cells
from forest_walk.lessons.plane.plane import Axis, Floats, Plane
from forest_walk.lessons.plane.regions import Carving, Field
from forest_walk.stage.charts.chart import Spec, class_marker, feature_axis, figure, points
from forest_walk.stage.palette import class_shape, class_style, role
from forest_walk.stage.pictures.grids import borders, hatches, patches
from forest_walk.stage.pictures.regions import canvas, fill, hatching, shaded
from forest_walk.stage.pictures.tokens import dot
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el, join

_GREYS = 32
_GAP, _SMALL_MAPS_GAP = 4, 9  # cells from one line of hatching to the next
_FULL = 0.36  # the opacity of a class that has every vote
_LABEL_HEIGHT, _LETTER_WIDTH = 0.06, 0.017  # as shares of the plane's side


def vote_map(plane: Plane, field: Field) -> Html:
    """Fainter where the vote is closer, and blank where it is tied."""
    if not plane.labels:
        return canvas(plane.shape, _greys(plane, field.answers))
    hues, lead = field.answers.reshape(plane.shape), field.lead.reshape(plane.shape)
    border = el("path.plane-border", d=borders(hues))
    return canvas(plane.shape, shaded(hues, lead, _FULL, _GAP), border)


def answer_map(plane: Plane, answers: NDArray[Any]) -> Html:
    if not plane.labels:
        return canvas(plane.shape, _greys(plane, answers))
    areas = patches(answers.reshape(plane.shape))
    fills = [fill(path, class_style(code), 0.5) for code, path in areas.items()]
    return canvas(plane.shape, fills, _hatching(plane, answers, _SMALL_MAPS_GAP))


def changed_outline(plane: Plane, before: Field, after: Field) -> Html:
    changed = changed_cells(before, after).reshape(plane.shape)
    return canvas(plane.shape, el("path.plane-changed", d=borders(changed)))


def tree_map(carving: Carving, made: int, stress_last: bool = False) -> Html:
    """The regions after `made` cuts, at their exact thresholds."""
    plane, tree, field = carving.plane, carving.tree, carving.field(made)
    boxes = (_boxes(carving) * (2 * plane.shape[::-1])).tolist()
    paths, regions = defaultdict[tuple[str, float], list[str]](list), carving.regions(made)
    for node, paint in zip(regions.tolist(), _paints(carving, regions), strict=True):
        paths[paint].append(_outline(*boxes[node]))
    fills = [fill("".join(path), *paint) for paint, path in paths.items()]
    ground = el("g", fills, _hatching(plane, field.answers, _GAP, field.lead > 0))
    cuts, sides = carving.nodes[:made], tree.feature.tolist()
    lines = [_line(sides[node], *boxes[tree.children(node)[0]]) for node in cuts]
    if not (stress_last and cuts):
        return canvas(plane.shape, ground, el("path.plane-cuts", d="".join(lines)))
    key = f"cut-{carving.index}-{made}"
    stress = [
        el("path.plane-now", d=_outline(*boxes[cuts[-1]])),
        el("path.plane-new-cut", d=lines[-1], cls=f"side{sides[cuts[-1]]}", data_key=key),
    ]
    return canvas(plane.shape, ground, el("path.plane-cuts", d="".join(lines[:-1])), stress)


def region_labels(carving: Carving, made: int) -> Html:
    """The class counts, or the mean, of each region that has room for them."""
    table, boxes, labels = carving.plane.table, _boxes(carving).tolist(), []
    for node in carving.regions(made).tolist():
        left, top, right, bottom = boxes[node]
        if bottom - top < _LABEL_HEIGHT:
            continue
        group = carving.tree.group(node)
        if table.is_regression:
            text = table.answer_text(group.mean)
            content: Content = text
        else:
            counts = {c: n for c, n in carving.grown.counts(group).items() if n}
            text = "".join(f"●  {n}" for n in counts.values())
            content = [_count(table, label, n) for label, n in counts.items()]
        if right - left >= _LETTER_WIDTH * (len(text) + 1):
            # In a corner of the region, where it hides the fewest points.
            place = f"left:{100 * left:.1f}%;top:{100 * top:.1f}%"
            labels.append(el("span.plane-label", content, style=place, data_region=node))
    return join(labels)


def _count(table: Table, label: Any, draws: int) -> Html:
    """A saved picture has no stylesheet, so it gets the class's mark as a letter."""
    return el("span", dot(table, label), draws, data_mark=class_shape(table.classes[label]).glyph)


def swatch(code: int) -> Html:
    """How a class's regions look."""
    lines = hatches(np.full((8, 8), code), 3).get(code)
    ground = fill("M0 0h8v8H0", class_style(code), _FULL)
    hatch = lines and el("path.plane-hatch", d=lines, cls=class_style(code))
    return el(
        "svg.plane-swatch",
        ground,
        hatch,
        viewBox="0 0 8 8",
        preserveAspectRatio="none",
        aria_hidden="true",
    )


def shape_icon(plane: Plane) -> Html:
    across = (100 * plane.across.share(plane.points[:, 0])).round().astype(int)
    down = (100 - 100 * plane.up.share(plane.points[:, 1])).round().astype(int)
    clouds = []
    for label, hue in plane.table.classes.items():
        own = plane.table.target_values == label
        dots = "".join(f"M{x} {y}h0" for x, y in zip(across[own], down[own], strict=True))
        clouds.append(el("path", d=dots, cls=class_style(hue)))
    return el("svg", clouds, viewBox="0 0 100 100", aria_hidden="true")


def _greys(plane: Plane, answers: NDArray[Any]) -> list[Html]:
    levels = (grey_strength(plane.table, answers) * _GREYS).round().astype(int)
    areas = patches(levels.reshape(plane.shape))
    return [fill(path, "grey4", level / _GREYS) for level, path in areas.items()]


def _hatching(plane: Plane, answers: NDArray[Any], gap: int, shown: Any = True) -> list[Html]:
    return hatching(np.where(shown, answers, -1).reshape(plane.shape), gap) if plane.labels else []


def _paints(carving: Carving, regions: Nodes) -> list[tuple[str, float]]:
    plane, said = carving.plane, carving.of_nodes
    if not plane.labels:
        strengths = grey_strength(plane.table, said.answers[regions]).round(2)
        return [("grey4", strength) for strength in strengths.tolist()]
    styles = map(class_style, said.answers[regions].tolist())
    return list(zip(styles, (_FULL * said.lead[regions]).round(3).tolist(), strict=True))


def _boxes(carving: Carving) -> Floats:
    """Each node's left, top, right and bottom, as shares of the plane."""
    plane, bounds = carving.plane, carving.bounds
    (left, right), (bottom, top) = (
        plane.across.share(bounds[..., 0].T),
        plane.up.share(bounds[..., 1].T),
    )
    return np.column_stack([left, 1 - top, right, 1 - bottom]).clip(0, 1)


def _outline(left: float, top: float, right: float, bottom: float) -> str:
    return f"M{left:.2f} {top:.2f}H{right:.2f}V{bottom:.2f}H{left:.2f}Z"


def _line(level: bool, left: float, top: float, right: float, bottom: float) -> str:
    """The edge of the lower or the left part of a cut."""
    if level:
        return f"M{left:.2f} {top:.2f}H{right:.2f}"
    return f"M{right:.2f} {top:.2f}V{bottom:.2f}"


def grey_strength(table: Table, answers: Any) -> Any:
    """How much ink stands for a number, on points and regions alike."""
    low, high = table.target_range
    return 0.03 + 0.72 * (answers - low) / ((high - low) or 1)


def plane_figure(plane: Plane, draws: NDArray[Any] | None = None) -> Spec:
    """With one tree's `draws`, a point's area shows them, and a point never drawn is hollow."""
    table = plane.table
    draws = np.ones(len(table)) if draws is None else draws
    sizes = ((9 if len(table) <= 350 else 7) * np.sqrt(np.maximum(draws, 0.5))).round(1)

    def marks(chosen: NDArray[np.bool_], name: object = "", **marker: Any) -> Spec:
        across, up = plane.points[chosen].T.tolist()
        return points(across, up, name, **{"size": sizes[chosen].tolist(), "opacity": 1} | marker)

    traces, drawn = [], draws > 0
    if table.is_regression:
        strengths = grey_strength(table, table.target_values[drawn]).round(2).tolist()
        traces += [
            marks(~drawn, color=role("muted"), symbol="x-thin-open", size=4),
            marks(drawn, color=role("panel"), line={"color": role("ink"), "width": 1}),
            marks(drawn, color=role("ink"), opacity=strengths, line={"width": 0}),
        ]
    for label in table.classes:
        marker, own = class_marker(table, label), table.target_values == label
        traces += [
            marks(own & ~drawn, label, **marker | {"symbol": f"{marker['symbol']}-open"}),
            marks(own & drawn, label, **marker, line={"color": role("panel"), "width": 1}),
        ]
    added = np.arange(len(table)) >= len(plane.rows)
    ring = {"symbol": "circle-open", "size": 22, "line": {"width": 2.5}}
    traces.append(marks(added, "your points", color=role("accent"), **ring))
    traces = [trace for trace in traces if trace["x"]]
    return figure(
        traces, _axis(plane.whole, plane.across), _axis(plane.whole, plane.up), hovermode=False
    )


def _axis(table: Table, along: Axis) -> Spec:
    ticks = {"ticks": "outside", "ticklen": 4, "tickcolor": role("edge")}
    return feature_axis(table, along.name, along.ends, **ticks)
