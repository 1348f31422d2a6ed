"""Uploads and downloads of tables, which go by routes of their own and not by the websocket."""

import logging
from io import BytesIO
from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from forest_walk.link_reader import LinkReader
from forest_walk.reading.download import as_csv
from forest_walk.reading.files import memory_to_read
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.server import tuning, worker
from forest_walk.server.guards import HEADER, visitor_of
from forest_walk.stage.interludes import OUR_FAULT
from forest_walk.tables.saving import memory_as_text
from forest_walk.visits.data import DATA_PAGE, brought, read_data
from forest_walk.visits.own import shelf
from forest_walk.visits.own.files import open_file

_ALWAYS_TAKEN = 1_000_000  # bytes, however much else is arriving
_UNKNOWN = "The server cannot tell whose table this is. Reload the page, and try again."
_BUSY = "The server is taking in several large files just now. Try again in a moment."

# Light work does not queue behind heavy work.
_heavy_lane, _light_lane, _remaking_lane = (CapacityLimiter(width) for width in (1, 2, 4))
_arriving: set[BytesIO] = set()


async def take_file(request: Request) -> Response:
    """Answers with the link to open and the new table's name, or with why there is none."""
    if not _is_known(request):
        return JSONResponse({"refusal": _UNKNOWN}, 403)
    _arriving.add(file := BytesIO())
    try:
        data, name = await _receive(request, file), request.query_params.get("name", "")
        lane = _lane(memory_to_read(data))
        return JSONResponse(await to_thread.run_sync(_take, data, name, limiter=lane))
    except (ValueError, ClientDisconnect) as refusal:
        return JSONResponse({"refusal": str(refusal)})
    except Exception:
        logging.getLogger(__name__).exception("Could not read a file")
        return JSONResponse({"refusal": f"This file could not be read. {OUR_FAULT}"})
    finally:
        _arriving.remove(file)


async def make_again(request: Request) -> Response:
    """Takes a link that made a version of a table which has since been lost, as by a restart."""
    if not _is_known(request):
        return JSONResponse({"refusal": _UNKNOWN}, 403)
    link = LinkReader(f"{DATA_PAGE}?{request.url.query}")
    data = await to_thread.run_sync(read_data, link, limiter=_remaking_lane)
    return JSONResponse({"data": data.name})


def _is_known(request: Request) -> bool:
    """Another site's page cannot set the header, so it cannot fill a visitor's shelf."""
    if (visitor := visitor_of(request)) is None or HEADER not in request.headers:
        return False
    shelf.visitor.set(visitor)
    return True


async def _receive(request: Request, file: BytesIO) -> bytes:
    async for chunk in request.stream():
        file.write(chunk)
        if file.tell() > MOST_BYTES:
            raise ValueError(TOO_BIG)
        if file.tell() > _ALWAYS_TAKEN and sum(map(BytesIO.tell, _arriving)) > tuning.ARRIVING:
            raise ValueError(_BUSY)
    return file.getvalue()


def _take(data: bytes, name: str) -> dict[str, str]:
    return brought(*worker.run(open_file, data, name, memory=memory_to_read(data)))


async def give_file(request: Request) -> Response:
    shelf.visitor.set(visitor_of(request) or "nobody")
    data = await to_thread.run_sync(read_data, LinkReader(f"?{request.url.query}"))
    if data.lost:
        return PlainTextResponse("That table is not here. Upload its file again.", 404)
    table, memory = data.table, memory_as_text(data.table)
    try:
        text = await to_thread.run_sync(
            lambda: worker.run(as_csv, table, memory=memory), limiter=_lane(memory)
        )
    except ValueError as refusal:
        return PlainTextResponse(str(refusal), 503)
    name = quote(f"{table.story.title}, cleaned.csv", safe="")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
        "Cache-Control": "no-store",
    }
    return Response(text, media_type="text/csv", headers=headers)


def _lane(memory: int) -> CapacityLimiter:
    return _heavy_lane if worker.is_heavy(memory) else _light_lane
