"""Made-up tables from seeded generators.

They use NumPy's `RandomState`, whose stream is frozen for good, so links keep their tables.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from forest_walk.tables.table import Columns

Floats = NDArray[np.float64]
Wholes = NDArray[np.int64]
Points = tuple[Floats, Floats, Wholes]  # across, up, class

SHAPE_ROWS = 200
USUAL_NOISE = 20
WILDFIRE_ROWS, FAULT_ROWS = 600, 2000
CAUSES = ("Lightning", "Debris burning", "Campfire", "Arson")
_WEEK = ("Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed")  # as from 1 January 1970


def _moons(u: Floats, v: Floats, turn: Wholes) -> Points:
    side = 1 - 2 * (turn % 2)
    return side * (2.6 * np.cos(np.pi * u) - 1.3), side * (3.6 * np.sin(np.pi * u) - 0.9), turn % 2


def _circles(u: Floats, v: Floats, turn: Wholes) -> Points:
    radius = np.where(turn % 2, 3 + v, 2 * np.sqrt(v))
    return radius * np.cos(2 * np.pi * u), radius * np.sin(2 * np.pi * u), turn % 2


def _xor(u: Floats, v: Floats, turn: Wholes) -> Points:
    return 8 * u - 4, 8 * v - 4, ((u > 0.5) != (v > 0.5)).astype(np.int64)


def _spiral(u: Floats, v: Floats, turn: Wholes) -> Points:
    along = np.sqrt(u)
    radius, angle = 0.3 + 4 * along, 2.5 * np.pi * along + np.pi * (turn % 2)
    return radius * np.cos(angle), radius * np.sin(angle), turn % 2


def _diagonal(u: Floats, v: Floats, turn: Wholes) -> Points:
    return 8 * u - 4, 8 * v - 4, (u > v).astype(np.int64)


def _blobs(u: Floats, v: Floats, turn: Wholes) -> Points:
    centre, radius = np.pi / 2 + 2 * np.pi / 3 * (turn % 3), 1.8 * np.sqrt(v)
    across = 2.3 * np.cos(centre) + radius * np.cos(2 * np.pi * u)
    return across, 2.3 * np.sin(centre) + radius * np.sin(2 * np.pi * u), turn % 3


# Each makes points and their classes from two uniform numbers and the row's number.
SHAPES: dict[str, Callable[[Floats, Floats, Wholes], Points]] = {
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "spiral": _spiral,
    "diagonal": _diagonal,
    "blobs": _blobs,
}


def shape_columns(name: str, noise: int, rows: int = SHAPE_ROWS, seed: int = 0) -> Columns:
    """Points on a shape, each then nudged at random. Noise 100 is a standard deviation of 2."""
    random = RandomState(seed)
    across, up, label = SHAPES[name](random.rand(rows), random.rand(rows), np.arange(rows))
    nudge = random.randn(2, rows) * noise / 50
    return {
        "x": (across + nudge[0]).round(2),
        "y": (up + nudge[1]).round(2),
        "Class": np.array(["A", "B", "C"], object)[label],
    }


def wildfire_chances(fires: Columns) -> Floats:
    """The known truth: (rows, CAUSES) probabilities. Longitude and year play no part."""
    day, acres = fires["Day of year"], fires["Size (acres)"]
    north = fires["Latitude"] > 41
    weekend = np.isin(fires["Weekday"], ["Sat", "Sun"])

    def season(peak: int, length: int) -> Floats:
        return np.asarray(np.exp(-(((day - peak) / length) ** 2)))

    scores = np.column_stack(
        [
            season(205, 60) * (3 + 3 * north) + 2.5 * (acres > 30) - 2,
            6 * season(85, 55) - 1,
            season(200, 110) * (1 + 5 * weekend) + 1.5 * (acres < 3) - 2.5,
            4 * season(320, 60) + 2 * ~north - 1.5,
        ]
    )
    return np.asarray(np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True))


def wildfire_columns(rows: int = WILDFIRE_ROWS, seed: int = 0) -> Columns:
    random = RandomState(seed)
    dates = np.datetime64("2015-01-01") + (random.rand(rows) * 3653).astype("timedelta64[D]")
    years = dates.astype("datetime64[Y]")
    fires: Columns = {
        "Size (acres)": (0.1 + np.exp(1.3 + 1.8 * random.randn(rows))).round(1),
        "Latitude": (33 + 16 * random.rand(rows)).round(1),
        "Longitude": (-122 + 18 * random.rand(rows)).round(1),
        "Day of year": (dates - years).astype(np.int64) + 1,
        "Weekday": np.array(_WEEK, object)[dates.astype(np.int64) % 7],
        "Year": years.astype(np.int64) + 1970,
    }
    passed = wildfire_chances(fires).cumsum(axis=1)[:, :-1] < random.rand(rows, 1)
    return fires | {"Cause": np.array(CAUSES, object)[passed.sum(axis=1)]}


def fault_columns(rows: int = FAULT_ROWS, seed: int = 0) -> Columns:
    """About one machine in twenty fails: likelier if it shakes, is old, or is hot under load."""
    random = RandomState(seed)
    heat, shake = (70 + 8 * random.randn(rows)).round(1), (1 + 6 * random.rand(rows) ** 2).round(2)
    load, age = 30 + (70 * random.rand(rows)).astype(np.int64), (15 * random.rand(rows)).round(1)
    shift = np.array(["Day", "Evening", "Night"], object)[(3 * random.rand(rows)).astype(np.int64)]
    risk = 0.85 * shake + 0.22 * age + 0.18 * (heat - 70) * (load > 60) - 8.7
    fails = random.rand(rows) < 1 / (1 + np.exp(-risk))
    return {
        "Heat (°C)": heat,
        "Vibration (mm/s)": shake,
        "Load (%)": load,
        "Age (years)": age,
        "Shift": shift,
        "Next month": np.array(["Works", "Fails"], object)[fails.astype(np.int64)],
    }
