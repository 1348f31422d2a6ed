"""The Share sheet: this step's link, and everything that can be taken away."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

import segno

from forest_walk.export.contents import trees_that_fit
from forest_walk.export.walk_file import NO_TREES
from forest_walk.forests.grown import Subject
from forest_walk.link_reader import with_values
from forest_walk.stage.panels import aside
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Content, Html, el
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import pack
from forest_walk.visits.visit import Visit

MOST_VARIANTS = 30  # a few seconds of work; the command makes more
_LONGEST_IN_A_CODE = 2900  # bytes
KEEPING = (
    "This address is plain http, so Chrome and Edge may call a saved file or picture insecure "
    "and hold it back. Open the browser’s downloads and choose Keep."
)
_PERSONAL = ("answer", "help", "home")  # link values that are about the sender


class Shared(NamedTuple):
    """A scene, and what the sheet's fields said when it was last shown."""

    visit: Visit
    scene: Scene
    fields: Mapping[str, str]

    def ticked(self, name: str, at_first: bool = False) -> bool:
        """A choice holds for every version of the table that it was made for, and no other."""
        return name in self.fields if self.fields.get("shown") == self.lineage else at_first

    @property
    def lineage(self) -> str:
        return self.visit.own.lineage if self.visit.own else self.visit.settings.data

    @property
    def link_as_asked(self) -> str:
        lock = "yes" if self.ticked("lock", self.visit.locked) else None
        return with_values(self.scene.link, lock=lock, **dict.fromkeys(_PERSONAL))

    @property
    def subject(self) -> Subject:
        walked = Subject(self.visit.table, self.visit.settings, "the forest of the walk")
        return self.scene.subject or walked


def share_sheet(shared: Shared, problem: str | None = None) -> Html:
    return el(
        "form.share",
        el("header", el("h2", "Share this step"), el("button", "Close", data_close=True)),
        el("p.problem", problem, role="alert", data_key="problem") if problem else None,
        _link_section(shared),
        _take_away_section(shared),
        el("input", type="hidden", name="shown", value=shared.lineage),
        el("input", type="hidden", name="trees", value=shared.visit.settings.trees),
    )


def _link_section(shared: Shared) -> Html:
    own, link, about = shared.visit.own, shared.link_as_asked, []
    if own and own.name in shelf.public:
        own = None  # whoever opens the link has the table
    if own and (packed := pack(own.table)) is None:
        about.append(
            el(
                "p.problem",
                "This table is too large for a link, so this one opens only for someone who has "
                "the table. Send the lesson file instead.",
            )
        )
    elif own:
        carry = shared.ticked("carry", own.travels)
        link = with_values(link, table=packed) if carry else link
        about.append(_tick("carry", "Put my table in the link", carry, "share"))
        said = (
            "Anyone with the link can read the table."
            if carry
            else "The link has no data now, so it opens only for you."
        )
        about.append(aside(said))
    site = shared.fields.get("site", "")
    if _is_local(site) and site.endswith("#"):
        about.append(aside("This address works on this machine only, until the site is on a host."))
    elif _is_local(site):
        about.append(
            aside(
                "This address works on this machine only. To serve a room, start the app with ",
                el("code", "python3 run.py --host ADDRESS"),
            )
        )
    address = site + link
    return el(
        "section",
        el(
            "div.row",
            el(
                "input",
                type="text",
                value=address,
                readonly=True,
                data_link_to_copy=True,
                aria_label="Link",
            ),
            el("span.when-copied", "✓ Copied"),
        ),
        _qr_code(address),
        _tick("lock", "Lock the data and settings", "lock=yes" in shared.link_as_asked, "share"),
        about,
    )


def _is_local(site: str) -> bool:
    return bool(re.fullmatch(r"localhost|127(\.\d+){3}|::1", urlsplit(site).hostname or ""))


def _qr_code(address: str) -> Html:
    if len(address.encode()) > _LONGEST_IN_A_CODE:
        return aside("This link is too long for a QR code.")
    code = segno.make_qr(address, error="l").svg_data_uri(light="#fff", omitsize=True)
    return el("img.qr", src=code, alt="The link as a QR code")


def _take_away_section(shared: Shared) -> Html:
    visit, fields = shared.visit, shared.fields
    fit = len(trees_that_fit(visit))
    picks = f"1-{fit}" if fit > 1 else "1" if fit else NO_TREES
    if fields.get("trees") == str(visit.settings.trees) and fields.get("shown") == shared.lineage:
        picks = fields.get("only", picks)
    site = fields.get("site", "")
    variants = fields.get("variants", "4")
    return el(
        "section",
        el("h3", "The walk as one file"),
        aside("It plays in any browser, with no server and no network."),
        el(
            "label.row",
            el("span", "Grow trees"),
            el("input", type="text", name="only", value=picks, data_on_enter="export"),
            el("small", f"of {visit.settings.trees:,}; all of them vote"),
        ),
        _tick("story", "Opening on Start here", shared.ticked("story")),
        _tick("charts", "With the four close-up pages and their charts", shared.ticked("charts")),
        _row(None, ("export", "Save HTML")),
        el("h3", "Take it to code"),
        aside(f"The code grows {shared.subject.name}."),
        _row("forest_core", ("script", "Script"), ("notebook", "Notebook")),
        _row("scikit-learn", ("sklearn-script", "Script"), ("sklearn-notebook", "Notebook")),
        el("h3", "For a class"),
        el(
            "div.row",
            el(
                "label",
                el(
                    "input",
                    type="number",
                    name="variants",
                    value=variants,
                    min=1,
                    max=MOST_VARIANTS,
                    data_on_enter="worksheet",
                ),
                " variants with answers",
            ),
            el("button", "Save worksheets", data_task="worksheet"),
        ),
        _row("A quiz", ("moodle", "Moodle"), ("qti", "Canvas")),
        _row(None, ("lesson", "Save lesson file")),
        aside("A lesson file holds this step and its table. Open it under Your data."),
        el("p.problem", KEEPING) if site.startswith("http:") and not _is_local(site) else None,
        el("p.aside.when-busy", "Working…"),
    )


def _tick(name: str, label: str, ticked: bool, task: str | None = None) -> Html:
    return el(
        "label", el("input", type="checkbox", name=name, checked=ticked, data_task=task), label
    )


def _row(label: str | None, *tasks: tuple[str, str]) -> Content:
    buttons = [
        el("button", text, data_task=task, aria_label=label and f"{text} for {label}")
        for task, text in tasks
    ]
    return el("div.row", label and el("span", label), buttons)
