"""The features and their splits as lists, and the split in hand worked out."""

from dataclasses import replace

import numpy as np

from forest_core import Candidate, Splits
from forest_walk.lessons.split.charts import grouping_bars, threshold_curve, value_span
from forest_walk.lessons.split.view import SplitView, feature_order
from forest_walk.memo import memo
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import anchor, over_chart
from forest_walk.stage.panels import aside, definitions, panel, stacked
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.sample import page_of
from forest_walk.stage.pictures.splits import node_card, size_text
from forest_walk.stage.pictures.working import group_working, worked_split
from forest_walk.stage.words.nodes import beats
from forest_walk.stage.words.rules import cut_label
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import count

_LINES, _FEWEST_CUT_LINES = 17, 4  # the two lists share one column
_MOST_BARS = 4


@memo(8)
def _cut_labels(splits: Splits, table: Table, cuts: range) -> list[str]:
    return [cut_label(table, split) for split in splits[cuts.start : cuts.stop]]


def _labels(view: SplitView, cuts: range) -> list[str]:
    labels = dict(zip(cuts, _cut_labels(view.splits, view.visit.table, cuts), strict=True))
    return [
        cut_label(view.visit.table, view.split(cut)) if cut == view.offered else labels[cut]
        for cut in cuts
    ]


def choices_panel(view: SplitView) -> Html:
    grown, candidates = view.visit.grown, view.candidates
    write = grown.score_format(candidate.impurity for candidate in candidates.values())
    features = []
    for name in dict.fromkeys([*feature_order(view), *view.visit.table.columns]):
        candidate = candidates.get(name)
        features.append(
            _line(
                [feature_name(grown.table, name), el("em", f" · {_status(view, candidate)}")],
                write(candidate.impurity) if candidate else "–",
                replace(view, feature=name, cut=None).link() if candidate else None,
                name == view.feature,
                "" if candidate and candidate.drawn else "undrawn",
            )
        )
    offers = "best score" if grown.settings.cuts == "best" else "offer"
    every = panel("Features", f"each one’s {offers}", el("div.lines.filling", features))
    if view.cut is None:
        return every
    splits = view.splits
    cuts = page_of(view.cut, len(splits), max(_FEWEST_CUT_LINES, _LINES - len(features)))
    write = grown.score_format(splits.impurities[cuts])
    mark = " · best" if splits.best.sum() == 1 else " · tie for best"
    random = view.offered if grown.settings.cuts == "random" and len(splits) > 1 else None
    lines = [
        _line(
            [name, el("em", mark * bool(splits.best[cut]), " · random" * (cut == random))],
            write(splits.impurities[cut]),
            view.at_cut(cut),
            cut == view.cut,
        )
        for cut, name in zip(cuts, _labels(view, cuts), strict=True)
    ]
    shown = f"{cuts[0] + 1} to {cuts[-1] + 1} of {len(splits):,}"
    partial = "Too many categories to try every grouping: these are the ones the tree tries."
    return stacked(
        every,
        panel(
            str(view.feature),
            count(len(splits), "split") if len(cuts) == len(splits) else f"splits {shown}",
            el("div.lines.filling", lines),
            foot=None if splits.complete else aside(partial),
        ),
    )


def _status(view: SplitView, candidate: Candidate | None) -> str:
    if candidate is None:
        return "cannot split"
    if view.winner is None:
        return "not drawn"
    if candidate is view.winner:
        return "chosen"
    if candidate.drawn:
        return "drawn, tie" if candidate.tied else "drawn"
    return "not drawn" + (
        f", {bold('better')}" if beats(candidate, view.winner) else ", tie" * candidate.tied
    )


def _line(label: Content, score: str, link: str | None, now: bool, cls: str = "") -> Html:
    content = el("span", label), el("strong", score)
    if link is None:
        return el("div.line", content, cls=cls)
    return anchor("a.line", link, content, cls=cls, aria_current=now and "true", data_focus=now)


def detail_panel(view: SplitView) -> Html:
    grown, tree, group = view.visit.grown, view.tree, view.tree.group(view.node)
    if view.cut is None:
        card = node_card(grown, tree, group, "Its draws")
        return panel("This node", "is a leaf", card, foot=definitions("Leaf", grown.score))
    split = view.split(view.cut)
    return panel(
        "Worked out",
        size_text(grown, group),
        _chart(view, view.cut) if len(split.branches) == 2 else None,  # more need the room
        el("dl.total", el("div", el("dt", "Node"), el("dd.formula", group_working(grown, group)))),
        worked_split(grown, tree, group, split),
    )


def _chart(view: SplitView, cut: int) -> Html:
    grown, group, splits = view.visit.grown, view.tree.group(view.node), view.splits
    description = f"Weighted {grown.score} of each split on {view.feature}"
    if not view.is_numeric:
        cuts = page_of(cut, len(splits), _MOST_BARS)
        names = [
            f"{grown.table.short(view.feature)}: {name}"
            for name in _cut_labels(splits, grown.table, cuts)
        ]
        scores = splits.impurities[cuts].tolist()
        # Spare room goes to the other features' best, for comparison.
        rivals = sorted(view.candidates.values(), key=lambda candidate: candidate.impurity)
        for rival in [c for c in rivals if c.feature != view.feature][: _MOST_BARS - len(cuts)]:
            names.append(
                f"{grown.table.short(rival.feature)}: {cut_label(view.visit.table, rival)}"
            )
            scores.append(rival.impurity)
        bars = grouping_bars(grown, group, names, scores, cut - cuts.start)
        return el("div.grouping-bars", chart(bars, description), style=f"--bars:{len(names)}")
    low, high = value_span(grown, group, view.feature)
    handle = over_chart(
        "threshold",
        float(np.nan_to_num(view.thresholds[cut], nan=high)),
        (low, high),
        "Threshold",
        replace(view, cut=None).link(),
        np.unique(view.thresholds[np.isfinite(view.thresholds)]).tolist(),
    )
    curve = threshold_curve(grown, view.tree, group, view.feature, splits, view.thresholds, cut)
    return chart(curve, description, handle)
