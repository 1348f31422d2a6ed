"""The out-of-bag test: one row's jury, the score and the ways to get it wrong, its rivals."""

from forest_walk.figures.chart import chart
from forest_walk.figures.out_of_bag import coverage_by_size, error_by_size, said_against_truth
from forest_walk.markup import Content, Html, bold, el, join
from forest_walk.pictures.panels import aside, definitions, panel, stacked
from forest_walk.pictures.testing import (
    confusion_matrix,
    grid_panel,
    headline,
    jury_panel,
    jury_verdict,
)
from forest_walk.scenes.controls import button, scrubber, slider, tabs, transport
from forest_walk.scenes.lesson import lesson_rail
from forest_walk.scenes.oob_comparison import comparison
from forest_walk.scenes.scene import Scene
from forest_walk.scenes.trial_notes import RUN_AGAIN, new_seed
from forest_walk.summaries.out_of_bag import OutOfBag, out_of_bag
from forest_walk.visit import Visit
from forest_walk.words import testing as words
from forest_walk.words.phrases import capital, count

VIEWS = {
    "jury": "One row’s jury",
    "score": "The score, right and wrong",
    "compare": "Against other tests",
}
_LARGER_FOREST = 200


def oob_scene(visit: Visit) -> Scene:
    view = visit.link.choice("view", VIEWS)
    rail = lesson_rail(
        visit,
        tabs(((name, _link(visit, key), key == view) for key, name in VIEWS.items()), "Views"),
    )
    if view == "compare":
        return _compare_view(visit, rail)
    test = out_of_bag(visit.grown)
    return _jury_view(visit, test, rail) if view == "jury" else _score_view(visit, test, rail)


def _link(visit: Visit, view: str, **more: object) -> str:
    return visit.to(view=None if view == "jury" else view, **more)


def _jury_view(visit: Visit, test: OutOfBag, rail: Html) -> Scene:
    table = visit.table
    first_tested = int(test.rows[0]) if len(test.rows) else 0
    row = visit.link.integer("row", 1, len(table), first_tested + 1) - 1
    verdict = jury_verdict(test, row)

    def link(row: int) -> str:
        return visit.to(row=row + 1)

    def path_link(tree: int) -> str:
        return visit.with_row(row).to("", stage="vote", step=tree + 1)

    last = row + 1 == len(table)
    where = f"{capital(table.row_name(row))} of {len(table):,}"
    footer = join(
        transport(f"Next {table.story.noun}" if not last else "See the score", row > 0),
        scrubber(where, slider("row", row + 1, 1, len(table), where, visit.to(), steps=True)),
        _grow_button(visit, "jury", row=row + 1),
    )
    return Scene(
        link=link(row),
        narration=words.jury(test, row, verdict),
        panels=[
            grid_panel(test, row, link),
            jury_panel(test, row, verdict, path_link),
            _curves(test),
        ],
        columns="54 40 36",
        rail=rail,
        footer=footer,
        next=_link(visit, "score") if last else link(row + 1),
        back=link(row - 1) if row else None,
        anchor=visit.to(row=row + 1, at="here"),
    )


def _score_view(visit: Visit, test: OutOfBag, rail: Html) -> Scene:
    table, caveat = visit.table, words.caveat(visit.table)
    scatter = None
    if table.is_regression and len(test.rows):
        scatter = chart(said_against_truth(test), "Out-of-bag answers against the truth")
    score = panel(
        "The score",
        None,
        headline(test),
        confusion_matrix(test),
        scatter,
        aside(caveat) if caveat else None,
        foot=definitions("Coverage"),
    )
    return Scene(
        link=_link(visit, "score"),
        narration=words.overall(test),
        panels=[score, _definitions_panel(test), _curves(test)],
        columns="44 50 36",
        rail=rail,
        footer=join(
            transport("Try other tests", True), el("div.scrubber"), _grow_button(visit, "score")
        ),
        next=_link(visit, "compare"),
        back=visit.to(row=len(table)),
    )


def _compare_view(visit: Visit, rail: Html) -> Scene:
    narration, panels = comparison(visit)
    return Scene(
        link=_link(visit, "compare"),
        narration=narration,
        panels=panels,
        columns=" ".join("1" * len(panels)),
        rail=rail,
        footer=join(
            transport(None, True),
            el("div.scrubber"),
            button(RUN_AGAIN, _link(visit, "compare", seed=new_seed(visit))),
            _grow_button(visit, "compare"),
        ),
        back=_link(visit, "score"),
    )


def _grow_button(visit: Visit, view: str, **more: object) -> Html:
    larger = _link(visit, view, trees=_LARGER_FOREST, **more)
    return button(
        f"Grow {_LARGER_FOREST} trees", larger if visit.settings.trees < _LARGER_FOREST else None
    )


def _curves(test: OutOfBag) -> Html:
    table = test.grown.table
    error = words.error_text(table, test.error)
    tested = f"{len(test.rows):,} of {count(len(table), table.story.noun)} tested"
    return stacked(
        panel(
            "Out-of-bag error",
            f"{error} with all trees",
            chart(error_by_size(test), f"Error against the number of trees, ending at {error}"),
        ),
        panel(
            "Coverage",
            tested,
            chart(coverage_by_size(test), f"Coverage against the number of trees: {tested}"),
        ),
    )


def _definitions_panel(test: OutOfBag) -> Html:
    tree, leaky = test.leaky_error or (0, None)

    def card(name: str, title: str, error: float | None, *text: Content) -> Html:
        value = el("strong.big", words.error_text(test.grown.table, error), data_definition=name)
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
            "✓ Right: a jury for each row",
            test.error,
            "Each row is answered by the trees that never drew it, together. ",
            f"That tests a {bold('forest')} on rows it has {bold('not seen')}.",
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
            f"Those rows are new to tree {tree + 1} only. The other trees that drew them ",
            f"{bold('have seen the answers')}, so it is usually far too rosy.",
        ),
    )
