"""One tree in detail. It is laid out as it will end, then revealed, so nothing jumps."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from forest_core import Group
from forest_walk.grown import Grown
from forest_walk.markup import Content, Html, classes, el, join
from forest_walk.memo import memo
from forest_walk.pictures.tokens import answer_style, counts_text, glyph
from forest_walk.pictures.tree_layout import (
    LABEL_HEIGHT,
    NODE_HEIGHT,
    Drawable,
    Layout,
    lay_out,
    shortened,
    text_width,
    unfolded,
)
from forest_walk.words.phrases import capital, count
from forest_walk.words.rules import branch_label, question

_TITLE, _SMALL = 14, 12.5  # font sizes
_NARROWEST, _WIDEST = 74, 190
_TIP = 78  # the least width that a leaf takes up
_SLACK, _ROOMY_DOWN = 60, 440  # a small tree is spread out to this near its room's width, this tall
_MARGIN = 4

State = Literal["done", "waiting", "ghost"]
NodeLink = Callable[[int], str] | None  # where a click on a node leads, if anywhere


class Room(NamedTuple):
    """A finished tree within this is never folded. A larger one folds until it fits across."""

    across: int = 470
    down: int = 570
    fewest_tips: int = 4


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
    top: int = 0  # a folded tree starts here: the focus or one of its ancestors
    marked: Collection[int] = ()  # these nodes are outlined in dashes


class _Face(NamedTuple):
    """A node's words."""

    title: str
    undecided_title: str
    detail: Html
    undecided_detail: Html
    label: str
    box: int
    width: int


def tree_picture(grown: Grown, index: int, view: TreeView, link: NodeLink) -> Html:
    return drawing(grown, grown.tree(index), view, link, f"Tree {index + 1}", index)


def is_folded(grown: Grown, index: int, view: TreeView) -> bool:
    tree = grown.tree(index)
    return len(nodes_shown(grown, tree, view)) < len(tree)


def drawing(
    grown: Grown, tree: Drawable, view: TreeView, link: NodeLink, name: str, key: object
) -> Html:
    """Any tree on `grown`'s table, whether or not it is one of the forest's."""
    layout, nodes = _arrange(grown, tree, view.focus, view.zoomed, view.room, view.top)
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
    )


def nodes_shown(grown: Grown, tree: Drawable, view: TreeView) -> list[int]:
    """Those that are not folded away, from the topmost."""
    return _arrange(grown, tree, view.focus, view.zoomed, view.room, view.top)[1]


@memo(128)
def _arrange(
    grown: Grown, tree: Drawable, focus: int | None, zoomed: bool, room: Room, top: int
) -> tuple[Layout, list[int]]:
    across, down, fewest = room

    def place(tips: int, depth: int, top: int) -> tuple[Layout, list[int]]:
        opened, nodes = unfolded(tree, focus, tips, depth, top), [top]
        for node in nodes:
            nodes += tree.children(node) if node in opened else ()
        sizes = tuple(
            (n, -1 if n == top else int(tree.parent[n]), _face(grown, tree, n).width) for n in nodes
        )
        tall = min(_ROOMY_DOWN, down - (LABEL_HEIGHT if top else 0))
        return lay_out(sizes).spread(across - _SLACK, tall), nodes

    if zoomed:
        return place(60, len(tree), 0)
    if len(tree) <= 25:
        whole = _arrange(grown, tree, None, True, room, 0)
        if whole[0].width <= across and whole[0].height <= down:
            return whole
    for tips in range(max(fewest, across // _TIP), fewest - 1, -1):
        layout, nodes = place(tips, 4, top)
        if layout.width <= across:
            break
    return layout, nodes


@memo(1024)
def _face(grown: Grown, tree: Drawable, node: int) -> _Face:
    table, group, split = grown.table, tree.group(node), tree.split(node)
    undecided = f"{capital(grown.score)} {grown.score_text(group.impurity)}"
    if table.is_regression:
        undecided = f"Mean {table.answer_text(group.mean)}"
        detail = _size(grown, group)
        drawn: Content = detail
    else:
        detail, drawn = _class_detail(grown, group)
    title = question(split) if split else table.answer_text(tree.answer(node))
    label = ""
    if node and (above := tree.split(parent := int(tree.parent[node]))):
        label = branch_label(above, tree.children(parent).index(node))
    widths = [text_width(title, _TITLE) * 1.04, text_width(undecided, _TITLE)]
    box = min(_WIDEST, int(max(_NARROWEST, 10 + max(*widths, text_width(detail, _SMALL)))))
    width = min(_WIDEST, max(box, int(text_width(label, _SMALL))))
    # Under the title "No medal", "1 No medal" would only stutter.
    final = _size(grown, group) if detail == f"{group.draws:,} {title}" else drawn
    return _Face(title, undecided, join(final), join(drawn), label, box, width)


def _size(grown: Grown, group: Group) -> str:
    """A lone tree that takes every row once has made no draws to speak of."""
    settings = grown.settings
    plain = (settings.trees, settings.replace, settings.sample) == (1, "no", 100)
    return count(group.draws, grown.table.story.noun if plain else "draw")


def _class_detail(grown: Grown, group: Group) -> tuple[str, Content]:
    """The fullest account of the classes that fits, as text and as it is drawn."""
    table, counts = grown.table, {label: n for label, n in grown.counts(group).items() if n}
    named = [counts_text(grown, group), " · ".join(f"{n:,} {c}" for c, n in counts.items())]
    options: list[tuple[str, Content]] = [(text, text) for text in named]
    marks = [
        [el("tspan.mark", glyph(table, c), cls=answer_style(table, c)), f" {n:,}  "]
        for c, n in counts.items()
    ]
    options.append(("  ".join(f"W {n:,}" for n in counts.values()), marks))
    total = _size(grown, group)
    return next((o for o in options if text_width(o[0], _SMALL) <= 112), (total, total))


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
    folded = state == "done" and not leaf and tree.children(node)[0] not in layout.centres
    flags = classes(
        leaf=leaf,
        now=node == view.focus,
        lit=node in view.path,
        marked=node in view.marked,
        faded=bool(view.path) and node not in view.path,
    )
    return el(
        "g.node",
        el("a", _box(grown, tree, node, state, folded), href=f"./{link(node)}" if link else None),
        cls=f"{state} {flags} {answer_style(grown.table, tree.answer(node)) if leaf else ''}",
        style=f"transform:translate({x:.0f}px,{y:.0f}px)",
        data_key=f"node-{node}",
        data_focus=node == view.focus,
    )


@memo(1024)
def _box(grown: Grown, tree: Drawable, node: int, state: State, folded: bool) -> Html:
    face, top = _face(grown, tree, node), -NODE_HEIGHT // 2

    def outline(shift: int) -> Html:
        left, width = -face.box / 2 + shift, face.box - 2 * shift
        return el("rect.box", x=left, y=top + shift, width=width, height=NODE_HEIGHT, rx=8)

    if state == "ghost":
        return el("g", el("title", "Still to come"), outline(0))
    title = face.title if state == "done" else face.undecided_title
    group = tree.group(node)
    about = f"{count(group.draws, 'draw')}, {count(len(group.rows), 'different row')}"
    if not grown.table.is_regression:
        about += f": {counts_text(grown, group)}"
    return el(
        "g",
        el("title", f"{face.label}{' → ' * bool(node)}{title} ({about}){' Folded.' * folded}"),
        [outline(8), outline(4)] if folded else None,
        outline(0),
        el("text.label", shortened(face.label, _SMALL, _WIDEST), y=top - 4),
        el("text.title", shortened(title, _TITLE, _WIDEST - 14), y=top + 18),
        _bar(grown, group, face.box - 16, top + 24),
        el("text.detail", face.detail if state == "done" else face.undecided_detail, y=top + 45),
    )


def _bar(grown: Grown, group: Group, width: float, y: float) -> Content:
    """The classes' shares, or for regression where the mean lies on the target's range."""
    table = grown.table
    if group.mean is not None:
        low, high = table.target_range
        share = (group.mean - low) / (high - low) if high > low else 0.5
        parts = [("grey4", share), ("track", 1 - share)]
    else:
        counts = grown.counts(group)
        parts = [(answer_style(table, c), n / group.draws) for c, n in counts.items() if n]
    left, pieces = -width / 2, []
    for style, share in parts:
        size = f"{max(0.0, share * width):.1f}"
        pieces.append(el("rect.share", cls=style, x=f"{left:.1f}", y=y, width=size, height=7))
        left += share * width
    return pieces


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
    for child in tree.children(view.focus):
        rows = tree.group(child).rows
        x, y = layout.centres[child]
        route = f"M{_curve(tree, layout, child)}L{x:.0f} {y:.0f}"
        for order, row in enumerate(rows[:: 1 + len(rows) // 12].tolist()):
            style = answer_style(grown.table, grown.table.target_values[row])
            outline = el(
                "rect", x=-10, y=-10, width=20, height=20, rx=4 if "shape1" in style else 10
            )
            marks.append(
                el(
                    "g.traveller.passing",
                    outline,
                    el("text", row + 1, y=4.5) if grown.table.is_small else None,
                    cls=style,
                    style=f"offset-path:path('{route}');--order:{order}",
                    data_key=f"passing-{key}-{row}",
                )
            )
    return marks
