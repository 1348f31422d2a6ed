"""Which scenes an exported file carries."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from html import unescape
from itertools import chain

from forest_walk.forests.settings import SETTING_NAMES
from forest_walk.lessons import scene_of
from forest_walk.link_reader import values_in, with_values
from forest_walk.player.message import Message
from forest_walk.stage.controls import step_button
from forest_walk.stage.scene import Scene
from forest_walk.stage.timeline import timeline_of
from forest_walk.text.markup import join
from forest_walk.visits.course import FRONT_PAGE
from forest_walk.visits.visit import Visit

MOST_STEPS = 2500
_MOST_EXTRAS = 700  # scenes beside the walk's own steps: enlarged trees and the stage pages
_MOST_SLIDER_STOPS = 60

_STAGE_PAGES = ("bootstrap", "split", "vote", "oob")
# The views that show the forest as it is, and grow no other. None is a page's first.
_OWN_VIEWS: dict[str, list[str | None]] = {
    "vote": [None],
    "oob": [None, "score"],
    "importance": [None, "shuffle"],
    "explain": [None, "forest", "curve", "average", "neighbours"],
}
_STEPS_IN_A_VIEW = 12
# `el` escapes all that could pass for a tag, so these are as exact as a parser, and far quicker.
_LEADING_ON = re.compile(r"<[^>]* (?:href|data-go|data-steps)\b[^>]*>")
_ATTRIBUTE = re.compile(r' ([\w-]+)(?:="([^"]*)")?')


def steps_with(visit: Visit, trees: Collection[int]) -> int:
    """How long the walk is with only these trees, counted from 1."""
    timeline = timeline_of(visit.grown)
    return sum(timeline.length(chapter) for chapter in (0, *trees, timeline.vote, timeline.test))


def trees_that_fit(visit: Visit) -> range:
    """As many of the first trees as one file can carry."""
    timeline, steps = timeline_of(visit.grown), steps_with(visit, ())
    for tree in range(1, visit.settings.trees + 1):
        steps += timeline.length(tree)
        if steps > MOST_STEPS:
            return range(1, tree)
    return range(1, visit.settings.trees + 1)


def trees_left_out(visit: Visit, shown: Collection[int]) -> str | None:
    total = visit.settings.trees
    if not shown:
        return "This file shows no tree growing, which takes many steps. All of them vote."
    some = f"This file shows {len(shown):,} of the {total:,} trees growing. All of them vote."
    return some if len(shown) < total else None


def gather(
    visit: Visit, trees: Collection[int], charts: bool, start: str, story: bool, lessons: bool
) -> Message:
    """Every step of the walk through `trees`, then what those steps link to, as room allows."""
    pages = ["", *_STAGE_PAGES * charts]
    message, carried, shown = Message(), list[Scene](), set[str]()

    def open_scene(link: str) -> tuple[Visit, Scene]:
        opened = visit.reopen(link)
        return opened, scene_of(opened)

    def carry(link: str, opened: Visit, scene: Scene) -> None:
        message.add(link, opened, scene)
        shown.update((link, scene.link))
        carried.append(scene)

    for opened, scene in _walk(open_scene, start, trees):
        if not shown and (fewer := trees_left_out(visit, trees)):
            opened.link.news.append(fewer)
        carry(scene.link, opened, scene)
    told = [visit.to(FRONT_PAGE)] * story
    for link in told:
        if link not in shown:
            opened, scene = open_scene(link)
            if scene.is_end:  # the page that follows it in the course is not in the file
                buttons = (
                    step_button("Next: The walk →", "next", True),
                    step_button("← Back", "back", True),
                )
                scene = replace(scene, next=start, footer=join(buttons))
            carry(link, opened, scene)
            told += [on for on in links_in(scene) if on.startswith(f"{FRONT_PAGE}?")]
    for page, views in _OWN_VIEWS.items() if lessons else ():
        queue = [(visit.to(page, view=view), 0) for view in views]
        for link, steps in queue:
            if (
                link not in shown
                and _same_forest(link, start)
                and _view_of(link) in views
                and link.startswith(f"{page}?")
            ):
                carry(link, *(opened_scene := open_scene(link)))
                scene = opened_scene[1]
                near = [scene.next, scene.back, *scene.likely] if steps < _STEPS_IN_A_VIEW else []
                queue += [(onward, steps + 1) for onward in near if onward]
    linked = (link for scene in carried for link in links_in(scene))  # it grows as it is read
    room = len(shown) + _MOST_EXTRAS
    for link in chain(map(visit.to, reversed(pages)), linked):
        if len(shown) >= room:
            break
        if link in shown or link.partition("?")[0] not in pages:
            continue
        if _same_forest(link, start) and _tree_of(link) in (None, *trees):
            carry(link, *open_scene(link))
    return message


def _walk(
    open_scene: Callable[[str], tuple[Visit, Scene]], start: str, trees: Collection[int]
) -> Iterator[tuple[Visit, Scene]]:
    """The walk's scenes, with next and back joined across the trees that are left out."""
    link: str | None = start
    before = None
    while link:
        opened, scene = open_scene(link)
        link = scene.single_next or scene.next
        if link and (tree := _tree_of(link)) and tree not in trees:
            onward = min((later for later in trees if later > tree), default=None)
            place = {"tree": onward} if onward else {"tree": None, "stage": "vote"}
            link = open_scene(with_values(link, **place))[1].link
        ahead = scene.next if scene.single_next and _tree_of(scene.next or "") in trees else link
        behind = scene.back if scene.single_back and _tree_of(scene.back or "") in trees else before
        yield opened, replace(scene, next=ahead, back=behind, single_next=link, single_back=before)
        before = scene.link


def _view_of(link: str) -> str | None:
    return values_in(link).get("view")


def _tree_of(link: str) -> int | None:
    tree = values_in(link).get("tree")
    return None if tree is None else int(tree)


def _same_forest(link: str, start: str) -> bool:
    """With the same settings and case, and on the walk in the same mode."""
    names = [*SETTING_NAMES, "case", *["ask", "code"] * link.startswith("?")]

    def shared(text: str) -> dict[str, str]:
        return {n: v for n, v in values_in(text).items() if n in names or n.startswith("x")}

    return shared(link) == shared(start)


def links_in(scene: Scene) -> list[str]:
    links = [*filter(None, (scene.next, scene.back))]
    for tag in _LEADING_ON.findall("".join([scene.rail, scene.footer, *scene.panels])):
        named = dict(_ATTRIBUTE.findall(tag))
        if link := named.get("data-go") or named.get("href", "").removeprefix("./"):
            links.append(unescape(link))
        # The walk's scrubber and a dragged threshold reach their scenes by alias instead.
        if "data-steps" in named and named["step"] == "1" and named["name"] != "moment":
            base, first, last = unescape(named["data-base"]), int(named["min"]), int(named["max"])
            stops = range(first, last + 1)[:_MOST_SLIDER_STOPS]
            links += [with_values(base, **{named["name"]: stop}) for stop in stops]
    return links
