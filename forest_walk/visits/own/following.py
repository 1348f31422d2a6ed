"""Links name a case by its row and its columns' places. Here it follows a change of the table."""

import re
from collections.abc import Mapping

import numpy as np

from forest_walk.visits.own.draft import Draft

OF_THE_CASE = re.compile(r"case|x\d{1,4}")


def case_after(values: Mapping[str, object], before: Draft, after: Draft) -> dict[str, object]:
    """A case's link values, renumbered. Those whose row or column has gone are left out."""
    if not values or _columns_from(before) != _columns_from(after):
        return {}
    old, new = _parameters(before), _parameters(after)
    moved = {new[key]: values[name] for key, name in old.items() if name in values and key in new}
    return {"case": _row_after(str(values.get("case")), before, after)} | moved


def _columns_from(draft: Draft) -> object:
    return draft.file and (draft.file.opened.sheet, draft.file.opened.hidden)


def _parameters(draft: Draft) -> dict[int, str]:
    reading = draft.reading
    features = (k for k, c in reading.columns.items() if not c.left_out and k != reading.target)
    return {key: f"x{number}" for number, key in enumerate(features, 1)}


def _row_after(number: str, before: Draft, after: Draft) -> int | None:
    if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= len(before.table)):
        return None
    place, old, new = int(before.reading.rows[int(number) - 1]), before.cells, after.cells
    places = [place]
    if added := new.body.height - old.body.height:  # it has stayed, or moved up or down
        keys = old.names.keys() & new.names.keys()
        places = [
            at
            for at in (place, place + added)
            if 0 <= at < new.body.height
            and all(new.body[key].iloc[at] == old.body[key].iloc[place] for key in keys)
        ]
    rows = np.flatnonzero(np.isin(after.reading.rows, places))
    return int(rows[0]) + 1 if len(rows) else None
