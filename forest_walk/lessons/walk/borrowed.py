"""The two steps that differ for a scikit-learn forest, which keeps only each node's winner."""

from forest_walk.lessons.walk.nodes import decisions, node_panels
from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.stage.panels import aside, definitions, heading, panel
from forest_walk.stage.pictures.splits import node_card, split_card
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.words.nodes import where
from forest_walk.text.markup import bold, el

_UNRECORDED = "scikit-learn does not record which features a node drew."


def features_shot(walk: Walk) -> Shot:
    grown, tree, node = walk.grown, walk.tree, walk.moment.subject
    drawn, total = grown.forest.max_features_, len(walk.table.columns)
    place = where(walk.table, tree, node)
    narration = f"At {place}, every feature was in play, all {total:,} of them."
    if drawn < total:
        some = bold(f"{drawn:,} of the {total:,} features")
        narration = f"At {place}, it drew at least {some}. {_UNRECORDED}"
    middle = panel(
        "This node",
        "needs a question",
        node_card(grown, tree, tree.group(node), "Its draws"),
        heading(f"Features drawn: {drawn:,} of {total:,}"),
        el("p", f"{_UNRECORDED} So none is shown.") if drawn < total else None,
        foot=definitions(grown.score),
    )
    return Shot(narration, node_panels(walk, middle, TreeView(node, node, ghosts=True)))


def scores_shot(walk: Walk) -> Shot:
    grown, tree, node = walk.grown, walk.tree, walk.moment.subject
    split, before = decisions(tree, node)[-1].split, tree.group(node).impurity
    write = grown.score_format([before, split.impurity])
    middle = panel(
        "The split that won",
        "its rivals were not recorded",
        split_card(grown, tree, split, write, "taken", True),
        foot=aside(f"Score = each group’s share of the draws × its {grown.score}, summed."),
    )
    narration = (
        f"scikit-learn took this split on {bold(walk.table.short(split.feature))}, which takes "
        f"{grown.score} from {write(before)} to {bold(write(split.impurity))}."
    )
    view = TreeView(node, node, ghosts=True)
    return Shot(narration, node_panels(walk, middle, view, [split.feature]))


SHOTS = {"features": features_shot, "scores": scores_shot}
