"""Grids of who saw what, and who was right."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_core import FeaturesDrawn
from forest_walk.forests.grown import Grown
from forest_walk.lessons.why.feature_use import Turn
from forest_walk.stage.words.rules import condition
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el
from forest_walk.text.names import shortened_apart
from forest_walk.text.phrases import count, times

Path = Sequence[tuple[FeaturesDrawn, Hashable]]

_MOST_FEATURES = 13
_CORNER_ROWS, _CORNER_TREES = 10, 3


def blocks(shades: NDArray[Any]) -> Html:
    """A grid that stretches to fit. Each cell is 0 (pale), 1 (mid) or 2 (dark)."""
    layers = [
        el(
            f"path.why-shade{shade}",
            d="".join(f"M{x} {y}h.86v.8h-.86z" for y, x in np.argwhere(shades == shade).tolist()),
        )
        for shade in range(3)
    ]
    box = f"-.07 -.1 {shades.shape[1]} {shades.shape[0]}"
    return el("svg.why-blocks", layers, viewBox=box, preserveAspectRatio="none", aria_hidden="true")


def what_trees_see(grown: Grown) -> Html:
    """The top of the table as each of the first trees gets it: its rows, and its features."""
    features, figures = list(grown.table.columns)[:_MOST_FEATURES], []
    for index in range(min(_CORNER_TREES, grown.settings.trees)):
        tree = grown.tree(index)
        pool = tree.pool(len(tree) - 1)  # the root's pool is all the features, even in a subspace
        draws = tree.draw_counts[:_CORNER_ROWS].clip(max=2)
        grid = blocks(np.outer(draws, [feature in pool for feature in features]))
        figures.append(el("div", grid, el("small", f"Tree {index + 1}")))
    return el("div.why-corners", figures)


def draws_side_by_side(features: Sequence[Hashable], paths: Mapping[str, Path]) -> Html:
    """A feature a row, a split a column, and a group of columns for each way to draw."""
    asked = {chosen for path in paths.values() for _, chosen in path}
    apart = shortened_apart(map(str, features))
    kept = set(sorted(features, key=lambda name: name not in asked)[:_MOST_FEATURES])
    rows = [
        el(
            "tr",
            el("th", apart.get(str(name), str(name)), title=name),
            [el("td", el("div", [_draw_mark(name, *turn) for turn in p])) for p in paths.values()],
        )
        for name in features
        if name in kept
    ]
    numbers = [
        el("td", el("div", [el("i", n + 1) for n in range(len(path))] or "no split"))
        for path in paths.values()
    ]
    hidden = len(features) - len(kept)
    return el(
        "table.why-draws",
        el(
            "thead",
            el("tr", el("th"), [el("th", name) for name in paths]),
            el("tr", el("th", "Split, from the root"), numbers),
        ),
        el("tbody", rows),
        el("caption", f"and {count(hidden, 'more feature')}") if hidden else None,
        cls=classes(why_roomy=len(kept) <= 8),
        style=f"--splits:{max(3, *map(len, paths.values()))}",
    )


def draw_key() -> Html:
    meanings = {
        "chosen": "drawn and chosen",
        "drawn": "drawn",
        "passed": "not drawn",
        "barred": "not allowed",
    }
    items = [el("span", el(f"i.why-mark.{cls}"), text) for cls, text in meanings.items()]
    return el("span.why-key", items)


def path_with_repeats(table: Table, turns: Sequence[Turn], end: Content) -> Html:
    items, asked = [], []
    for turn in turns:
        asked.append(turn.split.feature)
        seen = asked.count(turn.split.feature)
        again = el("em", f"now asked {times(seen)}") if seen > 1 else None
        text = el("span", condition(table, turn.split, turn.branch))
        items.append(el("li", text, again, cls=classes(again=again)))
    return el("ol.route.why-route", items, el("li.end", end))


def _draw_mark(feature: Hashable, draw: FeaturesDrawn, chosen: Hashable) -> Html:
    states = {
        "chosen": feature == chosen,
        "drawn": feature in draw.features,
        "passed": feature in draw.pool,
        "barred": True,
    }
    state = next(name for name, holds in states.items() if holds)
    return el("i.why-mark", cls=state, role="img", aria_label=state)
