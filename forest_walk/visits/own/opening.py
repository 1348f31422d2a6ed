"""An uploaded file, read through in one go, so that a large one needs only one worker."""

from dataclasses import replace

import pandas as pd

from forest_walk.reading.compact import LARGE, compact
from forest_walk.reading.reader import title_of
from forest_walk.tables.saving import memory_as_text
from forest_walk.visits.own.carrying import read_lesson
from forest_walk.visits.own.draft import Draft


def open_file(data: bytes, name: str) -> tuple[str | None, Draft | None]:
    """A lesson file gives a link, and perhaps a table. Any other gives just a table."""
    if not name.lower().endswith(".json"):
        return None, Draft.of_file(data, title_of(name))
    link, table = read_lesson(data)
    if table is None:
        return link, None
    if memory_as_text(table) > LARGE:
        table = replace(
            table, X=pd.DataFrame({n: compact(column) for n, column in table.X.items()})
        )
    return link, Draft.of_saved(table, travels=False).checked()
