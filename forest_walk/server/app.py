"""What the web server does besides running pages: its routes, its middleware, and its start."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from forest_walk.server import internals, tuning
from forest_walk.server.files import serve_files
from forest_walk.server.guards import name_visitors, no_metrics, own_pages_only, this_host_only
from forest_walk.server.transfers import give_file, make_again, take_file
from forest_walk.server.warming import warming


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    tuning.take_turns_within_budgets()
    tuning.unlock_cached_properties()
    tuning.give_back_freed_memory()
    warming()
    yield


def routes() -> list[Route]:
    prefix = st.get_option("server.baseUrlPath").strip("/")
    root = f"/{prefix}/" if prefix else "/"
    return [
        Route(f"{root}table", take_file, methods=["POST"]),
        Route(f"{root}table", make_again, methods=["PUT"]),
        Route(f"{root}table.csv", give_file),
    ]


def _no_streamlit_dialogs(app: ASGIApp) -> ASGIApp:
    """Its “Connection error” would cover a page that still works. The player has its own notice."""

    async def configure(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith(internals.HOST_CONFIG):
            return await app(scope, receive, send)
        told = {"allowedOrigins": st.get_option("client.allowedOrigins")} | internals.NO_DIALOGS
        return await JSONResponse(told, headers={"Cache-Control": "no-cache"})(scope, receive, send)

    return configure


MIDDLEWARE = [
    Middleware(own_pages_only),
    Middleware(this_host_only),
    Middleware(no_metrics),
    Middleware(_no_streamlit_dialogs),
    Middleware(serve_files),
    Middleware(name_visitors),
]
