"""Narration of a sample being drawn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count, listed, plural, times, verb


def drawing(
    table: Table,
    sample: NDArray[Any],
    since: int,
    drawn: int,
    replace: bool,
    weighted: bool = False,
) -> str:
    """What draws `since` + 1 to `drawn` brought."""
    total, noun = len(sample), table.story.noun
    if drawn - since > 1:
        new = len(set(sample[:drawn].tolist()) - set(sample[:since].tolist()))
        repeats = drawn - since - new
        return (
            f"Draws {since + 1:,} to {drawn:,} of {total:,} bring {bold(count(new, f'new {noun}'))}"
            + (f" and {count(repeats, 'repeat')}." if repeats else ".")
            + " The more we draw, the more often a row is one we already have." * (repeats > 0)
        )
    row = int(sample[drawn - 1])
    seen = int(np.count_nonzero(sample[:drawn] == row))
    opening = f"Draw {drawn} of {total:,} is {bold(table.row_name(row))}"
    if seen > 1:
        return (
            f"{opening} {bold('again')}. Every row is put back after a draw, so repeats happen. "
            f"It is now in the sample {times(seen)}, and each copy counts."
        )
    result = f"{opening} ({table.target}: {table.answer_text(table.target_values[row])})."
    if not replace:
        return f"{result} It is not put back, so it cannot come up again."
    if drawn == 1:
        return (
            f"{result} A copy joins the sample and the row itself is put back, "
            "so it can be drawn again."
        )
    if weighted:
        return f"{result} The rows have weights, and a heavier one is likelier to be drawn."
    return f"{result} Each draw is blind: all {len(table):,} {plural(noun)} have the same chance."


def left_out(table: Table, draws: NDArray[Any], replace: bool) -> str:
    """Which rows a finished sample missed."""
    rows, noun = np.flatnonzero(draws == 0), table.story.noun
    if not len(rows):
        why = "By chance every" if replace else "Without replacement every"
        return (
            f"{why} {noun} was drawn, so none is {bold('out of bag')} (left out). "
            "This tree will have no unseen row to be tested on."
        )
    if table.is_small:
        who = f"{noun.capitalize()}{'s' * (len(rows) > 1)} {listed(rows + 1, 9)}"
    else:
        who = f"{count(len(rows), noun)} ({percent(len(rows) / len(table))})"
    return (
        f"{who} {verb(len(rows), 'was', 'were')} never drawn: "
        f"{verb(len(rows), 'that row is', 'those rows are')} {bold('out of bag')} for this tree, "
        "and can test it later."
    )
