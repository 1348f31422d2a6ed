"""A sample as it fills, and the grid of every tree's sample."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.stage.panels import aside, figure_line
from forest_walk.stage.pictures.tokens import dot, token
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el, join
from forest_walk.text.phrases import count, plural

_MOST_DOTS = 400
_GRID_ROWS = 20


def sample_slots(table: Table, sample: NDArray[Any], drawn: int) -> Html:
    """One slot a draw, in draw order, of which the first `drawn` are filled."""
    rows = sample[:drawn].tolist()
    if not table.is_small:
        shown = min(len(sample), _MOST_DOTS)
        dots = [dot(table, table.target_values[row]) for row in rows[:shown]]
        dots += [el("i.dot.empty")] * (shown - len(dots))
        more = shown < len(sample) and aside(f"The first {shown} of {len(sample):,} draws.")
        said = f"A dot for each draw: {drawn:,} of {len(sample):,} made"
        size = classes(few=shown <= 350)
        return join(el("div.dots.drawn", dots, cls=size, role="img", aria_label=said), more or None)
    slots = [
        el(
            "span.slot",
            token(table, row, data_key=f"draw-{at}", data_from=f"row-{row}"),
            el("small", "again" if row in rows[:at] else None),
            cls=classes(now=at == drawn - 1),
        )
        for at, row in enumerate(rows)
    ]
    slots += [el("span.slot", el("i.token.empty"), el("small"))] * (len(sample) - drawn)
    return el("div.slots", slots, cls=classes(many=len(sample) > 20))


def sample_figures(table: Table, draws: NDArray[Any], finished: bool) -> Html:
    total, different = int(draws.sum()), int(np.count_nonzero(draws))
    nouns = plural(table.story.noun, different)
    return el(
        "div.figures",
        figure_line(f"{total:,}", plural("draw", total), "draws"),
        figure_line(f"{different:,}", f"different {nouns}", "different"),
        figure_line(
            f"{len(table) - different:,}", "out of bag" if finished else "not drawn yet", "left-out"
        ),
    )


def page_of(index: int, total: int, size: int) -> range:
    """The run of `size` items that holds `index`."""
    start = max(0, min(index // size * size, total - size))
    return range(start, min(start + size, total))


def count_grid(
    table: Table,
    counts: NDArray[Any],
    trees: Sequence[int],
    tree_link: Callable[[int], str] | None = None,
    row_link: Callable[[int], str] | None = None,
    tree: int | None = None,
    row: int | None = None,
    unfinished: NDArray[Any] | None = None,
    begun: int | None = None,
) -> Html:
    """Trees down, rows across, and in each cell how often that tree drew that row.

    `tree` or `row` is marked; `unfinished` holds the marked tree's counts while it still draws.
    Only the first `begun` trees have drawn anything.
    """
    rows = page_of(row or 0, len(table), _GRID_ROWS if table.is_small else 12)
    head = [
        el("th", _linked(row_link, r, token(table, r, data_key=f"column-{r}")), cls=_now(r, row))
        for r in rows
    ]
    body = []
    for t in trees:
        drawing = t == tree and unfinished is not None
        line = unfinished if unfinished is not None and drawing else counts[t]
        if begun is not None and t >= begun:
            line, drawing = np.zeros_like(line), True
        cells = [el("td", _mark(int(line[r]), drawing), cls=_now(r, row)) for r in rows]
        name = el("th", _linked(tree_link, t, f"Tree {t + 1}"))
        body.append(el("tr", name, cells, cls=_now(t, tree), data_row_of_tree=t + 1))
    grid = el(
        "table.grid",
        el("thead", el("tr", el("td"), head)),
        el("tbody", body),
        style=f"--trees:{len(trees)};--across:{len(rows)}",
    )
    hidden = [
        f"{plural(name)} {shown[0] + 1:,} to {shown[-1] + 1:,} of {total:,}"
        for name, shown, total in (
            ("tree", trees, len(counts)),
            (table.story.noun, rows, len(table)),
        )
        if len(shown) < total
    ]
    return join(grid, _key(f"Showing {' and '.join(hidden)}." if hidden else None))


def draws_of_row(counts: NDArray[Any], link: Callable[[int], str] | None) -> Html:
    """How often each tree drew one row. Those that never did are links."""
    boxes = [
        el("span", el("small", tree + 1), _mark(draws))
        if draws or link is None
        else el("a", el("small", tree + 1), _mark(0), href=f"./{link(tree)}")
        for tree, draws in enumerate(counts.tolist())
    ]
    return join(el("div.draws-of-row", boxes, cls=classes(many=len(boxes) > 60)), _key())


def _key(note: str | None = None) -> Html:
    return el(
        "p.aside.key",
        el("span", el("i.cell.zero"), " out of bag"),
        el("span", el("i.cell.drawn2", 2), " drawn twice"),
        note and el("span", note),
    )


def sample_summary(table: Table, draws: NDArray[Any]) -> str:
    different = int(np.count_nonzero(draws))
    return (
        f"{count(int(draws.sum()), 'draw')} · {count(different, f'different {table.story.noun}')}"
        f" · {len(table) - different:,} left out"
    )


def _mark(draws: int, drawing: bool = False) -> Html:
    style = f"drawn{min(draws, 3)}" if draws else "waiting" if drawing else "zero"
    said = {"zero": "out of bag", "waiting": "not yet"}.get(style)
    return el("i.cell", draws or None, cls=style, role=said and "img", aria_label=said)


def _now(index: int, marked: int | None) -> str:
    return classes(now=index == marked)


def _linked(link: Callable[[int], str] | None, index: int, content: Content) -> Content:
    return content if link is None else el("a", content, href=f"./{link(index)}")
