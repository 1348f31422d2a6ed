"""The ways in: a file, pasted cells, a table that is already here, or a lost one brought again."""

from forest_walk.lessons.data.view import DataView
from forest_walk.reading.limits import MOST_BYTES, STATED, TOO_BIG
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Html, bold, el, join
from forest_walk.visits.visit import Visit

_EXAMPLE = "Hours\tSlept\tResult\n2\tBadly\tFail\n6\tWell\tPass\n4\tWell\tPass\n5\tBadly\tFail"


def bringing_view(visit: Visit) -> DataView:
    title = visit.table.story.title
    narration = (
        f"Bring a table with one row for each example, and one column to predict: the "
        f"{bold('target')}. Every page will then use it. Or change a cell of {title}, and see "
        "what the forest makes of that."
    )
    edit = panel(
        f"Or edit {title}",
        None,
        data_table(visit.table),
        tools=button("Edit its cells", visit.to(view="cells")),
    )
    return DataView(visit.to(view="bring"), narration, [file_panel(), paste_panel(), edit], "4 4 5")


def file_panel(wanted: str | None = None) -> Html:
    zone = drop_zone("CSV or other text, Excel, .ods, ARFF, Orange or a lesson file", wanted)
    return panel("Upload a file", None, zone, foot=definitions("Feature", "Target"))


def drop_zone(kinds: str, wanted: str | None) -> Html:
    """With `wanted`, the file of that name in links leads back to the address now open."""
    picker = el(
        "input",
        type="file",
        data_most=MOST_BYTES,
        data_too_big=TOO_BIG,
        data_unsent="The file could not be taken in. Check the connection, and try again.",
        data_wanted=wanted,
    )
    zone = el(
        "label.data-drop",
        el("strong", "Drop a file here"),
        el("span.data-choose", "Choose a file"),
        el("span", kinds),
        el("small", f"Up to {STATED}"),
        picker,
    )
    busy = el("div.data-busy", "Reading your table…", el("button", "Stop", data_stop=True))
    return join(zone, busy, el("p.data-refusal", role="alert", data_keep=True))


def paste_panel() -> Html:
    box = el("textarea.data-paste", placeholder=_EXAMPLE, aria_label="Cells", data_keep=True)
    return panel(
        "Or paste cells",
        "copied from a spreadsheet",
        box,
        el("button", "Read these cells", data_paste="Pasted table"),
        foot=aside("Names go in the first row. You can choose the target afterwards."),
    )


def lost_table_scene(visit: Visit, asked: str) -> Scene:
    return Scene(
        link=asked,
        anchor=visit.to(),
        narration=f"This link needs {bold('a table that is not here')}. A table is kept only for "
        "the browser that brought it, until the server restarts or needs the room. "
        "Bring its file or its lesson file to carry on.",
        panels=[file_panel(visit.lost), paste_panel()],
        columns="1 1",
        rail=el("h1.promise", "This link does not carry its table"),
        footer=button(f"Use {visit.table.story.title} instead", visit.to()),
    )
