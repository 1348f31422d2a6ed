"""What the web server does besides running pages: serve the player, and compile ahead."""

from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from forest_core import warm_up
from forest_walk.player.content_policy import this_host_only
from forest_walk.player.files import serve_files
from forest_walk.player.own_tables import give_file, name_visitors, take_file


@cache
def compiler() -> Future[None]:
    return ThreadPoolExecutor(max_workers=1).submit(warm_up)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    compiler()
    yield


def site_root() -> str:
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/" if prefix else "/"


def routes() -> list[Route]:
    return [
        Route(site_root() + "table", take_file, methods=["POST"]),
        Route(site_root() + "table.csv", give_file),
    ]


def _own_pages_only(app: ASGIApp) -> ASGIApp:
    """Refuses a websocket from another site's page.

    Streamlit would too, but only after asking an outside service for this machine's address.
    """

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                return await WebSocketClose(code=1008)(scope, receive, send)
        return await app(scope, receive, send)

    return guard


MIDDLEWARE = [Middleware(m) for m in (_own_pages_only, this_host_only, serve_files, name_visitors)]
