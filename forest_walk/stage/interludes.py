"""What any page shows in place of its scene, while its forest grows or when it fails."""

from forest_walk.forests.fitting import TooDeep
from forest_walk.host import NotYet
from forest_walk.link_reader import with_values
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import bold, el, join
from forest_walk.text.phrases import count
from forest_walk.visits.data import DATA_PAGE
from forest_walk.visits.visit import Visit

POLL = "&poll="  # the player keeps scenes by link, so each new asking needs a link of its own
OUR_FAULT = "The fault is ours, not yours."
_MODEST_DEPTH = 20


def failed_scene(asked: str, page_start: str) -> Scene:
    advice = "Another seed or table may work. If you report this, include the page’s address."
    return Scene(
        link=asked,
        narration=f"{bold('This view could not be drawn.')} {OUR_FAULT}",
        panels=[panel("What you can do", None, el("p.empty-note", advice))],
        columns="1",
        rail=el("h1.promise", "Something went wrong"),
        footer=join(
            button("Start this page again", page_start, primary=True),
            button("Go to the walk’s start", "?"),
        ),
    )


def too_deep_scene(visit: Visit, link: str, refusal: TooDeep) -> Scene:
    why = "That happens when the classes take turns along a column, as odd and even numbers do."
    limited = None if visit.locked else with_values(link, depth=_MODEST_DEPTH)
    return Scene(
        link=link,
        narration=f"{bold('This forest was not grown.')} {refusal}",
        panels=[panel("Too deep to grow", None, el("p.empty-note", why))],
        columns="1",
        rail=join(),
        footer=join(
            button(f"Limit the depth to {_MODEST_DEPTH}", limited, primary=True),
            button("Check the table", visit.to(DATA_PAGE, view="columns")),
        ),
    )


def growing_scene(visit: Visit, link: str, progress: NotYet) -> Scene:
    table, trees, done = visit.table, visit.settings.trees, progress.done
    state = "Waiting for another large table or forest to be finished."
    if done is not None:
        state = f"{done:,} of {count(progress.parts, 'tree')} grown."
    fewer = max(1, trees // 5)
    growing = el(
        "div.growing-forest",
        el("progress", value=str(done or 0), max=progress.parts, aria_label="Trees grown"),
        el("p.lead", state),
        el(
            "div",
            button("Stop", visit.to(DATA_PAGE, view="columns")),
            button(
                f"Grow {count(fewer, 'tree')} instead", visit.to(trees=fewer) if trees > 1 else None
            ),
        ),
        aside("Fewer trees, fewer features a split or a depth limit make it quicker."),
        data_again=link + POLL,
    )
    return Scene(
        link=link,
        narration=f"Growing {bold(count(trees, 'tree'))} on {count(len(table), 'row')}. "
        "The page will open by itself when they are ready.",
        panels=[panel("A large forest takes a moment", None, growing)],
        columns="1",
        rail=join(),
        footer=join(),
    )
