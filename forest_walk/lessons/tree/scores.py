"""Gini and entropy, side by side on the root's splits."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from forest_core import Candidate, Group, gain
from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, unlimited
from forest_walk.forests.settings import CHOICES
from forest_walk.lessons.tree.changes import same_questions
from forest_walk.lessons.tree.charts import gain_against_gain, score_curves
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import anchor, field, select
from forest_walk.stage.panels import definitions, panel, stacked
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.splits import node_card
from forest_walk.stage.pictures.working import group_working, worked_split
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.numbers import Digits
from forest_walk.text.phrases import capital, count, listed

_STEPS = 4  # Next goes through this many features; the rest are a click away


@dataclass(frozen=True)
class _Scored:
    """The root of a tree that was grown by one score."""

    grown: PlainTree

    @cached_property
    def root(self) -> Group:
        return self.grown.tree(0).group(0)

    @cached_property
    def offers(self) -> dict[Hashable, Candidate]:
        return {offer.feature: offer for offer in self.grown.tree(0).candidates(0)}

    def gain(self, feature: Hashable) -> float:
        return float(gain(self.root.impurity, self.offers[feature].impurity))

    @cached_property
    def write(self) -> Digits:
        return self.grown.score_format(map(self.gain, self.offers))

    def gain_text(self, feature: Hashable) -> str:
        return self.write(self.gain(feature))

    def place(self, feature: Hashable) -> int:
        """From 1. Features that tie share a place."""
        own, written = self.gain(feature), self.gain_text(feature)
        return 1 + sum(gain > own and text != written for gain, text in self._gains)

    @cached_property
    def _gains(self) -> list[tuple[float, str]]:
        return [(self.gain(feature), self.gain_text(feature)) for feature in self.offers]

    @cached_property
    def best(self) -> list[Hashable]:
        return [feature for feature in self.offers if self.place(feature) == 1]


def scores_view(tab: Tab) -> Slide:
    table, settings = tab.table, tab.visit.settings
    names = ["gini"] if table.is_regression else ["gini", "entropy"]
    scores = [_Scored(unlimited(table, settings, score=name)) for name in names]
    ranked = sorted(scores[0].offers, key=scores[0].place)
    branches = select("branches", CHOICES["branches"], settings.branches)
    controls = [el("div.scrubber"), el("div.one-field", field("Split categories into", branches))]
    if not ranked:
        first = scores[0]
        card = node_card(first.grown, first.grown.tree(0), first.root, "The root")
        narration = "No feature can split these rows, so there are no splits to score."
        return Slide({}, narration, [panel("The root", "is a leaf", card)], "1", controls)
    by_name, last = {str(name): name for name in ranked}, min(_STEPS, len(ranked)) - 1
    chosen = tab.visit.link.choice("feature", by_name, str(ranked[last if tab.at_end else 0]))
    at = ranked.index(feature := by_name[chosen])
    left = _ranking(tab, scores, ranked, feature)
    return Slide(
        values={"feature": feature},
        narration=_narration(scores, feature, at),
        panels=[
            stacked(left, _chart_panel(scores, ranked, at)) if len(scores) > 1 else left,
            *(_working(scored, feature) for scored in scores),
        ],
        columns="38 44 50" if len(scores) > 1 else "38 62",
        spare=0 if len(scores) > 1 else None,
        controls=controls,
        next=(f"Try {ranked[at + 1]}", tab.to(feature=ranked[at + 1])) if at < last else None,
        back=tab.to(feature=ranked[min(at - 1, last)]) if at else None,
        subject=Subject.of(scores[0].grown, f"the full tree by {scores[0].grown.score}"),
    )


def _narration(scores: list[_Scored], feature: Hashable, at: int) -> str:
    first, total = scores[0], len(scores[0].offers)
    if len(scores) == 1:
        return (
            f"A number has no classes, so {bold('squared error')} stands in for Gini and entropy. "
            f"Splitting on {bold(feature)} lowers it by {bold(first.gain_text(feature))}: "
            f"place {first.place(feature)} of {count(total, 'feature')}."
        )
    gini, entropy = scores
    lead = (
        f"Splitting on {bold(feature)} lowers Gini by {bold(gini.gain_text(feature))} and entropy "
        f"by {bold(entropy.gain_text(feature))} bits."
    )
    if at == 0:
        return f"{lead} {_verdict(gini, entropy)}"
    one, other = gini.place(feature), entropy.place(feature)
    if one == other:
        return f"{lead} The numbers differ, but both scores put it in place {one} of {total}."
    return f"{lead} Here they {bold('disagree')}: Gini puts it in place {one}, entropy in {other}."


def _verdict(gini: _Scored, entropy: _Scored) -> str:
    def first(scored: _Scored) -> str:
        return f"{'a tie of ' * (len(scored.best) > 1)}{listed(scored.best, 3)}"

    if gini.best != entropy.best:
        return f"They {bold('disagree')}: Gini’s best is {first(gini)}, entropy’s {first(entropy)}."
    lead = "Both rank it first, in a tie." if len(gini.best) > 1 else "Both rank it first."
    if same_questions(gini.grown, entropy.grown):
        return f"{lead} Grown in full, they give {bold('the very same tree')}."
    return (
        f"{lead} But grown in full, their trees differ: {count(gini.grown.leaves, 'leaf')} "
        f"by Gini, {entropy.grown.leaves:,} by entropy."
    )


def _ranking(tab: Tab, scores: list[_Scored], ranked: list[Hashable], now: Hashable) -> Html:
    def gains(feature: Hashable) -> list[Html]:
        return [
            el("span", scored.gain_text(feature), cls=classes(best=feature in scored.best))
            for scored in scores
        ]

    lines = [
        anchor(
            "a.line",
            tab.to(feature=feature),
            el("span", feature_name(tab.table, feature)),
            gains(feature),
            aria_current=feature == now and "true",
            data_focus=feature == now,
            data_gains=feature,
        )
        for feature in ranked
    ]
    titles = [el("span", capital(scored.grown.score)) for scored in scores]
    head = el("div.line.head", el("span", "Best split on"), titles)
    return panel("Gain at the root", "higher is better", el("div.lines.one-gains", head, lines))


def _chart_panel(scores: list[_Scored], ranked: list[Hashable], at: int) -> Html:
    if len(scores[0].grown.table.classes) == 2:
        groups = [(s.grown, [b.group for b in s.offers[ranked[at]].branches]) for s in scores]
        curves = chart(score_curves(groups), "Gini and entropy for every mix of two classes")
        return panel("Any mix", "dots: this split’s groups", curves)
    gini, entropy = ([scored.gain(feature) for feature in ranked] for scored in scores)
    dots = chart(gain_against_gain(gini, entropy, at), "Each feature’s gain by both scores")
    return panel("Both gains", "a dot a feature", dots)


def _working(scored: _Scored, feature: Hashable) -> Html:
    grown, root = scored.grown, scored.root
    before = el("div", el("dt", "Before"), el("dd.formula", group_working(grown, root)))
    terms = [grown.score, *["Information gain"] * (grown.score == "entropy")]
    return panel(
        f"By {grown.score}",
        f"a plain tree draws each {grown.table.story.noun} once",
        el(
            "div.one-working",
            el("dl.total", before),
            worked_split(grown, grown.tree(0), root, scored.offers[feature]),
        ),
        foot=definitions(*terms),
    )
