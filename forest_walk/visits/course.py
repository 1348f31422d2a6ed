"""The pages, in the order of the course."""

from collections.abc import Callable
from typing import NamedTuple

from forest_walk.tables.bundled import STORIES
from forest_walk.tables.table import Table


class StandIn(NamedTuple):
    """The bundled table that a page opens on, unless the visitor's suits it."""

    data: str
    suits: Callable[[Table], bool]
    needs: str


class Page(NamedTuple):
    title: str
    promise: str  # what you will learn there
    menu: str | None = None
    stand_in: StandIn | None = None


def _is_toy(table: Table) -> bool:
    """A bundled table with too few rows to show an effect, or too few features to hide any."""
    return (table.is_small or len(table.columns) <= 2) and table.story in STORIES.values()


UP_CLOSE, LESSONS = "Up close", "Lessons"

_TWO_NUMBERS = StandIn("moons", lambda table: len(table.numeric) >= 2, "two columns of numbers")
_NUMERIC_TARGET = StandIn("cars", lambda table: table.is_regression, "a number to predict")
_NO_TOY = StandIn("heart", lambda table: not _is_toy(table), "more rows and features")

# By path.
PAGES = {
    "": Page("The walk", "Watch a forest grow, one decision at a time"),
    "bootstrap": Page("Bootstrap", "How each tree gets its own sample", UP_CLOSE),
    "split": Page("Split", "How a node chooses its question", UP_CLOSE),
    "vote": Page("Vote", "How the trees reach one answer", UP_CLOSE),
    "oob": Page("Out of bag", "How a forest tests itself for free", UP_CLOSE),
    "tree": Page("One tree", "What one tree does well, and badly", LESSONS),
    "plane": Page("Trees cut space", "How trees cut the plane into regions", LESSONS, _TWO_NUMBERS),
    "why": Page("Why it works", "Why a crowd of trees beats one", LESSONS, _NO_TOY),
    "regression": Page("Regression", "How a forest predicts a number", LESSONS, _NUMERIC_TARGET),
    "importance": Page("Importance", "Which features matter, and how to be fooled", LESSONS),
    "practice": Page("Practice", "Find out whether you have understood"),
    "data": Page("Your data", "Grow a forest on your own table"),
}


def folder_of(page: str) -> str:
    """The name of its folder in `lessons`, and of its script in `pages`."""
    return page.replace("-", "_") or "walk"


def default_table(page: str) -> str:
    """For a link that names none."""
    stand_in = PAGES[page].stand_in if page in PAGES else None
    return stand_in.data if stand_in else next(iter(STORIES))
