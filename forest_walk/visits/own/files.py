"""Tables that arrive as files: uploaded, or named to a command."""

from pathlib import Path

from forest_walk.reading.files import Opening
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.reading.reader import column_key, title_of
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.visits.data import Data
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import open_lesson
from forest_walk.visits.own.corrections import set_target
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.own.saved import Own


def open_file(data: bytes, name: str) -> tuple[str | None, Own | None]:
    """A lesson file gives a link, and perhaps a table. Any other gives just a table."""
    if name.lower().endswith(".json"):
        return open_lesson(data)
    return None, Draft.of_file(data, title_of(name))


def data_called(name: str, target: str | None = None, sheet: str | None = None) -> Data:
    """For commands: a bundled table by its name, or a table by the path of its file."""
    if name in STORIES:
        if target is not None:
            raise ValueError(f"--target is for a file of your own, and {name} is a bundled table.")
        return Data(name, bundled_table(name))
    if not (path := Path(name)).is_file():
        raise ValueError(f"{name!r} is neither a file nor one of {', '.join(STORIES)}.")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(TOO_BIG)
    draft = Draft.of_file(path.read_bytes(), title_of(path.name), Opening(sheet))
    if target is not None:
        draft = set_target(draft, str(_key_called(draft, target) + 1))
    shelf.keep(draft)
    return Data(draft.name, draft.table, own=draft)


def _key_called(draft: Draft, column: str) -> int:
    """By its name, or else by its place from 1, or from the end if that is negative."""
    keys = list(draft.cells.names)
    places = {str(at + 1): key for at, key in enumerate(keys)}
    places |= {str(at - len(keys)): key for at, key in enumerate(keys)}
    if column in places and column not in draft.cells.names.values():
        return places[column]
    return column_key(draft.cells, column)


def how_it_was_read(data: Data) -> str:
    """Lines for a command to print, as it has no preview. A bundled table needs none."""
    table = data.table
    first = f"Target: {table.target} ({table.task}). --target chooses another."
    return "".join(f"{line}\n" for line in (first, *table.notes)) if data.own else ""
