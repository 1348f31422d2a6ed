"""A grid of whole numbers as SVG paths, one unit to a cell."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]

# The diagonals of each code, one entry for each shape of point: 1 falls and -1 rises. No line is
# level or upright, which would pass for a cut.
_SLANTS = ((), (-1,), (1,), (1, -1), (1,))


def patches(codes: Grid) -> dict[int, str]:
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


def borders(codes: Grid) -> str:
    """Lines between the cells that differ."""
    upright = _runs((codes[:, 1:] != codes[:, :-1]).T)
    level = _runs(codes[1:] != codes[:-1])
    return "".join(
        [f"M{x + 1} {y}v{length}" for x, y, length in upright]
        + [f"M{x} {y + 1}h{length}" for y, x, length in level]
    )


def hatches(codes: Grid, gap: int) -> dict[int, str]:
    """For each code, diagonal lines across its cells. A negative code has none."""
    paths, width = defaultdict[int, list[str]](list), codes.shape[1]
    cells = np.append(codes, np.int8(-1))
    for slant in (1, -1):
        route = _diagonals(*codes.shape, gap, slant)
        met = cells[route]
        starts = np.flatnonzero(met[1:] != met[:-1]) + 1
        runs = zip(
            met[starts].tolist(), route[starts].tolist(), np.diff(starts).tolist(), strict=False
        )
        for code, cell, long in runs:
            if code >= 0 and slant in _SLANTS[code % len(_SLANTS)]:
                start = f"M{cell % width + (slant < 0)} {cell // width}"
                paths[code].append(f"{start}l{slant * long} {long}")
    return {code: "".join(path) for code, path in paths.items()}


@lru_cache(maxsize=64)
def _diagonals(height: int, width: int, gap: int, slant: int) -> Grid:
    """The cells of one line after another, from the top, with -1 before and after each."""
    cells = np.arange(height * width).reshape(height, width)[:, ::slant]
    lines = [cells.diagonal(at) for at in range(1 - height, width) if at % gap == 0]
    return np.concatenate([[-1], *(np.append(line, -1) for line in lines)])


def _runs(flags: Grid) -> list[list[int]]:
    """(row, first column, length) of each run of True."""
    rows, columns = np.nonzero(np.diff(flags, prepend=False, append=False))
    return np.column_stack([rows[::2], columns[::2], columns[1::2] - columns[::2]]).tolist()  # type: ignore[no-any-return]
