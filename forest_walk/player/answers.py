"""What the player is sent: the scene it asked for, or a window of those it will want next.

A fault goes to the server's log, and the visitor is shown a way on.
"""

import logging
import re
import time
from collections.abc import Sequence
from itertools import islice
from typing import Any

from forest_walk.forests.fitting import TooDeep
from forest_walk.host import NotYet
from forest_walk.lessons import scene_of
from forest_walk.lessons.data.page import lost_table_scene
from forest_walk.player.message import Message
from forest_walk.stage.interludes import POLL, failed_scene, growing_scene, too_deep_scene
from forest_walk.stage.scene import Scene
from forest_walk.visits.data import once_changed
from forest_walk.visits.visit import Visit, open_link

WINDOW = 20
_WINDOW_OF_STRIDES = 4  # each may be a whole tree, which costs as much as several steps
_WINDOW_SECONDS = 0.06  # a window holds up the visitor's next request, so it is cut short
_log = logging.getLogger(__name__)


def answer(links: Sequence[str], follow: str | None = None, most: int = WINDOW) -> dict[str, Any]:
    """The scenes at `links`, or with `follow` (such as "next") those on from the first."""
    message, wanted = Message(), list(links)
    deadline = time.perf_counter() + _WINDOW_SECONDS
    for asked in islice(wanted, min(most, WINDOW)):
        scene = _add(message, asked)
        if time.perf_counter() > deadline:
            break
        ways = {
            "next": scene.next,
            "back": scene.back,
            "single_next": scene.single_next or scene.next,
            "single_back": scene.single_back or scene.back,
        }
        onward = ways.get(follow or "")
        strides = onward != ways.get(f"single_{follow}", onward)
        if onward and not (strides and len(wanted) >= _WINDOW_OF_STRIDES):
            wanted.append(onward)
    return message.contents()


def _add(message: Message, asked: str) -> Scene:
    link, page = re.sub(rf"{POLL}\d*", "", asked), asked.partition("?")[0]
    try:
        visit = open_link(link)
        message.add(asked, visit, scene := _scene(visit, link))
    except Exception:
        _log.exception("Could not open a link to /%s", page)
        usual = open_link(f"{page}?")  # the page's header needs some table and settings
        message.add(asked, usual, scene := failed_scene(link, usual.to()))
    return scene


def _scene(visit: Visit, link: str) -> Scene:
    if visit.lost:
        return lost_table_scene(visit, link)
    try:
        return scene_of(visit)
    except NotYet as progress:
        interlude = growing_scene(visit, once_changed(link, visit.to()), progress)
    except TooDeep as refusal:
        interlude = too_deep_scene(visit, once_changed(link, visit.to()), refusal)
    except Exception:
        _log.exception("Could not draw a view of /%s", visit.link.page)
        interlude = failed_scene(link, visit.to())
    visit.link.discard()  # the page did not get as far as reading its values
    return interlude
