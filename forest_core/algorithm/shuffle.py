"""Permutation importance: how much worse a tree does when one column is shuffled."""

from .compiling import compiled
from .draw import derive, draw_next
from .layout import Array
from .vote import descend


@compiled
def shuffle(key: int, feature: int, order: Array) -> None:
    """Fill `order` with this feature's random permutation."""
    for i in range(len(order)):
        order[i] = i
    for i in range(len(order)):
        draw_next(derive(key, feature), i, order, len(order))


@compiled
def shuffled_answers(
    nodes: Array,
    listings: Array,
    key: int,
    cases: Array,
    answers: Array,
    spare: Array,
    leaves: Array,
    moving: Array,
) -> None:
    """Fill answers[f] with the tree's answers when feature f is shuffled, and the last with none."""
    n_cases, n_features = cases.shape
    for feature in range(n_features + 1):
        column, shuffled = cases[:, min(feature, n_features - 1)], feature < n_features
        shuffle(key, feature, leaves)
        for i in range(n_cases):
            spare[i] = column[i]
        for i in range(n_cases):
            column[i] = spare[leaves[i] if shuffled else i]
            leaves[i] = 0
        descend(nodes, listings, cases, leaves, moving)
        for i in range(n_cases):
            column[i], answers[feature, i] = spare[i], nodes[leaves[i]].value
