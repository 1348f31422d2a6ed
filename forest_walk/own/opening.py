"""An uploaded file, read through in one go, so that a large one needs only one worker."""

from forest_walk.own.carrying import read_lesson
from forest_walk.own.draft import Draft
from forest_walk.reading.reader import title_of


def open_file(data: bytes, name: str) -> tuple[str | None, Draft | None]:
    """A lesson file gives a link, and perhaps a table. Any other gives just a table."""
    if not name.lower().endswith(".json"):
        return None, Draft.of_file(data, title_of(name)).checked()
    link, table = read_lesson(data)
    return link, None if table is None else Draft.of_saved(table, travels=False).checked()
