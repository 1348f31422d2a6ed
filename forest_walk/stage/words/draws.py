"""Narration of a sample being drawn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count, listed, plural, times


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
        rows = bold(count(new, f"new {noun}"))
        if not repeats:
            return f"Draws {since + 1:,} to {drawn:,} of {total:,} bring {rows}."
        return (
            f"Draws {since + 1:,} to {drawn:,} of {total:,} bring {rows} and "
            f"{count(repeats, 'repeat')}. The more we draw, the more often a row is one we already "
            "have."
        )
    row = int(sample[drawn - 1])
    seen = int(np.count_nonzero(sample[:drawn] == row))
    name, truth = bold(table.row_name(row)), table.answer_text(table.target_values[row])
    if seen > 1:
        return (
            f"Draw {drawn} of {total:,} is {name} {bold('again')}. Every row is put back after a "
            f"draw, so repeats happen. It is now in the sample {times(seen)}, and each copy counts."
        )
    result = f"Draw {drawn} of {total:,} is {name} ({table.target}: {truth})."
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
    out = bold("out of bag")
    if not len(rows):
        every = f"Without replacement every {noun} was drawn, so none is {out} (left out)."
        if replace:
            every = f"By chance every {noun} was drawn, so none is {out} (left out)."
        return f"{every} This tree will have no unseen row to be tested on."
    who = f"{count(len(rows), noun)} ({percent(len(rows) / len(table))})"
    if table.is_small:
        who = f"{plural(noun, len(rows)).capitalize()} {listed(rows + 1, 9)}"
    if len(rows) == 1:
        return f"{who} was never drawn: that row is {out} for this tree, and can test it later."
    return f"{who} were never drawn: those rows are {out} for this tree, and can test it later."
