"""What every view of importance has: the tabs, the feature in hand and the two rankings."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from forest_walk.markup import Content, Html, el, join
from forest_walk.pictures.importance import ranking
from forest_walk.pictures.panels import aside, definitions, panel
from forest_walk.scenes.controls import field, select, tabs, transport
from forest_walk.scenes.lesson import lesson_rail
from forest_walk.scenes.scene import Scene
from forest_walk.summaries.importance import Measures, ranked
from forest_walk.visit import Visit
from forest_walk.words import importance as words
from forest_walk.words.phrases import count

VIEWS = {
    "gains": "Add up the gains",
    "shuffle": "Shuffle a column",
    "noise": "Add noise",
    "copy": "Add a copy",
}


@dataclass(frozen=True)
class Frame:
    visit: Visit
    measures: Measures
    view: str

    def to(self, view: str | None = None, /, **values: object) -> str:
        view = view or self.view
        return self.visit.to(view=None if view == "gains" else view, **values)

    def number_of(self, feature: Hashable) -> int:
        return list(self.visit.table.columns).index(feature) + 1

    def read_feature(self) -> Hashable:
        """By default, the one that gains most."""
        link, names = self.visit.link, list(self.visit.table.columns)
        if self.visit.place not in (None, self.visit.settings.data):  # it was another table's
            link.text("feature")
        usual = self.number_of(ranked(self.measures.impurity)[0])
        return names[link.integer("feature", 1, len(names), usual) - 1]

    def feature_choice(self, label: str, feature: Hashable) -> Html:
        options = {str(at): str(name) for at, name in enumerate(self.visit.table.columns, 1)}
        return el(
            "div.importance-choice",
            field(label, select("feature", options, self.number_of(feature))),
        )

    def scene(
        self,
        link: str,
        narration: str,
        panels: Sequence[Html],
        columns: str,
        back: str | None,
        onward: tuple[str, str] | None,
        *controls: Content,
    ) -> Scene:
        """`onward` is the Next button's words and link."""
        visit = self.visit
        views = tabs(((name, self.to(v), v == self.view) for v, name in VIEWS.items()), "Views")
        note = words.size_note(visit.table, visit.settings.trees, self.measures)
        return Scene(
            link=link,
            narration=narration,
            panels=panels,
            columns=columns,
            rail=lesson_rail(visit, views),
            footer=join(
                transport(onward[0] if onward else None, back is not None),
                controls,
                note and el("small.importance-note", note),
            ),
            next=onward[1] if onward else None,
            back=back,
            anchor=f"{link}&at={visit.settings.data}",
        )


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
