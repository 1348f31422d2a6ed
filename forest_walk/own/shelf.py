"""Where visitors' tables are kept: in memory, under one budget, each for its visitor alone."""

from contextvars import ContextVar

from forest_walk import budgets
from forest_walk.grown import drop_forests
from forest_walk.memo import SizedCache
from forest_walk.own.draft import Draft

VISITOR_BUDGET = 50_000_000  # bytes, past which a visitor's older versions go
MOST_VERSIONS = 40
_SMALL = 5_000_000

# Whose request this is. The server sets it for each one; a script has a shelf of its own.
visitor: ContextVar[str] = ContextVar("visitor", default="script")

_drafts = SizedCache[tuple[str, str], Draft](
    budgets.TABLES, lambda draft: drop_forests(draft.table)
)


def keep(draft: Draft) -> Draft:
    """Raises the reader's ValueError, and changes nothing, if the draft makes no table."""
    if (kept := find(draft.name)) is not None:
        return kept
    draft.checked()
    own, room = _own_drafts(), VISITOR_BUDGET - draft.size
    # The version in use stays, so that there is always one step to undo.
    for age, older in enumerate(reversed(own)):
        room -= older.size
        if age and (room < 0 or age >= MOST_VERSIONS):
            _drafts.drop((visitor.get(), older.name))
    # A table larger than the whole budget must still leave room for everyone's small ones.
    size = min(draft.size, _drafts.budget * 2 // 3)
    _make_room(size)
    return _drafts.put((visitor.get(), draft.name), draft, size)


def _make_room(size: int) -> None:
    """Old versions go first, then large tables: one big file must not cost a class its tables."""
    entries = _drafts.entries()
    in_use = {owner: draft for (owner, _), draft, _ in entries}
    entries.sort(key=lambda entry: (entry[1] is in_use[entry[0][0]], entry[2] < _SMALL))
    for key, _, _ in entries:
        if _drafts.used + size > _drafts.budget:
            _drafts.drop(key)


def find(name: str) -> Draft | None:
    return _drafts.get((visitor.get(), name))


def has(name: str) -> bool:
    """Unlike `find`, this does not count as a use."""
    return any(draft.name == name for draft in _own_drafts())


def latest() -> Draft | None:
    return next(reversed(_own_drafts()), None)


def _own_drafts() -> list[Draft]:
    return [draft for (owner, _), draft, _ in _drafts.entries() if owner == visitor.get()]
