"""What the player is sent: the scene it asked for, or a window of those it will want next."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from forest_walk.player.message import Message
from forest_walk.scenes.data.interludes import POLL, lost_table_scene, or_apology
from forest_walk.scenes.scene import Scene
from forest_walk.visit import Visit, open_link

SceneMaker = Callable[[Visit], Scene]

WINDOW = 20
_WINDOW_SECONDS = 0.06  # a window holds up the visitor's next request, so it is cut short


def answer(
    make: SceneMaker, links: Sequence[str], follow: str | None = None, most: int = WINDOW
) -> dict[str, Any]:
    """The scenes at `links`, or with `follow` ("next" or "back") those on from the first."""
    message = Message()
    for asked, visit, scene in islice(_window(make, list(links), follow), min(most, WINDOW)):
        message.add(asked, visit, scene)
    return message.contents()


def _open(make: SceneMaker, link: str) -> tuple[Visit, Scene]:
    visit = open_link(link)
    if visit.lost:
        return visit, lost_table_scene(visit, link)
    return visit, or_apology(make, visit, link)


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
        if onward:
            links.append(onward)
