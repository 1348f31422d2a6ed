"""A tree in a panel that it must fit, however deep the node that matters."""

from collections.abc import Callable
from dataclasses import replace

from forest_core import Tree, TreeVoted
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.tabbed import Tab
from forest_walk.stage.trees.drawing import (
    Room,
    TreeView,
    drawing,
    nodes_shown,
    questions_above,
    tree_picture,
)
from forest_walk.stage.trees.layout import Drawable
from forest_walk.stage.words.rules import last_condition
from forest_walk.stage.words.verdicts import where_missing_went
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import count, listed
from forest_walk.visits.visit import Visit


def tree_panel(
    grown: Grown,
    index: int,
    view: TreeView,
    node_link: Callable[[int], str],
    zoom_link: str,
    zoom_label: str | None = None,
    note: str | None = None,
) -> Html:
    tree = grown.tree(index)
    notes = _key(grown), _folding(grown, tree, view)
    return panel(
        f"Tree {index + 1}",
        "counts are draws",
        el("div.tree-holder", tree_picture(grown, index, view, node_link)),
        how="click a node",
        tools=button(zoom_label or ("Shrink" if view.zoomed else "Enlarge"), zoom_link),
        foot=[aside(line) for line in ([*filter(None, notes)], note) if line] or None,
    )


def path_panel(visit: Visit, case: Case, ballot: TreeVoted, close: str, label: str) -> Html:
    """One tree, with the way that a case takes through it. `close` is the way back."""

    def node_link(node: int) -> str:
        return visit.to("split", tree=ballot.tree + 1, node=node + 1)

    view = TreeView(focus=ballot.path[-1], path=ballot.path)
    note = where_missing_went(visit.grown, case, [ballot])
    return tree_panel(visit.grown, ballot.tree, view, node_link, close, label, note)


def _key(grown: Grown) -> Content:
    if grown.table.is_regression:
        return "A bar shows where the mean lies. "
    # Long class names give way to their marks inside the nodes, so they need a key.
    wordy = sum(len(str(label)) for label in grown.table.classes) > 6
    return legend(grown.table) if wordy or len(grown.table.classes) > 2 else None


def _folding(grown: Grown, tree: Tree, view: TreeView) -> str | None:
    if above := questions_above(grown, tree, view):
        if view.path:
            top = int(tree.depth[nodes_shown(grown, tree, view)[0]])
            met = (last_condition(grown.table, tree, node) for node in view.path[1 : top + 1])
            return f"{above}: {listed(met, 3)}."
        return f"{above}: click the top node to go up."
    folded = len(nodes_shown(grown, tree, view)) < len(tree)
    return el("span.folding", "A stacked node hides more.") if folded and view.done != 0 else None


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
