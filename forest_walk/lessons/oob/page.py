"""The out-of-bag test: one row's jury, the score and the ways to get it wrong, its rivals."""

from functools import partial

from forest_walk.forests.out_of_bag import OutOfBag, out_of_bag
from forest_walk.lessons.oob.comparison import comparison
from forest_walk.lessons.oob.threshold import threshold_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.charts.out_of_bag import coverage_by_size, error_by_size, said_against_truth
from forest_walk.stage.controls import button, number
from forest_walk.stage.panels import definitions, panel, stacked
from forest_walk.stage.pictures.jury import jury_of, read_juror
from forest_walk.stage.pictures.out_of_bag import (
    confusion_matrix,
    headline,
    score_doubts,
    too_few_rows,
)
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import Slide, Tab, View, tabbed_scene
from forest_walk.stage.trial_notes import RUN_AGAIN, new_seed
from forest_walk.stage.words import out_of_bag as words
from forest_walk.stage.words.findings import error_text
from forest_walk.tables.doubts import has_copies
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import capital, count
from forest_walk.visits.visit import Visit

_LARGER_FOREST = 200


def scene(visit: Visit) -> Scene:
    return tabbed_scene(visit, VIEWS | CHECK)


def _jury_view(tab: Tab) -> Slide:
    visit, table, test = tab.visit, tab.visit.table, out_of_bag(tab.visit.grown)
    first_tested = int(test.rows[0]) if len(test.rows) else 0
    row = visit.link.integer("row", 1, len(table), first_tested + 1) - 1
    juror = read_juror(visit, row)

    def link(row: int) -> str:
        return visit.to(row=row + 1)

    narration, panels = jury_of(visit, row, juror, link, partial(visit.to, row=row + 1))
    where = f"{capital(table.row_name(row))} of {len(table):,}"
    jump = number("row", row + 1, 1, len(table), data_base=visit.to())
    return Slide(
        values={"row": row + 1, "juror": juror},
        narration=narration,
        panels=panels if juror else [*panels, _curves(test)],
        columns="42 41 49" if juror else "54 40 36",
        controls=[
            tab.stepper("row", row + 1, range(1, len(table) + 1), where),
            el("label.jump", jump, capital(table.story.noun)),
            _grow_button(tab, row=row + 1),
        ],
        next=(f"Next {table.story.noun}", link(row + 1)) if row + 1 < len(table) else None,
        back=link(row - 1) if row else None,
        spare=0 if juror else 2,
    )


def _score_view(tab: Tab) -> Slide:
    table, test = tab.visit.table, out_of_bag(tab.visit.grown)
    scatter = None
    if table.is_regression and len(test.rows):
        scatter = chart(said_against_truth(test), "Out-of-bag answers against the truth")
    score = panel(
        "The score",
        None,
        headline(test),
        score_doubts(tab.visit),
        confusion_matrix(test),
        scatter,
        too_few_rows(tab.visit),
        foot=definitions("Coverage"),
    )
    return Slide(
        values={},
        narration=words.overall(test),
        panels=[score, _definitions_panel(test), _curves(test)],
        columns="44 50 36",
        controls=[el("div.scrubber"), _grow_button(tab)],
        back=tab.to("jury", row=len(table)),
        spare=2,
    )


def _compare_view(tab: Tab) -> Slide:
    narration, panels = comparison(tab.visit)
    again = button(RUN_AGAIN, tab.to(seed=new_seed(tab.visit)))
    controls = [el("div.scrubber"), again, _grow_button(tab)]
    return Slide({}, narration, panels, " ".join("1" * len(panels)), controls, back=tab.to("score"))


VIEWS = {
    "jury": View("One row’s jury", _jury_view),
    "score": View("The score, right and wrong", _score_view, "See the score"),
    "compare": View("Against other tests", _compare_view, "Try other tests"),
    "threshold": View("What if a class is rare?", threshold_view, "Try a rare class"),
}


def _grow_button(tab: Tab, **more: object) -> Html:
    larger = tab.to(trees=_LARGER_FOREST, **more)
    small = tab.visit.settings.trees < _LARGER_FOREST
    return button(f"Grow {_LARGER_FOREST} trees", larger if small else None)


def _curves(test: OutOfBag) -> Html:
    table = test.grown.table
    error = error_text(table, test.error)
    tested = f"{len(test.rows):,} of {count(len(table), table.story.noun)} tested"
    return stacked(
        panel(
            "Out-of-bag error",
            f"{error} with all trees" + ", and copies" * has_copies(table),
            chart(error_by_size(test), f"Error against the number of trees, ending at {error}"),
        ),
        panel(
            "Coverage",
            tested,
            chart(coverage_by_size(test), f"Coverage against the number of trees: {tested}"),
        ),
    )


def _definitions_panel(test: OutOfBag) -> Html:
    (tree, leaky), copies = test.leaky_error or (0, None), has_copies(test.grown.table)

    def card(name: str, title: str, error: float | None, *text: Content) -> Html:
        value = el("strong.big", error_text(test.grown.table, error), data_definition=name)
        return el(
            "div.card",
            el("div.card-title", el("strong", title), value),
            el("p", text),
            cls="winner" if name == "right" else "",
        )

    return panel(
        "Three things called “out-of-bag error”",
        None,
        card(
            "right",
            "✓ Right, but for the copies" if copies else "✓ Right: a jury for each row",
            test.error,
            "Each row is answered by the trees that never drew it, together. ",
            f"That tests a {bold('forest')} on rows it has {bold('not seen')}.",
            " But it may have seen their copies." * copies,
        ),
        card(
            "one-tree",
            "✗ Wrong: the mean of each tree’s own error",
            test.mean_tree_error,
            "Each tree is tested alone on its left-out rows. That is fair, but it measures ",
            f"{bold('one tree')}, not the forest, so it is usually too gloomy.",
        ),
        card(
            "leaky",
            f"✗ Wrong: the forest on tree {tree + 1}’s left-out rows",
            leaky,
            f"Tree {tree + 1} never drew those rows, but the whole forest votes. Any tree that ",
            f"drew one {bold('has seen its answer')}, so this is usually far too rosy.",
        ),
    )
