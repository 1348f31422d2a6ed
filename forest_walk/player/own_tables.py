"""The server's side of own tables: telling visitors apart, and taking and giving files."""

import re
import secrets
from collections.abc import Mapping
from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from forest_walk.links.data import DATA_PAGE, read_data
from forest_walk.links.reader import LinkReader, with_values, write_link
from forest_walk.own import shelf
from forest_walk.own.carrying import read_lesson
from forest_walk.own.draft import Draft
from forest_walk.reading.download import as_csv
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.reading.reader import title_of
from forest_walk.scenes.course import PAGES

COOKIE = "forest_walk_visitor"
_TOKEN = re.compile("[0-9a-f]{32}")
_MOST_ARRIVING = 4 * MOST_BYTES
_BIG_FILE = 1_000_000
_NO_COOKIE = "Your browser refused the cookie that keeps a table yours alone. Allow it, and reload."
_BUSY = "The server is taking in several large files just now. Try again in a moment."

# Big files take turns, and small ones do not queue behind them.
_lanes = {True: CapacityLimiter(1), False: CapacityLimiter(2)}
_arriving: dict[object, bytearray] = {}


def visitor_in(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(COOKIE, "")
    return token if isinstance(token, str) and _TOKEN.fullmatch(token) else None


def name_visitors(app: ASGIApp) -> ASGIApp:
    """Gives each browser a random name, which it forgets on closing and no script can read."""

    async def named(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or visitor_in(Request(scope).cookies):
            return await app(scope, receive, send)

        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Only with a page: a script or a picture may be cached and shared, name and all.
                if "text/html" in Request(scope).headers.get("accept", ""):
                    cookie = f"{COOKIE}={secrets.token_hex(16)}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
                    headers["cache-control"] = "private, no-cache"
            await send(message)

        return await app(scope, receive, send_with_name)

    return named


async def take_file(request: Request) -> Response:
    """Answers with the new table's name in links, or with why there is none."""
    visitor = visitor_in(request.cookies)
    # Another site's page cannot set this header, so it cannot fill a visitor's shelf.
    if visitor is None or "x-forest-walk" not in request.headers:
        return JSONResponse({"refusal": _NO_COOKIE}, 403)
    shelf.visitor.set(visitor)
    name = request.query_params.get("name", "")
    _arriving[ticket := object()] = data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > MOST_BYTES:
                raise ValueError(TOO_BIG)
            if len(data) > _BIG_FILE and sum(map(len, _arriving.values())) > _MOST_ARRIVING:
                raise ValueError(_BUSY)
        taken = await to_thread.run_sync(
            _take, bytes(data), name, limiter=_lanes[len(data) > _BIG_FILE]
        )
    except (ValueError, ClientDisconnect) as refusal:
        return JSONResponse({"refusal": str(refusal)})
    finally:
        del _arriving[ticket]
    return JSONResponse(taken)


def _take(data: bytes, name: str) -> dict[str, str]:
    if not name.lower().endswith(".json"):
        draft = shelf.keep(Draft.of_file(data, title_of(name)))
        return {"data": draft.name, "link": write_link(DATA_PAGE, {"data": draft.name})}
    link, table = read_lesson(data)
    if link.partition("?")[0] not in PAGES:
        raise ValueError("This lesson file is damaged: its link names no page.")
    own = {} if table is None else {"data": shelf.keep(Draft.of_saved(table, travels=False)).name}
    return {"link": with_values(link, **own)}


async def give_file(request: Request) -> Response:
    shelf.visitor.set(visitor_in(request.cookies) or "nobody")
    data = await to_thread.run_sync(read_data, LinkReader(f"?{request.url.query}"))
    if data.lost:
        return PlainTextResponse("That table is not here. Upload its file again.", 404)
    table = data.table
    text = await to_thread.run_sync(as_csv, table, limiter=_lanes[table.X.size > 100_000])
    name = quote(f"{table.story.title}, cleaned.csv", safe="")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
        "Cache-Control": "no-store",
    }
    return Response(text, media_type="text/csv", headers=headers)
