"""All of a tree's nodes at once, as arrays in the order that the tree visits them."""

from dataclasses import dataclass

import numpy as np

from .algorithm.layout import Array, Grove, new_scratch
from .algorithm.outline import SUMMARY, outline, summarise_nodes
from .model import Model
from .targets import Classes


class Shape:
    """A tree's nodes by their number in visiting order, which is not how they are stored."""

    def __init__(self, grove: Grove, best_first: bool) -> None:
        nodes = grove.nodes
        facts = np.empty((4, len(nodes)), np.int64)
        outline(nodes, grove.listings, facts)
        is_leaf, place = nodes["feature"] < 0, facts[3]
        turn = np.where(is_leaf, len(nodes) + place, nodes["child"]) if best_first else place
        self.stored = turn.argsort()
        self.number = self.stored.argsort()
        parent, self.depth, self.size, self.place = facts[:, self.stored]
        self.parent = np.where(parent < 0, -1, self.number[parent])
        self.is_leaf = is_leaf[self.stored]
        for array in (self.parent, self.depth, self.is_leaf):
            array.flags.writeable = False


@dataclass(frozen=True, eq=False)
class Groups:
    """What `Tree.group` and `Tree.answer` say of one node, with an entry for every node."""

    draws: Array
    counts: Array  # (nodes, classes); no classes for regression
    impurity: Array
    answer: Array


def summarise_all(
    model: Model, shape: Shape, counts: Array, rows: Array, leaves: Array
) -> tuple[Groups, Array]:
    """From the sample's rows, ascending, and the leaf of each. Also gives each node's loss."""
    table, target, rules = model.table, model.target, model.rules
    places = np.sort(shape.place[leaves])
    start, end = places.searchsorted([shape.place, shape.place + shape.size])
    spans = np.array([shape.parent, shape.depth, start, start, end])
    found = np.empty(len(start), SUMMARY)
    classes = np.empty((len(start), table.n_classes), np.int64)
    climbers = np.array([rows, leaves, rows], np.uint32)
    scratch = new_scratch(table, rules, len(rows), rules.n_draws)
    summarise_nodes(table.target, counts, rules.criterion, scratch, spans, climbers, found, classes)
    with np.errstate(over="ignore"):
        impurity = found["loss"] / found["draws"] * target.scale * target.scale
    classes = classes[:, target.order] if isinstance(target, Classes) else classes[:, :0]
    return Groups(found["draws"], classes, impurity, target.decode(found["answer"])), found["loss"]
