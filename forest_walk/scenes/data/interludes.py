"""What any page shows in place of its scene, when its table or forest is not there, or it fails."""

import logging
from collections.abc import Callable

from forest_walk.background import NotYet
from forest_walk.links.data import DATA_PAGE
from forest_walk.markup import bold, el, join
from forest_walk.pictures.panels import aside, panel
from forest_walk.scenes.controls import button
from forest_walk.scenes.data.bringing import file_panel, paste_panel
from forest_walk.scenes.scene import Scene
from forest_walk.visit import Visit
from forest_walk.words.phrases import count

POLL = "&poll="  # the player keeps scenes by link, so each new asking needs a link of its own


def or_apology(make: Callable[[Visit], Scene], visit: Visit, asked: str) -> Scene:
    """The scene. A fault in it goes to the server's log, and the visitor is shown a way on."""
    try:
        return make(visit)
    except NotYet as progress:
        return growing_scene(visit, asked, progress)
    except Exception:
        logging.getLogger(__name__).exception("Could not draw a view of /%s", visit.link.page)
        return _failed_scene(visit, asked)


def _failed_scene(visit: Visit, asked: str) -> Scene:
    visit.link.discard()
    advice = "Another seed or table may work. If you report this, include the page’s address."
    return Scene(
        link=asked,
        narration=f"{bold('This view could not be drawn.')} The fault is ours, not yours.",
        panels=[panel("What you can do", None, el("p.empty-note", advice))],
        columns="1",
        rail=el("h1.promise", "Something went wrong"),
        footer=join(
            button("Start this page again", visit.to(), primary=True),
            button("Go to the walk’s start", "?"),
        ),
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


def growing_scene(visit: Visit, asked: str, progress: NotYet) -> Scene:
    visit.link.discard()
    table, trees, seconds = visit.table, visit.settings.trees, progress.seconds
    if seconds is None:
        share, state = 0.0, "Waiting for another large forest to finish."
    else:
        share, left = min(0.95, seconds / progress.expected), round(progress.expected - seconds)
        ahead = f"about {left} to go, by estimate" if left > 0 else "longer than was estimated"
        state = f"{count(round(seconds), 'second')} so far: {ahead}."
    fewer = max(1, trees // 5)
    growing = el(
        "div.data-growing",
        el("progress", value=f"{share:.2f}", aria_label="Progress"),
        el("p.lead", state),
        el(
            "div",
            button("Stop", visit.to(DATA_PAGE, view="columns")),
            button(
                f"Grow {count(fewer, 'tree')} instead", visit.to(trees=fewer) if trees > 1 else None
            ),
        ),
        aside("Fewer trees, fewer features a split or a depth limit make it quicker."),
        data_module="own-table.js",
        data_again=asked + POLL,
    )
    return Scene(
        link=asked,
        narration=f"Growing {bold(count(trees, 'tree'))} on {count(len(table), 'row')}. "
        "The page will open by itself when they are ready.",
        panels=[panel("A large forest takes a moment", None, growing)],
        columns="1",
        rail=join(),
        footer=join(),
    )
