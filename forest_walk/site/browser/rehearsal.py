"""The build's last step, on Pyodide: show every page once, then compile all that was imported.

Compiling Python takes longer than all the rest of a start, so visitors are spared it.
"""

import json
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

from forest_walk.site.browser.start import hosting
from forest_walk.stage.interludes import OUR_FAULT
from forest_walk.visits.course import PAGES

_READ_AS_TEXT = "textbook.py"  # the walk shows its source


def rehearse(worker: Any, packages: str, library: str) -> None:
    hosting.begin(worker)
    for page in PAGES:
        if OUR_FAULT in hosting.respond(json.dumps({"links": [f"{page}?"]})):
            raise RuntimeError(f"/{page} does not run on Pyodide.")
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for path in list(Path(packages).rglob("*.py")):
        if str(path) in used and path.name != _READ_AS_TEXT:
            path.with_suffix(".pyc").write_bytes(_compiled(path.read_bytes(), str(path)))
            path.unlink()
    source = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(library, "w") as new:
        for name in old.namelist():
            if (place := f"{source}/{name}") in used:
                new.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(old.read(name), place))
            else:
                new.writestr(zipfile.ZipInfo(name), old.read(name))


def _compiled(source: bytes, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
