"""Trees cut space: one tree's cuts, random cuts, the vote, its steadiness, and your points."""

from dataclasses import replace
from functools import partial

from forest_walk.forests.fitting import UNSQUARABLE, is_unsquarable
from forest_walk.forests.grown import Subject
from forest_walk.lessons.plane import words
from forest_walk.lessons.plane.board import Board
from forest_walk.lessons.plane.edit_effects import change
from forest_walk.lessons.plane.editing import edit_view
from forest_walk.lessons.plane.painting import answer_map, region_labels
from forest_walk.lessons.plane.plane import complete_rows
from forest_walk.lessons.plane.pointing import CROSSHAIR, answer_at
from forest_walk.lessons.plane.regions import THUMBNAILS, Carving, carve, poll
from forest_walk.lessons.plane.setup import FEWEST_POINTS, Setup, read_pair, read_setup
from forest_walk.lessons.plane.slanted import slanted_view
from forest_walk.lessons.plane.steadiness import steadiness_view
from forest_walk.questions.checking import CHECK
from forest_walk.stage.controls import anchor, button, field, number, scrubber, slider
from forest_walk.stage.frame import does_not_apply
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.scene import Scene
from forest_walk.stage.tabbed import Slide, Tab, View, either_side, tabbed_scene
from forest_walk.stage.trees.drawing import TreeView, questions_above, tree_picture
from forest_walk.stage.words.findings import error_text
from forest_walk.text.markup import Html, el
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

_SUITABLE = ("moons", "spiral", "penguins", "cars")
_SLOW_CUTS = 8  # Next shows this many one by one, and then finishes the tree
_RANDOM_CUT = (
    "A random cut tries one threshold by chance for each feature drawn, where a best cut tries "
    "them all. Forests of random cuts are called extremely randomised trees."
)
_SIZES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 500)


def scene(visit: Visit) -> Scene:
    if (numeric := len(visit.table.numeric)) < 2:
        why = f"A plane needs two columns of numbers, and it has {numeric}."
        return does_not_apply(visit, why, _SUITABLE)
    if is_unsquarable(visit.table):
        return does_not_apply(visit, UNSQUARABLE, _SUITABLE)
    pair = read_pair(visit)
    if len(complete_rows(visit.table, pair)) < FEWEST_POINTS:
        why = f"Too few of its rows have a number for both {pair[0]} and {pair[1]}."
        return does_not_apply(visit, why, _SUITABLE)
    setup = read_setup(visit, pair)
    views = {
        "cuts": View("One tree’s cuts", partial(_cuts_view, setup)),
        "random": View("Best or random", partial(_random_view, setup)),
        "vote": View("Many trees vote", partial(_vote_view, setup)),
        "steady": View("Which is steadier?", partial(steadiness_view, setup)),
        "slanted": View("Can cuts slant?", partial(slanted_view, setup)),
        "edit": View("Your points", partial(edit_view, setup)),
    }
    return tabbed_scene(visit, views | CHECK, setup.in_link)


def _cuts_view(setup: Setup, tab: Tab) -> Slide:
    link, tree = setup.visit.link, _read_tree(setup)
    carving = carve(setup.plane, setup.settings, tree - 1)
    total = len(carving.nodes)
    # An edit regrows the tree, which may then have fewer cuts. That is no fault of the link.
    link.quiet = link.quiet or bool(setup.plane.edits)
    step = total + 1 if link.take_if("cut", "all") else link.integer("cut", 1, total + 1)
    done = step > total
    board = Board(setup, tab, {"tree": tree, "cut": "all" if done else step})
    slow = min(total, _SLOW_CUTS)
    if done:
        onward = "Try random cuts", tab.to("random", tree=tree)
    elif step in (slow, total):
        onward = "Finish the tree", board.to(cut="all")
    else:
        onward = "Next cut", board.to(cut=step + 1)
    earlier = slow if done else step - 1
    where = f"All {count(total, 'cut')}" if done else f"Cut {step} of {total:,}"
    labels = region_labels(carving, min(step, total))
    key = (
        "bigger: drawn more often · " + ("hollow" if setup.plane.labels else "×") + ": never drawn"
    )
    return board.step(
        words.finished(carving) if done else words.cut(carving, step),
        [
            board.tree_panel("Its regions", key, carving, None if done else step, labels),
            _nodes_panel(board, carving, step),
        ],
        board.to(cut=earlier) if earlier else None,
        onward,
        Subject.of(carving.grown, f"the plane’s forest, up to tree {tree}"),
        scrubber(where, slider("cut", step, 1, total + 1, where, board.to(), steps=True)),
        button("Finish the tree", None if done else board.to(cut="all")),
        _tree_choice(setup, tree),
    )


def _nodes_panel(board: Board, carving: Carving, step: int) -> Html:
    steps = {node: number for number, node in enumerate(carving.nodes, 1)}
    parent = carving.tree.parent
    view = TreeView()
    if step <= len(steps):
        node = carving.nodes[step - 1]
        view = TreeView(focus=node, done=node + 1)

    above = questions_above(carving.grown, carving.tree, view)

    def link(node: int) -> str:
        return board.to(cut=steps.get(node) or steps.get(int(parent[node]), "all"))

    return panel(
        f"Tree {carving.index + 1}",
        "biggest gains first · nodes count draws",
        el("div.tree-holder", tree_picture(carving.grown, carving.index, view, link)),
        foot=definitions("Threshold"),
        how=above or "click one",
    )


def _random_view(setup: Setup, tab: Tab) -> Slide:
    plane, tree = setup.plane, _read_tree(setup)
    forests = setup.visit.link.choice("of", ("tree", "forest")) == "forest"
    board = Board(setup, tab, {"tree": tree, "of": "forest" if forests else None})
    rivals = {
        "Best cuts": replace(setup.settings, cuts="best"),
        "Random cuts": replace(setup.settings, cuts="random"),
    }
    if forests:
        polls = {name: poll(plane, settings) for name, settings in rivals.items()}
        panels = [
            board.forest_panel(name, f"out-of-bag error {error_text(plane.table, p.test.error)}", p)
            for name, p in polls.items()
        ]
        return board.step(
            words.rival_forests(*(votes.test for votes in polls.values())),
            panels,
            board.to(of=None),
            ("Build up the vote", tab.to("vote", first=1)),
            Subject(plane.table, rivals["Random cuts"], "the forest of random cuts"),
            el("div.scrubber", definitions("Out-of-bag error")),
        )
    carvings = {name: carve(plane, settings, tree - 1) for name, settings in rivals.items()}
    return board.step(
        words.rival_trees(*carvings.values()),
        [
            board.tree_panel(name, f"tree {tree} · {count(len(carving.nodes), 'cut')}", carving)
            for name, carving in carvings.items()
        ],
        tab.to("cuts", tree=tree, cut="all"),
        ("A forest of each", board.to(of="forest")),
        Subject.of(carvings["Random cuts"].grown, f"the forest of random cuts, up to tree {tree}"),
        el("div.scrubber", _RANDOM_CUT),
        _tree_choice(setup, tree),
    )


def _vote_view(setup: Setup, tab: Tab) -> Slide:
    plane, link, total = setup.plane, setup.visit.link, setup.settings.trees
    first = link.integer("first", 1, total, total)
    alone = link.optional_integer("alone", 1, first)
    board = Board(setup, tab, {"first": None if first == total else first, "alone": alone})
    votes = poll(plane, replace(setup.settings, trees=first))

    def size_link(size: int) -> str:
        return board.to(first=None if size == total else size, alone=None)

    if alone:
        carving = carve(plane, setup.settings, alone - 1)
        gap = change(plane, carving.field(len(carving.nodes)), votes.field)
        narration = words.alone(plane, carving, gap, first)
        main = board.tree_panel(
            f"Tree {alone} alone", None, carving, how="click its thumbnail again for the vote"
        )
    else:
        narration = words.together(plane, votes)
        key = "fainter: a closer vote · blank: a tie" if plane.labels else "their mean answer"
        main = board.forest_panel(count(first, "tree") + " together" * (first > 1), key, votes)
    sizes = [size for size in _SIZES if size < total] + [total]
    smaller, larger = either_side(sizes, first)
    where = f"The first {first:,} of {count(total, 'tree')}"
    return board.step(
        narration,
        [main, _thumbnails(board, first, alone)],
        size_link(smaller) if smaller else tab.to("random", tree=1, of="forest"),
        (f"Let {larger} vote", size_link(larger))
        if larger
        else ("Try fresh samples", tab.to("steady")),
        Subject(plane.table, votes.test.grown.settings, "the forest that votes on the plane"),
        scrubber(where, slider("first", first, 1, total, where, size_link(total), steps=True)),
    )


def _thumbnails(board: Board, first: int, alone: int | None) -> Html:
    plane, settings = board.setup.plane, board.setup.settings
    latest = poll(plane, replace(settings, trees=first)).latest
    cards = [
        anchor(
            "a.plane-thumb",
            board.to(alone=None if index + 1 == alone else index + 1),
            el("span.name", f"Tree {index + 1}", answer_at(plane, answers)),
            el("div", answer_map(plane, answers), CROSSHAIR),
            aria_current=index + 1 == alone and "true",
            data_key=f"thumb-{index}",
        )
        for index, answers in latest.items()
    ]
    cards += [
        anchor("a.plane-thumb.empty", board.to(first=index + 1), f"Add tree {index + 1}")
        for index in range(first, min(THUMBNAILS, settings.trees))
    ]
    earlier = first - len(latest)
    return panel(
        "Each tree’s regions",
        "and its answer at the pointer · click one",
        el("div.plane-thumbs", cards),
        foot=[
            aside(f"The {count(earlier, 'tree')} before these also count: slide back to see them.")
            if earlier
            else None,
            definitions("Out-of-bag error"),
        ],
    )


def _read_tree(setup: Setup) -> int:
    return setup.visit.link.integer("tree", 1, setup.settings.trees)


def _tree_choice(setup: Setup, tree: int) -> Html:
    return field("Tree", number("tree", tree, 1, setup.settings.trees))
