"""What the views along one feature share: which feature, and how deep the trees are."""

from typing import NamedTuple

from forest_walk.forests.one_feature import Slice, slices
from forest_walk.forests.settings import MOST_DEPTH
from forest_walk.stage.controls import field, select
from forest_walk.stage.tabbed import drop_if_stale
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, el
from forest_walk.visits.visit import Visit

_USUAL_DEPTH = 3  # few enough stairs to count


class Along(NamedTuple):
    part: Slice
    depth: int
    in_link: dict[str, object]  # only what was chosen


def read_along(visit: Visit, table: Table) -> Along:
    drop_if_stale(visit, "feature")
    by_name = {str(feature): part for feature, part in slices(table).items()}
    name = visit.link.choice("feature", by_name)
    limit = visit.link.optional_integer("limit", 1, MOST_DEPTH)
    chosen: dict[str, object] = {
        "feature": None if name == next(iter(by_name)) else name,
        "limit": limit,
    }
    return Along(by_name[name], limit or visit.settings.depth or _USUAL_DEPTH, chosen)


def choice(label: str, control: Html) -> Html:
    return el("div.one-field", field(label, control))


def feature_choice(part: Slice) -> Html:
    names = {str(feature): str(feature) for feature in slices(part.whole)}
    return choice("Feature", select("feature", names, part.feature))


def limit_choice(depth: int) -> Html:
    depths = {str(d): str(d) for d in sorted({1, 2, 3, 5, 8, depth})} | {str(MOST_DEPTH): "any"}
    return choice("Depth", select("limit", depths, depth))
