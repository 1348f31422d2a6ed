"""Rare classes: how many votes should it take to raise the alarm?"""

from collections import Counter

import numpy as np

from forest_walk.forests.excerpt import rows_used, within_budget
from forest_walk.forests.grown import Subject
from forest_walk.lessons.oob.rare import Counts, Screening, screening
from forest_walk.stage.charts.chart import (
    Spec,
    axis,
    chart,
    figure,
    grip,
    line,
    plain,
    points,
    rule,
    share_axis,
)
from forest_walk.stage.controls import button, over_chart, scrubber, slider
from forest_walk.stage.guessing import Guess, after_a_guess, band
from forest_walk.stage.palette import class_colour, role
from forest_walk.stage.panels import aside, definitions, figure_line, heading, panel
from forest_walk.stage.pictures.tokens import answer, class_bar, class_counts, dot
from forest_walk.stage.tabbed import Slide, Tab, unsuited
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count

_MAJORITY, _LOWER, _BIN = 50, 15, 5  # per cent
_MOST_ROWS = 5000


def threshold_view(tab: Tab) -> Slide:
    table = within_budget(tab.visit.table, _MOST_ROWS, 100_000)
    if len(table.classes) < 2:
        return unsuited(tab, "It needs two classes or more.", ["faults"])
    tests = [screening(table, tab.visit.settings, even) for even in (False, True)]
    if any(test.is_rare.all() or not test.is_rare.any() for test in tests):
        return unsuited(
            tab, "Its trees left out too few rows of some class to test on.", ["faults"]
        )
    return after_a_guess(tab, lambda: _slide(tab, table, tests), lambda: _guess(table, tests[0]))


def _guess(table: Table, test: Screening) -> Guess:
    counts, label = test.at(_MAJORITY), table.rarest[0]
    right = percent((counts.found + counts.cleared) / sum(counts), 1)
    shown = table.target_values[:: 1 + len(table) // 2001]
    dots = el("div.dots.herd", [dot(table, value) for value in shown], aria_hidden="true")
    sizes = class_counts(table, Counter(table.target_values))
    return Guess(
        f"The forest looks for {table.nouns} labelled “{label}”. Out of bag, it is right {right} "
        "of the time.",
        f"How many of the {counts.found + counts.missed:,} with that label does it find?",
        ["Under half", "Half to 90%", "Over 90%"],
        band(counts.recall, 0.5, 0.9),
        panel(
            f"The {table.nouns}",
            "a dot each" if len(shown) == len(table) else "a sample",
            sizes,
            dots,
        ),
    )


def _slide(tab: Tab, table: Table, tests: list[Screening]) -> Slide:
    link = tab.visit.link
    needed = link.integer("needed", 0, 100, _MAJORITY)
    even = link.choice("classes", ("plain", "even"), "even" if tab.at_end else "plain") == "even"
    test, drawn = tests[even], "even" if even else None
    counts, base = test.at(needed), tab.to(classes=drawn)
    where = f"Flag with more than {needed}% of the votes"
    onward = back = None
    if even:
        back = tab.to(needed=_LOWER)
    elif needed > _LOWER:
        onward = "Ask for fewer votes", tab.to(needed=_LOWER)
    else:
        onward = "Draw the classes evenly", tab.to(needed=_MAJORITY, classes="even")
        back = tab.to(needed=_MAJORITY)
    handle = over_chart("needed", needed, (0, 100), where, base, range(101))
    notes = []
    if len(table) < len(tab.visit.table):
        notes.append(f"On {rows_used(tab.visit.table, len(table))}.")
    if untested := len(table) - sum(counts):
        notes.append(f"Not tested: {count(untested, table.story.noun)} that every tree drew.")
    if even:
        notes.append("Each class is as likely to be drawn, so samples are even on average.")
    votes = panel(
        f"Votes for {table.short(table.rarest[0], table.target)}",
        "out of bag",
        chart(_votes(table, test, needed), "The share of the votes that each row got", handle),
        _sample(test),
        foot=aside(" ".join(notes)) if notes else None,
    )
    roc = chart(_roc(tests, counts, even), "Recall against the false alarms, at every threshold")
    return Slide(
        values={"needed": needed, "classes": drawn},
        narration=_narration(table, counts, tests[0].at(_MAJORITY), needed, even),
        panels=[
            votes,
            _matrix(table, counts),
            panel("ROC curve", None, roc, foot=definitions("ROC curve")),
        ],
        columns="46 38 40",
        controls=[
            scrubber(where, slider("needed", needed, 0, 100, where, base)),
            button(
                "Draw as they come" if even else "Draw evenly",
                tab.to(needed=needed, classes=None if even else "even"),
            ),
        ],
        next=onward,
        back=back,
        spare=2,
        subject=Subject.of(test.grown, "the forest that looks for the rare class"),
    )


def _narration(table: Table, counts: Counts, usual: Counts, needed: int, even: bool) -> str:
    found = bold(f"{counts.found:,} of the {counts.found + counts.missed:,}")
    alarms = bold(count(counts.false_alarms, "false alarm"))
    label, before = table.rarest[0], f"{usual.found:,}"
    if even:
        return (
            f"Drawing the classes evenly, and flagging above {needed}%, the forest finds {found} "
            f"“{label}”, with {alarms}. The plain forest’s majority found {before}, with "
            f"{usual.false_alarms:,}."
        )
    if needed == _MAJORITY:
        return (
            f"By a majority, the forest finds {found} “{label}”, with {alarms}. Nothing says that "
            "it must take a majority."
        )
    return (
        f"Flagging above {needed}% of the votes, the same forest finds {found} “{label}”, with "
        f"{alarms}. A majority found {before}, with {usual.false_alarms:,}. Choose by what each "
        "mistake costs."
    )


def _votes(table: Table, test: Screening, needed: int) -> Spec:
    """Each class as shares of itself, or the rare one would be too small to see."""
    label, edges, traces = table.rarest[0], np.arange(0, 101, _BIN), []
    others = [name for name in table.classes if name != label]
    rest = (others[0], class_colour(table.classes[others[0]]))
    for (name, colour), rows, side in (
        ((label, class_colour(table.classes[label])), test.is_rare, 1),
        (rest if len(others) == 1 else ("The others", role("muted")), ~test.is_rare, -1),
    ):
        bins = np.maximum(np.ceil(test.shares[rows] / _BIN) - 1, 0).astype(int)
        sizes = np.bincount(bins, minlength=len(edges) - 1)
        traces.append(
            {
                "type": "bar",
                "x": (edges[:-1] + _BIN / 2).tolist(),
                "y": (side * sizes / sizes.max()).tolist(),
                "hovertext": [count(int(size), table.story.noun) for size in sizes],
                "hoverinfo": "text",
                "name": plain(f"{'↑' if side > 0 else '↓'} {name}"),
                "marker": {"color": colour},
            }
        )
    across = axis("Share of the votes", range=[0, 100], ticksuffix="%", showgrid=False)
    up = axis("Each class on its own scale", range=[-1.05, 1.3], showticklabels=False)
    marks = {
        "shapes": [rule("x", needed, role("accent"), "solid", 3)],
        "annotations": [grip(needed, 0.95)],
    }
    spec = figure(traces, across, up, legend=True, barmode="overlay", **marks)
    spec["layout"]["margin"]["autoexpand"] = False  # a slider lies over the x axis
    return spec


def _sample(test: Screening) -> Html:
    table, sample = test.grown.table, test.grown.tree(0).sample
    drawn = Counter(table.target_values[sample])
    counts = {label: drawn[label] for label in table.classes}
    title = heading(f"Tree 1’s sample: {count(len(sample), 'draw')}")
    return el("div", title, class_bar(table, counts), class_counts(table, counts))


def _matrix(table: Table, counts: Counts) -> Html:
    def cell(number: int, name: str, right: bool) -> Html:
        return el("td", f"{number:,}", el("small", name), cls="right" * right)

    rare = answer(table, table.rarest[0])
    head = el("tr", el("td", "Truth ↓"), el("th", "Flagged"), el("th", "Not flagged"))
    rows = [
        el(
            "tr",
            el("th", rare),
            cell(counts.found, "found", True),
            cell(counts.missed, "missed", False),
        ),
        el(
            "tr",
            el("th", "Others"),
            cell(counts.false_alarms, "false alarms", False),
            cell(counts.cleared, "cleared", True),
        ),
    ]
    precision = "–" if counts.precision is None else percent(counts.precision)
    figures = el(
        "div.figures",
        figure_line(
            percent(counts.recall), f"recall: {counts.found:,}/{sum(counts[:2]):,}", "recall"
        ),
        figure_line(precision, f"precision: {counts.found:,}/{sum(counts[::2]):,}", "precision"),
    )
    matrix = el("table.confusion.flags", el("thead", head), el("tbody", rows), style="--classes:2")
    return panel("Confusion matrix", None, matrix, figures, foot=definitions("Recall", "Precision"))


def _roc(tests: list[Screening], now: Counts, even: bool) -> Spec:
    def curve(test: Screening, name: str, colour: str, dash: str) -> Spec:
        across, up = zip(*((at.alarm_rate, at.recall) for at in test.roc), strict=True)
        return line(across, up, role(colour), name, dash) | {"mode": "lines"}

    traces = [line([0, 1], [0, 1], role("edge"), "Chance", "dot")]
    traces.append(
        curve(tests[0], "As they come", *(("muted", "dash") if even else ("ink", "solid")))
    )
    traces += [curve(tests[1], "Evenly", "ink", "solid")] * even
    point = points([now.alarm_rate], [now.recall], color=role("accent"), size=16)
    axes = share_axis("Others wrongly flagged"), share_axis("Recall")
    return figure([*traces, point | {"showlegend": False}], *axes, legend=True)
