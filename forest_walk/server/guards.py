"""What the server refuses, and what it has the browser refuse."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from forest_walk.server import internals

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
