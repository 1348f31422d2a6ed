"""The two settings of gradient boosting."""

from typing import NamedTuple, Self

from forest_walk.link_reader import LinkReader
from forest_walk.stage.controls import field, select
from forest_walk.text.markup import Html, el

_RATES, _DEPTHS = ("0.1", "0.3", "0.5", "1"), ("1", "2", "3", "5")


class Dials(NamedTuple):
    rate: str
    limit: str  # of the trees' depth

    @classmethod
    def read(cls, link: LinkReader, rate: str, limit: str) -> Self:
        return cls(link.choice("rate", _RATES, rate), link.choice("limit", _DEPTHS, limit))

    def controls(self) -> list[Html]:
        return [
            el("div.one-field", field(label, select(name, {o: o for o in options}, chosen)))
            for label, name, options, chosen in (
                ("Learning rate", "rate", _RATES, self.rate),
                ("Depth", "limit", _DEPTHS, self.limit),
            )
        ]
