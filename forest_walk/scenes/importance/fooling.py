"""Two tests of the measures: a column that means nothing, and one that says nothing new."""

from collections.abc import Hashable

from forest_walk.links.settings import LAST_SEED
from forest_walk.markup import Html, classes, el
from forest_walk.pictures.panels import aside, definitions, figure_line, heading, panel
from forest_walk.scenes.controls import anchor, button
from forest_walk.scenes.importance.rankings import (
    feature_choice,
    impurity_panel,
    luck_note,
    number_of,
    permutation_panel,
    read_feature,
)
from forest_walk.scenes.tabbed import Step, Tab
from forest_walk.scenes.trial_notes import RUN_AGAIN
from forest_walk.summaries.importance import (
    Measures,
    added_columns,
    measure,
    with_copies,
    with_noise,
)
from forest_walk.summaries.out_of_bag import out_of_bag
from forest_walk.words import importance as words
from forest_walk.words.findings import error_name
from forest_walk.words.phrases import capital
from forest_walk.words.testing import error_text

_NOISES = {"many": None, "10": 10, "2": 2}  # how many different values each has
_MOST_COPIES = 4
_COLUMNS = "38 46 46"


def noise_view(tab: Tab) -> Step:
    kind, kinds = tab.visit.link.choice("values", _NOISES), list(_NOISES)
    plain = measure(tab.visit.grown)
    forests = {name: with_noise(plain, values) for name, values in _NOISES.items()}
    (noise,) = added_columns(plain, forests[kind])
    shares = {name: forest.impurity[noise] for name, forest in forests.items()}
    cards = [
        anchor(
            "a.card",
            tab.to(values=name),
            el(
                "div.card-title",
                el("strong", capital(words.noise_kind(_NOISES[name]))),
                el("strong.big", words.share_text(share)),
            ),
            cls=classes(winner=name == kind),
            aria_current=name == kind and "true",
        )
        for name, share in shares.items()
    ]
    choice = panel(
        "A column of random numbers",
        None,
        el("p.lead", "It knows nothing, so it deserves nothing. Its impurity importance with:"),
        cards,
        el("p.lead", words.noise_trend(list(shares.values()))),
        foot=luck_note(),
    )
    at, seed = kinds.index(kind), (tab.visit.settings.seed + 1) % (LAST_SEED + 1)
    return Step(
        values={"values": kind},
        narration=words.noise_verdict(forests[kind], noise, _NOISES[kind]),
        panels=[
            choice,
            impurity_panel(forests[kind], [noise]),
            permutation_panel(forests[kind], [noise]),
        ],
        columns=_COLUMNS,
        controls=[el("div.scrubber"), button(RUN_AGAIN, tab.to(values=kind, seed=seed))],
        next=("Fewer values", tab.to(values=kinds[at + 1])) if at + 1 < len(kinds) else None,
        back=tab.to(values=kinds[at - 1]) if at else tab.to("shuffle", stage="forest"),
        spare=0,
    )


def copy_view(tab: Tab) -> Step:
    plain = measure(tab.visit.grown)
    feature = read_feature(tab, plain)
    copies = tab.visit.link.integer("copies", 1, _MOST_COPIES)
    wider = with_copies(plain, feature, copies)
    family = [feature, *added_columns(plain, wider)]

    kept, span = {"feature": number_of(tab, feature)}, range(1, _MOST_COPIES + 1)
    more, fewer = (tab.to(**kept, copies=copies + change) for change in (1, -1))
    return Step(
        values=kept | {"copies": copies},
        narration=words.copy_verdict(plain, wider, feature, copies),
        panels=[
            _credit_panel(plain, wider, family),
            impurity_panel(wider, family, plain),
            permutation_panel(wider, family, plain),
        ],
        columns=_COLUMNS,
        controls=[
            tab.stepper("copies", copies, span, f"Copies: {copies}", **kept),
            feature_choice(tab, "Copy", feature),
        ],
        next=("One more copy", more) if copies < _MOST_COPIES else None,
        back=fewer if copies > 1 else tab.to("noise", values="2"),
        spare=0,
    )


def _credit_panel(plain: Measures, wider: Measures, family: list[Hashable]) -> Html:
    table, feature = plain.grown.table, family[0]
    shares = plain.impurity[feature], sum(wider.impurity[name] for name in family)
    errors = [error_text(table, out_of_bag(each.grown).error) for each in (plain, wider)]
    return panel(
        "Where did the credit go?",
        None,
        el("p.lead", "A copy splits just as well, so a node uses whichever it draws first."),
        heading("Impurity importance"),
        el(
            "div.figures.importance-credit",
            figure_line(words.share_text(shares[0]), "on its own", "alone"),
            figure_line(words.share_text(shares[1]), "it and its copies", "family"),
        ),
        heading(f"The forest’s out-of-bag {error_name(table)}"),
        el(
            "div.figures.importance-credit",
            figure_line(errors[0], "without copies"),
            figure_line(errors[1], "with copies"),
        ),
        el("p.lead", "Real columns that move together can share credit in the same way."),
        foot=[
            aside("A tick on a bar marks its score before the copies."),
            definitions("Out-of-bag error"),
        ],
    )
