"""The player as a Streamlit component."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from forest_walk.player.message import encode
from forest_walk.reading.grid import quoted
from forest_walk.server import internals, line
from forest_walk.server.background import patience
from forest_walk.server.files import version
from forest_walk.server.guards import COOKIE, as_visitor, new_visitor
from forest_walk.server.warming import warming
from forest_walk.sharing.replies import own_tables, reply
from forest_walk.text.markup import join
from forest_walk.visits.course import PAGES
from forest_walk.visits.own import shelf

Reply = dict[str, Any]
_PATIENCE = 0.7  # seconds
# In line, scenes that nobody needs yet are soon declined. The others go ahead in the end.
_WAIT_AHEAD, _WAIT_NEEDED = 0.1, 5.0
_COMPILING = (
    "Getting the forest ready. The very first start compiles it, which takes about ten seconds."
)


def play(page: str) -> None:
    """Shows the scene that the address bar names, then answers whatever the player asks for."""
    if not warming().done():
        with st.spinner(_COMPILING, show_time=True):
            warming().result()
    key = f"player-{page}"
    request: dict[str, Any] = st.session_state.get(key, {}).get("request") or {
        "links": [f"{page}?{urlencode(st.query_params.to_dict())}"]
    }
    by_cookie = as_visitor(st.context.cookies.get(COOKIE))
    given = None if by_cookie else _given_name(request)
    shelf.visitor.set(by_cookie or given or "")
    patience.set(_PATIENCE)
    message = _once(page, request, partial(_reply, page, request)) | {
        "id": request.get("id"),
        "page": page,
        "visitor": given,
        "tables": own_tables(),
    }
    player = st.components.v2.component(
        "forest_walk_player", js=internals.LOADER % version(), isolate_styles=False
    )
    player(key=key, data=encode(message), on_request_change=lambda: None)


def _once(page: str, request: dict[str, Any], work: Callable[[], Reply]) -> Reply:
    """The player repeats a request until it is answered. One that is under way is waited for."""
    under_way: dict[str, Future[Reply]] = st.session_state.setdefault("under way", {})
    name, mine = json.dumps([page, request | {"again": None}], sort_keys=True), Future[Reply]()
    if (first := under_way.setdefault(name, mine)) is mine:
        try:
            mine.set_result(work())
        except BaseException as fault:
            mine.set_exception(fault)
        del under_way[name]
    return first.result()


def _reply(page: str, request: dict[str, Any]) -> Reply:
    # While the browser changes page, the old page's script may still get the new one's request.
    links = [link for link in request["links"] if link.partition("?")[0] == page]
    ahead = request.get("ahead")
    with line.place(_WAIT_AHEAD if ahead else _WAIT_NEEDED) as placed:
        if "task" in request:  # making a file can take many seconds
            line.step_aside()
        message = reply(request | {"links": [] if ahead and not placed else links})
    if "id" not in request and (wrong := _unknown_page()):
        first = message["scenes"][0]
        first["notice"] = join(f"There is no page {quoted(wrong)}. ", first["notice"])
    return message


def _unknown_page() -> str | None:
    """Streamlit runs the walk in its place."""
    last = urlsplit(st.context.url or "").path.rstrip("/").rpartition("/")[2]
    known = last in PAGES or last in st.get_option("server.baseUrlPath").split("/")
    return last if last[:1].isalnum() and not known else None


def _given_name(request: dict[str, Any]) -> str:
    """Some proxies withhold our cookie. The player then keeps the name that it was first sent."""
    if name := as_visitor(request.get("visitor")):
        st.session_state["visitor"] = name
    return str(st.session_state.setdefault("visitor", new_visitor()))
