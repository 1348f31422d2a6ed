"""A node's address that outlives a change of settings: the branches taken from the root."""

from itertools import pairwise

from forest_core import Tree
from forest_walk.pictures.tree_layout import path_to


def node_place(tree: Tree, node: int) -> str:
    turns = (tree.children(above).index(below) for above, below in pairwise(path_to(tree, node)))
    return ".".join(["root", *map(str, turns)])


def node_at(tree: Tree, place: str) -> int:
    """That node, or its nearest ancestor if this tree stops sooner."""
    node = 0
    for turn in place.split(".")[1:]:
        children = {str(index): child for index, child in enumerate(tree.children(node))}
        if turn not in children:
            break
        node = children[turn]
    return node
