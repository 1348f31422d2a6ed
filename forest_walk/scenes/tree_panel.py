"""The panel that holds the tree in hand, on any page."""

from collections.abc import Callable

from forest_walk.grown import Grown
from forest_walk.markup import Html, el
from forest_walk.pictures.panels import aside, panel
from forest_walk.pictures.tokens import legend
from forest_walk.pictures.tree import TreeView, is_folded, tree_picture
from forest_walk.scenes.controls import button


def tree_panel(
    grown: Grown,
    index: int,
    view: TreeView,
    node_link: Callable[[int], str],
    zoom_link: str,
    zoom_label: str | None = None,
) -> Html:
    folded = is_folded(grown, index, view) and view.done != 0
    # Long class names give way to their marks inside the nodes, so they need a key.
    wordy = sum(len(str(label)) for label in grown.table.classes) > 6
    key = "A bar shows where the mean lies. " if grown.table.is_regression else legend(grown.table)
    return panel(
        f"Tree {index + 1}",
        "counts are draws · click a node",
        el("div.tree-holder", tree_picture(grown, index, view, node_link)),
        tools=button(zoom_label or ("Shrink" if view.zoomed else "Enlarge"), zoom_link),
        foot=aside(key, "Big trees fold: a stacked node hides more." * folded)
        if folded or wordy or grown.table.is_regression
        else None,
    )
