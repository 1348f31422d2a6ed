"""The training rows that most often share the case's leaves."""

from collections import Counter

import numpy as np

from forest_walk.lessons.explain.asking import Asking
from forest_walk.lessons.explain.estimates import proximities
from forest_walk.stage.guessing import Guess, after_a_guess, band
from forest_walk.stage.panels import definitions, panel
from forest_walk.stage.pictures.pixels import row_picture
from forest_walk.stage.pictures.tokens import answer, token
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.phrases import capital, count

_SHOWN, _COLUMNS = 10, 4


def neighbours_view(asking: Asking, tab: Tab) -> Slide:
    visit = asking.visit
    shared = proximities(visit.grown, visit.case)
    order = np.argsort(-shared, kind="stable")[: _SHOWN + 1].tolist()
    nearest = [row for row in order if shared[row] and row != visit.case.row][:_SHOWN]
    most = int(shared[nearest[0]]) if nearest else 0

    def ask() -> Guess:
        return Guess(
            "To a forest, two rows are alike if they end in the same leaves.",
            f"In how many trees does the nearest {asking.table.story.noun} share this one’s leaf?",
            ["Under half", "Half or more, but not all", "All of them"],
            band(most / visit.settings.trees, 0.5, 1),
            asking.case_panel(),
        )

    return after_a_guess(
        tab, lambda: _slide(asking, tab, {r: int(shared[r]) for r in nearest}), ask
    )


def _slide(asking: Asking, tab: Tab, nearest: dict[int, int]) -> Slide:
    table, case, trees = asking.table, asking.visit.case, asking.visit.settings.trees
    tab.visit.link.take_if("shown", "yes")
    narration = f"No other {table.story.noun} ever shares a leaf with {case.name}."
    if nearest:
        row, answers = next(iter(nearest)), table.target_values[list(nearest)]
        if table.is_regression:
            mean = bold(table.answer_text(answers.mean()))
            theirs = (
                f"The {len(nearest)} nearest have a mean {table.short(table.target)} of {mean}."
            )
        else:
            label, times = Counter(answers).most_common(1)[0]
            theirs = f"The label is {label} for {bold(times)} of the {len(nearest)} nearest."
        narration = (
            f"{bold(capital(table.row_name(row)))} shares a leaf with {case.name} in "
            f"{nearest[row]:,} of {count(trees, 'tree')}, and none does more often. {theirs}"
        )
    listing = _pictures(asking, nearest) if table.has_pictures else _rows(asking, nearest)
    return Slide(
        values={"shown": "yes"},
        narration=narration,
        panels=[
            asking.case_panel(),
            panel(
                f"The nearest {table.nouns}",
                "by shared leaves",
                listing,
                foot=definitions("Proximity"),
            ),
        ],
        columns="32 68",
        controls=[el("div.scrubber"), asking.controls()],
        spare=0,
    )


def _pictures(asking: Asking, nearest: dict[int, int]) -> Html:
    table = asking.table
    cards = [
        el(
            "div",
            row_picture(table, row),
            answer(table, table.target_values[row]),
            el("small", count(trees, "tree")),
        )
        for row, trees in nearest.items()
    ]
    return el("div.gallery-of-rows.nearest", cards)


def _rows(asking: Asking, nearest: dict[int, int]) -> Html:
    """With the features that moved the case most. A value that it shares is lit."""
    table, cells, features = (
        asking.table,
        dict(asking.visit.case.cells),
        asking.strongest[:_COLUMNS],
    )
    names = ["Row", "Trees", *map(table.short, features), table.short(table.target)]

    def line(row: int) -> Html:
        values = {name: table.columns[name][row] for name in features}
        return el(
            "tr",
            el("th", token(table, row)),
            el("td", el("b", f"{nearest[row]:,}")),
            [el("td", table.cell(n, v), cls=classes(lit=v == cells[n])) for n, v in values.items()],
            el("td", answer(table, table.target_values[row])),
        )

    head = el("thead", el("tr", [el("th", name) for name in names]))
    return el("table.rows.nearest", head, el("tbody", map(line, nearest)))
