"""The bootstrap: one draw, one sample, a thousand samples."""

from dataclasses import dataclass, replace

import numpy as np

from forest_walk.forests.settings import CHOICES
from forest_walk.lessons.bootstrap.charts import (
    chance_left_out,
    left_out_curve,
    left_out_histogram,
    rows_left_out,
)
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import button, field, scrubber, select, slider
from forest_walk.stage.frame import lesson_rail, lesson_transport
from forest_walk.stage.panels import aside, definitions, heading, panel, stacked
from forest_walk.stage.pictures.sample import count_grid, page_of, sample_figures, sample_slots
from forest_walk.stage.pictures.tokens import token
from forest_walk.stage.scene import Scene
from forest_walk.stage.trees.thumbnail import forest_strip
from forest_walk.stage.words.draws import drawing, left_out
from forest_walk.text.markup import Html, bold, el, join
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

MANY = 1000
_SLOW_DRAWS = 14


@dataclass(frozen=True)
class _View:
    visit: Visit
    tree: int
    drawn: int | None  # None once the sample is complete, whatever its size
    samples: int | None  # None for just the forest's own

    def link(self, **more: object) -> str:
        return self.visit.to(tree=self.tree + 1, drawn=self.drawn, samples=self.samples, **more)

    def at(self, tree: int, drawn: int | None) -> str:
        complete = drawn == self.visit.settings.draws(self.visit.table)
        return replace(self, tree=tree, drawn=None if complete else drawn, samples=None).link()


def scene(visit: Visit) -> Scene:
    link, settings = visit.link, visit.settings
    draws = settings.draws(visit.table)
    # The page opens on its first draw, but a link to a tree means that tree's whole sample.
    usual = draws if link.has("tree") or link.has("samples") else 1
    tree = link.integer("tree", 1, settings.trees) - 1
    drawn = link.integer("drawn", 0, draws, usual)
    samples = link.optional_integer("samples", 1, MANY)
    view = _View(visit, tree, None if drawn == draws else drawn, samples)

    after = view.at(tree, drawn + 1) if drawn < draws else None
    if after is None and tree + 1 < settings.trees:
        after = view.at(tree + 1, 1)
    before = view.at(tree, drawn - 1) if drawn > 1 or (drawn and not tree) else None
    if before is None and tree:
        before = view.at(tree - 1, None)
    where = f"Tree {tree + 1} · {drawn:,} of {count(draws, 'draw')}"
    whole = view.at(tree, None) if drawn < draws else after and view.at(tree + 1, None)
    onward = f" for tree {tree + 2}" if drawn == draws and after else ""
    many = None if samples else _View(visit, tree, None, MANY).link()
    hastened = many if drawn == draws else whole if drawn >= _SLOW_DRAWS else None
    footer = join(
        lesson_transport(visit, after and f"Draw one{onward}", before is not None),
        button(f"Draw all{onward}", whole),
        button(f"Draw {MANY:,} samples", many),
        scrubber(where, slider("drawn", drawn, 0, draws, where, view.at(tree, None), steps=True)),
        forest_strip(visit.grown, lambda index: view.at(index, None), tree),
    )
    return Scene(
        link=view.link(),
        narration=_narration(view),
        panels=[_sample_panel(view, drawn), _grid_panel(view), _charts(view)],
        columns="36 52 42",
        spare=1,
        rail=_rail(view),
        footer=footer,
        next=after,
        back=before,
        # A clicker has no other buttons, so it is led by them: once slowly, then many.
        reveal=hastened,
        finishes=samples is not None,
        anchor=view.link(at="here"),
        likely=[whole] if whole else [],
        seconds=1.2 if drawn < draws else None,
    )


def _expected(visit: Visit) -> tuple[float, str]:
    """The chance that a row is left out, and its formula."""
    rows, draws = len(visit.table), visit.settings.draws(visit.table)
    putting_back = visit.settings.replace == "yes"
    power = str(draws).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    formula = f"(1 − 1/{rows}){power}" if putting_back else f"1 − {draws}/{rows}"
    return chance_left_out(rows, draws, putting_back), formula


def _narration(view: _View) -> str:
    visit, table = view.visit, view.visit.table
    tree, putting_back = visit.grown.tree(view.tree), visit.settings.replace == "yes"
    expected, formula = _expected(visit)
    if view.samples:
        mean = rows_left_out(table, visit.settings, view.samples).mean() / len(table)
        why = "A row must be missed by every draw." if putting_back else "No row comes up twice."
        return join(
            f"Over {count(view.samples, 'sample')}, {bold(percent(mean, 1))} of the rows are left "
            f"out on average. {why} So we expect ",
            el("span.unbroken", f"{formula} = {bold(percent(expected, 1))}."),
        )
    if view.drawn == 0:
        return f"Tree {view.tree + 1}’s sample is empty. Draw one row, or draw them all."
    if view.drawn:
        return drawing(table, tree.sample, view.drawn - 1, view.drawn, putting_back)
    return (
        f"Tree {view.tree + 1} made {count(len(tree.sample), 'draw')} at random. "
        f"{left_out(table, tree.draw_counts, putting_back)}"
    )


def _rail(view: _View) -> Html:
    settings, table = view.visit.settings, view.visit.table
    size = slider("sample", settings.sample, 1, 100, "Sample size", view.link(at="here"))
    return lesson_rail(
        view.visit,
        select("replace", CHOICES["replace"], settings.replace, "Draw rows"),
        field("Sample size", size),
        el("span", f"{settings.sample}% · {count(settings.draws(table), 'draw')}"),
    )


def _sample_panel(view: _View, drawn: int) -> Html:
    table, sample = view.visit.table, view.visit.grown.tree(view.tree).sample
    draws = np.bincount(sample[:drawn], minlength=len(table))
    bag = None
    if table.is_small:
        marks = [
            token(table, row, "" if n else "hollow", data_key=f"row-{row}")
            for row, n in enumerate(draws)
        ]
        bag = [
            heading(f"The table’s {table.nouns}; pale ones are not drawn"),
            el("div.tokens", marks),
        ]
    putting_back = view.visit.settings.replace == "yes"
    return panel(
        f"Tree {view.tree + 1}’s sample",
        None,
        bag,
        heading("The draws, in order"),
        sample_slots(table, sample, drawn),
        sample_figures(table, draws, view.drawn is None),
        foot=definitions("Bootstrap sample" if putting_back else "Out of bag"),
    )


def _grid_panel(view: _View) -> Html:
    visit, table = view.visit, view.visit.table
    so_far = None
    if view.drawn is not None:
        so_far = np.bincount(visit.grown.tree(view.tree).sample[: view.drawn], minlength=len(table))
    grid = count_grid(
        table,
        visit.grown.forest.draw_counts_,
        page_of(view.tree, visit.settings.trees, 12),
        tree_link=lambda tree: view.at(tree, None),
        tree=view.tree,
        unfinished=so_far,
    )
    contrast = "Try “Without replacement” above: at 100%, every tree gets the very same rows."
    if visit.settings.replace == "no":
        contrast = "Without replacement no count passes 1. Only a smaller sample leaves rows out."
    return panel(
        "Every tree’s sample",
        f"how often it drew each {table.story.noun}",
        grid,
        foot=aside(contrast),
    )


def _charts(view: _View) -> Html:
    table, settings = view.visit.table, view.visit.settings
    samples, rows = view.samples or settings.trees, len(table)
    missed = rows_left_out(table, settings, samples)
    expected, formula = _expected(view.visit)
    seen = f"{count(samples, 'sample')} · mean {percent(missed.mean() / rows, 1)}"
    curve = left_out_curve(
        rows, settings.draws(table), settings.sample / 100, settings.replace == "yes"
    )
    theory = f"{formula} = {percent(expected, 1)}"
    return stacked(
        panel(
            "Left out",
            seen,
            chart(left_out_histogram(missed, rows, expected), f"Share left out in {seen}"),
        ),
        panel("Expected", theory, chart(curve, f"Expected share left out: {theory}")),
    )
