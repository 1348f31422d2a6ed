"""What a link says about the plane itself: its columns, its edits and the pen in hand."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from forest_walk.forests.settings import Settings, features_a_split
from forest_walk.lessons.plane.plane import (
    Added,
    Edits,
    Pair,
    Plane,
    pens,
    plane_of,
    shown_rows,
    telling_pair,
)
from forest_walk.link_reader import LinkReader
from forest_walk.stage.tabbed import drop_if_stale
from forest_walk.tables.table import Table
from forest_walk.text.numbers import exact
from forest_walk.visits.visit import Visit

ERASER = "erase"
MOST_EDITS = 100
FEWEST_POINTS = 2
_FURTHEST = 1e300


@dataclass(frozen=True)
class Setup:
    visit: Visit
    plane: Plane
    pen: str

    @cached_property
    def settings(self) -> Settings:
        """The shared settings, as far as two columns and these points allow."""
        settings = self.visit.settings
        features = features_a_split(self.plane.whole, settings.features)
        leaf = min(settings.leaf, len(self.plane.table))
        return replace(settings, features=min(2, features), leaf=leaf)

    @cached_property
    def in_link(self) -> dict[str, object]:
        plane, values = self.plane, dict[str, object]()
        pair = plane.across.name, plane.up.name
        if list(pair) != plane.whole.numeric:
            numbers = column_numbers(plane.whole)
            values = {"across": numbers[pair[0]], "up": numbers[pair[1]]}
        return values | edits_in_link(plane.edits) | {"pen": None if self.pen == "1" else self.pen}


def column_numbers(table: Table) -> dict[Hashable, str]:
    numeric = table.numeric
    return {name: str(at) for at, name in enumerate(table.columns, 1) if name in numeric}


def edits_in_link(edits: Edits) -> dict[str, object]:
    added = (f"{exact(point.across)}_{exact(point.up)}_{point.pen + 1}" for point in edits.added)
    removed = (str(row + 1) for row in edits.removed)
    return {"add": "~".join(added) or None, "remove": "~".join(removed) or None}


def read_pair(visit: Visit) -> Pair:
    link = visit.link
    drop_if_stale(visit, "across", "up", "add", "remove", "pen", "cut")
    numbers = column_numbers(visit.table)
    names = {number: name for name, number in numbers.items()}
    chosen = [names[n] for n in dict.fromkeys(map(link.peek, ("across", "up"))) if n in names]
    # The whole table's forest is grown only if it has to pick the columns.
    usual = chosen if len(chosen) == 2 else telling_pair(visit.table, visit.settings)
    across = names.pop(link.choice("across", names, numbers[usual[0]]))
    return across, names[link.choice("up", names, numbers[usual[across != usual[1]]])]


def read_setup(visit: Visit, pair: Pair) -> Setup:
    link, table = visit.link, visit.table
    choices = [str(number + 1) for number in range(len(pens(table)))]
    pen = link.choice("pen", [*choices, ERASER])
    edits = _read_edits(link, table, pair)
    # The player only reports where the clicks were. Here they become edits.
    for across, up in _read_items(link, "click", 2):
        if pen == ERASER:
            edited = plane_of(table, pair, edits).without_point_near(across, up)
        else:
            edited = replace(edits, added=(*edits.added, Added(across, up, int(pen) - 1)))
        edits = edited if _allowed(link, table, pair, edited) else edits
    return Setup(visit, plane_of(table, pair, edits), pen)


def _read_edits(link: LinkReader, table: Table, pair: Pair) -> Edits:
    points, rows = list(_read_items(link, "add", 3)), list(_read_items(link, "remove", 1))
    shown, choices = set(shown_rows(table, pair).tolist()), range(1, len(pens(table)) + 1)
    added = tuple(Added(across, up, int(pen) - 1) for across, up, pen in points if pen in choices)
    removed = tuple(dict.fromkeys(int(row) - 1 for (row,) in rows if row - 1 in shown))
    if len(added) + len(removed) < len(points) + len(rows):
        link.note("Edits that name no class or point of this plane were left out.")
    edits = Edits(added, removed)
    return edits if _allowed(link, table, pair, edits) else Edits(added)


def _allowed(link: LinkReader, table: Table, pair: Pair, edits: Edits) -> bool:
    if len(edits) > MOST_EDITS:
        link.note(f"A link holds at most {MOST_EDITS} edits.")
    elif len(shown_rows(table, pair)) + len(edits.added) - len(edits.removed) < FEWEST_POINTS:
        link.note(f"The plane needs at least {FEWEST_POINTS} points.")
    else:
        return True
    return False


def _read_items(link: LinkReader, name: str, size: int) -> Iterator[list[float]]:
    """Such as "1_2~3_4": items of `size` numbers each."""
    text = link.text(name)
    items = (
        [[_number(part) for part in item.split("_")] for item in text.split("~")] if text else []
    )
    sound = [item for item in items if len(item) == size and all(abs(n) <= _FURTHEST for n in item)]
    if len(sound[:MOST_EDITS]) < len(items):
        link.note(f"Part of “{name}” was unreadable or past {MOST_EDITS} edits, and was left out.")
    yield from sound[:MOST_EDITS]


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
