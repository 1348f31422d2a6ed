"""The page for your own table, in three views."""

from forest_walk.links.data import draft_of
from forest_walk.links.reader import write_link
from forest_walk.markup import Html, el, join
from forest_walk.own import shelf
from forest_walk.own.carrying import in_address
from forest_walk.scenes.controls import button, tabs
from forest_walk.scenes.data.bringing import bringing_view
from forest_walk.scenes.data.cells import cells_view
from forest_walk.scenes.data.columns import columns_view
from forest_walk.scenes.scene import Scene
from forest_walk.tables.bundled import STORIES
from forest_walk.visit import Visit

_VIEWS = {"bring": "Bring a table", "columns": "Check how it was read", "cells": "Edit its cells"}
_PRIVACY = {
    False: "Your table stays in this server’s memory, for this browser alone, and not in links.",
    True: "A small edited table travels in the link, so anyone who has the link can read it.",
}


def data_scene(visit: Visit) -> Scene:
    view = visit.link.choice("view", _VIEWS, "columns" if visit.own else "bring")
    draft = visit.own or draft_of(visit.table)
    show = {"bring": bringing_view, "columns": columns_view, "cells": cells_view}[view]
    shown = show(visit, draft)
    steps = [(text, visit.to(view=name), name == view) for name, text in _VIEWS.items()]
    return Scene(
        link=shown.link,
        narration=shown.narration,
        panels=shown.panels,
        columns=shown.columns,
        rail=join(el("h1.promise", "Grow a forest on your own table"), tabs(steps, "Steps")),
        footer=_footer(visit, view),
    )


def _footer(visit: Visit, view: str) -> Html:
    previous = visit.own and visit.own.previous
    kept = previous is not None and (previous in STORIES or shelf.has(str(previous)))
    noise = visit.settings.in_link().get("noise")
    download = write_link("table.csv", {"data": visit.settings.data, "noise": noise})
    travels = bool(visit.own and in_address(visit.own))
    return join(
        button(f"Walk through {visit.table.story.title} →", visit.to(""), primary=True),
        button("Undo", visit.to(data=previous, view=view) if kept else None),
        el("button", "Download as cleaned", data_download=download),
        el("p.aside.data-privacy", _PRIVACY[travels], data_module="own-table.js"),
    )
