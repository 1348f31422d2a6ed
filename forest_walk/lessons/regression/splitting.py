"""Squared error at a split, worked out term by term on a few rows and then on them all."""

from decimal import Decimal
from statistics import fmean

import numpy as np

from forest_core import Group, Split, Splits
from forest_walk.forests.grown import Grown, Subject
from forest_walk.forests.one_feature import FEW, Slice
from forest_walk.forests.plain_tree import unlimited
from forest_walk.lessons.regression.along import feature_choice
from forest_walk.lessons.regression.charts import split_misses
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import chart, padded
from forest_walk.stage.controls import button, over_chart
from forest_walk.stage.panels import definitions, panel
from forest_walk.stage.pictures.working import group_working, worked_split
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.words.rules import branch_label, condition
from forest_walk.text.formulas import weighted_formula
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.numbers import digits_on_scale, in_full, read_back, significant, with_minus
from forest_walk.text.phrases import capital, count, plural

_FETCHED = 10  # thresholds either side of this one


@memo(1)
def _root_splits(grown: Grown) -> Splits:
    return grown.tree(0).splits(0, next(iter(grown.table.columns)))


def _stump(tab: Tab, part: Slice) -> Grown:
    return unlimited(part.table, tab.visit.settings, depth=1, leaf=1)


def _poor_cut_link(tab: Tab, few: Slice) -> str | None:
    """The step between the best cut on a few rows and the best on them all."""
    splits = _root_splits(_stump(tab, few))
    worst = int(splits.impurities.argmax())
    link = tab.to(threshold=float(splits.thresholds[worst]))
    return None if splits.best[worst] else link


def split_view(whole: Slice, tab: Tab) -> Slide:
    link = tab.visit.link
    larger = len(whole.rows) > FEW
    every = link.choice("rows", ("few", "all"), "all" if tab.at_end else "few") == "all" and larger
    part = whole if every else whole.few
    grown = _stump(tab, part)
    splits = _root_splits(grown)
    cuts = splits.thresholds.tolist()
    best, poor = int(splits.best.argmax()), _poor_cut_link(tab, whole.few)
    wanted = link.number("threshold", cuts[0], cuts[-1], cuts[best])
    cut = int(np.abs(splits.thresholds - wanted).argmin())
    kept = {"rows": "all" if every else None}

    def at(cut: int) -> str:
        return tab.to(**kept, threshold=cuts[cut])

    few_link, all_link = tab.to(), tab.to(rows="all")
    noun, onward = part.table.story.noun, None
    if not every and cut == best and poor:
        onward = "Try a poor cut", poor
    elif larger and not every:
        onward = f"Use all {count(len(whole.rows), noun)}", all_link
    drag = over_chart("threshold", cuts[cut], padded(*part.span), "Threshold", tab.to(**kept), cuts)
    picture = chart(split_misses(part, splits, cut), "The misses, and each cut’s score", drag)
    return Slide(
        values=kept | {"threshold": cuts[cut]},
        narration=_narration(grown, splits, cut),
        panels=[
            panel(
                f"{count(len(part.rows), noun)}, one cut",
                "each stick is a miss · the ring marks the best cut",
                picture,
            ),
            _working(grown, part, splits[cut]),
        ],
        columns="58 42",
        controls=[
            button("Best cut", None if cut == best else at(best)),
            button(f"Just {FEW} {plural(noun)}", few_link if every else None),
            button(f"All {plural(noun)}", all_link if larger and not every else None),
            el("div.scrubber"),
            feature_choice(part),
        ],
        next=onward,
        back=at(best) if cut != best else (poor or few_link) if every else None,
        lasting=kept,
        subject=Subject.of(grown, "the tree that makes the best cut"),
        likely=[at(near) for near in range(len(cuts))[max(0, cut - _FETCHED) : cut + _FETCHED]],
    )


def _narration(grown: Grown, splits: Splits, cut: int) -> str:
    table, split, before = grown.table, splits[cut], grown.tree(0).group(0).impurity
    lowest = float(splits.impurities.min())
    write = grown.score_format([before, split.impurity, lowest])
    left, right = (table.answer_text(branch.group.mean) for branch in split.branches)
    verdict = f"The best cut reaches {write(lowest)}."
    if splits.best[cut]:
        verdict = "No cut does better." if splits.best.sum() == 1 else "It ties for the best cut."
    return (
        f"Cut {count(len(table), table.story.noun)} at {bold(condition(table, split, 0))}, and "
        f"each side answers with its mean: {left} or {right}. The squared error, the mean of the "
        f"squared misses, goes from {write(before)} to {bold(write(split.impurity))}. {verdict}"
    )


def _working(grown: Grown, part: Slice, split: Split) -> Html:
    root = grown.tree(0).group(0)
    lines = [el("div", el("dt", "Uncut"), el("dd.formula", group_working(grown, root)))]
    if len(part.rows) > FEW:
        body = el(
            "div.one-working",
            el("dl.total", lines),
            worked_split(grown, grown.tree(0), root, split),
        )
        return panel(
            "Worked out", "each row is drawn once", body, foot=definitions("Squared error")
        )
    total = weighted_formula(split, grown.score_format())
    lines.insert(0, el("div", el("dt", "Both sides"), el("dd.formula", total, data_weighted=True)))
    titles = [capital(part.table.story.noun), part.table.target, "Mean", "Miss", "Miss²"]
    sides = [
        _side(grown, part, branch_label(grown.table, split, at), b.group)
        for at, b in enumerate(split.branches)
    ]
    sums = el("table.one-sums", el("thead", el("tr", [el("th", t) for t in titles])), sides)
    return panel("Worked out", None, sums, el("dl.total", lines), foot=definitions("Squared error"))


def _side(grown: Grown, part: Slice, label: str, group: Group) -> Content:
    score = grown.score_text(group.impurity)
    lines = _misses(grown, part.y[group.rows].tolist(), group.mean or 0.0, score)
    rows = [
        el("tr", el("th", int(row) + 1), [el("td", with_minus(cell)) for cell in line])
        for row, line in zip(part.rows[group.rows], lines, strict=True)
    ]
    summary = el(
        "tr.sum",
        el("th", bold(f"{part.feature} {label}"), colspan=2),
        el("td", f"mean squared miss: {bold(score)}", colspan=3),
    )
    return el("tbody", rows, summary)


def _misses(grown: Grown, values: list[float], mean: float, score: str) -> list[list[str]]:
    """Value, mean, miss and miss² a row, each from the one before it as printed.

    They have as many digits as it takes for the squares to average `score`.
    """
    digits = digits_on_scale(mean, max(values) - min(values))
    for more in range(8):
        centre = significant(mean, digits, more)
        misses = [float(Decimal(str(value)) - Decimal(str(read_back(centre)))) for value in values]
        squares = [significant(miss**2, more=more) for miss in misses]
        if grown.score_text(fmean(map(read_back, squares))) == score:
            break
    lines = zip(values, misses, squares, strict=True)
    return [[in_full(value), centre, in_full(miss), square] for value, miss, square in lines]
