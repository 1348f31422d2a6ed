"""A tree in a panel that it must fit, however deep the node that matters."""

from collections.abc import Callable
from dataclasses import replace

from forest_walk.forests.grown import Grown
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.tabbed import Tab
from forest_walk.stage.trees.drawing import Room, TreeView, drawing, nodes_shown, questions_above
from forest_walk.stage.trees.layout import Drawable
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import count


def room_of(across: int, down: int = 430) -> Room:
    return Room(across, down, fewest_tips=2)


def size_text(tree: Drawable) -> str:
    return f"{count(int(tree.is_leaf.sum()), 'leaf')} · depth {tree.depth.max()}"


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
