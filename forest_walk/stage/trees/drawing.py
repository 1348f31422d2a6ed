"""One tree in detail. It is laid out as it will end, then revealed, so nothing jumps."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.stage.palette import class_colour, role
from forest_walk.stage.pictures.tokens import answer_style, glyph, svg_mark
from forest_walk.stage.trees.layout import (
    LABEL_HEIGHT,
    NODE_HEIGHT,
    Drawable,
    Layout,
    children_drawn,
    lay_out,
    path_to,
    unfolded,
)
from forest_walk.stage.trees.node import State, node_box, node_width
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el, join
from forest_walk.text.phrases import count

_TIP = 78  # the least width that a leaf takes up
_SLACK, _ROOMY_DOWN = 60, 420  # a small tree is spread out to this near its room's width, this tall
_MARGIN = 4
_MOST_ABOVE = 12
_MOST_UNFOLDED, _ENLARGED_TIPS = 25, 60
_LEVELS = 4  # under its top node, a folded tree shows this many

NodeLink = Callable[[int], str] | None  # where a click on a node leads, if anywhere


class Room(NamedTuple):
    """A finished tree within this is never folded. A larger one folds until it fits across."""

    across: int = 470
    down: int = 490
    fewest_tips: int = 3


@dataclass(frozen=True)
class TreeView:
    """What to show of a tree, and what to stress."""

    focus: int | None = None
    done: int | None = None  # nodes numbered below this have made their decision; None for all
    ghosts: bool = False  # outline the children that the focus is about to have
    streaming: bool = False  # the focus's draws run down its branches
    path: Sequence[int] = ()  # a case travels along these nodes
    zoomed: bool = False
    room: Room = field(default_factory=Room)
    marked: Collection[int] = ()  # these nodes are outlined in dashes


def tree_picture(grown: Grown, index: int, view: TreeView, link: NodeLink) -> Html:
    return drawing(grown, grown.tree(index), view, link, f"Tree {index + 1}", index)


def questions_above(grown: Grown, tree: Drawable, view: TreeView) -> str | None:
    """In words, if the picture does not start at the root."""
    hidden = int(tree.depth[nodes_shown(grown, tree, view)[0]])
    return f"{count(hidden, 'question')} above" if hidden else None


def is_folded(grown: Grown, index: int, view: TreeView) -> bool:
    tree = grown.tree(index)
    return len(nodes_shown(grown, tree, view)) < len(tree)


def drawing(
    grown: Grown, tree: Drawable, view: TreeView, link: NodeLink, name: str, key: object
) -> Html:
    """Any tree on `grown`'s table, whether or not it is one of the forest's."""
    layout, nodes = _arrange(grown, tree, view.focus, view.zoomed, view.room)
    top = nodes[0]
    states = {node: state for node in nodes if (state := _state(tree, node, view))}
    edges = [_edge(tree, layout, n, state, view) for n, state in states.items() if n != top]
    boxes = [_node(grown, tree, layout, n, state, view, link) for n, state in states.items()]
    above = _MARGIN + (LABEL_HEIGHT if top else 0)
    width, height = layout.width + 2 * _MARGIN, layout.height + above + _MARGIN + 6
    return el(
        "svg.tree",
        el("g", edges),
        el("g", boxes),
        el("g", _travellers(grown, tree, layout, view, f"{key}-{view.focus}")),
        viewBox=f"{-_MARGIN} {-above} {width:.0f} {height:.0f}",
        style=f"--width:{width:.0f};--height:{height:.0f}",
        role="group",
        aria_label=name,
        data_key=f"tree-{key}",
        data_legend=_legend(grown.table),
        data_above=_way_down(grown, tree, top, layout.centres[top]) if top else None,
    )


@memo(1)
def _legend(table: Table) -> str:
    """This and the way down from the root are only for a saved picture."""
    entries = [[glyph(table, c), str(c), class_colour(hue)] for c, hue in table.classes.items()]
    return json.dumps(entries or [["━", "A bar shows where the mean lies", role("ink")]])


@memo(32)
def _way_down(grown: Grown, tree: Drawable, top: int, centre: tuple[float, float]) -> Html:
    """The nodes above `top`, one over another. A dashed stub stands for their other branches."""
    (x, y), above, parts = centre, path_to(tree, top)[:-1], []
    shown = above if len(above) <= _MOST_ABOVE else [0, *above[1 - _MOST_ABOVE :]]
    for node in reversed(shown):
        y -= NODE_HEIGHT + 2 * LABEL_HEIGHT
        start = f"M{x:.0f} {y + NODE_HEIGHT / 2:.0f}"
        skipping = classes(ghost=node == 0 and shown != above)
        parts += [
            el("path.edge", d=f"{start}v{LABEL_HEIGHT + 2}", stroke_width=4, cls=skipping),
            el("path.edge.ghost", d=f"{start}m20 0l70 14", stroke_width=2),
            el("g.node", node_box(grown, tree, node, "done", False), style=_placed(x, y)),
        ]
    return join(parts)


def _placed(x: float, y: float) -> str:
    return f"transform:translate({x:.0f}px,{y:.0f}px)"


def nodes_shown(grown: Grown, tree: Drawable, view: TreeView) -> list[int]:
    """Those that are not folded away, from the topmost."""
    return _arrange(grown, tree, view.focus, view.zoomed, view.room)[1]


@memo(128)
def _arrange(
    grown: Grown, tree: Drawable, focus: int | None, zoomed: bool, room: Room
) -> tuple[Layout, list[int]]:
    path = path_to(tree, focus or 0)

    def place(tips: int, depth: int, top: int) -> tuple[Layout, list[int]]:
        opened, nodes = unfolded(tree, focus, tips, depth, top), [top]
        for node in nodes:
            nodes += children_drawn(tree, node, path) if node in opened else ()
        sizes = tuple(
            (n, -1 if n == top else int(tree.parent[n]), node_width(grown, tree, n)) for n in nodes
        )
        tall = min(_ROOMY_DOWN, room.down - (LABEL_HEIGHT if top else 0))
        return lay_out(sizes).spread(room.across - _SLACK, tall), nodes

    if zoomed:
        return place(_ENLARGED_TIPS, len(tree), 0)
    if len(tree) <= _MOST_UNFOLDED:
        whole = _arrange(grown, tree, None, True, room)
        if whole[0].width <= room.across and whole[0].height <= room.down:
            return whole
    # A folded tree starts low enough for the focus and its children to fit.
    top = path[-_LEVELS - bool(tree.is_leaf[path[-1]]) :][0]
    for tips in range(max(room.fewest_tips, room.across // _TIP), room.fewest_tips - 1, -1):
        layout, nodes = place(tips, _LEVELS, top)
        if layout.width <= room.across:
            break
    return layout, nodes


def _state(tree: Drawable, node: int, view: TreeView) -> State | None:
    if view.done is None or node < view.done:
        return "done"
    parent = tree.parent[node]
    if parent < view.done:
        return "waiting"
    return "ghost" if view.ghosts and parent == view.focus else None


def _curve(tree: Drawable, layout: Layout, node: int, clear: int = LABEL_HEIGHT) -> str:
    """From the parent's lower edge to the top of the node's label, without the opening "M"."""
    (x0, y0), (x1, y1) = layout.centres[int(tree.parent[node])], layout.centres[node]
    x0 += max(-26, min(26, (x1 - x0) * 0.4))
    y0, y1 = y0 + NODE_HEIGHT / 2 - 4, y1 - NODE_HEIGHT / 2 - clear + 2
    middle = (y0 + y1) / 2
    return (
        f"{x0:.0f} {y0:.0f}C{x0:.0f} {middle + 6:.0f} {x1:.0f} {middle - 6:.0f} {x1:.0f} {y1:.0f}"
    )


@memo(256)
def _draws(tree: Drawable, node: int) -> int:
    return tree.group(node).draws


def _edge(tree: Drawable, layout: Layout, node: int, state: State, view: TreeView) -> Html:
    width = 1.5 + 11 * _draws(tree, node) / _draws(tree, 0)
    return el(
        "path.edge",
        cls=classes(ghost=state == "ghost", lit=node in view.path, marked=node in view.marked),
        d=f"M{_curve(tree, layout, node, 2 if state == 'ghost' else LABEL_HEIGHT)}",
        stroke_width="1.5" if state == "ghost" else f"{width:.1f}",
        data_key=f"edge-{node}",
    )


def _node(
    grown: Grown,
    tree: Drawable,
    layout: Layout,
    node: int,
    state: State,
    view: TreeView,
    link: NodeLink,
) -> Html:
    x, y = layout.centres[node]
    leaf = state == "done" and bool(tree.is_leaf[node])
    folded = state == "done" and not leaf and not layout.centres.keys() >= set(tree.children(node))
    flags = classes(
        leaf=leaf,
        now=node == view.focus,
        lit=node in view.path,
        marked=node in view.marked,
        faded=bool(view.path) and node not in view.path,
    )
    return el(
        "g.node",
        el(
            "a",
            node_box(grown, tree, node, state, folded),
            href=f"./{link(node)}" if link else None,
        ),
        cls=f"{state} {flags} {answer_style(grown.table, tree.answer(node)) if leaf else ''}",
        style=_placed(x, y),
        data_key=f"node-{node}",
        data_focus=node == view.focus,
    )


def _travellers(grown: Grown, tree: Drawable, layout: Layout, view: TreeView, key: str) -> Content:
    path = [node for node in view.path if node in layout.centres]
    if len(path) > 1:
        route = "M" + "L".join(_curve(tree, layout, node) for node in path[1:])
        style = f"offset-path:path('{route}');--stops:{min(len(path) - 1, 4)}"
        mark = [el("circle", r=10), el("text", "?", y=4.5)]
        return el("g.traveller.case", mark, style=style, data_key=f"case-{key}")
    if not view.streaming or view.focus is None:
        return None
    marks = []
    for child in filter(layout.centres.get, tree.children(view.focus)):
        rows = tree.group(child).rows
        x, y = layout.centres[child]
        route = f"M{_curve(tree, layout, child)}L{x:.0f} {y:.0f}"
        for order, row in enumerate(rows[:: 1 + len(rows) // 12].tolist()):
            style = answer_style(grown.table, grown.table.target_values[row])
            marks.append(
                el(
                    "g.traveller.passing",
                    svg_mark(style),
                    el("text", row + 1, y=4.5) if grown.table.is_small else None,
                    cls=style,
                    style=f"offset-path:path('{route}');--order:{order}",
                    data_key=f"passing-{key}-{row}",
                )
            )
    return marks
