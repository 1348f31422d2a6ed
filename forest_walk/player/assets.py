"""The files that the browser needs, in any host: its script and its styles."""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from forest_walk.paths import PACKAGE
from forest_walk.stage import palette

_LAYERS = "@layer frame, marks, parts, lessons, presenting, small-screens, story;"  # last wins
_IMPORT = re.compile(r'^import (\{.*\}) from "(.+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:async )?\w+ (\w+)", re.MULTILINE)


@cache
def styles() -> str:
    """Every stylesheet that says which layer it is in."""
    sheets = [path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.css"))]
    colours = f"@layer frame {{{palette.stylesheet()}}}"
    return "\n".join([_LAYERS, colours, *(s for s in sheets if "@layer" in s)])


def bundled(entry: Path) -> str:
    """A module and all that it imports as one script, each in a scope of its own."""
    needs, reached = {}, [entry]
    for path in reached:
        imports = _IMPORT.findall(path.read_text(encoding="utf-8"))
        needs[path] = [(path.parent / name).resolve() for _, name in imports]
        reached += [needed for needed in needs[path] if needed not in reached]
    parts = ["const modules = {};"]
    for path in TopologicalSorter(needs).static_order():
        source = path.read_text(encoding="utf-8")
        source = _IMPORT.sub(lambda m: f'const {m[1]} = modules["{Path(m[2]).name}"];', source)
        if path != entry:
            exported = ", ".join(_EXPORT.findall(source))
            body = re.sub(r"(?m)^export ", "", source)
            source = f'modules["{path.name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'
        parts.append(source)
    return "\n".join(parts)
