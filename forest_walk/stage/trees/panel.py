"""The panel that holds the tree in hand, on any page."""

from collections.abc import Callable

from forest_core import Tree, TreeVoted
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.trees.drawing import TreeView, nodes_shown, questions_above, tree_picture
from forest_walk.stage.words.rules import last_condition
from forest_walk.stage.words.verdicts import where_missing_went
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import listed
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
    return "A stacked node hides more." if folded and view.done != 0 else None
