"""Telling browsers apart, so that each finds its own tables and nobody else's."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE, HEADER = "forest_walk_visitor", "X-Forest-Walk"
_TOKEN = re.compile("[0-9a-f]{32}")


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
