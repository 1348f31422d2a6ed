"""The table itself, with each row's draws beside it."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.memo import memo
from forest_walk.stage.panels import aside
from forest_walk.stage.pictures.pixels import row_picture
from forest_walk.stage.pictures.tokens import answer, token
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el, join
from forest_walk.text.phrases import capital, count

_ROWS_SHOWN, _PICTURES_SHOWN = 16, 18
_COLUMNS_SHOWN = 4
_TOKENS_SHOWN = 3


def data_table(
    table: Table,
    draws: NDArray[Any] | None = None,
    finished: bool = True,
    here: NDArray[Any] | None = None,
    now: int | None = None,
    lit: Sequence[Hashable] = (),
) -> Html:
    """The rows, or as many as can be read.

    `draws` is how often each row has been drawn, and `finished` says that no more will be.
    Rows not `here` fade, row `now` is marked, and the `lit` features stand out.
    """
    rows = _rows_shown(table, here, now)
    if table.has_pictures:
        return _gallery(table, rows, draws, finished, now, lit, here)
    features = tuple(_features_shown(table, lit))
    left_out = {row for row in rows if finished and draws is not None and not draws[row]}
    faded = set() if here is None else set(np.setdiff1d(rows, here).tolist()) - left_out
    body = []
    for row in rows:
        drawn = None if draws is None else int(draws[row])
        state = "out" if row in left_out else "faded" if row in faded else "here" * bool(faded)
        body.append(
            el(
                "tr",
                el("th", _row_marks(table, row, drawn, finished)),
                _cells(table, row, features, tuple(lit)),
                cls=f"{state} {classes(now=row == now)}",
                title=row in faded and "Not at this node",
                data_focus=row == now,
            )
        )
    head = el(
        "tr",
        el("th", capital(table.story.noun) if draws is None else "Drawn"),
        [el("th", table.short(name), cls=classes(lit=name in lit)) for name in features],
        el("th.target", table.short(table.target)),
    )
    grid = el("table.rows", el("thead", head), el("tbody", body), style=f"--rows:{len(rows)}")
    return join(grid, _what_is_hidden(table, rows, features, here))


def _gallery(
    table: Table,
    rows: list[int],
    draws: NDArray[Any] | None,
    finished: bool,
    now: int | None,
    lit: Sequence[Hashable],
    here: NDArray[Any] | None,
) -> Html:
    pointed = tuple(lit) if len(lit) == 1 else ()  # more would hide the picture

    def card(row: int) -> Html:
        out = draws is not None and finished and not draws[row]
        note = f"no. {row + 1}" if draws is None else "left out" if out else f"× {draws[row]}"
        return el(
            "div",
            row_picture(table, row, pointed),
            answer(table, table.target_values[row]),
            el("small", note),
            cls=classes(out=out, now=row == now),
        )

    hidden = _what_is_hidden(table, rows, list(table.columns), here)
    return join(el("div.gallery-of-rows", map(card, rows)), hidden)


def _row_marks(table: Table, row: int, drawn: int | None, finished: bool) -> Content:
    if drawn == 0 and finished:
        return el("span.out-of-bag", f"{row + 1} · out of bag")
    first = token(table, row, classes(hollow=drawn == 0), data_key=f"row-{row}")
    most = _TOKENS_SHOWN if table.is_small else 1
    if drawn and drawn > most:
        return [first, el("span.times", f"× {drawn}")]
    return [first, [token(table, row)] * ((drawn or 1) - 1)]


@memo(1024)
def _cells(
    table: Table, row: int, features: tuple[Hashable, ...], lit: Collection[Hashable]
) -> Html:
    cells = [
        el(
            "td",
            table.short(table.cell(name, table.columns[name][row]), name),
            cls=classes(lit=name in lit),
        )
        for name in features
    ]
    return join(cells, el("td.target", answer(table, table.target_values[row])))


def _rows_shown(table: Table, here: NDArray[Any] | None, now: int | None) -> list[int]:
    if table.is_small:
        return list(range(len(table)))
    # Evenly spaced, since tables are often sorted by class.
    most = _PICTURES_SHOWN if table.has_pictures else _ROWS_SHOWN
    pool = np.arange(len(table)) if here is None else here
    rows = np.unique(pool[np.linspace(0, len(pool) - 1, most).astype(int)])
    if now is not None:
        rows[np.abs(rows - now).argmin()] = now
    return [int(row) for row in rows]


def _features_shown(table: Table, lit: Sequence[Hashable]) -> list[Hashable]:
    most = _COLUMNS_SHOWN if table.is_small else _COLUMNS_SHOWN - 1
    chosen = set(list(dict.fromkeys([*lit, *table.columns]))[:most])
    return [name for name in table.columns if name in chosen]


def _what_is_hidden(
    table: Table, rows: list[int], features: Sequence[Hashable], here: NDArray[Any] | None
) -> Content:
    parts = []
    total = len(table) if here is None else len(here)
    if not table.is_small:
        where = "" if here is None else " at this node"
        parts.append(f"{len(rows)} of {count(total, table.story.noun)}{where}")
    if len(features) < len(table.columns):
        parts.append(f"{len(features)} of {len(table.columns)} features")
    return aside(f"Showing {' and '.join(parts)}.") if parts else None
