"""Which table a link means: a bundled one, or `own-` and the name of one of the visitor's."""

from dataclasses import replace
from typing import NamedTuple

from forest_walk.links.reader import LinkReader
from forest_walk.memo import memo
from forest_walk.own import shelf
from forest_walk.own.changes import CHANGE, changed
from forest_walk.own.draft import OWN, Draft
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.simulated import SHAPES, USUAL_NOISE
from forest_walk.tables.table import Table

DATA_PAGE = "data"


class Data(NamedTuple):
    name: str
    table: Table
    noise: int = USUAL_NOISE
    own: Draft | None = None
    lost: str | None = None  # an own table that this visitor does not have; another stands in


def read_data(link: LinkReader) -> Data:
    data = _named(link)
    changes = link.take_all(CHANGE) if link.page == DATA_PAGE and not data.lost else {}
    if not changes:
        return data
    try:
        draft = changed(data.own or draft_of(data.table), changes)
        draft = shelf.keep(replace(draft, previous=data.name, notes_before=data.table.notes))
    except ValueError as refusal:
        link.note(f"Nothing was changed. {refusal}")
        return data
    return Data(draft.name, draft.table, own=draft)


@memo(1)
def draft_of(bundled: Table) -> Draft:
    return Draft.of_table(bundled)


def _named(link: LinkReader) -> Data:
    name = link.peek("data") or ""
    if not f"{name}-".startswith(OWN):
        name = link.choice("data", STORIES)
        noise = link.integer("noise", 0, 100, USUAL_NOISE) if name in SHAPES else USUAL_NOISE
        return Data(name, bundled_table(name, noise), noise)
    if (draft := shelf.find(name)) is not None:
        link.text("data")
        return Data(name, draft.table, own=draft)
    link.discard()
    link.note("The table that this link names is not here, so a bundled one is used.")
    stand_in = next(iter(STORIES))
    return Data(stand_in, bundled_table(stand_in), lost=name)
