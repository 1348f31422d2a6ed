"""The cells, to be typed in, beside the forest that they grow."""

import numpy as np

from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.recount import recount
from forest_walk.lessons.data.view import DataView, text_box
from forest_walk.stage.controls import anchor, button, field, number, pager
from forest_walk.stage.panels import aside, definitions, figure_line, panel
from forest_walk.stage.pictures.out_of_bag import giveaway_offer
from forest_walk.stage.pictures.tokens import answer, token
from forest_walk.stage.trees.thumbnail import thumbnail
from forest_walk.stage.words.findings import error_text
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.numbers import percent, significant
from forest_walk.text.phrases import count
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.visit import Visit

_TREES_SHOWN = 6

ROWS_SHOWN, COLUMNS_SHOWN = 14, 7


class _Window:
    """The part of the table that is on screen. No more of it is sent to the browser."""

    def __init__(self, visit: Visit, draft: Draft) -> None:
        self.visit, self.draft = visit, draft
        self.height, self.width = draft.cells.body.height, len(draft.cells.names)
        row = visit.link.integer("row", 1, self.height + 1)
        column = visit.link.integer("column", 1, self.width + 1)
        self.row = max(1, min(row, self.height - ROWS_SHOWN + 1))
        self.column = max(1, min(column, self.width - COLUMNS_SHOWN + 1))
        self.rows = range(self.height)[self.row - 1 :][:ROWS_SHOWN]
        self.keys = list(draft.cells.names)[self.column - 1 :][:COLUMNS_SHOWN]
        self.texts = {key: draft.cells.body[key] for key in self.keys}

    def to(self, **changes: object) -> str:
        here = {"view": "cells", "row": self.row, "column": self.column}
        return self.visit.to(**here | changes)


def cells_view(visit: Visit, draft: Draft) -> DataView:
    window = _Window(visit, draft)
    head = el("tr", el("td"), [_name_cell(window, key) for key in window.keys], el("td"))
    body = [_row(window, row) for row in window.rows]
    editor = panel(
        visit.table.story.title,
        f"{count(window.height, 'row')} · {count(window.width, 'column')} · type in any cell",
        el("table.data-cells", el("thead", head), el("tbody", body)),
        tools=_tools(window),
    )
    narration, forest = response(visit, draft)
    return DataView(window.to(), narration, [editor, forest], "9 4")


def _name_cell(window: _Window, key: int) -> Html:
    reading = window.draft.reading
    name, is_target = reading.columns[key].name, key == reading.target
    features = len(reading.table.columns)
    removable = not is_target and (features > 1 or reading.columns[key].left_out)
    remove = _remove(f"Remove {name}", window.to(dropcolumn=key + 1)) if removable else None
    tag = el("span.data-tag", "target") if is_target else None
    box = text_box(f"name{key + 1}", name, f"Name of column {key + 1}", title=name)
    return el("th", el("div", box, remove, tag), scope="col")


def _row(window: _Window, row: int) -> Html:
    reading = window.draft.reading
    place = int(np.searchsorted(reading.rows, row))
    used = place < len(reading.rows) and reading.rows[place] == row
    cells = [
        el(
            "td",
            text_box(
                f"r{row + 1}c{key + 1}",
                str(window.texts[key].iloc[row]),
                f"Row {row + 1}, {reading.columns[key].name}",
                placeholder="missing",
            ),
            cls=classes(left_out=reading.columns[key].left_out or not used),
        )
        for key in window.keys
    ]
    mark = token(window.visit.table, place) if used else el("small", "set aside")
    removable = len(reading.rows) > 2 or not used
    remove = _remove(f"Remove row {row + 1}", window.to(droprow=row + 1)) if removable else None
    new = row == window.height - 1 and "insert=row" in "".join(window.draft.made_by[-1:])
    return el("tr", el("th", mark, scope="row"), cells, el("td", remove), data_focus=new)


def _remove(label: str, link: str) -> Html:
    return el(
        "button.data-remove", "✕", data_go=link, data_edits=True, aria_label=label, title=label
    )


def _tools(window: _Window) -> Html:
    return el(
        "div.data-tools",
        _pager(window, "row", window.row, len(window.rows), window.height, "↑↓"),
        _pager(window, "column", window.column, len(window.keys), window.width, "←→"),
        button(
            "+ Row",
            window.to(insert="row", row=window.height + 1),
            data_edits=True,
            data_repeats=True,
        ),
        button("+ Column", window.to(insert="column", column=window.width + 1), data_edits=True),
    )


def _pager(window: _Window, name: str, first: int, shown: int, total: int, arrows: str) -> Content:
    if shown == total:
        return None
    places = range(first - 1, first - 1 + shown)
    return [
        field(f"From {name}", number(name, first, 1, total)),
        pager(places, total, lambda start: window.to(**{name: start}), name, arrows),
    ]


def response(visit: Visit, draft: Draft) -> tuple[str, Html]:
    """The narration, and the forest's panel."""
    grown, table, trees = visit.grown, visit.table, visit.settings.trees
    verdict, test = grown.verdict(visit.case), out_of_bag(grown)
    said = table.answer_text(verdict.answer)
    tie = " That was after a tie." * bool(verdict.tie)
    if test.error is None:
        error, tested = "–", "No row is out of bag, so there is no test."
    elif table.is_regression:
        error = significant(test.error) if test.error < float("inf") else "Huge"
        tested = f"Its mean squared error on {count(len(test.rows), 'out-of-bag row')} is {error}."
    else:
        error = percent(test.error)
        tested = f"It gets {int(test.losses.sum()):,} of {len(test.rows):,} out-of-bag rows wrong."
    if (again := recount(grown)) and again.gap:
        error = error_text(table, again.gap.figure)
        tested = f"With each row once, and not its copies, the out-of-bag error is {error}."
    narration = (
        f"Grown on {count(len(table), 'row')}, the forest answers {bold(said)} for "
        f"{visit.case.name}.{tie} {tested} Change a cell, and every tree grows again."
    )
    shown = min(trees, _TREES_SHOWN)
    return narration, panel(
        "The forest",
        count(trees, "tree") if shown == trees else f"the first {shown} of {trees:,} trees",
        el("div.data-trees", [_tree(visit, tree) for tree in range(shown)]),
        el(
            "div.figures",
            figure_line(answer(table, verdict.answer), f"for {visit.case.name}", "answer"),
            figure_line(error, "out-of-bag error", "error"),
        ),
        giveaway_offer(visit) or _doubts(draft),
        foot=definitions("Out-of-bag error"),
    )


def _tree(visit: Visit, index: int) -> Html:
    split = visit.grown.tree(index).split(0) if len(visit.grown.tree(index)) > 1 else None
    first = f"{split.feature}?" if split else "one leaf"
    return anchor(
        "a.ballot",
        visit.to("split", tree=index + 1),
        el("span.name", f"Tree {index + 1}", el("b", first)),
        thumbnail(visit.grown, index),
    )


def _doubts(draft: Draft) -> Html | None:
    """A slip of the finger makes a new category, or a missing cell. It should not do so quietly."""
    notes = [note for note in draft.table.notes if note not in draft.notes_before]
    return el("div.data-doubts", [aside(note) for note in notes[:2]]) if notes else None
