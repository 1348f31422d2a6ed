"""The last screen: the whole method on one card."""

from forest_walk.forests.grown import grow
from forest_walk.lessons.start.cards import day_card
from forest_walk.lessons.start.days import SETTINGS, asked, first_questions, tennis_tree
from forest_walk.lessons.start.luck import drawn_first
from forest_walk.lessons.start.moons import TREES, regions, small_map
from forest_walk.lessons.start.screen import Place, Shown
from forest_walk.text.markup import classes, el

_CARDS = 4


def summary(place: Place) -> Shown:
    table = tennis_tree().table
    grown = grow(table, SETTINGS)
    tree, drawn = grown.tree(0), drawn_first(grown, 0)
    sample = [day_card(table, row, data_key=None) for row in tree.sample[:_CARDS].tolist()]
    questions = [
        el("strong.asked", asked(split), cls=classes(lit=name in drawn, undrawn=name not in drawn))
        for name, split in first_questions().items()
    ]
    maps = [small_map(regions(range(at, at + 1), True)) for at in range(2)]
    maps += [el("span", "→"), small_map(regions(range(TREES), True))]
    unseen = [row for row in range(len(table)) if not tree.draw_counts[row]][:_CARDS]
    left_out = [day_card(table, row, cls="left-out", data_key=None) for row in unseen]
    steps = {
        "Draw rows": ("so each tree learns from different examples.", sample),
        "Draw features": ("so the trees ask different questions.", questions),
        "Vote": ("so most of their mistakes are outvoted.", maps),
        "Test out of bag": ("on rows that a tree never drew.", left_out),
    }
    items = [
        el("li", el("p", el("strong", name), " ", why), el("div", art, aria_hidden="true"))
        for name, (why, art) in steps.items()
    ]
    text = (
        "Trees that differ by chance, and a vote. You know why it works. The rest of the course "
        "shows every number on the way."
    )
    return Shown("That is a random forest.", text, el("ol.recipe", items))
