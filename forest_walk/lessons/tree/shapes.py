"""The textbook's tree, with a branch for each value, beside the two-way tree that forests use."""

from dataclasses import replace
from itertools import pairwise

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, plain_tree
from forest_walk.lessons.tree.basics import case_controls
from forest_walk.lessons.tree.changes import partings
from forest_walk.stage.panels import aside, heading, panel
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.pictures.votes import case_card
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trees.drawing import TreeView, nodes_shown
from forest_walk.stage.trees.panel import framed, read_opened, room_of, size_text
from forest_walk.stage.words.rules import condition
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import capital, count

_ROOM = room_of(480)
_CARD_FEATURES = 4


def shapes_view(tab: Tab) -> Slide:
    visit = tab.visit
    many = plain_tree(tab.table, visit.settings, branches="multiway")
    two = plain_tree(tab.table, visit.settings, branches="binary")
    values = {
        "left": read_opened(tab, "left", many.tree(0)),
        "right": read_opened(tab, "right", two.tree(0)),
    }

    parting = next(partings(many.tree(0), two.tree(0)), (0, 0))

    def side(grown: PlainTree, name: str, title: str, differs_at: int) -> Html:
        tree, path, opened = grown.tree(0), grown.ballots(visit.case)[0].path, values[name]
        view = TreeView(path=path, focus=opened - 1 if opened else path[-1], room=_ROOM)
        if not opened and len(nodes_shown(grown, tree, view)) < len(tree):
            # With no room for it all, show where the trees part, or else the path's start.
            view = replace(view, focus=differs_at or path[:4][-1])
        return framed(
            grown, tree, title, size_text(tree), view, lambda n: tab.to(**values | {name: n}), _ROOM
        )

    return Slide(
        values=values,
        narration=_narration(tab, many, two),
        panels=[
            _case_panel(tab, many, two),
            side(many, "left", "A branch for each value", parting[0]),
            side(two, "right", "Two branches, always", parting[1]),
        ],
        columns="29 50 50",
        spare=0,
        controls=case_controls(tab, "both trees"),
        lasting={},
        subject=Subject.of(two, "the two-way tree"),
    )


def _narration(tab: Tab, many: PlainTree, two: PlainTree) -> str:
    case, table = tab.visit.case, tab.table
    (first,), (second,) = many.ballots(case), two.ballots(case)
    one, other = table.answer_text(first.vote), table.answer_text(second.vote)
    asked = count(len(first.path) - 1, "question")
    if (parting := next(partings(many.tree(0), two.tree(0)), None)) is None:
        return (
            f"These trees are {bold('the same')}, with {count(two.leaves, 'leaf')}: they part only "
            "where a feature of three or more categories wins a split. "
            f"{capital(case.name)} gets {bold(one)} after {asked}."
        )
    answers = f"Both answer {bold(one)} for {case.name}."
    if one != other:
        answers = f"They disagree on {case.name}: {bold(one)} against {bold(other)}."
    split = many.tree(0).split(parting.first) or two.tree(0).split(parting.second)
    where = f" They first differ at {split.feature}." if split else ""
    return (
        f"The textbook’s tree, with a branch for each value, has "
        f"{bold(count(many.leaves, 'leaf'))}. The two-way tree, which forests use, has "
        f"{bold(f'{two.leaves:,}')}.{where} {answers}"
    )


def _case_panel(tab: Tab, many: PlainTree, two: PlainTree) -> Html:
    case = tab.visit.case
    first, second = _route(many, case), _route(two, case)
    routes = [heading("A branch for each value"), first, heading("Two branches"), second]
    if first == second:
        routes = [heading("The same in both trees"), first]
    few = len(case.cells) <= _CARD_FEATURES * (2 if first == second else 1)
    card = case_card(tab.table, case, brief=True) if few else None
    plain = aside(
        "These are plain trees, with no luck: every row once, every feature at each node."
    )
    body = el("div.one-routes", card, routes)
    return panel(capital(case.name), "and its paths", body, foot=plain)


def _route(grown: PlainTree, case: Case) -> Html:
    tree, (ballot,) = grown.tree(0), grown.ballots(case)
    turns = [
        el(
            "li",
            condition(grown.table, split, tree.children(node).index(child)),
            " (a guess)" * (node in ballot.guessed),
        )
        for node, child in pairwise(ballot.path)
        if (split := tree.split(node))
    ]
    return el("ol.route", turns, el("li.end", answer(grown.table, ballot.vote)))
