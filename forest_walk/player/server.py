"""What the web server does besides running pages: serve the player, and compile ahead."""

import hashlib
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from forest_core import warm_up
from forest_walk import palette
from forest_walk.player.own_tables import give_file, name_visitors, take_file

_STATIC = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def compiler() -> Future[None]:
    return ThreadPoolExecutor(max_workers=1).submit(warm_up)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    compiler()
    yield


@cache
def _assets() -> dict[str, bytes]:
    styles = [palette.stylesheet().encode()]
    styles += [path.read_bytes() for path in sorted(_STATIC.glob("*.css"))]
    return {path.name: path.read_bytes() for path in sorted(_STATIC.glob("*.js"))} | {
        "player.css": b"\n".join(styles),
        "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
    }


@cache
def _version() -> str:
    """Part of every asset's address, so that browsers may keep them for good."""
    return hashlib.sha256(b"".join(_assets().values())).hexdigest()[:12]


def site_root() -> str:
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/" if prefix else "/"


def asset_url(name: str) -> str:
    return f"{site_root()}player/{_version()}/{name}"


async def _serve_asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _assets():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_assets()[name], media_type=_TYPES[Path(name).suffix], headers=headers)


def routes() -> list[Route]:
    return [
        Route(site_root() + "player/{version}/{name}", _serve_asset),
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


MIDDLEWARE = [Middleware(_own_pages_only), Middleware(name_visitors)]
