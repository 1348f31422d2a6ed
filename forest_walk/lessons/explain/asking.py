"""What all the views share: the case, which estimate is explained, and how it is written."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from forest_walk.forests.case import cell_parameters
from forest_walk.lessons.explain.estimates import Estimate, Path, contributions
from forest_walk.stage.controls import field, number, resetting, select
from forest_walk.stage.panels import panel
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.pictures.votes import case_card
from forest_walk.stage.tabbed import drop_if_stale
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.numbers import decimal, separated, with_minus
from forest_walk.text.phrases import capital
from forest_walk.visits.visit import Visit


@dataclass(frozen=True, eq=False)
class Asking:
    visit: Visit
    estimate: Estimate
    chosen: int | None  # the class's number, if the link names one

    @property
    def table(self) -> Table:
        return self.visit.table

    @property
    def name(self) -> str:
        """What is estimated, as it is written mid-sentence."""
        table = self.table
        return table.short(table.target) if table.is_regression else f"the share of {self.label}"

    @property
    def label(self) -> str:
        return self.table.short(self.estimate.label, self.table.target)

    @cached_property
    def paths(self) -> list[Path]:
        return self.estimate.paths(self.visit.case)

    @cached_property
    def strongest(self) -> list[Hashable]:
        """The features, from the one that moves this case's estimate most."""
        moves = contributions(self.table, self.paths)[1]
        return sorted(moves, key=lambda name: -abs(self.rounded(moves[name])))

    def rounded(self, value: float) -> Decimal:
        """As it is printed, so that differences of these add up as they are printed too."""
        if not self.table.is_regression:
            return Decimal(decimal(round(100 * value, 9), 1).replace(",", "").replace("−", "-"))
        low, high = self.table.target_range
        places = 3 - math.floor(math.log10(high - low or 1))
        return Decimal(f"{value:.{max(0, places)}f}") + 0

    def text(self, value: float | Decimal) -> str:
        return self.bare(value) + "%" * (not self.table.is_regression)

    def bare(self, value: float | Decimal) -> str:
        return with_minus(
            separated(f"{value if isinstance(value, Decimal) else self.rounded(value):f}")
        )

    def move(self, size: Decimal) -> str:
        return "+" * (size > 0) + self.bare(size + 0)

    def case_panel(self, *lit: Hashable) -> Html:
        said = answer(self.table, self.visit.grown.verdict(self.visit.case).answer)
        card = case_card(self.table, self.visit.case, said, lit)
        return panel(capital(self.visit.case.name), "and the forest’s answer", card)

    def controls(self) -> Content:
        table, picked = self.table, dict(self.visit.case.in_link)["case"]
        resets = resetting([*cell_parameters(table).values(), "question", "value", "guess"])
        row = picked if isinstance(picked, int) else None
        case = number("case", row, 1, len(table), "new", data_also=resets)
        fields = [field(capital(table.story.noun), case)]
        if not table.is_regression:
            labels = {str(n): table.short(c, table.target) for n, c in enumerate(table.classes, 1)}
            now = list(table.classes).index(self.estimate.label) + 1
            fields.append(field("Class", select("of", labels, now)))
        return [el("div.one-field", each) for each in fields]


def read_asking(visit: Visit) -> Asking:
    drop_if_stale(visit, "of", "feature", "value", "question")
    labels = list(visit.table.classes)
    chosen = visit.link.optional_integer("of", 1, len(labels)) if labels else None
    label = labels[chosen - 1] if chosen else visit.grown.verdict(visit.case).answer
    return Asking(visit, Estimate(visit.grown, label if labels else None), chosen)
