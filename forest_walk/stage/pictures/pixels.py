"""For a table whose rows are pictures: a row as its picture, and a feature as its pixel."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any

import numpy as np

from forest_walk.memo import memo
from forest_walk.stage.pictures.grids import patches
from forest_walk.tables.table import FULL_INK, PIXELS, SIDE, Table, cell_text
from forest_walk.text.markup import Content, Html, classes, el

_PLACES: dict[Hashable, tuple[int, int]] = {name: divmod(n, SIDE) for n, name in enumerate(PIXELS)}


def picture(
    cells: Mapping[Hashable, Any], lit: Collection[Hashable] = (), **attributes: Any
) -> Html:
    """The `lit` pixels are outlined. A missing one is blank."""
    inks = np.nan_to_num(np.array([cells[name] for name in PIXELS], float))
    grid = inks.clip(0, FULL_INK).round().astype(int).reshape(SIDE, SIDE)
    layers = [
        el("path", d=path, opacity=f"{ink / FULL_INK:.2f}")
        for ink, path in patches(grid).items()
        if ink
    ]
    places = [_PLACES[name] for name in lit if name in _PLACES]
    outlines = [el("rect.pointed", x=x, y=y, width=1, height=1) for y, x in places]
    named = {"role": "img"} if "aria_label" in attributes else {"aria_hidden": "true"}
    return el("svg.pixels", layers, outlines, viewBox=f"0 0 {SIDE} {SIDE}", **named | attributes)


@memo(1024)
def row_picture(table: Table, row: int, lit: tuple[Hashable, ...] = ()) -> Html:
    said = f"{table.row_name(row)}: {table.answer_text(table.target_values[row])}"
    return picture(table.row(row), lit, aria_label=said)


@memo(256)
def pointer(table: Table, feature: Hashable) -> Html | None:
    """Where a feature's pixel is, on the mean of all the pictures."""
    if not table.has_pictures or feature not in _PLACES:
        return None
    return picture(_mean_picture(table), [feature], cls="pointer")


def feature_name(table: Table, feature: Hashable) -> Content:
    return [pointer(table, feature), table.short(feature)]


@memo(1)
def _mean_picture(table: Table) -> dict[Hashable, float]:
    """In a few steps of ink, which keeps it small."""
    return {name: np.nanmean(table.columns[name]) // 4 * 4 for name in PIXELS}


def board(cell: Callable[[Hashable], Content], **attributes: Any) -> Html:
    """An element for each pixel, with the letters and numbers that name them."""
    letters = [el("small", name[-2]) for name in PIXELS[:SIDE]]
    rows = [
        [el("small", down + 1), map(cell, PIXELS[down * SIDE :][:SIDE])] for down in range(SIDE)
    ]
    return el("div.pixel-room", el("div.pixel-board", el("small"), letters, rows, **attributes))


def ink_look(ink: float | None, lit: bool = False) -> dict[str, str]:
    share = min(max(ink or 0, 0), FULL_INK) / FULL_INK
    return {"cls": classes(dark=share > 0.5, lit=lit), "style": f"--ink-share:{share:.0%}"}


def ink_board(cells: Mapping[Hashable, Any], lit: Collection[Hashable] = ()) -> Html:
    """One picture, large enough to read each pixel's ink."""

    def cell(name: Hashable) -> Html:
        ink = cells[name]
        return el("span", "?" if ink is None else cell_text(ink), **ink_look(ink, name in lit))

    return board(cell, role="img", aria_label="The picture, with the ink in each pixel")
