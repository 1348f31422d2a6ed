"""A split's score, worked out line by line."""

from fractions import Fraction

from forest_core import Group, Split, Tree
from forest_walk.forests.grown import Grown
from forest_walk.stage.pictures.splits import impurity_working, more_groups
from forest_walk.stage.pictures.tokens import counts_text, group_picture
from forest_walk.stage.words.rules import branch_label
from forest_walk.text import formulas
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.numbers import decimal
from forest_walk.text.phrases import count

_MOST_BRANCHES = 8
_LARGEST_DENOMINATOR = 9999


def worked_split(grown: Grown, tree: Tree, node: Group, split: Split) -> Html:
    cards = []
    for index, branch in enumerate(split.branches[:_MOST_BRANCHES]):
        group = branch.group
        about = count(group.draws, "draw")
        if grown.table.is_small and group.mean is None:
            about += f": {counts_text(grown, group)}"
        cards.append(
            el(
                "div.group",
                el(
                    "div.card-title",
                    el("strong", branch_label(grown.table, split, index)),
                    el("span", about),
                ),
                group_picture(grown, tree, group),
                el("p.formula", group_working(grown, group)),
            )
        )
    more = more_groups(split, _MOST_BRANCHES)
    return el(
        "div.working",
        cards,
        more,
        _total(grown, node, split),
        cls=classes(long=grown.score == "entropy"),
    )


def group_working(grown: Grown, group: Group) -> str:
    if grown.score != "Gini":
        return impurity_working(grown, group)
    formula = formulas.impurity_formula("Gini", list(grown.counts(group).values()))
    return f"Gini = {formula} {_equals(formulas.gini(group), grown.table.is_small)}"


def _total(grown: Grown, node: Group, split: Split) -> Html:
    write = grown.score_format()
    if grown.score == "Gini" and _readable(node, split):
        terms = formulas.weighted_terms(split, (formulas.gini(b.group) for b in split.branches))
        before, after = formulas.gini(node), formulas.weighted_gini(split)
        total, gain = f"{terms} {_equals(after)}", f"{before} − {after} {_equals(before - after)}"
    else:
        total = formulas.weighted_formula(split, write)
        gain = formulas.gain_formula(node.impurity, split.impurity, write)
    return el(
        "dl.total",
        el("div", el("dt", "Weighted"), el("dd.formula", total, data_weighted=True)),
        el("div", el("dt", "Gain (the fall)"), el("dd.formula", gain)),
    )


def _readable(node: Group, split: Split) -> bool:
    """Whether the totals make fractions that anyone could check."""
    before, after = formulas.gini(node), formulas.weighted_gini(split)
    fractions = [before, after, before - after, *(formulas.gini(b.group) for b in split.branches)]
    return max(fraction.denominator for fraction in fractions) <= _LARGEST_DENOMINATOR


def _equals(value: Fraction, as_fraction: bool = True) -> str:
    """Such as "= 5/14 ≈ 0.357"."""
    if value.denominator == 1:
        return f"= {bold(value)}"
    written = decimal(value)
    fraction = f"= {value} " * as_fraction
    return f"{fraction}{'=' if Fraction(written) == value else '≈'} {bold(written)}"
