"""The screens about the two ways to make trees differ: drawn rows and drawn features."""

from dataclasses import replace

from forest_walk.forests.grown import Grown, grow
from forest_walk.lessons.start.cards import day_card
from forest_walk.lessons.start.days import SETTINGS, asked, first_questions, tennis_tree
from forest_walk.lessons.start.screen import Place, Shown, caption, tree_mark
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.phrases import count

TREES = ("1", "2", "3", "4")
_CROWD = 100


def drawing_rows(place: Place) -> Shown:
    table = tennis_tree().table
    days = range(len(table))
    tree = grow(table, SETTINGS).tree(int(place.pick) - 1) if place.pick else None
    left_out = [row for row in days if tree and not tree.draw_counts[row]]
    cards = [day_card(table, row, cls=classes(left_out=row in left_out)) for row in days]
    drawn = [el("i.token.day.blank")] * len(table)
    text = (
        f"Different days grow different trees. So each tree draws its own {len(table)} at random, "
        "putting every card back after it is drawn."
    )
    if tree:
        drawn = [
            day_card(table, row, data_key=f"draw-{place.pick}-{at}", data_from=f"day-{row}")
            for at, row in enumerate(sorted(tree.sample.tolist()))
        ]
        repeated = int((tree.draw_counts > 1).sum())
        text = (
            f"Tree {place.pick} drew {repeated} of the days more than once, and "
            f"{bold(f'left {len(left_out)} of them out')}. Each tree learns from different "
            "examples, so each makes different mistakes."
        )
    picture = el(
        "div.drawing-rows",
        caption("All the days. In a table, each would be a row"),
        el("div.days", cards),
        caption(f"What tree {place.pick} learns from" if tree else "What one tree learns from"),
        el("div.days", drawn),
    )
    then = None if tree else ("Draw the rows", TREES[0])
    return Shown("So each tree draws its own rows.", text, picture, _tree_choices(place), then)


def drawing_features(place: Place) -> Shown:
    """Every tree here has all the days, so that only the drawn features set them apart."""
    plain, splits = tennis_tree(), first_questions()
    best = min(splits, key=lambda name: splits[name].impurity)
    drawing = replace(SETTINGS, trees=_CROWD, replace="no")
    grown = grow(plain.table, drawing if place.pick else replace(drawing, features=len(splits)))
    names = list(plain.table.columns)
    firsts = [names[grown.forest.tree(tree).feature[0]] for tree in range(_CROWD)]
    index = int(place.pick or 1) - 1
    drawn = drawn_first(grown, index)

    def column(name: str) -> Html:
        trees = [tree for tree, first in enumerate(firsts) if first == name]
        marks = [tree_mark(t, cls=classes(now=place.pick and t == index)) for t in trees]
        state = (
            "asked first" if name == firsts[index] else "drawn" if name in drawn else "not drawn"
        )
        card = el(
            "div.feature",
            el("small", name),
            el("strong", asked(splits[name])),
            el("span", f"Gini {plain.score_text(splits[name].impurity)}"),
            el("em", state) if place.pick else None,
            cls=classes(undrawn=name not in drawn, chosen=name == firsts[index]),
        )
        starting = f"{bold(count(len(trees), 'tree'))} start here"
        if len(trees) == 1:
            starting = f"{bold('1 tree')} starts here"
        return el("div", card, caption(starting), el("div.grove", marks, aria_hidden="true"))

    picture = el(
        "div.drawing-features",
        caption(f"Tree {index + 1}’s first question, and below it those of all {_CROWD} trees"),
        el("div", map(column, splits), style=f"--across:{7 if place.pick else 9}"),
    )
    if place.pick is None:
        unlucky = (
            n for n in TREES if best not in drawn_first(grow(plain.table, drawing), int(n) - 1)
        )
        return Shown(
            "Drawing rows is not always enough.",
            f"A {bold('feature')} is something to ask about, such as wind. Drawn rows overlap, so "
            "trees often pick the same best feature, and go wrong together. On identical rows, "
            "as here, all of them do.",
            picture,
            then=("Draw features", next(unlucky, TREES[0])),
        )
    luck = f"Tree {place.pick} had to do without the best."
    if best in drawn:
        luck = f"Tree {place.pick} happened to draw the best."
    return Shown(
        "So each question draws its features.",
        f"Only {len(drawn)} random features may compete each time. {luck} "
        f"Drawing features costs a tree a little, but {bold('makes the crowd differ more')}.",
        picture,
        _tree_choices(place),
    )


def drawn_first(grown: Grown, tree: int) -> list[str]:
    """The features that could compete for a tree's first question."""
    return [str(offer.feature) for offer in grown.tree(tree).candidates(0) if offer.drawn]


def _tree_choices(place: Place) -> Html:
    return place.choices({number: f"Tree {number}" for number in TREES})
