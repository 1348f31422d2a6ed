"""Scenes as the player takes them. Neighbours share most of their HTML, which is sent once."""

import json
from typing import Any

from forest_walk.link_reader import LinkReader, values_in
from forest_walk.stage.frame import next_page, why_it_stands_in
from forest_walk.stage.header import header
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import el, join
from forest_walk.visits.course import PAGES
from forest_walk.visits.own.carrying import in_address
from forest_walk.visits.visit import Visit

_WORDS_A_SECOND = 4.5


class Message:
    def __init__(self) -> None:
        self._scenes: list[dict[str, Any]] = []
        self._pieces: dict[str, int] = {}
        self._headers: dict[str, int] = {}
        self._carried: dict[str, str] = {}
        self._recipes: dict[str, dict[str, object]] = {}
        self._lost: str | None = None

    def add(self, asked: str, visit: Visit, scene: Scene) -> None:
        if (page := "" if scene.is_story else visit.to()) not in self._headers:
            self._headers[page] = self._piece(page and header(visit))
        if visit.own and (packed := in_address(visit.own)):
            self._carried[visit.own.name] = packed
        if visit.own:
            self._recipes[visit.own.name] = {"first": visit.own.lineage, "links": visit.own.made_by}
        self._lost = self._lost or visit.lost
        values = values_in(asked)
        just_arrived = "home" in values and "seed" not in values
        stands_in = why_it_stands_in(visit, values.get("view")) if just_arrived else None
        widths = scene.columns.split()
        self._scenes.append(
            {
                name: getattr(scene, name)
                for name in ("link", "alias", "next", "back", "reveal", "likely")
            }
            | {
                "asked": asked,
                "single_next": scene.single_next or scene.next,
                "single_back": scene.single_back or scene.back,
                "onward": next_page(visit)[1] if scene.is_end else None,
                "story": scene.is_story,
                "anchor": scene.anchor or scene.link,
                "notice": _notice(visit.link)
                or (el("span.passing", stands_in) if stands_in else None),
                "title": f"{PAGES[visit.link.page].title} · Forest Walk",
                "header": self._headers[page],
                "rail": self._piece(scene.rail),
                "narration": self._piece(join(scene.narration)),
                "panels": [self._piece(panel) for panel in scene.panels],
                "footer": self._piece(scene.footer),
                "columns": _tracks(widths),
                "spare": scene.spare,
                "order": scene.order,
                "narrow_columns": _tracks([w for at, w in enumerate(widths) if at != scene.spare]),
                "seconds": scene.seconds or 1 + len(scene.narration.split()) / _WORDS_A_SECOND,
                "locked": visit.locked_names,
            }
        )

    def contents(self) -> dict[str, Any]:
        return {
            "pieces": list(self._pieces),
            "scenes": self._scenes,
            "carried": self._carried,
            "recipes": self._recipes,
            "lost": self._lost,
        }

    def _piece(self, html: str) -> int:
        return self._pieces.setdefault(html, len(self._pieces))


def encode(contents: dict[str, Any]) -> bytes:
    return json.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _notice(link: LinkReader) -> str | None:
    link.finish()
    repairs = [el("strong", "Adjusted: "), " ".join(link.notes)] if link.notes else None
    return join(" ".join(link.news), " " * bool(link.news and repairs), repairs) or None


def _tracks(widths: list[str]) -> str:
    return " ".join(f"minmax(0,{width}fr)" for width in widths)
