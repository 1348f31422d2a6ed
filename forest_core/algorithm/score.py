"""Score a group of rows: its Gini impurity, entropy or squared error."""

from typing import Any

import numpy as np

from .compiling import compiled, helper
from .layout import DRAWS, ENTROPY, ROWS, SQUARED_ERROR, SUMS, TIE, WHOLE, Array, Scratch, Summary

# The rows of `Scratch.classes`. The classes present at a node get labels 0, 1, ..., so that a node
# with 2 of 26 classes costs what it would in a table of 2.
CLASS_DRAWS, LABEL_OF_CLASS, LEFT_DRAWS = range(3)


def gain(before: Any, after: Any) -> Any:
    """The fall from one score to another, or from many to many. Rounding error is no gain."""
    return (before - after) * (before - after > TIE * before) + 0.0


compiled_gain = helper(gain)


@helper
def loss_of(tallies: Array, at: int, classes: int, criterion: int, xlogx: Array) -> float:
    """Impurity times draws, for the group that tallies[at] adds up."""
    draws: float = tallies[at, DRAWS]
    if criterion == SQUARED_ERROR:
        # Less the group's sum of squares: over all branches that adds up to the node's own.
        return -tallies[at, SUMS] * tallies[at, SUMS] / draws  # type: ignore[no-any-return]
    total = 0.0
    for label in range(classes):
        count = tallies[at, SUMS + label]
        total += xlogx[int(count)] if criterion == ENTROPY else count * (draws - count)
    return xlogx[int(draws)] - total if criterion == ENTROPY else total / draws


@helper
def summarise_classes(
    target: Array, rows: Array, counts: Array, criterion: int, scratch: Scratch
) -> Summary:
    classes, items, tallies = scratch.classes, scratch.items, scratch.tallies
    for number in range(classes.shape[1]):
        classes[CLASS_DRAWS, number] = 0
    for i in range(len(rows)):
        item = items[i]
        item.label, item.draws, item.rows = np.uint32(target[rows[i]]), counts[rows[i]], 1
        classes[CLASS_DRAWS, item.label] += item.draws
    present = draws = most = answer = 0
    for number in range(classes.shape[1]):
        count = classes[CLASS_DRAWS, number]
        classes[LABEL_OF_CLASS, number] = present
        tallies[WHOLE, SUMS + present] = count
        present += count > 0
        draws += count
        if count > most:  # classes are numbered so that a tie goes to the lowest number
            most, answer = count, number
    for i in range(len(rows)):
        items[i].label = classes[LABEL_OF_CLASS, items[i].label]
    tallies[WHOLE, ROWS], tallies[WHOLE, DRAWS] = len(rows), draws
    loss = loss_of(tallies, WHOLE, present, criterion, scratch.xlogx)
    return Summary(len(rows), draws, present, 0.0, loss, float(answer), present == 1)


@helper
def summarise_numbers(target: Array, rows: Array, counts: Array, scratch: Scratch) -> Summary:
    items, tallies = scratch.items, scratch.tallies
    first, draws, total, pure = target[rows[0]], 0, 0.0, True
    for i in range(len(rows)):
        item = items[i]
        item.amount, item.draws, item.rows, item.label = target[rows[i]], counts[rows[i]], 1, 0
        draws += item.draws
        total += item.draws * (item.amount - first)
        pure &= item.amount == first
    # Working with deviations from the node's own mean makes the target's offset irrelevant.
    mean, total, squares = first + total / draws, 0.0, 0.0
    for i in range(len(rows)):
        item = items[i]
        deviation = item.amount - mean
        item.amount = item.draws * deviation
        total += item.amount
        squares += item.amount * deviation
    tallies[WHOLE, ROWS], tallies[WHOLE, DRAWS], tallies[WHOLE, SUMS] = len(rows), draws, total
    return Summary(len(rows), draws, 1, total, squares - total * total / draws, mean, pure)


@compiled
def summarise(
    target: Array, rows: Array, counts: Array, criterion: int, scratch: Scratch
) -> Summary:
    """Add up a node's rows, and leave one item for each in `scratch` for the scans to use."""
    if criterion == SQUARED_ERROR:
        return summarise_numbers(target, rows, counts, scratch)
    return summarise_classes(target, rows, counts, criterion, scratch)


@helper
def base_loss(node: Summary) -> float:
    """The node's sum of squares, which `loss_of` leaves out for regression."""
    return node.loss + node.total * node.total / node.draws
