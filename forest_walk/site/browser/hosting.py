"""The host in the browser: its own ways of doing things, and its replies to the player."""

import json
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from forest_walk import host
from forest_walk.forests.grown import large_forests, small_forests
from forest_walk.memo import SizedCache
from forest_walk.player.message import encode
from forest_walk.sharing.replies import own_tables, reply
from forest_walk.site.browser.layout import TABLE
from forest_walk.text.markup import el, join
from forest_walk.text.phrases import count
from forest_walk.visits.course import FRONT_PAGE, PAGES
from forest_walk.visits.data import brought
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import open_lesson

_BUDGET = 20_000_000  # bytes of small forests, and of large: Pyodide never gives memory back
_PATIENCE, _BETWEEN_REPORTS = 0.7, 0.2  # seconds
_NO_READER = "This site opens lesson files only. To read any other file, install Forest Walk."


class Browser(host.Host):
    has_reader = False

    def __init__(self, worker: Any) -> None:
        """`worker` is the JavaScript side, from static/worker.js."""
        self._worker = worker

    def place(self, dot: str) -> host.Placed:
        graph = json.loads(self._worker.place(dot))
        return graph["bb"], {node["name"]: node["pos"] for node in graph["objects"]}

    def font(self) -> bytes:
        return bytes(self._worker.read("font.woff2").to_py())

    def plotly(self) -> bytes:
        return bytes(self._worker.read("plotly.min.js").to_py())

    def result(
        self,
        kept: SizedCache[Hashable, Any],
        key: Hashable,
        work: Callable[[host.Advance], host.Result],
        parts: int,
        size: int,
    ) -> host.Result:
        done, due = 0, time.monotonic() + _PATIENCE

        def advance(more: int) -> None:
            nonlocal done, due
            done += more
            if time.monotonic() > due:
                due = time.monotonic() + _BETWEEN_REPORTS
                bar = el("progress", value=done, max=parts, aria_label="Trees grown")
                self._worker.report(join(f"{done:,} of {count(parts, 'tree')} grown. ", bar))

        if kept.get(key) is None:
            kept.make_room(size)
        return super().result(kept, key, lambda _: work(advance), parts, size)


def begin(worker: Any) -> None:
    host.current = Browser(worker)
    small_forests.budget = large_forests.budget = _BUDGET
    shelf.drafts.budget = shelf.VISITOR_BUDGET
    if (path := Path(__file__).with_name(TABLE)).exists():
        publish(path.read_bytes())


def publish(lesson: bytes) -> str:
    """Gives every visitor the lesson's table. Returns its name in links."""
    _, own = open_lesson(lesson)
    assert own is not None
    shelf.public[own.name] = own
    return own.name


def respond(text: str) -> str:
    request = json.loads(text)
    asked = request["links"][0]
    if (page := asked.partition("?")[0]) in PAGES:
        message = reply(request)
    else:
        message = reply({"links": [f"{FRONT_PAGE}?"]})
        message["scenes"][0] |= {"asked": asked, "notice": join(f"There is no page “{page[:40]}”.")}
    return encode(message | {"id": request.get("id"), "tables": own_tables()}).decode()


def take_file(data: Any, name: str) -> str:
    """Answers as the server does to an upload."""
    try:
        if not name.lower().endswith(".json"):
            raise ValueError(_NO_READER)
        return json.dumps(brought(*open_lesson(data.to_bytes())))
    except ValueError as refusal:
        return json.dumps({"refusal": str(refusal)})
