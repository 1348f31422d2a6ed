"""A node's draws and the ways to split them, with the arithmetic."""

from forest_core import Group, Split, Tree
from forest_walk.forests.grown import Grown
from forest_walk.stage.panels import aside
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.tokens import group_picture
from forest_walk.stage.trees.layout import MOST_BRANCHES
from forest_walk.stage.words.rules import branch_label
from forest_walk.text.formulas import impurity_formula, weighted_formula
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.numbers import Digits
from forest_walk.text.phrases import capital, count


def impurity_working(grown: Grown, group: Group) -> str:
    """Such as "Gini = 1 − (5/11)² − (6/11)² = 0.496"."""
    result = bold(grown.score_text(group.impurity))
    if group.mean is not None:
        mean = grown.table.answer_text(group.mean)
        return f"Squared error = mean of ({grown.table.target} − {mean})² = {result}"
    formula = impurity_formula(grown.score, list(grown.counts(group).values()))
    return f"{capital(grown.score)} = {formula} = {result}"


def size_text(grown: Grown, group: Group) -> str:
    different = count(len(group.rows), f"different {grown.table.story.noun}")
    return f"{count(group.draws, 'draw')}, {different}"


def node_card(grown: Grown, tree: Tree, group: Group, title: Content) -> Html:
    return el(
        "div.card",
        el("div.card-title", el("strong", title), el("span", size_text(grown, group))),
        el("div.group", group_picture(grown, tree, group)),
        el("p.formula", impurity_working(grown, group)),
    )


def split_card(
    grown: Grown,
    tree: Tree,
    split: Split,
    write: Digits,
    badge: str | None = None,
    winner: bool = False,
) -> Html:
    key = "draw" if winner else f"copy-{split.feature}"
    groups = [
        el(
            "div.group",
            el("small", bold(branch_label(grown.table, split, index)), _mean(grown, branch.group)),
            group_picture(grown, tree, branch.group, key, narrow=True),
            el("small.own-score", f"{capital(grown.score)} {write(branch.group.impurity)}"),
            style=f"flex-grow:{branch.group.draws if grown.table.is_small else 1}",
        )
        for index, branch in enumerate(split.branches[:MOST_BRANCHES])
    ]
    return el(
        "div.card",
        el(
            "div.card-title",
            el("strong", feature_name(grown.table, split.feature)),
            el("span", badge),
        ),
        el("div.groups", groups),
        more_groups(split),
        el("p.formula", weighted_formula(split, write)),
        cls=classes(winner=winner),
        data_candidate=split.feature,
        data_focus=winner,
    )


def branch_cards(grown: Grown, tree: Tree, split: Split) -> Content:
    cards = [
        node_card(grown, tree, branch.group, branch_label(grown.table, split, index))
        for index, branch in enumerate(split.branches[:MOST_BRANCHES])
    ]
    return [cards, more_groups(split)]


def more_groups(split: Split, shown: int = MOST_BRANCHES) -> Html | None:
    hidden = len(split.branches) - shown
    return aside(f"And {count(hidden, 'more group')}.") if hidden > 0 else None


def _mean(grown: Grown, group: Group) -> str | None:
    return None if group.mean is None else f" · mean {grown.table.answer_text(group.mean)}"
