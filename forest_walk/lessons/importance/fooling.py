"""Two tests of the measures: a column that means nothing, and one that says nothing new."""

from collections.abc import Hashable

from forest_walk.forests.grown import Subject
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.settings import LAST_SEED
from forest_walk.lessons.importance import words
from forest_walk.lessons.importance.measures import (
    Measures,
    added_columns,
    changes,
    measure,
    with_copies,
    with_noise,
)
from forest_walk.lessons.importance.pictures import (
    feature_choice,
    impurity_panel,
    luck_note,
    permutation_panel,
)
from forest_walk.stage.controls import anchor, button
from forest_walk.stage.panels import figure_line, panel
from forest_walk.stage.pictures.findings import gap_card
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trial_notes import RUN_AGAIN, larger_tables
from forest_walk.stage.words.findings import by_sign, error_name, error_text, gap_text, points_text
from forest_walk.text.markup import Content, Html, classes, el
from forest_walk.text.phrases import capital

_NOISES = {"many": None, "10": 10, "2": 2}  # how many different values each has
_MOST_COPIES = 4
_COLUMNS = "38 46 46"


def noise_view(tab: Tab) -> Slide:
    kind, kinds = tab.visit.link.choice("values", _NOISES), list(_NOISES)
    plain = measure(tab.visit.grown)
    forests = {name: with_noise(plain, values) for name, values in _NOISES.items()}
    (noise,) = added_columns(plain, forests[kind])
    shares = {name: forest.impurity.scores[noise] for name, forest in forests.items()}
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
        el(
            "p.lead",
            words.noise_trend(plain.grown.table, [f.impurity for f in forests.values()], noise),
        ),
        foot=[luck_note(), larger_tables(tab.visit, "noise")],
    )
    at, seed = kinds.index(kind), (tab.visit.settings.seed + 1) % (LAST_SEED + 1)
    return Slide(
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
        subject=Subject.of(forests[kind].grown, "the forest with the noise column"),
        spare=0,
    )


def copy_view(feature: Hashable, tab: Tab) -> Slide:
    plain = measure(tab.visit.grown)
    copies = tab.visit.link.integer("copies", 1, _MOST_COPIES, _MOST_COPIES if tab.at_end else 1)
    wider = with_copies(plain, feature, copies)
    family = [feature, *added_columns(plain, wider)]

    span = range(1, _MOST_COPIES + 1)
    more, fewer = (tab.to(copies=copies + change) for change in (1, -1))
    return Slide(
        values={"copies": copies},
        narration=words.copy_verdict(plain, wider, feature, copies),
        panels=[
            _credit_panel(tab, plain, wider, family),
            impurity_panel(wider, family, plain),
            permutation_panel(wider, family, plain),
        ],
        columns=_COLUMNS,
        controls=[
            tab.stepper("copies", copies, span, f"Copies: {copies}"),
            feature_choice(tab, "Copy", feature),
        ],
        next=("One more copy", more) if copies < _MOST_COPIES else None,
        back=fewer if copies > 1 else tab.to("noise", values="2"),
        subject=Subject.of(wider.grown, "the forest with the copies"),
        spare=0,
    )


def _credit_panel(tab: Tab, plain: Measures, wider: Measures, family: list[Hashable]) -> Html:
    table, feature = plain.grown.table, family[0]
    shares = plain.impurity.scores[feature], sum(wider.impurity.scores[name] for name in family)
    errors = [error_text(table, out_of_bag(each.grown).error) for each in (plain, wider)]
    return panel(
        "Where did the credit go?",
        None,
        el("p.lead", "A copy splits just as well, so a node uses whichever it draws first."),
        el(
            "div.figures.importance-credit",
            figure_line(words.share_text(shares[0]), "by impurity, alone", "alone"),
            figure_line(words.share_text(shares[1]), "with its copies", "family"),
        ),
        _change_cards(plain, wider, feature),
        el(
            "p",
            f"The forest’s out-of-bag {error_name(table)} is {errors[0]} without the copies and "
            f"{errors[1]} with them. Real columns that move together share credit in the same way.",
        ),
        foot=larger_tables(tab.visit, "copy") or luck_note(),
    )


def _change_cards(plain: Measures, wider: Measures, feature: Hashable) -> Content:
    table, (share, rise) = plain.grown.table, changes(plain, wider, feature)
    cards = [("impurity", points_text(share), words.share_sign(table, share))]
    if plain.permutation.trees:
        cards.append(("shuffling", gap_text(table, rise), words.rise_sign(table, rise)))
    return [
        gap_card(
            f"Its change by {name}",
            size,
            by_sign(sign, "▼ falls", "may be luck", "▲ rises"),
            bool(sign),
        )
        for name, size, sign in cards
    ]
