"""The panel that holds the tree in hand, on any page."""

from collections.abc import Callable

from forest_core import Tree
from forest_walk.grown import Grown
from forest_walk.markup import Content, Html, el
from forest_walk.pictures.panels import aside, panel
from forest_walk.pictures.tokens import legend
from forest_walk.pictures.tree import TreeView, nodes_shown, questions_above, tree_picture
from forest_walk.scenes.controls import button


def tree_panel(
    grown: Grown,
    index: int,
    view: TreeView,
    node_link: Callable[[int], str],
    zoom_link: str,
    zoom_label: str | None = None,
) -> Html:
    tree = grown.tree(index)
    return panel(
        f"Tree {index + 1}",
        "counts are draws · click a node",
        el("div.tree-holder", tree_picture(grown, index, view, node_link)),
        tools=button(zoom_label or ("Shrink" if view.zoomed else "Enlarge"), zoom_link),
        foot=aside(*notes) if any(notes := (_key(grown), _folding(grown, tree, view))) else None,
    )


def _key(grown: Grown) -> Content:
    if grown.table.is_regression:
        return "A bar shows where the mean lies. "
    # Long class names give way to their marks inside the nodes, so they need a key.
    wordy = sum(len(str(label)) for label in grown.table.classes) > 6
    return legend(grown.table) if wordy or len(grown.table.classes) > 2 else None


def _folding(grown: Grown, tree: Tree, view: TreeView) -> str | None:
    if above := questions_above(grown, tree, view):
        return f"{above}: click the top node to go up."
    folded = len(nodes_shown(grown, tree, view)) < len(tree)
    return "A stacked node hides more." if folded and view.done != 0 else None
