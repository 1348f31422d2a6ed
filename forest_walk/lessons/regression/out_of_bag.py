"""The out-of-bag test of a forest that answers with a number, on all the features."""

import math
from dataclasses import replace

from forest_walk.forests.fitting import losses
from forest_walk.forests.grown import Subject, grow
from forest_walk.forests.one_feature import slices
from forest_walk.forests.out_of_bag import OutOfBag, out_of_bag
from forest_walk.forests.recount import Recount
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.charts.out_of_bag import error_by_size, said_against_truth
from forest_walk.stage.controls import anchor, button
from forest_walk.stage.panels import aside, definitions, figure_line, panel, stacked
from forest_walk.stage.pictures.out_of_bag import giveaway_offer
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.words.findings import error_text
from forest_walk.stage.words.out_of_bag import R_SQUARED, against_one_answer, overall
from forest_walk.text.formulas import adding_up
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.numbers import Digits, significant, with_minus
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

_LARGER_FOREST = 200


def testing_view(tab: Tab) -> Slide:
    settings, table = tab.visit.settings, tab.table
    trees = settings.trees
    used = tab.visit.link.integer("first", 1, trees, trees)
    # A smaller forest is the first trees of a larger one.
    test = out_of_bag(grow(table, replace(settings, trees=used)))
    where = f"The first {used:,} of {count(trees, 'tree')}"
    controls = [
        tab.stepper("first", used, range(1, trees + 1), where),
        button(
            f"Grow {_LARGER_FOREST} trees",
            tab.to(trees=_LARGER_FOREST) if trees < _LARGER_FOREST else None,
        ),
        button("See one row’s jury", tab.visit.to("oob")),
    ]
    values = {"first": None if used == trees else used}
    if test.error is None:
        fix = "Draw rows with replacement, or add trees, so that some rows are left out."
        empty = panel("Nothing to test on", None, el("p.empty-note", fix))
        return Slide(values, overall(test), [empty], "1", controls)
    scatter = panel(
        f"Each {table.story.noun}, by the trees that never drew it",
        "dashed: a perfect answer",
        chart(said_against_truth(test), "Out-of-bag answers against the truth"),
        foot=_missing_views(tab),
    )
    curve = panel("As trees are added", None, chart(error_by_size(test), "Out-of-bag error"))
    return Slide(
        values=values,
        narration=_narration(test, test.error),
        panels=[scatter, stacked(_score_panel(tab.visit, test, test.error), curve)],
        columns="52 48",
        controls=controls,
        subject=Subject.of(test.grown, "the forest that is tested here"),
    )


def _narration(test: OutOfBag, error: float) -> str:
    table = test.grown.table
    return (
        f"Given every column, a forest of {count(test.grown.settings.trees, 'tree')} has an "
        f"out-of-bag squared error of {bold(error_text(table, error))}, against "
        f"{error_text(table, test.against_one_tree.rival)} for the average tree alone. "
        + against_one_answer(Recount.of(test))
    )


def _score_panel(visit: Visit, test: OutOfBag, error: float) -> Html:
    table, forest = test.grown.table, test.grown.forest
    training = float(losses(table, forest.predict(table.columns), slice(None)).mean())
    figures = [
        figure_line(significant(error), "mean squared miss", "error"),
        figure_line(significant(math.sqrt(error), 3), "typical miss: its square root", "root"),
        figure_line(significant(training), "training error", "training"),
    ]
    spread, explained = float(table.target_values[test.rows].var()), None
    if spread > 0:
        write, score = Digits(3), 1 - error / spread
        parts, equals = adding_up([error, spread], lambda a, b: 1 - a / b, write, score)
        text = (
            f"R² = 1 − {' / '.join(parts)} {equals} {bold(with_minus(write(score)))}. {R_SQUARED}"
        )
        explained = el("p.one-conclusion", text, data_conclusion=True)
    return panel(
        "The score",
        f"{len(test.rows):,} of {count(len(table), table.story.noun)} tested",
        el("div.figures", figures),
        explained,
        giveaway_offer(visit),
        foot=definitions("Out of bag", "Training error"),
    )


def _missing_views(tab: Tab) -> Content:
    if slices(tab.table):
        return None
    offer = anchor("a.deeper", tab.visit.on_table("cars"), "See them on Cars")
    return aside("This lesson’s other views need a numeric feature. ", offer)
