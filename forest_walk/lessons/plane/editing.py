"""Add and remove points, and see how far one tree and the forest move."""

from dataclasses import replace

from forest_walk.forests.grown import Subject
from forest_walk.lessons.plane import words
from forest_walk.lessons.plane.board import Board
from forest_walk.lessons.plane.edit_effects import change, with_the_same_luck
from forest_walk.lessons.plane.painting import changed_outline
from forest_walk.lessons.plane.regions import Field, carve, poll, poll_of
from forest_walk.lessons.plane.setup import Setup
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.text.markup import Html, el

_NAME = "the forest on the plane"


def edit_view(setup: Setup, tab: Tab) -> Slide:
    plane, settings, board = setup.plane, setup.settings, Board(setup, tab, {})
    # With every point once and both columns, no luck is left: only an edit can change this tree.
    plain = replace(settings, replace="no", sample=100, features=2, draw="split", cuts="best")
    carving = carve(plane, plain, 0)
    tree, forest = carving.field(len(carving.nodes)), f"A forest of {settings.trees:,}"
    hint = el("div.scrubber", "Keyboard: Tab to a plane, move with the arrows, and press Enter.")
    if not plane.edits:
        votes = poll(plane, settings)
        return board.step(
            words.before_edits(plane, change(plane, tree, votes.field)),
            [
                board.tree_panel("One tree", "grown on all the points", carving),
                board.forest_panel(forest, "each tree on its own sample", votes),
            ],
            tab.to("slanted", step="last"),
            None,
            Subject(plane.table, settings, _NAME),
            hint,
        )
    old_carving = carve(plane.unedited, replace(plain, leaf=_leaf(setup)), 0)
    old_tree = old_carving.field(len(old_carving.nodes))
    old_votes = poll(plane.unedited, replace(settings, leaf=_leaf(setup)))
    old_forest = old_votes.field
    votes = poll_of(plane, with_the_same_luck(plane, settings, old_votes.test.grown))
    pairs = (old_tree, tree), (old_forest, votes.field)
    key = "green outline: the answer changed" if plane.labels else "green rings: your points"

    def outline(before: Field, after: Field) -> Html | None:
        return changed_outline(plane, before, after) if plane.labels else None

    return board.step(
        words.after_edits(plane, *(change(plane, *pair) for pair in pairs)),
        [
            board.tree_panel("One tree", key, carving, over=outline(*pairs[0])),
            board.forest_panel(forest, key, votes, outline(*pairs[1])),
        ],
        tab.to("slanted", step="last"),
        None,
        Subject(plane.table, settings, _NAME, votes.test.grown.forest.draw_counts_),
        hint,
    )


def _leaf(setup: Setup) -> int:
    return min(setup.visit.settings.leaf, len(setup.plane.unedited.table))
