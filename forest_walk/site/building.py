"""Puts the site's files together."""

import gzip
import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Template

import forest_core
from forest_walk import host
from forest_walk.paths import APP_FOLDER, PACKAGE
from forest_walk.player.assets import bundled, styles
from forest_walk.player.message import encode
from forest_walk.site import borrowed, ready
from forest_walk.site.browser.layout import TABLE

Files = dict[str, bytes]  # by path

FOLDER = "app-"  # and then a digest of what is in it, so that no browser mixes two builds
_STATIC = Path(__file__).with_name("static")
_BROWSER = "packages/forest_walk/site/browser"
_FROM_NPM = {
    "loader": "pyodide/pyodide.mjs",
    "runtime": "pyodide/pyodide.asm.mjs",
    "python": "pyodide/pyodide.asm.wasm",
    "graphviz": "@viz-js/viz/dist/viz.js",
}
_RELOAD = "<button data-reload>Reload</button>"
_WORDS = {
    "loading": "Fetching Python, which grows the forests in your browser. This happens only once.",
    "starting": "Starting Python…",
    "cannot": "This view needs Python, which could not start here. Check the connection and "
    f"reload, or use a recent Chrome, Edge, Firefox or Safari. {_RELOAD}",
    "offline": f"This view needs Python, which has not been fetched yet. Connect, and {_RELOAD}",
    "stopped": f"Python has stopped, perhaps for lack of memory. Fewer trees may help. {_RELOAD}",
    "from_disk": "Browsers will not run this site from a disk. Put its folder on any web host. To "
    "try it here, run <code>python3 -m http.server --bind 127.0.0.1</code> in the folder, and open "
    "<a href='http://127.0.0.1:8000'>http://127.0.0.1:8000</a>.",
}


def build(lesson: bytes | None, tell: Callable[[str], object]) -> Files:
    """`lesson` holds the lecturer's table, if there is one."""
    with tempfile.TemporaryDirectory() as name:
        python, licences = _python(Path(name), lesson, tell)
    tell("Packing")
    packed = {f"{name}.bin": _gzipped(data) for name, data in python.items()}
    app = packed | {
        "ready.bin": _gzipped(encode(ready.story_and_walk())),
        "player.js": bundled(_STATIC / "site.js").encode(),
        "player.css": styles().encode(),
        "worker.js": (_STATIC / "worker.js").read_bytes(),
        "font.woff2": host.current.font(),
        "plotly.min.js": host.current.plotly(),
    }
    folder = FOLDER + hashlib.sha256(b"".join(app.values())).hexdigest()[:12]
    sizes = {name: len(data) for name, data in packed.items()}
    site = encode({"first": ready.first_screen(), "sizes": sizes, "words": _WORDS}).decode()
    page = Template((_STATIC / "index.html").read_text(encoding="utf-8"))
    names = f"const [FOLDER, FILES] = {json.dumps([folder, list(app)])};\n"
    # The page comes last, so that it never names files that are not there yet.
    return {f"{folder}/{name}": data for name, data in app.items()} | {
        "licences.txt": licences.encode("utf-8-sig"),  # the mark tells a browser the encoding
        "offline.js": names.encode() + (_STATIC / "offline.js").read_bytes(),
        "index.html": page.substitute(
            folder=folder, site=site.replace("</", r"<\/").replace("<!", r"\u003c!")
        ).encode(),
    }


def _python(work: Path, lesson: bytes | None, tell: Callable[[str], object]) -> tuple[Files, str]:
    """All that the worker loads, and the licences."""
    _copy_ours(work / "packages")
    if lesson is not None:
        (work / _BROWSER / TABLE).write_bytes(lesson)
    tell("Compiling the learner, and fetching Python for the browser")
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(_compile, work), pool.submit(borrowed.fetch, work)]:
            job.result()
    tell("Trying every page on it")
    shutil.copy(_STATIC / "rehearse.js", work)
    borrowed.run("run the pages on Pyodide", ["node", "rehearse.js"], work)
    modules = work / "node_modules"
    lock = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {name: (modules / path).read_bytes() for name, path in _FROM_NPM.items()}
    files["lock"] = json.dumps(lock).encode()
    files["library"] = (work / "library.zip").read_bytes()
    files["packages"] = _end_to_end(work / "packages")
    return files, borrowed.licences(work)


def _copy_ours(packages: Path) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", "server", "_app")
    for source in (Path(forest_core.__file__).parent, PACKAGE):
        shutil.copytree(source, packages / source.name, ignore=unwanted)
    shutil.copytree(APP_FOLDER / "datasets", packages / "datasets")


def _compile(work: Path) -> None:
    anywhere = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    places = {"NUMBA_CACHE_DIR": str(work / "cache"), "PYTHONPATH": str(PACKAGE.parent)}
    settings = {**os.environ, **anywhere, **places, "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "forest_walk.site.learner", work / _BROWSER]
    borrowed.run("compile the learner", command, work, env=settings)


def _end_to_end(folder: Path) -> bytes:
    """As worker.js reads them, which is several times quicker than Python can unzip."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    index = [[path.relative_to(folder).as_posix(), path.stat().st_size] for path in paths]
    return b"".join([json.dumps(index).encode(), b"\n", *map(Path.read_bytes, paths)])


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 7, mtime=0)
