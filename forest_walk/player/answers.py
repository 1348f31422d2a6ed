"""What the player is sent: the scene it asked for, or a window of those it will want next."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from forest_walk.background import NotYet
from forest_walk.markup import el, join
from forest_walk.scenes.course import PAGES
from forest_walk.scenes.data.interludes import POLL, growing_scene, lost_table_scene
from forest_walk.scenes.header import header
from forest_walk.scenes.scene import Scene
from forest_walk.visit import Visit, open_link

SceneMaker = Callable[[Visit], Scene]

WINDOW = 20
_WINDOW_SECONDS = 0.06  # a window holds up the visitor's next request, so it is cut short
_WORDS_A_SECOND = 4.5


class _Pieces(dict[str, int]):
    """Neighbouring scenes share most of their panels, so each is sent once."""

    def __missing__(self, html: str) -> int:
        self[html] = len(self)
        return self[html]


def answer(make: SceneMaker, links: Sequence[str], follow: str | None = None) -> dict[str, Any]:
    """The scenes at `links`, or with `follow` ("next" or "back") those on from the first."""
    pieces, headers = _Pieces(), dict[tuple[object, ...], str]()
    scenes = []
    for asked, visit, scene in _window(make, list(links[:WINDOW]), follow):
        same_header = visit.settings, visit.case.in_link
        if same_header not in headers:
            headers[same_header] = header(visit)
        notes = visit.link.finish()
        scenes.append(
            {
                "asked": asked,
                "notice": join(el("strong", "Adjusted: "), " ".join(notes)) if notes else None,
                "title": f"{PAGES[visit.link.page].title} · Forest Walk",
                "header": pieces[headers[same_header]],
                "panels": [pieces[panel] for panel in scene.panels],
                "rail": pieces[scene.rail],
                "footer": pieces[scene.footer],
                "narration": pieces[join(scene.narration)],
                "columns": " ".join(f"minmax(0,{width}fr)" for width in scene.columns.split()),
                "seconds": scene.seconds or 1 + len(scene.narration.split()) / _WORDS_A_SECOND,
                "anchor": scene.anchor or scene.link,
            }
            | {name: getattr(scene, name) for name in ("link", "alias", "next", "back", "likely")}
        )
    return {"pieces": list(pieces), "scenes": scenes}


def encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _open(make: SceneMaker, link: str) -> tuple[Visit, Scene]:
    visit = open_link(link)
    if visit.lost:
        visit.link.notes.clear()
        return visit, lost_table_scene(visit, link)
    try:
        return visit, make(visit)
    except NotYet as progress:
        return visit, growing_scene(visit, link, progress)


def _window(
    make: SceneMaker, links: list[str], follow: str | None
) -> Iterator[tuple[str, Visit, Scene]]:
    deadline = time.perf_counter() + _WINDOW_SECONDS
    for link in links:
        visit, scene = _open(make, re.sub(rf"{POLL}\d*", "", link))
        yield link, visit, scene
        if time.perf_counter() > deadline:
            return
        onward = {"next": scene.next, "back": scene.back}.get(follow or "")
        if onward and len(links) < WINDOW:
            links.append(onward)
