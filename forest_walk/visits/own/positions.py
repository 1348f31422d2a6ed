"""The column, row or option that a change names. Each raises a ValueError if there is none."""

import re

from forest_walk.reading.grid import quoted
from forest_walk.visits.own.draft import Draft

IS_THE_TARGET = "That column is the target. Choose another target first."


def key_of(draft: Draft, column: int | str) -> int:
    key = counted(column, max(draft.cells.names) + 1, "column") - 1
    if key not in draft.cells.names:
        raise ValueError(f"There is no column {column}.")
    return key


def place_of(draft: Draft, row: int | str) -> int:
    return counted(row, draft.cells.body.height, "row") - 1


def counted(given: int | str, most: int, what: str) -> int:
    if not (re.fullmatch("[0-9]{1,6}", str(given)) and 1 <= int(given) <= most):
        raise ValueError(f"There is no {what} {quoted(given)}.")
    return int(given)


def one_of(given: str, options: tuple[str, ...]) -> str:
    if given not in options:
        raise ValueError(f"{quoted(given)} is not one of {', '.join(options)}.")
    return given
