"""What every view of importance has: the feature in hand and the two rankings."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

from forest_walk.lessons.importance import words
from forest_walk.lessons.importance.measures import Measures, ranked
from forest_walk.lessons.importance.pictures import ranking
from forest_walk.stage.controls import field, select
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.tabbed import Tab, drop_if_stale
from forest_walk.text.markup import Html, el
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

_TICKS = " · ticks: before"


def number_of(tab: Tab, feature: Hashable) -> int:
    return list(tab.visit.table.columns).index(feature) + 1


def read_feature(visit: Visit, measures: Measures) -> tuple[Hashable, int | None]:
    """By default, the one that gains most. Its number goes in links only if it was chosen."""
    drop_if_stale(visit, "feature")
    names = list(visit.table.columns)
    chosen = visit.link.optional_integer("feature", 1, len(names))
    return names[chosen - 1] if chosen else ranked(measures.impurity.scores)[0], chosen


def feature_choice(tab: Tab, label: str, feature: Hashable) -> Html:
    options = {
        str(at): tab.visit.table.short(name) for at, name in enumerate(tab.visit.table.columns, 1)
    }
    control = select("feature", options, number_of(tab, feature))
    return el("div.importance-choice", field(label, control))


def impurity_panel(
    measures: Measures, lit: Collection[Hashable], before: Measures | None = None
) -> Html:
    return panel(
        "Impurity importance",
        f"mean of {count(measures.grown.settings.trees, 'tree')}" + _TICKS * bool(before),
        ranking(
            measures.grown.table,
            measures.impurity.scores,
            words.share_text,
            lit,
            before=before.impurity.scores if before else None,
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
    if measures.permutation.trees:
        write = partial(words.rise_text, table)
        bars = ranking(
            measures.grown.table,
            measures.permutation.scores,
            write,
            lit,
            link,
            before.permutation.scores if before else None,
        )
    return panel(
        "Permutation importance",
        words.rise_unit(table) + _TICKS * bool(before),
        bars,
        foot=definitions("Permutation importance"),
    )


def luck_note() -> Html:
    return aside("± is how far luck could move the mean: two standard errors, over the trees.")
