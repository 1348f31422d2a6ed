"""The question that comes first when no column stands out as the answer."""

from forest_walk.markup import Html, bold, classes, el
from forest_walk.own.draft import Draft
from forest_walk.pictures.panels import definitions, panel
from forest_walk.scenes.controls import button
from forest_walk.scenes.data.view import View
from forest_walk.visit import Visit
from forest_walk.words.phrases import capital

_QUESTION = "What do you want to predict?"
_IN_A_ROW, _CELLS_SHOWN = 8, (10, 3)


def target_view(visit: Visit, draft: Draft) -> View:
    narration = (
        f"{bold(_QUESTION)} No column says that it is the answer. Our best guess is "
        f"{bold(visit.table.target)}. Pick a column, and the forest will learn it from the others."
    )
    columns = panel(
        "Your columns",
        "click the one to predict · you can change this later",
        el("div.data-targets", [_choice(visit, draft, key) for key in draft.reading.columns]),
        foot=definitions("Target", "Feature"),
    )
    return View(visit.to(view="target"), narration, [columns], "1")


def confirmation(visit: Visit, draft: Draft) -> Html:
    link = visit.to(view="columns", target=draft.target + 1)
    return button(f"Predict {visit.table.target} →", link, primary=True, data_edits=True)


def _choice(visit: Visit, draft: Draft, key: int) -> Html:
    column, guessed = draft.reading.columns[key], key == draft.target
    name = el("strong", visit.table.short(column.name))
    about = "our guess" if guessed else column.values or f"{capital(column.left_out)}."
    cells = draft.cells.body[key].iloc[: _CELLS_SHOWN[len(draft.reading.columns) > _IN_A_ROW]]
    first = el("span.data-sample", [el("span", text[:60] or "–") for text in cells])
    return button(
        [name, el("small", about, cls=classes(data_tag=guessed)), first],
        visit.to(view="columns", target=key + 1),
        title=column.name,
        aria_current=guessed and "true",
        data_focus=guessed,
        data_edits=True,
    )
