"""The page in a static site, which can open a lesson file but cannot read or edit a table."""

from dataclasses import replace

from forest_walk.lessons.data import bringing
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Html, bold, el, join
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    visit.link.discard()  # the views of the installed app
    title = visit.table.story.title
    return Scene(
        link=visit.to(),
        narration=f"This site opens {bold('lesson files')}, which hold a table and a step. "
        "Reading a CSV or Excel file, and editing cells, need the installed app.",
        panels=[_lesson_panel(), panel(title, "the table in use", data_table(visit.table))],
        columns="1 1",
        rail=el("h1.promise", "Grow a forest on your own table"),
        footer=join(
            button(f"Walk through {title} →", visit.to(""), primary=True),
            el("p.aside.data-privacy", "A file stays in this browser. Nothing is sent anywhere."),
            el("a.aside", "Licences", href="licences.txt", target="_blank"),
        ),
    )


def lost_table_scene(visit: Visit, asked: str) -> Scene:
    return replace(
        bringing.lost_table_scene(visit, asked),
        narration=f"This link needs {bold('a table that is not here')}. Open its lesson file to "
        "carry on, or ask whoever sent the link for one.",
        panels=[_lesson_panel(visit.lost)],
        columns="1",
    )


def _lesson_panel(wanted: str | None = None) -> Html:
    how = (
        "Share saves one. For a new table, read its file in the installed app, and share it there."
    )
    return panel(
        "Open a lesson file",
        None,
        bringing.drop_zone("Its name ends in .lesson.json", wanted),
        foot=aside(how),
    )
