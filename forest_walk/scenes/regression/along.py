"""What the views along one feature share: which feature, how deep the trees, and a drag handle."""

from forest_walk.links.settings import MOST_DEPTH
from forest_walk.markup import Html, el
from forest_walk.scenes.controls import field, select
from forest_walk.scenes.tabbed import Tab
from forest_walk.summaries.one_feature import Slice, slices

_USUAL_DEPTH = 3  # few enough stairs to count


def read_slice(tab: Tab) -> Slice:
    by_name = {str(feature): part for feature, part in slices(tab.table).items()}
    return by_name[tab.visit.link.choice("feature", by_name)]


def read_limit(tab: Tab) -> tuple[int, int | None]:
    """The trees' depth, and the same as the link has it: left out unless it was chosen here."""
    chosen = tab.visit.link.optional_integer("limit", 1, MOST_DEPTH)
    return chosen or tab.visit.settings.depth or _USUAL_DEPTH, chosen


def choice(label: str, control: Html) -> Html:
    return el("div.one-field", field(label, control))


def feature_choice(tab: Tab, part: Slice) -> Html:
    names = {str(feature): str(feature) for feature in slices(tab.table)}
    return choice("Feature", select("feature", names, part.feature))


def limit_choice(depth: int) -> Html:
    depths = {str(d): str(d) for d in sorted({1, 2, 3, 5, 8, depth})} | {str(MOST_DEPTH): "any"}
    return choice("Depth", select("limit", depths, depth))
