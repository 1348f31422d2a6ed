"""A table as it was read, adjusted to what the pages can show."""

import re
from dataclasses import replace
from decimal import Decimal

from forest_walk.tables.saving import kinds_of
from forest_walk.tables.table import Story, Table

_WIDEST_POWER = 60
_HUGE = 1e300
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,]*(e[-+]?\d+)?")


def in_workable_units(table: Table) -> Table:
    """The learner takes any target, but the pages show its squares, and those of 1e160 overflow."""
    table = _with_room_for_axes(table)
    power = Decimal(str(table.y.abs().max())).adjusted() if table.is_regression else 0
    if abs(power) <= _WIDEST_POWER:
        return table
    y = table.y.map(lambda value: float(Decimal(str(value)).scaleb(-power)))
    note = f"The target is shown in units of 1e{power}, so that its squares can be worked out."
    return replace(table, y=y.rename(f"{table.target} (× 1e{power})"), notes=(note, *table.notes))


def _with_room_for_axes(table: Table) -> Table:
    """An axis reaches past a feature's values, and no float lies far past 1e308."""
    huge = [str(n) for n, c in table.X.items() if c.dtype.kind == "f" and c.abs().max() > _HUGE]
    if not huge:
        return table
    X = table.X.copy()
    X[huge] = X[huge].map(lambda value: float(Decimal(str(value)).scaleb(-10)))
    notes = [f"“{name}” is shown in units of 1e10, so that it can be drawn." for name in huge]
    X = X.rename(columns={name: f"{name} (× 1e10)" for name in huge})
    return replace(table, X=X, notes=(*notes, *table.notes))


def with_named_classes(table: Table) -> Table:
    """The pages put counts beside classes, and "265 0 and 101 1" cannot be read."""
    named = {label: f"class {label}" for label in table.classes if _NUMBER.fullmatch(label)}
    if not named or table.classes.keys() & named.values():
        return table
    story = replace(table.story, classes=tuple(named.get(c, c) for c in table.story.classes))
    return replace(table, y=table.y.replace(named), story=story, written=table)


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
