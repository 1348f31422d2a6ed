"""The code beside the walk: the textbook's function for this step, with the running line lit."""

import inspect
import keyword
import re
from functools import cache

from forest_core import textbook
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.settings import CHOICES, features_a_split
from forest_walk.lessons.walk.walk import Walk
from forest_walk.memo import memo
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.timeline import Phase
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.phrases import listed

_DRAWING, _GROWING = ("forest", "sample = "), ("forest", "grown.append")
# The calls that are under way, from the innermost out: each function, and a pattern for its lines.
CALLS: dict[Phase, list[tuple[str, str]]] = {
    "table": [("forest", "def forest")],
    "plan": [("forest", "for number in")],
    "start": [_DRAWING],
    "draw": [("draw_rows", "sample.append"), _DRAWING],
    "sample": [("draw_rows", "return sample"), _DRAWING],
    "root": [("gini", "return 1 -"), ("grow", "if gini")],
    "features": [("draw_features", "yield"), ("grow", "for drawn|if drawn")],
    "scores": [("best_split", "return min"), ("grow", "if split :=|best = min")],
    "split": [("grow", "(left|right) = grow")],
    "leaf": [("grow", "leaf = Node")],
    "done": [_GROWING],
    "case": [("descend", "def descend")],
    "ballot": [("descend", "node = node.children")],
    "verdict": [("vote", "return max")],
    "grid": [("out_of_bag", "jury = ")],
    "jury": [("vote", "return max"), ("out_of_bag", "answer = vote")],
    "error": [("out_of_bag", "return sum")],
}
_NO_JURY = [("out_of_bag", "if jury")]
_LINES_IN_SIGHT = 22
_LIMITS = {
    "depth": "a depth limit",
    "leaf": "a smallest leaf",
    "leaves": "a limit on leaves",
    "prune": "pruning",
    "sample": "smaller samples",
}
_MOST_CATEGORIES = 10  # above that the engine does not try every grouping
_PIECES = re.compile(r'(""".*"""|#.*|\w+)')


def code_panel(walk: Walk) -> Html:
    phase, _, row = walk.moment
    calls = _NO_JURY if phase == "jury" and not out_of_bag(walk.grown).jury(row) else CALLS[phase]
    whole = sum(len(_source(name)[0]) for name, _ in calls) <= _LINES_IN_SIGHT
    shown = [_function(*call, not depth, whole or not depth) for depth, call in enumerate(calls)]
    lines = sum(function.count("<code") for function in shown)
    note = aside("Given this table and seed, this code grows the very forest that you see.")
    if beyond := _beyond(walk.grown):
        warning = f"{bold('The step may differ from this code.')} It leaves out {listed(beyond)}."
        note = el("p.code-beyond", warning)
    return panel(
        "The code",
        "forest_core/textbook.py · luck gives a random number · tell reports a step",
        el("div.code-calls", shown, style=f"--lines:{lines}"),
        foot=note,
    )


def _beyond(grown: Grown) -> list[str]:
    table, chosen = grown.table, grown.settings.in_link()
    found = [text for name, text in _LIMITS.items() if name in chosen]
    found += [f"the rule “{CHOICES[n][str(chosen[n])]}”" for n in CHOICES if n in chosen]
    usual = features_a_split(table, None)
    others = {
        "the choice of how many features to draw": grown.forest.max_features_ != usual,
        "predicting a number": table.is_regression,
        "missing cells": _has_gaps(table),
        "many categories": any(len(c) > _MOST_CATEGORIES for c in table.categories.values()),
    }
    return found + [text for text, holds in others.items() if holds]


@memo(1)
def _has_gaps(table: Table) -> bool:
    return table.has_gaps


@cache
def _source(name: str) -> tuple[list[str], int]:
    return inspect.getsourcelines(getattr(textbook, name))


@cache
def _function(name: str, pattern: str, running: bool, whole: bool) -> Html:
    (source, first), lines = _source(name), []
    for number, line in enumerate(source, first):
        lit = bool(re.search(pattern, line))
        if whole or lit or number == first:
            mark = el("small", number, aria_hidden="true", data_focus=running and lit)
            indent = f"--indent:{len(line) - len(line.lstrip())}ch"
            code = el("code", _coloured(line.strip()), style=indent)
            lines.append(
                el("div", mark, code, cls=classes(lit=lit), aria_current=running and lit and "step")
            )
    return el("div.code", lines, cls=classes(running=running))


def _coloured(line: str) -> Content:
    return [
        el("em", part)
        if part.startswith(("#", '"""'))
        else bold(part)
        if keyword.iskeyword(part)
        else part
        for part in _PIECES.split(line)
    ]
