"""The lesson's pictures: rankings as bars, a split's gain, and a shuffled column."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial

import numpy as np

from forest_walk.forests.grown import Grown
from forest_walk.lessons.importance import words
from forest_walk.lessons.importance.measures import Gain, Measures, Scores, Shuffle, ranked
from forest_walk.lessons.importance.words import gain_digits
from forest_walk.stage.charts.chart import Spec, axis, count_axis, figure, points, rule
from forest_walk.stage.controls import field, select
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.pixels import board, feature_name, row_picture
from forest_walk.stage.pictures.tokens import answer, answer_style
from forest_walk.stage.tabbed import Tab, drop_if_stale
from forest_walk.stage.words.rules import cut_label
from forest_walk.tables.table import Table
from forest_walk.text.formulas import gain_formula, weighted_formula
from forest_walk.text.markup import Content, Html, classes, el, join
from forest_walk.text.phrases import capital, count
from forest_walk.visits.visit import Visit

_TICKS = " · ticks: before"

_MOST_BARS, _BARS_UNDER_A_MAP = 14, 3
MOST_ROWS_SHOWN = 12


def ranking(
    table: Table,
    scores: Scores,
    write: Callable[[float], str],
    lit: Collection[Hashable] = (),
    link: Callable[[Hashable], str] | None = None,
    before: Scores | None = None,
    newest: Scores | None = None,
    order: Sequence[Hashable] | None = None,
) -> Html:
    """A bar each. A tick marks the score `before`; `newest` is the part that was just earned."""
    before, newest = before or {}, newest or {}
    names = list(order or ranked(scores))
    most = _BARS_UNDER_A_MAP if table.has_pictures else _MOST_BARS
    others = [name for name in names if name not in lit][: max(0, most - len(lit))]
    shown = [name for name in names if name in lit or name in others]
    low, high = (end(0, *scores.values(), *before.values()) for end in (min, max))

    def span(start: float, end: float) -> str:
        left, width = min(start, end) - low, abs(end - start)
        return f"left:{left / (high - low or 1):.2%};width:{width / (high - low or 1):.2%}"

    def bar(name: Hashable) -> Html:
        score = scores[name]
        marks = [el("i.zero", style=span(0, 0)), el("i.amount", style=span(0, score))]
        if name in newest:
            marks.append(el("i.newest", style=span(score - newest[name], score)))
        if name in before:
            marks.append(el("i.before", style=span(before[name], before[name])))
        return el(
            "a.rank" if link else "div.rank",
            el("span.rank-name", table.short(name), title=str(name)),
            el("span.rank-track", marks, cls=classes(earning=newest)),
            el("span.rank-value", write(score)),
            cls=classes(lit=name in lit),
            href=link and f"./{link(name)}",
            data_key=f"rank-{name}",
        )

    hidden = len(names) - len(shown)
    rest = aside(f"and {count(hidden, 'other feature')}") if hidden else None
    bars = el("div.ranking", [bar(name) for name in shown], rest)
    return join(_heat_map(scores, write, lit, link), bars) if table.has_pictures else bars


def _heat_map(
    scores: Scores,
    write: Callable[[float], str],
    lit: Collection[Hashable],
    link: Callable[[Hashable], str] | None,
) -> Html:
    """The darker a pixel, the higher its score."""
    highest = max(0, *scores.values()) or 1

    def cell(name: Hashable) -> Html:
        return el(
            "a" if link else "span",
            cls=classes(lit=name in lit),
            style=f"--ink-share:{max(0, scores[name]) / highest:.0%}",
            title=f"{name}: {write(scores[name])}",
            href=link and f"./{link(name)}",
        )

    return board(
        cell, cls="heat", role="group", aria_label="Each pixel, stronger if it matters more"
    )


def gain_card(grown: Grown, gain: Gain, draws: int) -> Html:
    group = gain.group
    write = grown.score_format([group.impurity, gain.split.impurity])
    before, after = write(group.impurity), write(gain.split.impurity)
    digits = gain_digits(grown, gain.amount)
    working = gain_formula(group.impurity, gain.split.impurity, digits, (group.draws, draws))
    two_way = len(gain.split.branches) == 2
    lines = {
        f"{capital(grown.score)} before": before,
        "After": weighted_formula(gain.split, write) if two_way else after,
        "Gain": working,
    }
    return el(
        "div.card.winner",
        el(
            "div.card-title",
            el("strong", feature_name(grown.table, gain.split.feature)),
            el("span", cut_label(grown.table, gain.split)),
        ),
        el("dl.total", [el("div", el("dt", k), el("dd.formula", v)) for k, v in lines.items()]),
    )


def shuffled_rows(measures: Measures, shuffle: Shuffle, done: bool) -> Html:
    """A few of the rows, with room kept for those whose answer the shuffle changes."""
    table, changed = measures.grown.table, shuffle.changed
    column = table.columns[shuffle.feature]
    first = np.flatnonzero(changed)[: MOST_ROWS_SHOWN // 2]
    rest = np.setdiff1d(np.arange(len(changed)), first)[: MOST_ROWS_SHOWN - len(first)]

    def token(row: int, cls: str = "", **attributes: object) -> Html:
        style = f"{answer_style(table, table.target_values[row])} {cls}"
        face = row_picture(table, row) if table.has_pictures else int(measures.rows[row]) + 1
        return el("i.token", face, cls=style, **attributes)

    def said(at: int, when: int) -> Content:
        mark = None if table.is_regression else " ✗" if shuffle.losses[when][at] else " ✓"
        return [answer(table, shuffle.answers[when][at]), mark]

    def line(at: int) -> Html:
        row = shuffle.rows[at]
        source = shuffle.donors[at] if done else row
        value = (
            token(source, "hollow", data_key=f"cell-{source}"),
            table.cell(shuffle.feature, column[source]),
        )
        return el(
            "tr",
            el("td", token(row)),
            el("td.lit", value),
            el("td", answer(table, table.target_values[row])),
            el("td", said(at, 0)),
            el("td", said(at, 1) if done else "?", cls=classes(lit=done and changed[at])),
        )

    heads = [capital(table.story.noun), str(shuffle.feature), "Truth", "Said before", "Says after"]
    body = [line(at) for at in np.sort(np.append(first, rest))]
    head = el("tr", [el("th", text, cls=classes(lit=at == 1)) for at, text in enumerate(heads)])
    return el(
        "table.rows.shuffled", el("thead", head), el("tbody", body), style=f"--rows:{len(body)}"
    )


def rise_by_tree(measures: Measures, feature: Hashable, now: int, only_now: bool) -> Spec:
    """In the units of `words.importance.rise_text`."""
    regression = measures.grown.table.is_regression
    scale, by_tree = 1 if regression else 100, measures.permutation.by_tree[feature]
    rises = {tree: scale * float(by_tree[tree]) for tree in measures.permutation.trees}
    low, high = min(0, *rises.values()), max(0, *rises.values())
    room = (high - low) / 10 or 1
    trees, grey = [tree + 1 for tree in rises], role("edge" if only_now else "muted")
    traces = [
        points(trees, rises.values(), "a tree", color=grey, size=7),
        points([now + 1], [rises[now]], f"tree {now + 1}", color=role("accent"), size=13),
    ]
    shapes = [rule("y", 0, role("muted"), "solid", 1)]
    if not only_now:
        shapes.append(rule("y", scale * measures.permutation.scores[feature], role("ink"), width=2))
    up = axis("Rise" if regression else "Rise (points)", range=[low - room, high + room])
    across = count_axis("Tree", measures.grown.settings.trees)
    return figure(traces, across, up | {"hoverformat": ".3g"}, shapes=shapes)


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
