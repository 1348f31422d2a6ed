"""What each of the page's views gives to its frame, and the controls they share."""

from collections.abc import Sequence
from typing import NamedTuple

from forest_walk.reading.limits import LONGEST_NAME
from forest_walk.text.markup import Html, el


class DataView(NamedTuple):
    link: str
    narration: str
    panels: Sequence[Html]
    columns: str


def text_box(name: str, value: str, label: str, **attributes: object) -> Html:
    # An empty value would take the name out of the link, so a space stands for one.
    return el(
        "input",
        cls="data-text",
        type="text",
        name=name,
        value=value[:LONGEST_NAME],
        maxlength=LONGEST_NAME,
        aria_label=label,
        autocomplete="off",
        spellcheck="false",
        data_blank=" ",
        **attributes,
    )
