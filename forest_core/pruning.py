"""The order in which a rising `ccp_alpha` would cut a tree back."""

import numpy as np

from .algorithm.layout import TIE, Array


def weakest_links(parent: Array, is_leaf: Array, losses: Array) -> list[tuple[float, int]]:
    """(price of a leaf, node that it collapses), up to the root. Parents come before children."""
    below, leaves = np.where(is_leaf, losses, 0.0), is_leaf.astype(np.int64)
    children: list[list[int]] = [[] for _ in parent]
    for node in range(len(parent) - 1, 0, -1):
        below[parent[node]] += below[node]
        leaves[parent[node]] += leaves[node]
        children[parent[node]].append(node)
    prices = np.where(is_leaf, np.inf, (losses - below) / np.maximum(leaves - 1, 1))
    links, price = [], 0.0
    while prices[0] < np.inf:
        node = int(np.argmax(prices <= prices.min() + TIE * abs(prices.min())))
        if prices[node] > price + TIE * losses[node]:
            price = float(prices[node])
        links.append((price, node))
        rise, fewer, gone = losses[node] - below[node], leaves[node] - 1, [node]
        while gone:
            if prices[at := gone.pop()] < np.inf:
                prices[at] = np.inf
                gone += children[at]
        while (node := parent[node]) >= 0:
            below[node] += rise
            leaves[node] -= fewer
            prices[node] = (losses[node] - below[node]) / (leaves[node] - 1)
    return links
