"""Permutation importance: what a tree answers when one column is shuffled."""

from .compiling import compiled
from .descend import PADDING, Cases, find_leaves
from .draw import derive, draw_next
from .layout import Array, Grove


@compiled
def shuffle(key: int, feature: int, order: Array) -> None:
    """Fill `order` with this feature's random permutation."""
    for i in range(len(order)):
        order[i] = i
    for i in range(len(order)):
        draw_next(derive(key, feature), i, order, len(order))


@compiled
def find_shuffled_leaves(tree: Grove, key: int, cases: Cases, leaves: Array, spare: Array) -> None:
    """Fill leaves[f] with where the cases end in one tree when feature f is shuffled."""
    for feature in range(len(leaves)):
        column, order = cases.cells[:, PADDING + feature], leaves[feature]
        shuffle(key, feature, order)
        for i in range(len(column)):
            spare[i] = column[i]
        for i in range(len(column)):
            column[i] = spare[order[i]]
        find_leaves(tree, cases, leaves[feature : feature + 1])
        for i in range(len(column)):
            column[i] = spare[i]
