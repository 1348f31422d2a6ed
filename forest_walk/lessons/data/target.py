"""The question that comes first when no column stands out as the answer."""

from forest_walk.lessons.data.columns import file_fields
from forest_walk.lessons.data.view import DataView
from forest_walk.reading.columns import Report
from forest_walk.stage.controls import button
from forest_walk.stage.panels import definitions, panel
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.phrases import capital
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.visit import Visit

_QUESTION = "What do you want to predict?"
_IN_A_ROW, _CELLS_SHOWN = 8, (10, 3)


def target_view(visit: Visit, draft: Draft) -> DataView:
    narration = (
        f"{bold(_QUESTION)} Pick a column, and the forest will learn it from the others. "
        f"Our best guess: {bold(visit.table.target)}"
    )
    columns = panel(
        "Your columns",
        "click the one to predict · you can change this later",
        el("div.data-targets", [_choice(visit, draft, key) for key in draft.reading.columns]),
        foot=definitions("Target", "Feature"),
        tools=el("div.data-tools", file_fields(draft)),
    )
    return DataView(visit.to(view="target"), narration, [columns], "1")


def confirmation(visit: Visit, draft: Draft) -> Html:
    link = visit.to(target=draft.target + 1)
    return button(f"Predict {visit.table.target} →", link, primary=True, data_edits=True)


def _choice(visit: Visit, draft: Draft, key: int) -> Html:
    column, guessed = draft.reading.columns[key], key == draft.target
    name = el("strong", visit.table.short(column.name))
    about = "our guess" if guessed else _about(column, draft.cells.body.height)
    cells = draft.cells.body[key].iloc[: _CELLS_SHOWN[len(draft.reading.columns) > _IN_A_ROW]]
    first = el("span.data-sample", [el("span", text[:60] or "–") for text in cells])
    return button(
        [name, el("small", about, cls=classes(data_tag=guessed)), first],
        visit.to(target=key + 1),
        title=column.name,
        aria_current=guessed and "true",
        data_focus=guessed,
        data_edits=True,
    )


def _about(column: Report, rows: int) -> str:
    if column.left_out:
        return f"{capital(column.left_out)}."
    return "Mostly empty" if 2 * column.missing > rows else column.values
