"""Cost-complexity pruning: cut off every branch that does not earn its leaves."""

from .compiling import helper
from .layout import PRUNED, TIE, Array


@helper
def prune(nodes: Array, buds: Array, listings: Array, price: float) -> None:
    """Make a leaf of each node whose subtree removes no more loss than its extra leaves cost."""
    for at in range(len(nodes) - 1, -1, -1):  # children come after their parent
        node, bud = nodes[at], buds[at]
        if node.feature >= 0:
            # From here on `gain` is what the node's whole subtree earns after paying for leaves.
            branches = listings[node.listing, 1]
            bud.gain -= price * (branches - 1)
            for child in range(node.child, node.child + branches):
                bud.gain += buds[child].gain if nodes[child].feature >= 0 else 0.0
            if bud.gain <= TIE * bud.loss:
                node.feature = PRUNED


@helper
def drop_cut_nodes(nodes: Array, buds: Array) -> int:
    """Close the gaps left by nodes below a leaf, and say how many nodes remain."""
    # A node's `cut` is not needed any more, so it holds the node's new number; 0 if it is dropped.
    kept = 1
    for at in range(1, len(nodes)):
        parent = buds[at].parent
        stays = nodes[parent].feature >= 0 and (parent == 0 or buds[parent].cut > 0)
        buds[at].cut = kept if stays else 0
        kept += stays
    for at in range(len(nodes)):
        place = buds[at].cut if at else 0
        if at == 0 or place:
            if nodes[at].feature >= 0:
                nodes[at].child = buds[nodes[at].child].cut
            nodes[place], buds[place] = nodes[at], buds[at]
    return kept
