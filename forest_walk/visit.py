"""One link, opened: its forest, its case, and the way to write links that keep both."""

from dataclasses import dataclass, replace
from functools import cached_property

from forest_walk.grown import Grown, grow
from forest_walk.links.case import Case
from forest_walk.links.data import read_data
from forest_walk.links.reader import LinkReader, write_link
from forest_walk.links.settings import Settings
from forest_walk.own.draft import Draft
from forest_walk.tables.table import Table


@dataclass(frozen=True)
class Visit:
    link: LinkReader  # the page reads its own values from here
    table: Table
    settings: Settings
    case: Case
    # Set when a control changed a setting: the place to return to, in the page's own terms.
    place: str | None
    own: Draft | None = None  # where the table came from, if it is the visitor's own
    lost: str | None = None  # the own table that the link names, if it is not here

    @cached_property
    def grown(self) -> Grown:
        return grow(self.table, self.settings)

    def to(self, page: str | None = None, /, **view: object) -> str:
        """A link to this page or another, on the same forest and case."""
        return write_link(self.link.page if page is None else page, self._shared | view)

    def with_row(self, row: int) -> "Visit":
        """The same forest, asked about one of the table's own rows."""
        return replace(self, case=Case.of_row(self.table, row))

    @cached_property
    def _shared(self) -> dict[str, object]:
        return self.settings.in_link() | dict(self.case.in_link)


def open_link(text: str) -> Visit:
    link = LinkReader(text)
    data, table, noise, own, lost = read_data(link)
    settings = Settings.read(link, data, noise, table)
    case = Case.read(link, table)
    place = link.text("at")
    # A smaller forest may not have the place we were at. That is no fault of the link.
    link.quiet = place is not None
    return Visit(link, table, settings, case, place, own, lost)
