"""The files that the browser needs: the player's own, and plotly's."""

import hashlib
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from forest_walk import palette

PLOTLY = "plotly.min.js"
STREAMLIT_FILES = Path(str(distribution("streamlit").locate_file("streamlit/static")))
_STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import (\{.*\}) from "\./(.+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:async )?\w+ (\w+)", re.MULTILINE)


@cache
def assets() -> dict[str, bytes]:
    styles = [palette.stylesheet().encode()]
    styles += [path.read_bytes() for path in sorted(_STATIC.glob("*.css"))]
    return {
        "player.js": bundled("streamlit.js").encode(),
        "player.css": b"\n".join(styles),
        PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes(),
    }


def bundled(entry: str) -> str:
    """A module and all that it imports as one script, each in a scope of its own."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in _STATIC.glob("*.js")}
    needs, reached = {}, [entry]
    for name in reached:
        needs[name] = [needed for _, needed in _IMPORT.findall(sources[name])]
        reached += [needed for needed in needs[name] if needed not in reached]
    parts = ["const modules = {};"]
    for name in TopologicalSorter(needs).static_order():
        source = _IMPORT.sub(r'const \1 = modules["\2"];', sources[name])
        if name != entry:
            exported = ", ".join(_EXPORT.findall(source))
            body = re.sub(r"(?m)^export ", "", source)
            source = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'
        parts.append(source)
    return "\n".join(parts)


@cache
def version() -> str:
    """Part of every asset's address, so that browsers may keep them for good."""
    return hashlib.sha256(b"".join(assets().values())).hexdigest()[:12]
