"""Points over the regions of a square, for when the picture matters and its axes do not."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.stage.palette import class_style
from forest_walk.stage.pictures.regions import canvas
from forest_walk.text.markup import Content, Html, classes, el

Floats = NDArray[np.float64]

SIDE = 120  # cells
SHAPE = SIDE, SIDE


def cell_places() -> Floats:
    """(cells, 2): each one's centre, row by row from the top, as shares across and up."""
    centres = (np.arange(SIDE) + 0.5) / SIDE
    across, up = np.meshgrid(centres, centres[::-1])
    return np.column_stack([across.ravel(), up.ravel()])


def scatter(
    places: Floats,
    hues: NDArray[Any],
    ground: Content,
    said: str,
    sizes: Floats | None = None,
    ringed: NDArray[np.bool_] | None = None,
) -> Html:
    """`places` are shares of the square. The points glide from where they last were."""
    sizes = np.ones(len(places)) if sizes is None else sizes
    ringed = np.zeros(len(places), bool) if ringed is None else ringed
    marks = [
        el(
            "i.dot",
            cls=f"{class_style(hue)} {classes(ringed=ring)}",
            style=f"left:{x:.1%};top:{1 - y:.1%};--swell:{size:.2f}",
        )
        for (x, y), hue, size, ring in zip(places.tolist(), hues, sizes, ringed, strict=True)
    ]
    square = el("div", canvas(SHAPE, ground), el("div", marks), role="img", aria_label=said)
    return el("div.scatter", square)
