"""The pages, in the order of the course, and the table that each opens on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from forest_walk.tables.bundled import STORIES
from forest_walk.tables.table import Table


@dataclass(frozen=True)
class StandIn:
    """The bundled table on which a page's point shows. It is used unless the visitor's suits."""

    data: str
    suits: Callable[[Table], bool]
    needs: str
    noise: int | None = None


@dataclass(frozen=True)
class Page:
    title: str
    promise: str  # what you will learn there
    minutes: int | None = None  # None for a page that is not a part of the course
    menu: str | None = None
    stand_in: StandIn | None = None
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)  # for single views
    opening: str | None = None  # its first view, where links without `view` mean another
    first_step: Mapping[str, int] = field(default_factory=dict)  # if a plain link opens its last


def _has_rows(table: Table) -> bool:
    """Enough to show an effect. A visitor's own table is never turned away for its size."""
    return not (table.is_small and table.story in STORIES.values())


def _has_rows_and_features(table: Table) -> bool:
    return _has_rows(table) and (len(table.columns) > 2 or table.story not in STORIES.values())


COURSE, UP_CLOSE, LESSONS = "Course", "Up close", "Lessons"

_MOONS = StandIn("moons", lambda table: len(table.numeric) >= 2, "two columns of numbers", 50)
_CARS = StandIn("cars", lambda table: table.is_regression, "a number to predict")
_DIGITS = StandIn("digits", _has_rows_and_features, "more rows and features")
_HEART = StandIn("heart", _has_rows, "more rows")
_FIRES = StandIn("wildfire", _has_rows, "more rows")
_RARE = StandIn("faults", lambda table: table.has_rare_class, "a rare class")
_STAIRS = StandIn("cars", lambda t: t.is_regression and bool(t.numeric), "a number to predict")
_POINTS = StandIn(
    "moons",
    lambda t: _has_rows(t) and len(t.numeric) >= 2 and not t.is_regression,
    "classes on a plane",
    20,
)
_SCORED = StandIn(
    "heart", lambda t: _has_rows(t) and len(t.classes) in (0, 2), "many rows, and two classes"
)

FRONT_PAGE = "start"
# By path.
PAGES = {
    "start": Page("Start here", "Why a forest works, from nothing", 6, COURSE),
    "tree": Page(
        "One tree",
        "What one tree does well, and badly",
        10,
        stand_ins={"depth": _FIRES, "prune": _FIRES},
        opening="answer",
    ),
    "": Page("The walk", "Watch a forest grow, one decision at a time", 10),
    "bootstrap": Page("Bootstrap", "How each tree gets its own sample", 3, UP_CLOSE),
    "split": Page("Split", "How a node chooses its question", 4, UP_CLOSE),
    "vote": Page("Vote", "How the trees reach one answer", 3, UP_CLOSE, first_step={"first": 1}),
    "oob": Page(
        "Out of bag",
        "How a forest tests itself for free",
        8,
        UP_CLOSE,
        stand_ins={"threshold": _RARE},
    ),
    "plane": Page("Trees cut space", "How trees cut the plane into regions", 9, LESSONS, _MOONS),
    "why": Page("Why it works", "Why a crowd of trees beats one", 10, LESSONS, _DIGITS),
    "regression": Page("Regression", "How a forest predicts a number", 7, LESSONS, _CARS),
    "importance": Page(
        "Importance", "Which features matter, and how to be fooled", 7, LESSONS, _HEART
    ),
    "explain": Page("Why this answer?", "Why this case got this answer", 8, LESSONS, _HEART),
    "boosting": Page(
        "Boosting",
        "Trees that mend each other",
        8,
        LESSONS,
        _STAIRS,
        stand_ins={"weights": _POINTS, "race": _SCORED},
    ),
    "practice": Page("Practice", "Find out whether you have understood", 15),
    "recap": Page("Recap", "Six things to take away", 3, COURSE),
    "data": Page("Your data", "Grow a forest on your own table"),
    "course": Page("Course map", "Every part, and how far you have come", menu=COURSE),
}


def folder_of(page: str) -> str:
    """The name of its folder in `lessons`, and of its script in `pages`."""
    return page.replace("-", "_") or "walk"


def page_after(page: str) -> str:
    paths = list(PAGES)
    return paths[(paths.index(page) + 1) % len(paths)]


def stand_in_for(page: str, view: str | None = None) -> StandIn | None:
    return PAGES[page].stand_ins.get(view or "", PAGES[page].stand_in) if page in PAGES else None


def default_table(page: str, view: str | None = None) -> str:
    """For a link that names none."""
    stand_in = stand_in_for(page, view)
    return stand_in.data if stand_in else next(iter(STORIES))
