"""The code beside the walk: the textbook's function for this step, with the running line lit."""

import inspect
import keyword
import re
from functools import cache

from forest_core import textbook
from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import CHOICES
from forest_walk.forests.work import features_a_split
from forest_walk.memo import memo
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.timeline import Phase
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.phrases import listed

_DRAWING, _GROWING = ("forest", "sample = "), ("forest", "grown.append")
# The calls that are under way, from the innermost out: each function, and a piece of its line.
CALLS: dict[Phase, list[tuple[str, str]]] = {
    "table": [("forest", "def forest")],
    "plan": [("forest", "for number in")],
    "start": [_DRAWING],
    "draw": [("draw_rows", "sample.append"), _DRAWING],
    "sample": [("draw_rows", "return sample"), _DRAWING],
    "root": [("gini", "return 1 -"), ("grow", "if gini(")],
    "features": [("draw_features", "yield"), ("grow", "for drawn")],
    "scores": [("best_split", "return min"), ("grow", "if split :=")],
    "split": [("grow", "left = grow")],
    "leaf": [("grow", "leaf = Node")],
    "done": [_GROWING],
    "case": [("descend", "def descend")],
    "ballot": [("descend", "node = node.children")],
    "verdict": [("vote", "return max")],
    "grid": [("out_of_bag", "jury = ")],
    "jury": [("vote", "return max"), ("out_of_bag", "answer = vote")],
    "error": [("out_of_bag", "return sum")],
}
_LIMITS = {
    "depth": "a depth limit",
    "leaf": "a smallest leaf",
    "leaves": "a limit on leaves",
    "prune": "pruning",
    "sample": "smaller samples",
}
_MOST_CATEGORIES = 10  # above that the engine does not try every grouping
_PIECES = re.compile(r'(""".*"""|#.*|\w+)')


def code_panel(grown: Grown, phase: Phase) -> Html:
    beyond = _beyond(grown)
    note = "Given this table and seed, this code grows the very forest that you see, draw for draw."
    if beyond:
        note = f"{bold('This forest goes beyond this code.')} It has {listed(beyond)}."
    return panel(
        "The code",
        "forest_core/textbook.py",
        [_function(*call, running=not depth) for depth, call in enumerate(CALLS[phase])],
        foot=aside(note),
    )


def _beyond(grown: Grown) -> list[str]:
    table, chosen = grown.table, grown.settings.in_link()
    found = [text for name, text in _LIMITS.items() if name in chosen]
    found += [f"the rule “{CHOICES[n][str(chosen[n])]}”" for n in CHOICES if n in chosen]
    usual = features_a_split(table, None)
    others = {
        "another number of features a split": grown.forest.max_features_ != usual,
        "a number to predict": table.is_regression,
        "missing cells": _has_gaps(table),
        "many categories": any(len(c) > _MOST_CATEGORIES for c in table.categories.values()),
    }
    return found + [text for text, holds in others.items() if holds]


@memo(1)
def _has_gaps(table: Table) -> bool:
    return bool(table.X.isna().any(axis=None))


@cache
def _function(name: str, piece: str, running: bool) -> Html:
    source, first = inspect.getsourcelines(getattr(textbook, name))
    lines = [
        el(
            "div",
            el("small", number, aria_hidden="true", data_focus=running and piece in line),
            el("code", _coloured(line.rstrip())),
            cls=classes(lit=piece in line),
            aria_current=running and piece in line and "step",
        )
        for number, line in enumerate(source, first)
    ]
    return el("div.code", lines, cls=classes(running=running), data_key=f"code-{name}")


def _coloured(line: str) -> Content:
    return [
        el("em", part)
        if part.startswith(("#", '"""'))
        else bold(part)
        if keyword.iskeyword(part)
        else part
        for part in _PIECES.split(line)
    ]
