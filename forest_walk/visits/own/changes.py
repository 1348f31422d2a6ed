"""Corrections and edits. A control puts one in the link, and the result is a new version.

Columns are numbered by their keys and rows by their places, both from 1:
r3c2=Hot, name2=Heat, kind2=category, missing2=NA, target=2, task=regression, header=no,
sheet=2, encoding=cp1252, hidden=yes, insert=row, insert=column,
droprow=3, dropcolumn=2.
"""

import re
from collections.abc import Callable, Mapping

from forest_walk.reading.grid import tidy
from forest_walk.visits.own import corrections, edits
from forest_walk.visits.own.draft import Draft

_MOST_CHANGES = 50
_CHANGES: dict[str, Callable[..., Draft]] = {
    "rc": edits.set_cell,
    "name": edits.rename,
    "kind": corrections.set_kind,
    "missing": corrections.set_missing,
    "target": corrections.set_target,
    "task": corrections.set_task,
    "header": corrections.set_header,
    "sheet": corrections.set_sheet,
    "encoding": corrections.set_encoding,
    "hidden": corrections.set_hidden,
    "insert": edits.insert,
    "droprow": edits.drop_row,
    "dropcolumn": edits.drop_column,
}


def changed(draft: Draft, changes: Mapping[str, str]) -> Draft:
    """Raises a ValueError that says why, if a change cannot be made."""
    if len(changes) > _MOST_CHANGES:
        raise ValueError(f"A link may make {_MOST_CHANGES} changes at once.")
    for name, value in changes.items():
        kind = re.sub(r"\d+", "", name)
        draft = _CHANGES[kind](draft, tidy(value), *map(int, re.findall(r"\d+", name)))
    return draft
