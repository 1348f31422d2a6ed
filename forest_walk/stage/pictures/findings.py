"""Cards that weigh a gap against its spread, and a belief against the evidence."""

from typing import Literal

from forest_walk.forests.gap import Gap
from forest_walk.stage.words.findings import by_sign, error_sign, gap_text
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el

Ruling = Literal["false", "unsupported", "holds", "untested"]

_RULINGS = {
    "false": "✗ False here",
    "unsupported": "No sign of it here",
    "holds": "✓ True on these seeds",
    "untested": "Cannot be tested here",
}


def gap_card(title: Content, amount: str, reading: str, clear: bool) -> Html:
    return el(
        "div.why-gap",
        el("span", title),
        el("strong", amount),
        el("em", reading),
        cls=classes(clear=clear),
    )


def error_gap(table: Table, title: Content, gap: Gap) -> Html:
    sign = error_sign(table, gap)
    reading = by_sign(sign, "▼ less error", "within the spread", "▲ more error")
    if gap.is_nil:
        reading = "a tie on every seed"
    elif table.is_small:
        reading = "too few rows to tell"
    return gap_card(title, gap_text(table, gap), reading, bool(sign))


def belief_card(belief: str, ruling: Ruling, reason: Content) -> Html:
    return el(
        "div.why-belief",
        el("small", "A common belief"),
        el("q", belief),
        el("p", el("strong", _RULINGS[ruling], data_ruling=ruling), " ", reason),
    )


def block_key(*meanings: tuple[int, str]) -> Html:
    items = [el("span", el(f"i.why-swatch.why-shade{shade}"), text) for shade, text in meanings]
    return el("span.why-key", items)
