"""Where visitors' tables are kept: in memory, under one budget, each for its visitor alone."""

from contextvars import ContextVar

from forest_walk.forests.grown import drop_forests
from forest_walk.memo import SizedCache
from forest_walk.visits.own.saved import Own

VISITOR_BUDGET = 50_000_000  # bytes, past which a visitor's older versions go
MOST_VERSIONS, _MOST_TABLES = 40, 12
_SMALL = 5_000_000

# Whose request this is. The server sets it for each one; a script has a shelf of its own.
visitor: ContextVar[str] = ContextVar("visitor", default="script")

drafts = SizedCache[tuple[str, str], Own](lambda draft: drop_forests(draft.table))
public: dict[str, Own] = {}  # a lecturer's table, which a site brings to every visitor


def keep(draft: Own) -> Own:
    """Raises the reader's ValueError, and changes nothing, if the draft makes no table."""
    if (kept := find(draft.name)) is not None:
        return kept
    room, own = VISITOR_BUDGET - draft.size, _own_drafts()  # its size is known once it is read
    in_use = latest().values()
    # Each table's version in use stays, so that none is lost and there is always a step to undo.
    for age, older in enumerate(reversed(own)):
        room -= older.size
        spare = older not in in_use or (room < 0 and older.size > _SMALL)
        if age and spare and (room < 0 or age >= MOST_VERSIONS):
            drafts.drop((visitor.get(), older.name))
    # A table larger than the whole budget must still leave room for everyone's small ones.
    size = min(draft.size, drafts.budget * 2 // 3)
    _make_room(size)
    return drafts.put((visitor.get(), draft.name), draft, size)


def _make_room(size: int) -> None:
    """Old versions go first, then large tables: one big file must not cost a class its tables."""
    entries = drafts.entries()
    in_use = {(owner, draft.lineage): draft for (owner, _), draft, _ in entries}
    entries.sort(
        key=lambda entry: (entry[1] is in_use[entry[0][0], entry[1].lineage], entry[2] < _SMALL)
    )
    for key, _, _ in entries:
        if drafts.used + size > drafts.budget:
            drafts.drop(key)


def find(name: str) -> Own | None:
    return public.get(name) or drafts.get((visitor.get(), name))


def peek(name: str) -> Own | None:
    """Unlike `find`, this does not count as a use."""
    return next((draft for draft in _own_drafts() if draft.name == name), None)


def latest() -> dict[str, Own]:
    """The version last used of each of the visitor's tables, by lineage."""
    last_used: dict[str, Own] = {}
    for draft in reversed(_own_drafts()):
        last_used.setdefault(draft.lineage, draft)
    return public | {
        lineage: last_used[lineage] for lineage in sorted(list(last_used)[:_MOST_TABLES])
    }


def _own_drafts() -> list[Own]:
    return [draft for (owner, _), draft, _ in drafts.entries() if owner == visitor.get()]
