"""What the split in hand achieves, and what the tree made of it."""

from typing import cast

from forest_core import Candidate, LeafMade
from forest_walk.lessons.split.view import SplitView
from forest_walk.stage.words.nodes import beats, where, why_it_stops
from forest_walk.stage.words.rules import condition, cut_label
from forest_walk.text.markup import bold


def narration(view: SplitView) -> str:
    grown, place = view.visit.grown, f"At {where(view.visit.table, view.tree, view.node)}"
    leaf = ""
    if view.winner is None:
        made = cast("LeafMade", view.tree.steps_at(view.node)[0])
        leaf = f"{place}, {why_it_stops(grown, made)}. So it is a {bold('leaf')}."
    if view.cut is None:
        return f"{leaf} Click another node to see its splits."
    splits, group = view.splits, view.tree.group(view.node)
    split, lowest = view.split(view.cut), float(splits.impurities.min())
    write = grown.score_format([split.impurity, lowest, group.impurity])
    asked = f"by {bold(view.feature)}"
    if len(split.branches) == 2:
        asked = f"on “{bold(condition(view.visit.table, split, 0))}”"
        if len(split.branches[0].categories) > 3:  # too many to name them all
            asked += f" (split {view.cut + 1})"
    change = f"{grown.score} from {write(group.impurity)} to {bold(write(split.impurity))}"
    if view.winner is None:
        return f"{leaf} Splitting {asked} would take {change}."
    lead = f"{place}, splitting {asked} takes {change}."
    if grown.settings.cuts == "random" and (view.is_numeric or len(splits) > 1):
        best = "" if splits.best[view.cut] else f" Its best split would give {write(lowest)}."
        return f"{lead} {_random_offer(view, view.winner)}.{best}"
    if not splits.best[view.cut]:
        return f"{lead} This feature can do better: its best split gives {write(lowest)}."
    standing = f"That is the {'best' if len(splits) > 1 else 'only'} split on this feature"
    if (level := int(splits.best.sum())) > 1:
        standing = f"That is in a {bold('tie')} of {level} for this feature’s best"
    return f"{lead} {standing}{_fate(view, view.winner)}."


def _random_offer(view: SplitView, winner: Candidate) -> str:
    if view.cut == view.offered:
        return f"That is this feature’s one random cut{_fate(view, winner)}"
    offer = cut_label(view.visit.table, view.candidates[view.feature])
    return f"With random cuts, this feature offers only {offer}"


def _fate(view: SplitView, winner: Candidate) -> str:
    candidate = view.candidates[view.feature]
    if candidate is winner:
        if view.cut == view.offered:
            return ", and the tree took it"
        return f", and the tie rule chose {cut_label(view.visit.table, winner)}"
    if not candidate.drawn:
        if beats(candidate, winner):
            return ". It would have won, but the feature was not drawn here"
        return ". The feature was not drawn here"
    if candidate.tied:
        return f". It ties with {winner.feature}, which came first"
    return f". It loses to {winner.feature}"
