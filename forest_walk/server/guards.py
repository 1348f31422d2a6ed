"""Who is asking, what the server refuses, and what it has the browser refuse."""

import re
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from forest_walk.server import internals

COOKIE, HEADER = "forest_walk_visitor", "X-Forest-Walk"
_TOKEN = re.compile("[0-9a-f]{32}")

# Streamlit and plotly write inline scripts and styles. Saved pictures and files are blobs.
# Eval reaches no host, and the browser tests cannot wait for anything without it.
POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "object-src 'none'; base-uri 'self'; form-action 'self'"
)


def this_host_only(app: ASGIApp) -> ASGIApp:
    """Has the browser refuse any request that a page might make to another host."""

    async def with_policy(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        await app(scope, receive, add_header)

    return with_policy


def own_pages_only(app: ASGIApp) -> ASGIApp:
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


def no_metrics(app: ASGIApp) -> ASGIApp:
    """Streamlit would tell anyone of its sessions and memory, and work hard to find out."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        closed = scope["type"] == "http" and internals.METRICS in scope["path"]
        await (PlainTextResponse("Not Found", 404) if closed else app)(scope, receive, send)

    return guard


def new_visitor() -> str:
    return secrets.token_hex(16)


def as_visitor(token: object) -> str | None:
    return token if isinstance(token, str) and _TOKEN.fullmatch(token) else None


def visitor_of(request: Request) -> str | None:
    """The player sends a name of its own where a proxy withholds the cookie."""
    return as_visitor(request.headers.get(HEADER)) or as_visitor(request.cookies.get(COOKIE))


def name_visitors(app: ASGIApp) -> ASGIApp:
    """Gives each browser a random name, which it forgets on closing and no script can read."""

    async def named(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or visitor_of(Request(scope)):
            return await app(scope, receive, send)

        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Only with a page: a script or a picture may be cached and shared, name and all.
                if "text/html" in Request(scope).headers.get("accept", ""):
                    cookie = f"{COOKIE}={new_visitor()}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
                    headers["cache-control"] = "private, no-cache"
            await send(message)

        return await app(scope, receive, send_with_name)

    return named
