"""Serving the player's files and Streamlit's, compressed once and then from memory.

Left to itself the server reads and sends 4 MB afresh for each student who arrives.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from forest_walk import host
from forest_walk.player.assets import bundled, styles
from forest_walk.server import internals

_TYPES = {"js": "text/javascript", "css": "text/css"}
# Both kinds of address change when the file does, so browsers may keep them for good.
_OURS = re.compile(r"/player/\w+/([\w.-]+\.(js|css))$")
_STREAMLITS = re.compile(internals.FILE_ADDRESS)
_HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


@cache
def assets() -> dict[str, bytes]:
    static = Path(__file__).with_name("static")
    return {
        "player.js": bundled(static / "streamlit.js").encode(),
        "player.css": styles().encode() + (static / "streamlit.css").read_bytes(),
        "plotly.min.js": host.current.plotly(),
    }


@cache
def version() -> str:
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]


def serve_files(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        response = _response(scope) if scope.get("method") == "GET" else None
        await (response or app)(scope, receive, send)

    return serve


def _response(scope: Scope) -> Response | None:
    read: Callable[[str], bytes]
    if (found := _OURS.search(scope["path"])) and found[1] in assets():
        read = _ours
    elif (found := _STREAMLITS.search(scope["path"])) and (internals.FILES / found[1]).is_file():
        read = _streamlits
    else:
        return None
    name, kind = found.groups()
    if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
        return Response(read(name), headers=_HEADERS, media_type=_TYPES[kind])
    headers = _HEADERS | {"Content-Encoding": "gzip"}
    return Response(_zipped(read, name), headers=headers, media_type=_TYPES[kind])


def _ours(name: str) -> bytes:
    return assets()[name]


def _streamlits(name: str) -> bytes:
    return (internals.FILES / name).read_bytes()


@lru_cache(maxsize=128)
def _zipped(read: Callable[[str], bytes], name: str) -> bytes:
    return gzip.compress(read(name), 6)
