"""Regions of the plane as SVG, one unit to a cell. They take their colours from the theme."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.figures.plane import grey_strength
from forest_walk.markup import Content, Html, el, join
from forest_walk.palette import class_style
from forest_walk.pictures.tokens import answer_style, dot
from forest_walk.summaries.plane import Plane
from forest_walk.summaries.regions import Carving, Cut, Field, Region

_SHADES, _GREYS = 8, 32
_FULL = 0.36  # the opacity of a class that has every vote
_LABEL_HEIGHT, _LETTER_WIDTH = 0.06, 0.017  # as shares of the plane's side


def vote_map(plane: Plane, field: Field) -> Html:
    """Fainter where the vote is closer, and blank where it is tied."""
    if not plane.labels:
        return _canvas(plane, _greys(plane, field.answers))
    shades = np.ceil(field.lead * _SHADES).astype(int)
    patches = _patches((field.answers * (_SHADES + 1) + shades).reshape(plane.shape))
    fills = [
        _fill(path, class_style(code // (_SHADES + 1)), _FULL * (code % (_SHADES + 1)) / _SHADES)
        for code, path in patches.items()
    ]
    return _canvas(plane, fills, el("path.plane-border", d=_borders(plane, field.answers)))


def answer_map(plane: Plane, answers: NDArray[Any]) -> Html:
    if not plane.labels:
        return _canvas(plane, _greys(plane, answers))
    patches = _patches(answers.reshape(plane.shape))
    return _canvas(plane, [_fill(path, class_style(code), 0.55) for code, path in patches.items()])


def changed_outline(plane: Plane, before: Field, after: Field) -> Html:
    changed = before.answers != after.answers
    return _canvas(plane, el("path.plane-changed", d=_borders(plane, changed)))


def tree_map(carving: Carving, made: int, stress_last: bool = False) -> Html:
    """The regions after `made` cuts, at their exact thresholds."""
    plane, cuts = carving.plane, carving.cuts(made)
    paths = defaultdict[tuple[str, float], list[str]](list)
    for region in carving.regions(made):
        paths[_paint(carving, region)].append(_outline(plane, region))
    fills = [_fill("".join(path), *paint) for paint, path in paths.items()]
    lines = el("path.plane-cuts", d="".join(_line(plane, cut) for cut in cuts))
    if not (stress_last and cuts):
        return _canvas(plane, el("g", fills), lines)
    last, key = cuts[-1], f"cut-{carving.index}-{made}"
    stress = [
        el("path.plane-now", d=_outline(plane, last.region)),
        el("path.plane-new-cut", d=_line(plane, last), cls=f"side{last.side}", data_key=key),
    ]
    earlier = el("path.plane-cuts", d="".join(_line(plane, cut) for cut in cuts[:-1]))
    return _canvas(plane, el("g", fills), earlier, stress)


def region_labels(carving: Carving, made: int) -> Html:
    """The class counts, or the mean, of each region that has room for them."""
    plane, table, labels = carving.plane, carving.plane.table, []
    for region in carving.regions(made):
        left, top, right, bottom = _box(plane, region)
        if table.is_regression:
            text = table.answer_text(region.group.mean)
            content: Content = text
        else:
            counts = {c: n for c, n in carving.grown.counts(region.group).items() if n}
            text = "".join(f"●  {n}" for n in counts.values())
            content = [el("span", dot(table, label), n) for label, n in counts.items()]
        if right - left >= _LETTER_WIDTH * (len(text) + 1) and bottom - top >= _LABEL_HEIGHT:
            # In a corner of the region, where it hides the fewest points.
            place = f"left:{100 * left:.1f}%;top:{100 * top:.1f}%"
            labels.append(el("span.plane-label", content, style=place, data_region=region.node))
    return join(labels)


def shape_icon(plane: Plane) -> Html:
    across = (100 * plane.across.share(plane.points[:, 0])).round().astype(int)
    down = (100 - 100 * plane.up.share(plane.points[:, 1])).round().astype(int)
    clouds = []
    for label, hue in plane.table.classes.items():
        own = plane.table.target_values == label
        dots = "".join(f"M{x} {y}h0" for x, y in zip(across[own], down[own], strict=True))
        clouds.append(el("path", d=dots, cls=class_style(hue)))
    return el("svg", clouds, viewBox="0 0 100 100", aria_hidden="true")


def _canvas(plane: Plane, *content: Content) -> Html:
    box = f"0 0 {plane.across.cells} {plane.up.cells}"
    return el("svg.plane-map", content, viewBox=box, preserveAspectRatio="none", aria_hidden="true")


def _fill(path: str, style: str, opacity: float) -> Html:
    return el("path.plane-fill", d=path, cls=style, fill_opacity=f"{opacity:.3f}")


def _greys(plane: Plane, answers: NDArray[Any]) -> list[Html]:
    levels = (grey_strength(plane.table, answers) * _GREYS).round().astype(int)
    patches = _patches(levels.reshape(plane.shape))
    return [_fill(path, "grey4", level / _GREYS) for level, path in patches.items()]


def _paint(carving: Carving, region: Region) -> tuple[str, float]:
    table, answer = carving.plane.table, carving.answer(region)
    if table.is_regression:
        return "grey4", round(grey_strength(table, answer), 2)
    first, second, *_ = *sorted(region.group.counts, reverse=True), 0
    return answer_style(table, answer), round(_FULL * (first - second) / region.group.draws, 3)


def _box(plane: Plane, region: Region) -> Sequence[float]:
    """Left, top, right and bottom, as shares of the plane."""
    across, up, (left, bottom), (right, top) = plane.across, plane.up, region.lows, region.highs
    shares = across.share(left), 1 - up.share(top), across.share(right), 1 - up.share(bottom)
    return [min(max(share, 0), 1) for share in shares]


def _in_cells(plane: Plane, region: Region) -> list[str]:
    sizes = 2 * (plane.across.cells, plane.up.cells)
    return [f"{share * size:.2f}" for share, size in zip(_box(plane, region), sizes, strict=True)]


def _outline(plane: Plane, region: Region) -> str:
    left, top, right, bottom = _in_cells(plane, region)
    return f"M{left} {top}H{right}V{bottom}H{left}Z"


def _line(plane: Plane, cut: Cut) -> str:
    left, top, right, bottom = _in_cells(plane, cut.parts[0])
    return f"M{left} {top}H{right}" if cut.side else f"M{right} {top}V{bottom}"


def _patches(codes: NDArray[Any]) -> dict[int, str]:
    """For each code, a path that covers its cells with few rectangles."""
    width, opens = codes.shape[1], np.ones(codes.shape, bool)
    opens[:, 1:] = codes[:, 1:] != codes[:, :-1]
    starts = np.flatnonzero(opens)
    runs = np.array([codes.ravel()[starts], starts % width, np.diff(starts, append=codes.size)])
    order = np.lexsort(runs[::-1])
    runs, rows = runs[:, order], starts[order] // width
    # A run that repeats the one above it only makes that one taller.
    fresh = np.flatnonzero(np.append(True, np.diff(runs).any(axis=0) | (np.diff(rows) != 1)))
    boxes = np.vstack([runs[:, fresh], rows[fresh], np.diff(fresh, append=len(rows))])
    paths = defaultdict[int, list[str]](list)
    for code, left, wide, top, tall in boxes.T.tolist():
        paths[code].append(f"M{left} {top}h{wide}v{tall}h-{wide}")
    return {code: "".join(path) for code, path in paths.items()}


def _borders(plane: Plane, values: NDArray[Any]) -> str:
    grid = values.reshape(plane.shape)
    upright = [f"M{x + 1} {y}v1" for y, x in np.argwhere(grid[:, 1:] != grid[:, :-1]).tolist()]
    level = [f"M{x} {y + 1}h1" for y, x in np.argwhere(grid[1:] != grid[:-1]).tolist()]
    return "".join(upright + level)
