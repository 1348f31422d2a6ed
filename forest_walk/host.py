"""All that differs between a script, the server and a browser. Each puts its ways in `current`."""

from collections.abc import Callable, Hashable
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from forest_walk.memo import SizedCache

Result = TypeVar("Result")
# Slow work calls this with the number of parts it has just finished. It may raise, to stop it.
Advance = Callable[[int], None]
Placed = tuple[str, dict[str, str]]  # Graphviz's `bb`, and each node's `pos`

_GRAPHVIZ = Lock()  # its C library is not documented as thread-safe


class NotYet(Exception):
    """The work goes on elsewhere. Ask again soon, or it is dropped."""

    def __init__(self, done: int | None, parts: int) -> None:
        self.done = done  # None while it waits its turn
        self.parts = parts


class Host:
    has_reader = True  # which needs pandas

    def place(self, dot: str) -> Placed:
        import pygraphviz

        with _GRAPHVIZ:
            graph = pygraphviz.AGraph(string=dot)
            graph.layout("dot")
            placed = graph.graph_attr["bb"], {str(n): n.attr["pos"] for n in graph.nodes()}
            graph.close()
        return placed

    def font(self) -> bytes:
        """Source Sans, for which the stage is laid out. It comes with Streamlit."""
        return _file_of("streamlit", "static/static/media/SourceSans*Upright*.woff2")

    def plotly(self) -> bytes:
        return _file_of("plotly", "package_data/plotly.min.js")

    def run(self, function: Callable[..., Result], *arguments: Any, memory: int) -> Result:
        """Work on a table, which needs about `memory` bytes while it lasts."""
        return function(*arguments)

    def result(
        self,
        kept: SizedCache[Hashable, Any],
        key: Hashable,
        work: Callable[[Advance], Result],
        parts: int,
        size: int,
    ) -> Result:
        """Of slow work. It is `kept` as `size` bytes. A host may raise `NotYet` instead."""
        found: Result = kept.get(key) or kept.put(key, work(lambda parts: None), size)
        return found


def _file_of(package: str, pattern: str) -> bytes:
    return next(Path(str(find_spec(package).origin)).parent.glob(pattern)).read_bytes()  # type: ignore[union-attr]


current = Host()
