"""The case, in a panel where any of it can be changed."""

from collections.abc import Hashable
from typing import Any

from forest_core import Verdict
from forest_walk.forests.case import MISSING_MARK, cell_parameters, link_text
from forest_walk.link_reader import with_values
from forest_walk.stage.controls import anchor, button, field, number, resetting, select
from forest_walk.stage.frame import case_restorer
from forest_walk.stage.panels import panel
from forest_walk.stage.pictures.pixels import board, ink_look
from forest_walk.stage.pictures.tokens import answer
from forest_walk.tables.table import FULL_INK, PIXELS, Table, cell_text
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import capital
from forest_walk.visits.visit import Visit


def case_editor(visit: Visit, verdict: Verdict, here: str) -> Html:
    table, case, parameters = visit.table, visit.case, cell_parameters(visit.table)
    painted = PIXELS if table.has_pictures else ()
    fields = [
        field(table.short(feature), _control(table, feature, parameters[feature], value))
        for feature, value in case.cells
        if feature not in painted
    ]
    picked = dict(case.in_link)["case"]
    if table.is_small:
        rows = {str(row + 1): capital(table.row_name(row)) for row in range(len(table))}
        options = {"": capital(table.story.case_name)} | rows
        picker = select("case", options, picked or "", resets=parameters.values())
    else:
        row = picked if isinstance(picked, int) else None
        picker = number("case", row, 1, len(table), "new", data_also=resetting(parameters.values()))
    result = el("p.compare", "The forest says", answer(table, verdict.answer), data_verdict=True)
    return panel(
        "The case",
        None,
        field("Start from" if table.is_small else capital(table.story.noun), picker),
        _easel(visit, here) if painted else None,
        el("div.editor", fields) if fields else None,
        foot=[result, _seen_before(visit)],
        tools=case_restorer(visit, here),
        how=("drag to paint or rub out" if painted else "change anything")
        if case.is_usual
        else None,
    )


def _control(table: Table, feature: Hashable, name: str, value: Any) -> Html:
    if feature in table.categories:
        options = {link_text(v): link_text(v) for v in table.categories[feature]}
        return select(name, options | {MISSING_MARK: "(missing)"}, link_text(value))
    if feature in table.dates:
        day = "" if value is None else table.cell(feature, value)
        blank = {"placeholder": "yyyy-mm-dd", "data_blank": MISSING_MARK}
        return el("input.date", type="text", name=name, value=day, **blank)
    return number(name, value, blank="missing", step="any", data_blank=MISSING_MARK)


def _easel(visit: Visit, here: str) -> Content:
    """A stroke that starts on a pale pixel paints, and one that starts on a dark one rubs out."""
    inks, parameters = dict(visit.case.cells), cell_parameters(visit.table)

    def pixel(name: Hashable) -> Html:
        return el(
            "button",
            **ink_look(inks[name]),
            aria_label=f"{name}: {cell_text(inks[name])}",
            data_cell=parameters[name],
            data_stroke=0 if (inks[name] or 0) > FULL_INK / 2 else FULL_INK,
        )

    blank = with_values(here, **{parameters[name]: 0 for name in PIXELS})
    easel = board(pixel, data_paints=True, role="group", aria_label="The picture’s pixels")
    return [easel, button("Rub it all out", blank, data_edits=True)]


def _seen_before(visit: Visit) -> Content:
    table, row = visit.table, visit.case.row
    if row is None:
        return None
    return [
        el("p.compare", "The table says", answer(table, table.target_values[row])),
        anchor("a.deeper", visit.to("oob", row=row + 1), "Test it fairly, out of bag"),
    ]
