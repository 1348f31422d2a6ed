"""Orange's .tab: under the names come a line of types and a line of roles."""

from itertools import chain, islice

from forest_walk.reading.delimited import split_lines
from forest_walk.reading.grid import Grid, gather

_KINDS = dict.fromkeys(("c", "continuous", "numeric", "n"), "number") | dict.fromkeys(
    ("d", "discrete", "categorical"), "category"
)
_OTHER_TYPES = ("", "s", "string", "text", "t", "time")
_TARGETS, _UNUSED = {"class", "c"}, {"meta", "m", "ignore", "i", "weight", "w"}


def is_orange(text: str) -> bool:
    lines = [line.split("\t") for line in text[:200_000].split("\n", 3)]
    if len(lines) < 4 or len(lines[0]) < 2:
        return False
    types, roles = lines[1], [word for role in lines[2] for word in role.split() if "=" not in word]
    # A type may also be a list of the column's values. Rows of data can look like single letters.
    known = all(kind in _KINDS or kind in _OTHER_TYPES or " " in kind for kind in types)
    sparse = len(roles) < len(lines[0]) or "class" in roles
    return (
        known
        and any(kind in _KINDS for kind in types)
        and sparse
        and set(roles) <= _TARGETS | _UNUSED
    )


def read_orange(text: str) -> Grid:
    lines = split_lines(text, "\t")
    names, (_, types), (_, roles) = islice(lines, 3)
    kinds = {
        at: _KINDS.get(kind, "category")
        for at, kind in enumerate(types)
        if kind not in _OTHER_TYPES
    }
    kinds |= {at: "ignore" for at, role in enumerate(roles) if _UNUSED.intersection(role.split())}
    targets = [at for at, role in enumerate(roles) if _TARGETS.intersection(role.split())]
    cells, notes = gather(chain([names], lines))
    notes = ("Lines 2 and 3 give Orange’s types and roles, which are followed.", *notes)
    return Grid(cells, notes, kinds=kinds, markers=("?", "~"), target=next(iter(targets), None))
