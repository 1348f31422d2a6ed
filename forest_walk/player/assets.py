"""The files that the browser needs: the player's own, and plotly's."""

import hashlib
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from forest_walk import palette

PLOTLY = "plotly.min.js"
STREAMLIT_FILES = Path(str(distribution("streamlit").locate_file("streamlit/static")))
_STATIC = Path(__file__).parent / "static"


@cache
def assets() -> dict[str, bytes]:
    styles = [palette.stylesheet().encode()]
    styles += [path.read_bytes() for path in sorted(_STATIC.glob("*.css"))]
    return {path.name: path.read_bytes() for path in sorted(_STATIC.glob("*.js"))} | {
        "player.css": b"\n".join(styles),
        PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes(),
    }


@cache
def version() -> str:
    """Part of every asset's address, so that browsers may keep them for good."""
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]
