"""The textbook's tree, with a branch for each value, beside the two-way tree that forests use."""

from dataclasses import replace

from forest_walk.markup import Content, Html, bold, el
from forest_walk.pictures.panels import aside, heading, panel
from forest_walk.pictures.tree import TreeView, nodes_shown
from forest_walk.pictures.votes import case_card, route
from forest_walk.scenes.controls import button, scrubber, slider
from forest_walk.scenes.tabbed import Step, Tab
from forest_walk.scenes.tree.framing import TALLEST, framed, leaves_text, read_opened, size_text
from forest_walk.summaries.plain_tree import PlainTree, plain_tree
from forest_walk.summaries.tree_changes import same_questions
from forest_walk.words.phrases import capital, count

_WIDTH = 480
_CARD_FEATURES = 4


def shapes_view(tab: Tab) -> Step:
    visit = tab.visit
    many = plain_tree(tab.table, visit.settings, branches="multiway")
    two = plain_tree(tab.table, visit.settings, branches="binary")
    values = {
        "left": read_opened(tab, "left", many.tree(0)),
        "right": read_opened(tab, "right", two.tree(0)),
    }

    def side(grown: PlainTree, name: str, title: str) -> Html:
        tree, path, opened = grown.tree(0), grown.ballots(visit.case)[0].path, values[name]
        view = TreeView(path=path, focus=opened - 1 if opened else path[-1])
        whole = len(nodes_shown(grown, tree, replace(view, room=(_WIDTH, TALLEST)))) == len(tree)
        if not opened and not whole and len(path) > 5:  # the root matters more than the leaf
            view = replace(view, focus=path[3])
        return framed(
            grown,
            tree,
            title,
            size_text(tree),
            view,
            lambda n: tab.to(**values | {name: n}),
            _WIDTH,
        )

    return Step(
        values=values,
        narration=_narration(tab, many, two),
        panels=[
            _case_panel(tab, many, two),
            side(many, "left", "A branch for each value"),
            side(two, "right", "Two branches, always"),
        ],
        columns="29 50 50",
        controls=_case_controls(tab),
        lasting={},
    )


def _narration(tab: Tab, many: PlainTree, two: PlainTree) -> str:
    case, table = tab.visit.case, tab.table
    (first,), (second,) = many.ballots(case), two.ballots(case)
    one, other = table.answer_text(first.vote), table.answer_text(second.vote)
    asked = count(len(first.path) - 1, "question")
    if same_questions(many, two):
        return (
            f"These trees are {bold('the same')}, with {leaves_text(two.leaves)}: they part only "
            "where a feature of three or more categories wins a split. "
            f"{capital(case.name)} gets {bold(one)} after {asked}."
        )
    answers = f"Both answer {bold(one)} for {case.name}"
    if one != other:
        answers = f"They disagree on {case.name}: {bold(one)} against {bold(other)}"
    return (
        f"The textbook’s tree, with a branch for each value, has "
        f"{bold(leaves_text(many.leaves))}. The two-way tree, which forests use, has "
        f"{bold(f'{two.leaves:,}')}. {answers}."
    )


def _case_panel(tab: Tab, many: PlainTree, two: PlainTree) -> Html:
    case = tab.visit.case
    routes = [
        [heading(title), route(grown, grown.ballots(case)[0], case)]
        for title, grown in (("A branch for each value", many), ("Two branches", two))
    ]
    few = len(case.cells) <= _CARD_FEATURES
    card = case_card(case, tab.table.target, brief=True) if few else None
    plain = aside(
        "These are plain trees, with no luck: every row once, every feature at each node."
    )
    body = el("div.one-routes", card, routes)
    return panel(capital(case.name), "and its paths", body, foot=plain)


def _case_controls(tab: Tab) -> Content:
    visit, table = tab.visit, tab.visit.table
    usual = replace(visit, case=replace(visit.case, in_link=())).to()
    row = visit.case.row
    label = f"Drag to send any {table.story.noun} down both trees"
    along = slider("case", 1 if row is None else row + 1, 1, len(table), label, usual)
    return [
        scrubber(label, along),
        button(capital(table.story.case_name), None if usual == visit.to() else usual),
    ]
