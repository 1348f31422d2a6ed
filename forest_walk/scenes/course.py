"""The pages, in the order of the course."""

from typing import NamedTuple


class Page(NamedTuple):
    title: str
    promise: str  # what you will learn there
    menu: str | None = None


UP_CLOSE, LESSONS = "Up close", "Lessons"

# By path. A page's script is pages/<path>.py.
PAGES = {
    "": Page("The walk", "Watch a forest grow, one decision at a time"),
    "bootstrap": Page("Bootstrap", "How each tree gets its own sample", UP_CLOSE),
    "split": Page("Split", "How a node chooses its question", UP_CLOSE),
    "vote": Page("Vote", "How the trees reach one answer", UP_CLOSE),
    "oob": Page("Out of bag", "How a forest tests itself for free", UP_CLOSE),
    "tree": Page("One tree", "What one tree does well, and badly", LESSONS),
    "plane": Page("Trees cut space", "How trees cut the plane into regions", LESSONS),
    "why": Page("Why it works", "Why a crowd of trees beats one", LESSONS),
    "regression": Page("Regression", "How a forest predicts a number", LESSONS),
    "importance": Page("Importance", "Which features matter, and how to be fooled", LESSONS),
    "practice": Page("Practice", "Find out whether you have understood"),
    "data": Page("Your data", "Grow a forest on your own table"),
}
