"""The tables that come with the app. datasets/README.md has their sources and licences."""

import csv
from dataclasses import replace
from functools import lru_cache

from forest_walk.paths import APP_FOLDER
from forest_walk.tables.saving import category_column, number_column
from forest_walk.tables.simulated import (
    CAUSES,
    SHAPES,
    USUAL_NOISE,
    fault_columns,
    shape_columns,
    wildfire_columns,
)
from forest_walk.tables.table import PIXELS, Columns, Story, Table

_OLYMPIC = Story(
    title="Olympic",
    about="their record, and whether they won a medal",
    question="Will a newcomer ranked 7th win one?",
    noun="athlete",
    source="Made up for teaching: these athletes do not exist.",
    case_name="the newcomer",
    case={"Previous gold": "No", "Recent injury": "No", "Sponsorship": "No", "World rank": 7},
    classes=("Medal", "No medal"),
    seed=6919,
    trees=6,
)
# Drawn for this project. Each letter is a pixel's ink, in base 17.
_STROKES = "005dfa10 00c61e50 00001e30 0009g800 00026f50 00000a90 00b33e70 006efa10"
_NEW_DIGIT = dict(zip(PIXELS, (int(ink, 17) for ink in _STROKES.replace(" ", "")), strict=True))
_SHAPE_WORDS = {
    "moons": ("moons", "two interlocking moons"),
    "circles": ("circles", "a disc and a ring around it"),
    "xor": ("XOR", "four squares, like a chessboard"),
    "spiral": ("spiral", "two spiral arms"),
    "diagonal": ("diagonal", "two halves either side of a diagonal"),
    "blobs": ("three blobs", "three blobs"),
}
_SIMULATED = {"wildfire": wildfire_columns, "faults": fault_columns}

STORIES = {
    "tennis": Story(
        title="Tennis",
        about="the weather on each, and whether tennis was played",
        question="Will there be tennis on day 15?",
        noun="day",
        source="A made-up textbook example (Quinlan 1986; Mitchell 1997).",
        case_name="day 15",
        case={"Outlook": "Rain", "Temperature": "Mild", "Humidity": "High", "Wind": "Weak"},
        classes=("Yes", "No"),
        seed=527,
        trees=6,
    ),
    "olympic-four": replace(_OLYMPIC, title="Olympic, four athletes", seed=13244),
    "olympic": _OLYMPIC,
    "penguins": Story(
        title="Penguins",
        about="their measurements, and their species",
        question="Which species is a new penguin?",
        noun="penguin",
        source="Palmer Station LTER: Gorman, Williams and Fraser (2014); CC0.",
        case_name="the new penguin",
        case={
            "Island": "Dream",
            "Bill length (mm)": 43,
            "Bill depth (mm)": 18,
            "Flipper (mm)": 195,
            "Mass (g)": 3800,
            "Sex": "Female",
        },
    ),
    "heart": Story(
        title="Heart disease",
        about="their test results, and whether they had heart disease",
        question="Does a new patient have it?",
        noun="patient",
        source="UCI Heart Disease, Cleveland: Janosi, Steinbrunn, Pfisterer, Detrano; CC BY 4.0.",
        case_name="the new patient",
        classes=("Healthy", "Disease"),
    ),
    "digits": Story(
        title="Handwritten digits",
        about="the ink in each of their 64 pixels, and which digit was meant",
        question="Which digit does a new one show?",
        noun="picture",
        source="UCI Optical Recognition of Handwritten Digits: Alpaydin, Kaynak; CC BY 4.0.",
        case_name="the new picture",
        case=_NEW_DIGIT,
        classes=("Three", "Five", "Eight", "Nine"),
    ),
    "cars": Story(
        title="Cars (regression)",
        about="their build, and how many miles they go on a gallon",
        question="How far will a new car go?",
        noun="car",
        source="UCI Auto MPG: Quinlan (1993), from StatLib; CC BY 4.0.",
        case_name="the new car",
    ),
    "wildfire": Story(
        title="Wildfire (simulated)",
        about="all simulated, with their size, place, date and cause",
        question="What started a new one?",
        noun="fire",
        source="Simulated from a known rule: these fires never happened.",
        case_name="the new fire",
        classes=CAUSES,
    ),
    "faults": Story(
        title="Faults (simulated)",
        about="all simulated, with their readings, and whether they failed in the next month",
        question="Will a new one fail?",
        noun="machine",
        source="Simulated from a known rule: these machines do not exist.",
        case_name="the new machine",
        classes=("Works", "Fails"),
        trees=100,
    ),
} | {
    name: Story(
        title=f"Shape: {title}",
        about=f"made up, lying in {picture}",
        question="Which class is a new point?",
        noun="point",
        source="Made up by a seeded generator.",
        case_name="the new point",
        case={"x": 0.5, "y": 1},
        classes=("A", "B", "C") if name == "blobs" else ("A", "B"),
    )
    for name, (title, picture) in _SHAPE_WORDS.items()
}


def bundled_table(name: str, noise: int = USUAL_NOISE) -> Table:
    """`noise`, from 0 to 100, matters only to the shapes."""
    return _load(name, noise if name in SHAPES else USUAL_NOISE)


@lru_cache(maxsize=128)
def _load(name: str, noise: int) -> Table:
    if name in SHAPES:
        columns = shape_columns(name, noise)
    else:
        columns = _SIMULATED[name]() if name in _SIMULATED else _read(name)
    return Table.ending_in_target(columns, STORIES[name])


def _read(name: str) -> Columns:
    lines = (APP_FOLDER / "datasets" / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    columns: Columns = {}
    for heading, *cells in zip(*csv.reader(lines), strict=True):
        try:
            columns[heading] = number_column(cells)
        except ValueError:
            columns[heading] = category_column(cells)
    columns.pop("Day", None)  # the tennis days are numbered as their rows are
    return columns
