"""What every view of importance has: the feature in hand and the two rankings."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

from forest_walk.markup import Html, el
from forest_walk.pictures.importance import ranking
from forest_walk.pictures.panels import aside, definitions, panel
from forest_walk.scenes.controls import field, select
from forest_walk.scenes.tabbed import Tab
from forest_walk.summaries.importance import Measures, ranked
from forest_walk.words import importance as words
from forest_walk.words.phrases import count


def number_of(tab: Tab, feature: Hashable) -> int:
    return list(tab.visit.table.columns).index(feature) + 1


def read_feature(tab: Tab, measures: Measures) -> Hashable:
    """By default, the one that gains most."""
    visit, names = tab.visit, list(tab.visit.table.columns)
    if visit.place not in (None, visit.settings.data):  # it was another table's
        visit.link.text("feature")
    usual = number_of(tab, ranked(measures.impurity)[0])
    return names[visit.link.integer("feature", 1, len(names), usual) - 1]


def feature_choice(tab: Tab, label: str, feature: Hashable) -> Html:
    options = {str(at): str(name) for at, name in enumerate(tab.visit.table.columns, 1)}
    control = select("feature", options, number_of(tab, feature))
    return el("div.importance-choice", field(label, control))


def impurity_panel(
    measures: Measures, lit: Collection[Hashable], before: Measures | None = None
) -> Html:
    return panel(
        "Impurity importance",
        f"mean of {count(measures.grown.settings.trees, 'tree')}",
        ranking(
            measures.impurity, words.share_text, lit, before=before.impurity if before else None
        ),
        foot=definitions("Impurity importance"),
    )


def permutation_panel(
    measures: Measures,
    lit: Collection[Hashable],
    before: Measures | None = None,
    link: Callable[[Hashable], str] | None = None,
) -> Html:
    table, bars = measures.grown.table, el("p.empty-note", words.untested(measures.grown))
    if measures.tested:
        write = partial(words.rise_text, table)
        bars = ranking(
            measures.permutation, write, lit, link, before.permutation if before else None
        )
    return panel(
        "Permutation importance",
        words.rise_unit(table),
        bars,
        foot=definitions("Permutation importance"),
    )


def luck_note() -> Html:
    return aside("± is how far luck could move the mean: two standard errors, over the trees.")
