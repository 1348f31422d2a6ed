"""A table as it was read, adjusted to what the pages can show."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np

from forest_walk.tables.saving import kinds_of
from forest_walk.tables.table import Column, Story, Table

_WIDEST_POWER = 60
_HUGE = 1e300
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,]*(e[-+]?\d+)?")


def in_workable_units(table: Table) -> Table:
    """The learner takes any target, but the pages show its squares, and those of 1e160 overflow."""
    table, y = _with_room_for_axes(table), table.target_values
    power = Decimal(str(abs(y).max())).adjusted() if table.is_regression else 0
    if abs(power) <= _WIDEST_POWER:
        return table
    note = f"The target is shown in units of 1e{power}, so that its squares can be worked out."
    target, notes = f"{table.target} (× 1e{power})", (note, *table.notes)
    return replace(table, target=target, target_values=_in_units(y, power), notes=notes)


def _with_room_for_axes(table: Table) -> Table:
    """An axis reaches past a feature's values, and no float lies far past 1e308."""
    huge = [name for name in table.numeric if (abs(table.columns[name]) > _HUGE).any()]
    if not huge:
        return table
    columns = dict(
        (f"{name} (× 1e10)", _in_units(cells, 10)) if name in huge else (name, cells)
        for name, cells in table.columns.items()
    )
    notes = [f"“{name}” is shown in units of 1e10, so that it can be drawn." for name in huge]
    return replace(table, columns=columns, notes=(*notes, *table.notes))


def _in_units(cells: Column, power: int) -> Column:
    return np.array([float(Decimal(str(value)).scaleb(-power)) for value in cells.tolist()])


def with_named_classes(table: Table) -> Table:
    """The pages put counts beside classes, and "265 0 and 101 1" cannot be read."""
    named = {label: f"class {label}" for label in table.classes if _NUMBER.fullmatch(label)}
    if not named or table.classes.keys() & named.values():
        return table
    story = replace(table.story, classes=tuple(named.get(c, c) for c in table.story.classes))
    y = np.array([named.get(label, label) for label in table.target_values], object)
    return replace(table, target_values=y, story=story, written=table)


def what_still_holds(before: Table, now: Table) -> Story:
    story, kinds = before.story, kinds_of(before)
    case = {
        name: value
        for name, value in story.case.items()
        if kinds_of(now).get(name) == kinds[name] and value in now.categories.get(name, [value])
        if name in now.columns
    }
    story = replace(story, case=case, source="Edited by you, so no longer the original data.")
    if len(now) != len(before):  # "day 15" is new only to a table of 14 days
        story = replace(story, case_name=f"the new {story.noun}", question="")
    if (before.target, before.task) != (now.target, now.task):
        return replace(story, about="", question="", classes=now.story.classes)
    # Classes keep their hues, wherever their first row now is.
    kept = [label for label in before.classes if label in now.classes]
    return replace(story, classes=tuple(dict.fromkeys([*kept, *now.classes])))
