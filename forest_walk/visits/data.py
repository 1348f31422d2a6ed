"""Which table a link means: a bundled one, or `own-` and the name of one of the visitor's."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from forest_walk.link_reader import LinkReader, values_in, with_values, write_link
from forest_walk.memo import memo
from forest_walk.reading.files import Opening
from forest_walk.reading.limits import MOST_BYTES, TOO_BIG
from forest_walk.reading.reader import column_key, title_of
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.simulated import SHAPES, USUAL_NOISE
from forest_walk.tables.table import Table
from forest_walk.visits.course import default_table, stand_in_for
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import unpack
from forest_walk.visits.own.changes import CHANGE, changed
from forest_walk.visits.own.corrections import set_target
from forest_walk.visits.own.draft import OWN, Draft
from forest_walk.visits.own.following import OF_THE_CASE, case_after

DATA_PAGE = "data"
_REFUSED = "Nothing was changed."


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
    if _is_locked(link):
        link.news.append(f"{_REFUSED} This link locks its table and settings.")
        return data
    before = data.own or draft_of(data.table)
    noise = data.noise if data.name in SHAPES else None
    made_by = write_link(DATA_PAGE, {"data": data.name, "noise": noise, **changes})
    history: dict[str, Any] = {
        "previous": data.name,
        "first": data.own.lineage if data.own else data.name,
        "made_by": (*before.made_by, made_by),
        "notes_before": data.table.notes,
    }
    try:
        draft = shelf.keep(replace(changed(before, changes), **history))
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


@memo(1)
def draft_of(bundled: Table) -> Draft:
    return replace(Draft.of_table(bundled), travels=True)


def _named(link: LinkReader) -> Data:
    name = link.peek("data") or ""
    if not f"{name}-".startswith(OWN):
        stand_in = None if name else stand_in_for(link.page, link.peek("view"))
        usual = (stand_in and stand_in.noise) or USUAL_NOISE
        name = link.choice("data", STORIES, default_table(link.page, link.peek("view")))
        noise = link.integer("noise", 0, 100, usual) if name in SHAPES else USUAL_NOISE
        return Data(name, bundled_table(name, noise), noise)
    packed = link.text("table")
    if (draft := shelf.find(name) or _unpacked(link, packed)) is not None:
        link.text("data")
        return Data(draft.name, draft.table, own=draft)
    link.discard()
    first = next(iter(STORIES))
    return Data(first, bundled_table(first), lost=name)


def _unpacked(link: LinkReader, packed: str | None) -> Draft | None:
    try:
        if not packed:
            return None
        made_by = write_link(DATA_PAGE, {"data": "own", "table": packed})
        return shelf.keep(replace(Draft.of_saved(unpack(packed), travels=True), made_by=(made_by,)))
    except ValueError as refusal:
        link.note(str(refusal))
        return None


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
    draft = shelf.keep(draft)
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
