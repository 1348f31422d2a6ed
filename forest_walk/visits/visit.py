"""One link, opened: its forest, its case, and the way to write links that keep both."""

from dataclasses import dataclass, replace
from functools import cached_property

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown, grow
from forest_walk.forests.settings import SETTING_NAMES, Settings
from forest_walk.link_reader import LinkReader, values_in, with_values, write_link
from forest_walk.tables.table import Table
from forest_walk.visits.course import PAGES
from forest_walk.visits.data import read_data
from forest_walk.visits.own.saved import Own


@dataclass(frozen=True)
class Visit:
    link: LinkReader  # the page reads its own values from here
    table: Table
    settings: Settings
    case: Case
    # Set when a control changed a setting: the place to return to, in the page's own terms.
    place: str | None
    own: Own | None = None  # where the table came from, if it is the visitor's own
    lost: str | None = None  # the own table that the link names, if it is not here
    locked: bool = False  # the data and settings cannot be changed from the page
    home: str | None = None  # the visitor's own table and settings, while another stands in
    fitted: Grown | None = None  # a forest that was not grown from the link

    @cached_property
    def grown(self) -> Grown:
        return self.fitted or grow(self.table, self.settings)

    def to(self, page: str | None = None, /, **view: object) -> str:
        """A link to this page or another, on the same forest and case."""
        return write_link(self.link.page if page is None else page, self._shared | view)

    def on_table(self, data: str, page: str | None = None, /, **view: object) -> str:
        """A link to a bundled table that stands in for this one, on that page alone."""
        home = self.home or self.to().partition("?")[2]
        return write_link(page or self.link.page, {"data": data, "home": home, **view})

    def away_to(self, link: str) -> str:
        """The same, for a link that names its table."""
        values = values_in(link)
        return self.on_table(values.pop("data"), link.partition("?")[0], **values)

    def with_usual_rules(self) -> str:
        return write_link(self.link.page, {"data": self.settings.data, "home": self.home})

    @cached_property
    def at_home(self) -> "Visit":
        """What the other pages open on. A visitor who was only sent the link has no home here."""
        home = None if self.home is None else open_link(with_values(f"?{self.home}", home=None))
        return replace(self, home=None) if home is None or home.lost else home

    def reopen(self, text: str) -> "Visit":
        """Another view of this very forest, whatever settings the link names."""
        link = LinkReader(text)
        for name in (*SETTING_NAMES, "lock"):
            link.text(name)
        case = Case.read(link, self.table)
        return replace(self, link=link, case=case, place=_read_place(link), fitted=self.grown)

    @property
    def locked_names(self) -> tuple[str, ...]:
        return SETTING_NAMES if self.locked else ()

    @cached_property
    def _shared(self) -> dict[str, object]:
        lock = {"lock": "yes"} if self.locked else {}
        return self.settings.in_link() | lock | dict(self.case.in_link) | {"home": self.home}


def open_link(text: str) -> Visit:
    link = LinkReader(text)
    if link.page in PAGES and not values_in(text):
        link.put({"view": PAGES[link.page].opening})
    data, table, noise, own, lost = read_data(link)
    settings = Settings.read(link, data, noise, table)
    case = Case.read(link, table)
    locked = link.choice("lock", ("no", "yes")) == "yes"
    return Visit(
        link, table, settings, case, _read_place(link), own, lost, locked, link.text("home")
    )


def _read_place(link: LinkReader) -> str | None:
    place = link.text("at")
    # A smaller forest may not have the place we were at. That is no fault of the link.
    link.quiet = place is not None
    return place
