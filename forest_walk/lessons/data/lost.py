"""What any page shows when its link names a table that is not here."""

from forest_walk.lessons.data.bringing import file_panel, paste_panel
from forest_walk.stage.controls import button
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import bold, el
from forest_walk.visits.visit import Visit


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
