"""Permutation importance: what a tree answers when one column is shuffled."""

from .compiling import compiled
from .descend import Crowds, find_leaves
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
def find_shuffled_leaves(
    tree: Grove, key: int, cases: Array, leaves: Array, spare: Array, room: Crowds
) -> None:
    """Fill leaves[f] with where the cases end in one tree when feature f is shuffled."""
    for feature in range(len(cases)):
        column, order = cases[feature], leaves[feature]
        shuffle(key, feature, order)
        for i in range(len(column)):
            spare[i] = column[i]
        for i in range(len(column)):
            column[i], order[i] = spare[order[i]], 0
        find_leaves(tree, cases, leaves[feature : feature + 1], room)
        for i in range(len(column)):
            column[i] = spare[i]
