"""Where a tree's nodes go. Graphviz places them; a tree too big to read is folded first."""

import heapq
import math
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Protocol

from numpy.typing import NDArray

from forest_core import Group, Split, Tree
from forest_walk import host

NODE_HEIGHT = 52
MOST_BRANCHES = 16
LABEL_HEIGHT = 17  # the branch's answer, written above the node
_GAP_ACROSS, _GAP_DOWN = 8, 14
_POINTS_PER_INCH = 72


class Drawable(Protocol):
    """What a picture needs of a tree. A forest's trees have it, and so do those made by hand."""

    @property
    def parent(self) -> NDArray[Any]: ...
    @property
    def depth(self) -> NDArray[Any]: ...
    @property
    def is_leaf(self) -> NDArray[Any]: ...
    def __len__(self) -> int: ...
    def __hash__(self) -> int: ...
    def children(self, node: int) -> tuple[int, ...]: ...
    def group(self, node: int) -> Group: ...
    def split(self, node: int) -> Split | None: ...
    def answer(self, node: int) -> Any: ...


@dataclass(frozen=True)
class Layout:
    centres: dict[int, tuple[float, float]]  # of each node's box
    width: float
    height: float

    def spread(self, width: float, height: float) -> "Layout":
        """With longer branches, if it is smaller than this."""
        xs, ys = zip(*self.centres.values(), strict=True)
        wide, tall = max(xs) - min(xs), max(ys) - min(ys)
        wider = min(max(0, width - self.width), 0.45 * wide)
        taller = min(max(0, height - self.height), 0.55 * tall)
        centres = {
            node: (
                x + wider * (x - min(xs)) / (wide or 1),
                y + taller * (y - min(ys)) / (tall or 1),
            )
            for node, (x, y) in self.centres.items()
        }
        return Layout(centres, self.width + wider, self.height + taller)


@lru_cache(maxsize=1024)
def lay_out(nodes: tuple[tuple[int, int, int], ...]) -> Layout:
    """Places (node, parent, width) triples, given parents first and siblings left to right.

    Only sizes go into the DOT, so users' text never does, and no server font matters.
    """
    lines = [
        f"ordering=out splines=false nodesep={_inches(_GAP_ACROSS)} ranksep={_inches(_GAP_DOWN)}",
        f'node [shape=box fixedsize=true label="" height={_inches(NODE_HEIGHT + LABEL_HEIGHT)}]',
    ]
    for node, parent, width in nodes:
        lines += [f"{node} [width={_inches(width)}]", *[f"{parent} -> {node}"] * (parent >= 0)]
    box, places = host.current.place(f"digraph {{ {'; '.join(lines)} }}")
    *_, right, top = map(float, box.split(","))
    points = {int(node): place.split(",") for node, place in places.items()}
    # Graphviz counts upwards, and the root has no label above it.
    centres = {n: (float(x), top - float(y) - LABEL_HEIGHT / 2) for n, (x, y) in points.items()}
    return Layout(centres, right, top - LABEL_HEIGHT)


def path_to(tree: Drawable, node: int) -> list[int]:
    path = [node]
    while path[-1]:
        path.append(int(tree.parent[path[-1]]))
    return path[::-1]


def children_drawn(tree: Drawable, node: int, path: Collection[int]) -> tuple[int, ...]:
    """Of very many, only those beside the one that is on the path."""
    children = tree.children(node)
    at = next((at for at, child in enumerate(children) if child in path), 0)
    first = max(0, min(at - at % MOST_BRANCHES, len(children) - MOST_BRANCHES))
    return children[first : first + MOST_BRANCHES]


def unfolded(
    tree: Drawable, focus: int | None, tips: int, depth: int, top: int = 0
) -> Collection[int]:
    """The nodes whose children show: from `top` to `focus`, then the largest, as room allows."""
    hidden = int(tree.depth[top])
    path = path_to(tree, focus or 0)
    opened = {n for n in path[hidden:] if not tree.is_leaf[n]}
    depth = max(hidden + depth, int(tree.depth[focus or 0]))
    closed = [c for node in opened for c in children_drawn(tree, node, path) if c not in opened]
    room = tips - len(closed)
    queue = sorted((-tree.group(node).draws, node) for node in closed)
    while queue and room > 0:
        _, node = heapq.heappop(queue)
        children = tree.children(node)
        if children and len(children) - 1 <= room and tree.depth[node] < depth:
            opened.add(node)
            room -= len(children) - 1
            for child in children:
                heapq.heappush(queue, (-tree.group(child).draws, child))
    return frozenset(opened)


def text_width(text: str, size: float) -> float:
    """A generous guess, since the viewer's fonts are not ours."""
    return size * math.fsum(map(_character_width, text))  # `sum` rounds by the Python version


def shortened(text: str, size: float, room: float) -> str:
    if text_width(text, size) <= room:
        return text
    text = text[: int(room / size / 0.25)]
    while text and text_width(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text}…"


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if character in " .,:;'’·iljtfr()|!":
        return 0.3
    if character.isascii():
        return 0.82 if character in "mwMW%@" else 0.62 if character.isupper() else 0.53
    return 1.05 if unicodedata.east_asian_width(character) in "WF" else 0.7


def _inches(pixels: float) -> str:
    return f"{pixels / _POINTS_PER_INCH:.4f}"


def node_place(tree: Tree, node: int) -> str:
    turns = (tree.children(above).index(below) for above, below in pairwise(path_to(tree, node)))
    return ".".join(["root", *map(str, turns)])


def node_at(tree: Tree, place: str) -> int:
    """That node, or its nearest ancestor if this tree stops sooner."""
    node = 0
    for turn in place.split(".")[1:]:
        children = {str(index): child for index, child in enumerate(tree.children(node))}
        if turn not in children:
            break
        node = children[turn]
    return node
