"""One version of a visitor's table: its cells as text, their corrections, and what they read as."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd

from forest_walk import host
from forest_walk.memo import memo
from forest_walk.reading.columns import MARKERS
from forest_walk.reading.compressed import Compressed, TextColumns
from forest_walk.reading.files import Opening, from_file, memory_to_read
from forest_walk.reading.grid import Grid
from forest_walk.reading.layout import Cells, find_cells
from forest_walk.reading.limits import for_the_pages
from forest_walk.reading.meaning import Choices, Reading, make_sense
from forest_walk.reading.reader import declared_choices
from forest_walk.tables.saving import as_text, kinds_of, memory_as_text
from forest_walk.tables.table import Table
from forest_walk.visits.own.adjusting import in_workable_units, what_still_holds, with_named_classes
from forest_walk.visits.own.saved import OWN, Own, bytes_in


@dataclass(frozen=True)
class File:
    """Kept so that it can be read again in another way."""

    data: Compressed[bytes]
    opened: Opening  # with the sheet and the encoding that were used
    sheets: tuple[str, ...]
    hides: bool


@dataclass(frozen=True, eq=False)
class Draft:
    cells: Cells
    choices: Choices
    title: str
    digest: str  # of where the cells came from, and of each edit since
    file: File | None = None
    origin: Table | None = None  # the table it began as, whose story it keeps while that holds
    previous: str | None = None  # the name of the version before
    first: str | None = None  # and of the first version
    made_by: tuple[str, ...] = ()  # the links that make it again, from its file if it has one
    notes_before: tuple[str, ...] = ()
    travels: bool = False  # it began as a bundled table or in a link, so links may carry it
    edited: bool = False  # its cells are no longer those of `file`

    @classmethod
    def of_file(
        cls,
        data: bytes,
        title: str,
        how: Opening = Opening(),  # noqa: B008
        header: bool | int | None = None,
        choices: Choices | None = None,
    ) -> "Draft":
        """Raises the reader's ValueError if the file makes no table."""
        given = data, title, how, header, choices
        return host.current.run(cls._of_file, *given, memory=memory_to_read(data))

    @classmethod
    def _of_file(
        cls, data: bytes, title: str, how: Opening, header: bool | int | None, told: Choices | None
    ) -> "Draft":
        def build(grid: Grid) -> "Draft":
            cells = find_cells(grid, header)
            opened = Opening(grid.sheet, grid.encoding, how.hidden)
            digest = digest_of(hashlib.sha256(data).hexdigest(), *opened, cells.header_line)
            file = File(Compressed(data), opened, grid.sheets, grid.hides)
            return cls(cells, told or declared_choices(grid, cells), title, digest, file)

        limited = for_the_pages.set(True)
        try:
            return from_file(data, how, lambda grid: build(grid).checked())
        finally:
            for_the_pages.reset(limited)

    @classmethod
    def of_table(cls, table: Table) -> Self:
        table = table.written or table
        body = pd.DataFrame(as_text(table), dtype="str")
        kinds = dict(enumerate(kinds_of(table).values()))
        digest = digest_of(body.to_csv(index=False))
        texts = TextColumns.of(body.set_axis(list(kinds), axis=1))
        cells = Cells(texts, dict(enumerate(map(str, body))))
        choices = Choices(len(kinds) - 1, table.task, kinds)
        # A value such as NA that the table holds as a category stays one.
        held = {k: () for k, n in cells.names.items() if set(body[n].unique()) & set(MARKERS)}
        return cls(cells, replace(choices, missing=held), table.story.title, digest, origin=table)

    @cached_property
    def name(self) -> str:
        """What a link calls it. The same file, changed by the same steps, has the same name."""
        choices = self.choices
        kinds, missing = sorted(choices.kinds.items()), sorted(choices.missing.items())
        parts = (choices.target, choices.task, kinds, missing, *sorted(choices.settled.items()))
        steps = self.made_by[-1:] if self.previous else ()
        return OWN + digest_of(self.digest, self.title, *parts, *steps)[:12]

    @property
    def lineage(self) -> str:
        """The same for all the versions of one table."""
        return self.first or self.name

    @cached_property
    def reading(self) -> Reading:
        memory = 3 * self.cells.body.whole_size
        reading = host.current.run(make_sense, self.cells, self.choices, self.title, memory=memory)
        table = in_workable_units(reading.table)
        if self.origin is not None:
            story = replace(what_still_holds(self.origin, table), title=self.title)
            table = replace(table, story=story)
        return replace(reading, table=with_named_classes(table))

    @property
    def table(self) -> Table:
        return self.reading.table

    @property
    def target(self) -> int:
        return self.reading.target if self.choices.target is None else self.choices.target

    def key_of(self, feature: Hashable) -> int | None:
        return next((k for k, c in self.reading.columns.items() if c.name == feature), None)

    def unsettled(self, key: int) -> Self:
        """With that column's kind left to be worked out afresh."""
        settled = {other: guess for other, guess in self.choices.settled.items() if other != key}
        return replace(self, choices=replace(self.choices, settled=settled))

    def checked(self) -> Self:
        """Read now and not at first use. Raises the reader's ValueError if it makes no table."""
        self.reading  # noqa: B018
        return self

    @cached_property
    def size(self) -> int:
        """In bytes, near enough."""
        texts = self.cells.body.size + (self.file.data.size if self.file else 0)
        before = bytes_in(self.origin) if self.origin else 0
        return 200_000 + texts + before + bytes_in(self.table) + self.reading.rows.nbytes


def draft_of(source: Own | Table) -> Draft:
    """What editing starts from. A bare table is a bundled one."""
    return source if isinstance(source, Draft) else _first_draft(source)


@memo(1)
def _first_draft(source: Own | Table) -> Draft:
    if isinstance(source, Table):
        return replace(Draft.of_table(source), travels=True)
    draft = host.current.run(Draft.of_table, source.table, memory=memory_as_text(source.table))
    origin = source.table.written or source.table  # not the copy that a worker sent back
    return replace(
        draft, digest=source.name, origin=origin, travels=source.travels, made_by=source.made_by
    )


def digest_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
