"""The course as a map. The browser marks the parts that it has finished."""

from itertools import groupby

from forest_walk.stage.controls import anchor
from forest_walk.stage.frame import beginning_of, lesson_rail
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Html, bold, el, join
from forest_walk.visits.course import LESSONS, PAGES, UP_CLOSE
from forest_walk.visits.data import DATA_PAGE
from forest_walk.visits.visit import Visit

_STAGES = {UP_CLOSE: "Look closer", LESSONS: "Experiment"}
_FIRST, _LAST = "Meet the forest", "Make sure"


def scene(visit: Visit) -> Scene:
    parts = [path for path, page in PAGES.items() if page.minutes]
    runs = [(s, list(run)) for s, run in groupby(parts, lambda p: _STAGES.get(PAGES[p].menu or ""))]
    panels = [
        panel(
            stage or (_LAST if at else _FIRST),
            f"{_minutes(run)} minutes",
            el("div.parts", [_card(visit, path, parts.index(path) + 1) for path in run]),
        )
        for at, (stage, run) in enumerate(runs)
    ]
    onward = [_button(visit, path, path) for path in parts] + [_button(visit, DATA_PAGE, None)]
    return Scene(
        link=visit.to(),
        narration=f"The course has {len(parts)} parts, and takes about "
        f"{bold(f'{_minutes(parts)} minutes')}. Take them in order, or go to any one. A part is "
        "ticked once you have reached its last step.",
        panels=panels,
        columns=" ".join("1" * len(panels)),
        rail=lesson_rail(visit),
        footer=join(
            el("div.resume", onward),
            el("div.scrubber", aside("The ticks are kept in this browser, and nowhere else.")),
            el("button", "Clear the ticks", data_unfinish=True),
        ),
    )


def _button(visit: Visit, path: str, part: str | None) -> Html:
    """Only the first for a part that is not finished shows."""
    label = el("span", f"Next: {PAGES[path].title} →")
    return el("button.primary.next", label, data_go=beginning_of(visit, path), data_part=part)


def _minutes(paths: list[str]) -> int:
    return sum(PAGES[path].minutes or 0 for path in paths)


def _card(visit: Visit, path: str, number: int) -> Html:
    page = PAGES[path]
    return anchor(
        "a",
        beginning_of(visit, path),
        el("i", el("span.unticked", number), el("span.ticked", "✓", aria_hidden="true")),
        el("span", el("strong", page.title), " ", el("small", f"{page.minutes}\u00a0min")),
        el("span", page.promise, el("span.ticked.spoken", " (finished)")),
        data_part=path,
    )
