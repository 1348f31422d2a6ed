"""The out-of-bag test: one row's jury, the running score and the confusion matrix."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from forest_core import TreeVoted, Verdict
from forest_walk.forests.case import Case
from forest_walk.forests.excerpt import rows_used
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import OutOfBag, out_of_bag
from forest_walk.forests.recount import recount
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, definitions, figure_line, heading, panel
from forest_walk.stage.pictures.sample import count_grid, draws_of_row
from forest_walk.stage.pictures.tokens import answer, bars, token
from forest_walk.stage.pictures.votes import case_card, mean_shares, route, tally, vote_bar
from forest_walk.stage.trees.thumbnail import ballot_cards
from forest_walk.stage.words.findings import error_text
from forest_walk.stage.words.out_of_bag import R_SQUARED, caveat
from forest_walk.tables.doubts import giveaway, has_copies, rows_without_copies
from forest_walk.tables.table import FEW_ROWS
from forest_walk.text.markup import Content, Html, bold, classes, el, join
from forest_walk.text.numbers import decimal, significant, with_minus
from forest_walk.text.phrases import capital, count
from forest_walk.visits.data import DATA_PAGE
from forest_walk.visits.visit import Visit

_GRID_TREES, _MOST_CARDS, _MOST_CLASSES = 12, 12, 12
_FEW_TREES = _MOST_COUNTED_BY_EYE = 6
_FEW_FEATURES = 7
_MISS_BINS = 21  # odd, so that one is centred on 0
_MOST_IN_A_PILE = 7


def grid_panel(
    test: OutOfBag,
    row: int | None,
    row_link: Callable[[int], str],
    juror_link: Callable[[int], str] | None = None,
) -> Html:
    """For a few trees, the rows around this one too. For many, every tree's draws of this one."""
    table, counts = test.grown.table, test.grown.forest.draw_counts_
    cells = None
    if row is not None:
        truth = answer(table, table.target_values[row])
        cells = case_card(table, Case.of_row(table, row), truth, brief=True)
        if len(counts) > _FEW_TREES:
            drawn = draws_of_row(counts[:, row], juror_link)
            card = el(
                "div.row-values", cells, cls=classes(packed=len(table.columns) > _FEW_FEATURES)
            )
            title = f"Who drew {table.row_name(row)}"
            return panel(
                title,
                f"a box for each of {len(counts):,} trees",
                drawn,
                card,
                how="click a ring" if juror_link else None,
            )
    grid = count_grid(
        table, counts, range(min(len(counts), _GRID_TREES)), row_link=row_link, row=row
    )
    return panel("Who drew what", None, grid, cells, how=f"click any {table.story.noun}’s token")


def jury_panel(
    test: OutOfBag,
    row: int,
    verdict: Verdict | None,
    link: Callable[[int], str],
    opened: int | None,
) -> Html:
    grown, table, trees = test.grown, test.grown.table, test.jury(row)
    every = grown.ballots(Case.of_row(table, row))
    ballots = [every[tree] for tree in trees]
    truth = table.target_values[row]
    counts_votes = grown.settings.voting == "hard"
    said = el("span", "Out of bag: ", answer(table, verdict.answer) if verdict else "no answer")
    body: Content = el("p.empty-note", "Every tree learned from this row, so none may vote on it.")
    if verdict:
        more = len(ballots) > _MOST_CARDS
        told = partial(route, grown, case=Case.of_row(table, row)) if len(trees) <= 2 else None
        body = [
            ballot_cards(grown, ballots[:_MOST_CARDS], link, told, opened),
            heading(f"Those are the first {_MOST_CARDS}. All {len(ballots):,} together:")
            if more
            else None,
            _summed_up(grown, ballots, verdict) if len(ballots) > _MOST_COUNTED_BY_EYE else None,
        ]
    return panel(
        f"{capital(table.row_name(row))}’s jury",
        f"{len(trees):,} of {count(len(every), 'tree')} never drew it",
        body,
        el("p.compare", said, el("span", "Truth: ", answer(table, truth)), data_jury=row + 1),
        foot=definitions("Tie") if verdict and verdict.tie and counts_votes else None,
    )


def _summed_up(grown: Grown, ballots: Sequence[TreeVoted], verdict: Verdict) -> Content:
    if grown.table.is_regression:
        return el("div.low", tally(grown, ballots, verdict))
    soft = grown.settings.voting == "soft"
    return mean_shares(grown, verdict) if soft else vote_bar(grown, ballots)


def score_card(test: OutOfBag, rows: Sequence[int], now: int | None = None) -> Html:
    """The rows tested so far, sorted by how they fared."""
    table = test.grown.table
    loss = dict(zip(test.rows.tolist(), test.losses.tolist(), strict=True))
    if table.is_regression:
        lines = [
            el(
                "div.line",
                el(
                    "span",
                    token(table, row),
                    " ",
                    _miss(test, row) if row in loss else "not tested",
                ),
                el("strong", error_text(table, loss.get(row))),
            )
            for row in rows
        ]
        return join(
            heading("Squared misses, from unrounded answers"), el("div.lines.filling", lines)
        )
    piles = []
    for title, wanted in (("✓ Right", 0), ("✗ Wrong", 1), ("Not tested", None)):
        members = [row for row in rows if loss.get(row) == wanted]
        marks = [
            token(table, row, data_key=f"tested-{row}", data_from=row == now and f"column-{row}")
            for row in members[: FEW_ROWS if table.is_small else _MOST_IN_A_PILE]
        ]
        if len(marks) < len(members):
            marks.append(el("small", f"and {len(members) - len(marks):,} more"))
        heading_line = el("div.pile-title", el("span", title), el("strong", f"{len(members):,}"))
        piles.append(el("div.pile", heading_line, el("div.tokens", marks)))
    return el("div.piles.scored", piles, cls=classes(many=table.is_small and len(table) > 20))


def _miss(test: OutOfBag, row: int) -> str:
    table, said = test.grown.table, test.answers[np.searchsorted(test.rows, row)]
    return f"said {table.answer_text(said)}, truth {table.answer_text(table.target_values[row])}"


def misses_histogram(test: OutOfBag) -> Content:
    """For regression: how far each out-of-bag answer is from the truth."""
    if not test.error or not math.isfinite(test.error):
        return None
    misses = test.answers.astype(float) - test.grown.table.target_values[test.rows]
    worst = float(np.abs(misses).max())
    heights, _ = np.histogram(misses / worst, _MISS_BINS, (-1, 1))
    reach = significant(worst, 3)
    ticks = [f"−{reach}", "0", f"+{reach}"]
    return [
        heading("The misses: answer − truth"),
        el("div.misses", bars(heights, ticks, f"Histogram of the misses, the largest {reach}")),
    ]


def headline(test: OutOfBag) -> Html:
    table = test.grown.table
    name = "mean squared error" if table.is_regression else "out-of-bag error"
    tested = f"{len(test.rows):,} of {len(table):,}"
    if (again := recount(test.grown)) and again.gap:
        copies = len(table) - len(rows_without_copies(table))
        return el(
            "div.figures",
            figure_line(error_text(table, again.gap.figure), "with each row once", "honest-error"),
            figure_line(error_text(table, test.error), f"with its {copies:,} copies", "oob-error"),
        )
    return el(
        "div.figures",
        figure_line(error_text(table, test.error), name, "oob-error"),
        figure_line(tested, f"{table.nouns} tested", "oob-rows"),
    )


def confusion_matrix(test: OutOfBag) -> Content:
    table, counts = test.grown.table, test.confusion
    if table.is_regression:
        score, miss = test.grown.forest.oob_score_, math.sqrt(test.error or 0)
        if math.isnan(score):
            return None
        explained = f"R² is {with_minus(decimal(score))}. {R_SQUARED}"
        typical = f" A typical miss, the root of that error, is {significant(miss, 3)}."
        return aside(explained, typical)
    labels = list(table.classes)[:_MOST_CLASSES]
    head = el("tr", el("td", "Truth ↓  Said →"), [el("th", answer(table, c)) for c in labels])
    body = [
        el(
            "tr",
            el("th", answer(table, truth)),
            [
                el("td", f"{counts[truth, said]:,}", cls=classes(right=truth == said))
                for said in labels
            ],
        )
        for truth in labels
    ]
    more = len(labels) < len(table.classes)
    hint = "with the copies" if has_copies(table) else "right answers lie on the diagonal"
    return [
        heading(f"Confusion matrix: {hint}"),
        el(
            "table.confusion",
            el("thead", head),
            el("tbody", body),
            style=f"--classes:{len(labels)}",
        ),
        aside(f"The first {len(labels)} of {len(table.classes)} classes.") if more else None,
    ]


def score_doubts(visit: Visit) -> Content:
    if (again := recount(visit.grown)) is None:
        return giveaway_offer(visit)
    how = aside(
        "A tree that never drew a row may have drawn its copy. So the first figure is from a "
        f"second forest, on {rows_used(visit.table, len(again.table))}."
    )
    return [how, giveaway_offer(visit)]


def giveaway_offer(visit: Visit) -> Content:
    if (name := giveaway(visit.table)) is None:
        return None
    key = visit.own.key_of(name) if visit.own and not visit.locked else None
    keys = [] if key is None else [key]
    ways_out = [visit.to(DATA_PAGE, view="columns", **{f"kind{k + 1}": "ignore"}) for k in keys]
    return el(
        "div.giveaway",
        aside(f"{bold(name)} alone gives every answer. Is it known before the answer is?"),
        [button("No, leave it out", link, data_edits=True) for link in ways_out],
    )


def too_few_rows(visit: Visit) -> Html | None:
    """Why a small table shows no win, and the way to one that does."""
    if not visit.table.is_small:
        return None
    larger = button("See it win on digits", visit.on_table("digits", "why", view="contest"))
    return el("div.giveaway.too-few", el("span", caveat(out_of_bag(visit.grown))), larger)
