"""Which table a link means: a bundled one, or `own-` and the name of one of the visitor's."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from forest_walk import host
from forest_walk.link_reader import LinkReader, values_in, with_values, write_link
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.simulated import SHAPES, USUAL_NOISE
from forest_walk.tables.table import Table
from forest_walk.visits.course import PAGES, default_table, stand_in_for
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import unpack
from forest_walk.visits.own.saved import OWN, Own, Saved

DATA_PAGE = "data"
CHANGE = re.compile(
    r"r\d{1,6}c\d{1,4}|(name|kind|missing)\d{1,4}|target|task|header|sheet|encoding|hidden"
    r"|insert|drop(row|column)"
)
_REFUSED = "Nothing was changed."


class Data(NamedTuple):
    name: str
    table: Table
    noise: int = USUAL_NOISE
    own: Own | None = None
    lost: str | None = None  # an own table that this visitor does not have; another stands in


def read_data(link: LinkReader) -> Data:
    data = _named(link)
    changes = link.take_all(CHANGE) if link.page == DATA_PAGE and not data.lost else {}
    if not (changes and host.current.has_reader):
        return data
    if _is_locked(link):
        link.news.append(f"{_REFUSED} This link locks its table and settings.")
        return data
    return _changed(link, data, changes)


def _changed(link: LinkReader, data: Data, changes: dict[str, str]) -> Data:
    # Imported late, as they bring the reader, and with it pandas.
    from forest_walk.visits.own.changes import changed
    from forest_walk.visits.own.draft import draft_of
    from forest_walk.visits.own.following import OF_THE_CASE, case_after

    before = draft_of(data.own or data.table)
    noise = data.noise if data.name in SHAPES else None
    made_by = write_link(DATA_PAGE, {"data": data.name, "noise": noise, **changes})
    history: dict[str, Any] = {
        "previous": data.name,
        "first": data.own.lineage if data.own else data.name,
        "made_by": (*before.made_by, made_by),
        "notes_before": data.table.notes,
    }
    try:
        draft = draft_of(shelf.keep(replace(changed(before, changes), **history)))
    except ValueError as refusal:
        link.news.append(f"{_REFUSED} {refusal}")
        return data
    link.put(case_after(link.take_all(OF_THE_CASE), before, draft))
    return Data(draft.name, draft.table, own=draft)


def once_changed(link: str, made: str) -> str:
    """The link without its changes. `made` names the table that they made, and its case."""
    values = values_in(link)
    if link.partition("?")[0] != DATA_PAGE or not any(map(CHANGE.fullmatch, values)):
        return link
    return with_values(made, **{name: values.get(name) for name in ("view", "row", "column")})


def _is_locked(link: LinkReader) -> bool:
    """Read from a copy, since the visit has still to take the value and note any repair."""
    copy = LinkReader(write_link("", {"lock": link.peek("lock")}))
    return copy.choice("lock", ("no", "yes")) == "yes"


def _named(link: LinkReader) -> Data:
    name = link.peek("data") or ""
    if not f"{name}-".startswith(OWN):
        stand_in = None if name else stand_in_for(link.page, link.peek("view"))
        usual = (stand_in and stand_in.noise) or USUAL_NOISE
        name = link.choice("data", STORIES, default_table(link.page, link.peek("view")))
        noise = link.integer("noise", 0, 100, usual) if name in SHAPES else USUAL_NOISE
        return Data(name, bundled_table(name, noise), noise)
    packed = link.text("table")
    if (own := shelf.find(name) or _unpacked(link, packed)) is not None:
        link.text("data")
        return Data(own.name, own.table, own=own)
    link.discard()
    first = next(iter(STORIES))
    return Data(first, bundled_table(first), lost=name)


def _unpacked(link: LinkReader, packed: str | None) -> Own | None:
    try:
        if not packed:
            return None
        made_by = write_link(DATA_PAGE, {"data": "own", "table": packed})
        return shelf.keep(replace(Saved.of(unpack(packed), travels=True), made_by=(made_by,)))
    except ValueError as refusal:
        link.note(str(refusal))
        return None


def brought(link: str | None, own: Own | None) -> dict[str, str]:
    """Keeps what a file held. Gives the link to open, and the name of the table if there is one."""
    if link is not None and link.partition("?")[0] not in PAGES:
        raise ValueError("This lesson file is damaged: its link names no page.")
    data = {} if own is None else {"data": shelf.keep(own).name}
    return data | {"link": with_values(link or f"{DATA_PAGE}?", **data)}
