"""A tree in a panel that it must fit, however deep the node that matters."""

from collections.abc import Callable
from dataclasses import replace

from forest_walk.grown import Grown
from forest_walk.markup import Content, Html, el
from forest_walk.pictures.panels import aside, panel
from forest_walk.pictures.tokens import legend
from forest_walk.pictures.tree import Room, TreeView, drawing, nodes_shown, questions_above
from forest_walk.pictures.tree_layout import Drawable
from forest_walk.scenes.tabbed import Tab


def room_of(across: int, down: int = 430) -> Room:
    return Room(across, down, fewest_tips=2)


def leaves_text(leaves: int) -> str:
    return "1 leaf" if leaves == 1 else f"{leaves:,} leaves"


def size_text(tree: Drawable) -> str:
    return f"{leaves_text(int(tree.is_leaf.sum()))} · depth {tree.depth.max()}"


def read_opened(tab: Tab, name: str, tree: Drawable) -> int | None:
    """The node that was clicked, as the link numbers it."""
    return tab.visit.link.optional_integer(name, 1, len(tree.parent))


def framed(
    grown: Grown,
    tree: Drawable,
    title: str,
    subtitle: Content,
    view: TreeView,
    link: Callable[[int], str],
    room: Room,
) -> Html:
    """`link` is given a node as links number it, from 1."""
    view = replace(view, room=room)
    shown = nodes_shown(grown, tree, view)
    picture = drawing(grown, tree, view, lambda node: link(node + 1), title, "one")
    hint = "Click a stacked node to open it." if len(shown) < len(tree) else None
    if above := questions_above(grown, tree, view):
        hint = f"{above}: click the top node to go up."
    # Long class names give way to their marks inside the nodes, so they need a key.
    names = [str(name) for name in grown.table.classes]
    key = legend(grown.table) if len("".join(names)) > 6 and len(names) <= 6 else None
    foot = aside(key, hint) if key or hint else None
    return panel(title, subtitle, el("div.tree-holder.one-tree", picture), foot=foot)
