"""The three steps with a table of your own: bring it, check it, edit it."""

from forest_walk.lessons.data.bringing import bringing_view
from forest_walk.lessons.data.cells import cells_view
from forest_walk.lessons.data.columns import columns_view
from forest_walk.lessons.data.target import confirmation, target_view
from forest_walk.link_reader import values_in, with_values, write_link
from forest_walk.stage.controls import button, tabs
from forest_walk.stage.scene import Scene
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.text.markup import Html, el, join
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import in_address
from forest_walk.visits.own.draft import Draft, draft_of
from forest_walk.visits.own.following import case_after
from forest_walk.visits.visit import Visit

_VIEWS = {"bring": "Bring a table", "columns": "Check how it was read", "cells": "Edit its cells"}
_SHOW = {
    "bring": lambda visit, draft: bringing_view(visit),
    "target": target_view,
    "columns": columns_view,
    "cells": cells_view,
}
_UNSENT = "The table did not arrive from the server. Check the connection, and try again."
_PRIVACY = {
    False: "Your table stays in this server’s memory, for this browser alone, and not in links.",
    True: "A small edited table travels in the link, so anyone who has the link can read it.",
}


def scene(visit: Visit) -> Scene:
    draft = draft_of(visit.own or visit.table)
    first = "bring" if not visit.own else "target" if draft.reading.in_doubt else "columns"
    view = visit.link.choice("view", _SHOW, first)
    shown = _SHOW[view](visit, draft)
    steps = [
        (text, visit.to(view=name), name == {"target": "columns"}.get(view, view))
        for name, text in _VIEWS.items()
    ]
    return Scene(
        link=shown.link,
        narration=shown.narration,
        panels=shown.panels,
        columns=shown.columns,
        rail=join(el("h1.promise", "Grow a forest on your own table"), tabs(steps, "Steps")),
        footer=_footer(visit, shown.link, confirmation(visit, draft) if view == "target" else None),
    )


def _undo_link(visit: Visit, here: str) -> str | None:
    """To the same place in the version before, if that is still kept."""
    if not (isinstance(visit.own, Draft) and (previous := visit.own.previous)):
        return None
    before = bundled_table(previous) if previous in STORIES else shelf.peek(previous)
    if before is None:
        return None
    case = {name: value for name, value in visit.case.in_link if value is not None}
    noise = values_in(visit.own.made_by[-1]).get("noise")
    values = dict.fromkeys(case) | case_after(case, visit.own, draft_of(before))
    return with_values(here, data=previous, noise=noise, at="undo", **values)


def _footer(visit: Visit, here: str, onward: Html | None) -> Html:
    noise = visit.settings.in_link().get("noise")
    download = write_link("table.csv", {"data": visit.settings.data, "noise": noise})
    travels = bool(visit.own and in_address(visit.own))
    return join(
        onward or button(f"Walk through {visit.table.story.title} →", visit.to(""), primary=True),
        button("Undo", _undo_link(visit, here), data_repeats=True, data_edits=True),
        el("button", "Download as cleaned", data_download=download, data_unsent=_UNSENT),
        el("p.aside.data-privacy", _PRIVACY[travels]),
    )
