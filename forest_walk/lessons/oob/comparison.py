"""The out-of-bag estimate beside a 90/10 split, a 60/20/20 split and cross-validation."""

from collections.abc import Mapping

from forest_walk.forests.gap import Gap, Spread
from forest_walk.forests.trials import Trial
from forest_walk.lessons.oob.estimates import (
    FEWEST_ROWS,
    FRESH_ROWS,
    Estimate,
    Estimates,
    error_on_fresh_rows,
    estimates,
    feature_choices,
)
from forest_walk.stage.charts.chart import chart, label, rule
from forest_walk.stage.charts.trials import by_method
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.findings import block_key, error_gap
from forest_walk.stage.trial_notes import larger_tables, scope
from forest_walk.stage.words.findings import (
    by_sign,
    concluding,
    error_name,
    error_sign,
    error_text,
    with_spread,
)
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import count, listed
from forest_walk.visits.visit import Visit

_NAMES = ("Out of bag", "90/10 split", "60/20/20 split", "Cross-validation")
_LEARN, _CHOOSE, _TEST = 0, 1, 2
_STRIP_TREES, _STRIP_ROWS = 3, 40


def comparison(visit: Visit) -> tuple[str, list[Html]]:
    """The narration and two panels."""
    trial = Trial.within_budget(visit.table, visit.settings)
    table = trial.table
    if len(table) < FEWEST_ROWS:
        why = f"{count(len(table), table.story.noun)} cannot be cut into three parts."
        offer = panel("Four ways to test a forest", None, larger_tables(visit, "compare"))
        return f"There is nothing to compare. {why}", [offer]
    found = estimates(trial)
    errors = {name: way.error for name, way in zip(_NAMES, found, strict=True) if way.error}
    ways = panel(
        "Four ways to test a forest",
        block_key((_LEARN, "learn"), (_CHOOSE, "choose"), (_TEST, "test")),
        _cards(trial, found),
        foot=definitions("Cross-validation", "Spread"),
    )
    gap = None
    if found.out_of_bag.error and found.cross_validation.error:
        gap = found.out_of_bag.error.against(found.cross_validation.error)
    results = panel(
        "What each one reports",
        f"a grey dot a seed · {scope(visit, trial)}",
        _chart(trial, errors),
        error_gap(table, "Out of bag against cross-validation", gap) if gap else None,
        foot=[
            aside(
                "Every seed uses the same table, so a small spread means a repeatable estimate, "
                "not an exact one."
            ),
            larger_tables(visit, "compare"),
        ],
    )
    return _narration(table, found, gap), [ways, results]


def _narration(table: Table, found: Estimates, gap: Gap | None) -> str:
    free, split, _, crossed = (bold(with_spread(table, way.error)) for way in found)
    if gap is None:
        return (
            f"On some seed no {table.story.noun} was left out, so there is no out-of-bag estimate. "
            f"Cross-validation still gives one: {crossed}."
        )
    facts = (
        f"Out of bag estimates the {error_name(table)} at {free}, for free. Cross-validation grows "
        f"{found.cross_validation.forests} forests to say {crossed}. A 90/10 split says {split}."
    )
    verdict = by_sign(
        error_sign(table, gap),
        "The first is clearly lower than the second, whose forests see fewer rows.",
        "The first two agree, to within the spread.",
        "The first is clearly above the second: only some trees judge each row.",
    )
    return concluding(table, facts, verdict)


def _chart(trial: Trial, errors: Mapping[str, Spread]) -> Html:
    figure = by_method(trial.table, errors, "Estimated error", paired=False)
    if (fresh := error_on_fresh_rows(trial)) is not None:
        text = (
            f"Dotted: seed {trial.seeds[0]}’s forest on {FRESH_ROWS:,} new simulated rows, "
            f"{error_text(trial.table, fresh)}"
        )
        corner = {"xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
        figure["layout"]["shapes"] = [rule("y", fresh, role("muted"), "dot")]
        figure["layout"]["annotations"].append(label(text, 1, 0, role("muted"), **corner))
    return chart(figure, "The error that each way of testing reports, seed by seed")


def _cards(trial: Trial, found: Estimates) -> list[Html]:
    parts, choices = found.cross_validation.forests, feature_choices(trial)
    draws = trial.grown.forest.draw_counts_[:_STRIP_TREES, :_STRIP_ROWS]
    pictures = [
        [[(_LEARN if drawn else _TEST, 1) for drawn in tree] for tree in draws],
        [[(_LEARN, 90), (_TEST, 10)]],
        [[(_LEARN, 60), (_CHOOSE, 20), (_TEST, 20)]],
        [[(_TEST if a == b else _LEARN, 1) for a in range(parts)] for b in range(parts)],
    ]
    notes = [
        f"Each row is tested by the trees that never drew it. Shown: {count(len(draws), 'tree')}.",
        "One tenth of the rows is set aside before learning.",
        f"The middle part chooses the features a split: {listed(choices, word='or')}.",
        f"{parts} parts take turns to be the test.",
    ]
    return [_card(trial.table, *way) for way in zip(_NAMES, found, pictures, notes, strict=True)]


def _card(
    table: Table, name: str, way: Estimate, strips: list[list[tuple[int, int]]], note: str
) -> Html:
    bill = f"grows {count(way.forests, 'forest')} · tests {count(way.tested, table.story.noun)}"
    picture = [
        el("div", [el(f"i.why-shade{shade}", style=f"flex:{size}") for shade, size in strip])
        for strip in strips
    ]
    return el(
        "div.why-way",
        el("p", el("strong", name), " ", el("span", bill), el("b", with_spread(table, way.error))),
        el("div.why-strips", picture),
        el("small", note),
    )
