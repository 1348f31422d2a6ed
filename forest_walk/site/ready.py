"""The scenes that a site stores ready-made, so that they play before Python has loaded."""

from typing import Any

from forest_walk.export.contents import links_in
from forest_walk.lessons import scene_of
from forest_walk.player.answers import answer
from forest_walk.player.message import Message
from forest_walk.sharing.replies import own_tables
from forest_walk.stage.frame import page_link
from forest_walk.visits.course import FRONT_PAGE
from forest_walk.visits.visit import open_link


def first_screen() -> dict[str, Any]:
    return answer([f"{FRONT_PAGE}?"]) | {"tables": own_tables()}


def story_and_walk() -> dict[str, Any]:
    """Every screen of Start here, every step of the default walk, and the course map."""
    message, front = Message(), open_link(f"{FRONT_PAGE}?")
    links = [
        f"{FRONT_PAGE}?",
        "?",
        "?data=tennis",
        page_link(front, ""),
        page_link(front, "course"),
    ]
    seen = set(links)
    for link in links:
        visit = open_link(link)
        message.add(link, visit, scene := scene_of(visit))
        onward = [scene.single_next or scene.next]
        if scene.is_story:
            onward += [to for to in links_in(scene) if to.startswith(f"{FRONT_PAGE}?")]
        links += (new := [to for to in dict.fromkeys(onward) if to and to not in seen])
        seen.update(new)
    return message.contents() | {"tables": own_tables()}
