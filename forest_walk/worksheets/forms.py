"""The boxes that a student fills in. The answer key shows the same boxes, filled."""

from forest_core import Group, Tree
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.stage.words.rules import branch_label, question
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import capital
from forest_walk.worksheets.variants import DEPTH, TREES, Variant


def tree_forms(grown: Grown, filled: bool) -> Html:
    """A blank tree has every box that the depth limit allows, so its shape tells nothing."""
    trees = [
        el(
            "div",
            el("h3", f"Tree {index + 1}"),
            _node(grown, grown.tree(index), 0 if filled else None),
        )
        for index in range(TREES)
    ]
    return el("div.trees", trees)


def vote_form(variant: Variant, filled: bool) -> Html:
    grown, case, text = variant.grown, variant.case, variant.grown.table.answer_text
    answers = {f"Tree {ballot.tree + 1}": ballot.vote for ballot in grown.ballots(case)}
    answers["The forest"] = grown.verdict(case).answer
    return el("p.blanks", [_blank(name, text(vote), filled) for name, vote in answers.items()])


def jury_form(grown: Grown, filled: bool) -> Html:
    table, test, text = grown.table, out_of_bag(grown), grown.table.answer_text
    rows = range(len(table))
    ballots = [grown.ballots(Case.of_row(table, row)) for row in rows]
    verdicts = [test.verdict(row) for row in rows]
    lines = {
        f"Tree {tree + 1}": [
            text(ballots[row][tree].vote) if test.left_out[tree, row] else "–" for row in rows
        ]
        for tree in range(TREES)
    }
    lines["Together"] = [text(verdict.answer) if verdict else "–" for verdict in verdicts]
    lines["Right?"] = [
        "not tested" if verdict is None else "right" if verdict.answer == truth else bold("wrong")
        for verdict, truth in zip(verdicts, table.target_values, strict=True)
    ]
    head = el("tr", el("th", capital(table.story.noun)), [el("th", row + 1) for row in rows])
    body = [
        el("tr", el("th", name), [el("td", cell if filled else None) for cell in cells])
        for name, cells in lines.items()
    ]
    return el("table.test", el("thead", head), el("tbody", body))


def error_form(grown: Grown, filled: bool) -> Html:
    test = out_of_bag(grown)
    wrong, tested = int(test.losses.sum()), len(test.rows)
    error = f"{wrong}/{tested}, or {percent(wrong / tested, 1)}"
    answers = {"Wrong": str(wrong), "Tested": str(tested), "Out-of-bag error": error}
    return el("p.blanks", [_blank(name, answer, filled) for name, answer in answers.items()])


def counts_as_ratio(grown: Grown, group: Group) -> str:
    """Such as "5 : 3", in the order of the table's classes."""
    return " : ".join(map(str, grown.counts(group).values()))


def case_text(table: Table, case: Case) -> str:
    return ", ".join(
        f"{feature} {bold(table.cell(feature, value))}" for feature, value in case.cells
    )


def _blank(name: str, answer: str, filled: bool) -> Html:
    return el("span", f"{name} ", el("span.blank", answer if filled else None, data_blank=name))


def _node(
    grown: Grown, tree: Tree, node: int | None, depth: int = 0, label: str | None = None
) -> Html:
    """`node` is None for an empty box."""
    words: Content = None
    below = [_node(grown, tree, None, depth + 1)] * 2 if node is None and depth < DEPTH else []
    if node is not None:
        split = tree.split(node)
        title = (
            question(grown.table, split) if split else grown.table.answer_text(tree.answer(node))
        )
        words = [el("b", title), el("small", counts_as_ratio(grown, tree.group(node)))]
        below = [
            _node(
                grown,
                tree,
                child,
                depth + 1,
                branch_label(grown.table, split, at) if split else None,
            )
            for at, child in enumerate(tree.children(node))
        ]
    return el(
        "div.node",
        el("div.branch", label) if depth else None,
        el("div.box", words, cls=classes(leaf=node is not None and not below)),
        el("div.below", below) if below else None,
    )
