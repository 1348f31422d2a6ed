"""Where on a plane each class wins: a hue for the class, and a slant of hatching too."""

from typing import Any

import numpy as np

from forest_walk.stage.palette import class_style
from forest_walk.stage.pictures.grids import Grid, hatches, patches
from forest_walk.text.markup import Content, Html, el

_SHADES = 8


def canvas(shape: tuple[int, ...], *content: Content, **attributes: Any) -> Html:
    """It stretches over its parent, one unit to a cell."""
    box = f"0 0 {shape[1]} {shape[0]}"
    stretching = {"viewBox": box, "preserveAspectRatio": "none", "aria_hidden": "true"}
    return el("svg.plane-map", content, **stretching | attributes)


def fill(path: str, style: str, opacity: float) -> Html:
    return el("path.plane-fill", d=path, cls=style, fill_opacity=f"{opacity:.3f}")


def hatching(hues: Grid, gap: int, shown: Any = True) -> list[Html]:
    lines = hatches(np.where(shown, hues, -1), gap)
    return [el("path.plane-hatch", d=path, cls=class_style(code)) for code, path in lines.items()]


def shaded(hues: Grid, lead: Grid, full: float, gap: int) -> Content:
    """As opaque as `full` where the winner's `lead` is 1, and blank where the vote is tied."""
    shades = np.ceil(lead * _SHADES).astype(int)
    fills = [
        fill(path, class_style(code // (_SHADES + 1)), full * (code % (_SHADES + 1)) / _SHADES)
        for code, path in patches(hues * (_SHADES + 1) + shades).items()
    ]
    return fills, hatching(hues, gap, shades > 0)
