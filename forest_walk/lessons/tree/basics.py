"""How one tree answers, a question at a time, and how it grows, a node at a time."""

from dataclasses import replace

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, plain_tree
from forest_walk.stage.controls import button, scrubber, slider
from forest_walk.stage.panels import definitions, figure_line, heading, panel
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.splits import split_card
from forest_walk.stage.pictures.tokens import answer, counts_text
from forest_walk.stage.pictures.votes import asked, case_card
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.panel import framed, room_of, size_text
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import capital, count

_WIDE, _NARROW = room_of(860, 386), room_of(500, 386)
_SLOW_SPLITS, _MOST_RIVALS = 6, 5  # Next shows this many one by one, and then finishes the tree
_NAME = "the one tree"


def answering_view(tab: Tab) -> Slide:
    grown, case = plain_tree(tab.table, tab.visit.settings), tab.visit.case
    table, tree, (ballot,) = grown.table, grown.tree(0), grown.ballots(case)
    questions = asked(grown, ballot)
    last = len(questions) + 1
    step = tab.visit.link.integer("question", 1, last, last if tab.at_end else 1)
    if step < last:
        node, feature, _, branch = questions[step - 1]
        value = bold(table.cell(feature, dict(case.cells)[feature]))
        lead = f"Question {step} is about {bold(feature)}."
        if step == 1:
            lead = (
                f"A {bold('decision tree')} is a chain of questions. "
                f"The first is about {bold(feature)}."
            )
        turn = f"For {case.name} that is {value}, so it takes “{branch}”."
        if node in ballot.guessed:
            turn = f"For {case.name} that is {value}, so it follows the larger branch, “{branch}”."
        narration = f"{lead} {turn}"
        card = case_card(table, case, lit=[feature])
    else:
        group = tree.group(ballot.path[-1])
        held = "their mean" if table.is_regression else counts_text(grown, group)
        narration = (
            f"After {count(len(questions), 'question')}, {case.name} reaches a {bold('leaf')}. "
            f"The tree answers {bold(table.answer_text(ballot.vote))}, going by the "
            f"{count(group.draws, table.story.noun)} that ended there when it grew ({held})."
        )
        card = case_card(table, case, answer(table, ballot.vote))
    view = TreeView(focus=ballot.path[step - 1], path=ballot.path[: step + 1])
    steps = {node + 1: number for number, node in enumerate(ballot.path, 1)}

    def link(node: int) -> str:
        return tab.to(question=steps.get(node, step))

    onward = "Next question" if step + 1 < last else "See the answer"
    return Slide(
        values={"question": step},
        narration=narration,
        panels=[
            panel("The case", case.name, card, foot=definitions("Case", "Leaf")),
            framed(grown, tree, "The tree", size_text(tree), view, link, _WIDE),
        ],
        columns="30 70",
        controls=case_controls(tab, "the tree"),
        next=(onward, tab.to(question=step + 1)) if step < last else None,
        back=tab.to(question=step - 1) if step > 1 else None,
        lasting={},
        subject=Subject.of(grown, _NAME),
    )


def growing_view(tab: Tab) -> Slide:
    grown = plain_tree(tab.table, tab.visit.settings)
    tree = grown.tree(0)
    nodes = [node for node in range(len(tree)) if not tree.is_leaf[node]]
    last, slow = len(nodes) + 1, min(len(nodes), _SLOW_SPLITS)
    step = tab.visit.link.integer("split", 1, last, last if tab.at_end else 1)
    steps = {node + 1: number for number, node in enumerate(nodes, 1)}
    if step < last:
        node = nodes[step - 1]
        (narration, middle), view = _choosing(grown, node), TreeView(focus=node, done=node + 1)
        split = tree.split(node)
        rows = data_table(
            grown.table, here=tree.group(node).rows, lit=[split.feature] if split else ()
        )
    else:
        (narration, middle), view, rows = _finished(grown), TreeView(), data_table(grown.table)

    def link(node: int) -> str:
        return tab.to(split=steps.get(node, step))

    finishing = step in (slow, len(nodes))
    onward = (
        ("Finish the tree", tab.to(split=last))
        if finishing
        else ("Next split", tab.to(split=step + 1))
    )
    earlier = slow if step == last else step - 1
    where = f"Split {step} of {len(nodes):,}" if step < last else "The finished tree"
    return Slide(
        values={"split": step},
        narration=narration,
        panels=[
            panel("The table", "the rows at this node" * (step < last), rows),
            middle,
            framed(grown, tree, "The tree", where.lower(), view, link, _NARROW),
        ],
        columns="42 38 52",
        controls=tab.stepper("split", step, range(1, last + 1), where),
        next=onward if step < last else None,
        back=tab.to(split=earlier) if earlier else None,
        lasting={},
        spare=0,
        subject=Subject.of(grown, _NAME),
    )


def _choosing(grown: PlainTree, node: int) -> tuple[str, Html]:
    table, tree = grown.table, grown.tree(0)
    group, split, offers = tree.group(node), tree.split(node), tree.candidates(node)
    assert split is not None
    write = grown.score_format([group.impurity, *(offer.impurity for offer in offers)])
    rivals = sorted((o for o in offers if o.feature != split.feature), key=lambda o: o.impurity)
    rows, score, name = count(group.draws, table.story.noun), grown.score, bold(split.feature)
    before, after = write(group.impurity), bold(write(split.impurity))
    holds = f"This node holds {rows}, with {score} {before}."
    if not node:
        holds = f"All {rows} start at the root, with {score} {before}."
    wins = f"It gives the lowest {score}: {after}."
    if any(offer.tied for offer in offers):
        wins = f"It ties for the lowest {score}: {after}."
    narration = f"{holds} The tree tries every feature, and splits on {name}. {wins}"
    lines = [
        el("div.line", el("span", feature_name(table, o.feature)), el("strong", write(o.impurity)))
        for o in rivals[:_MOST_RIVALS]
    ]
    return narration, panel(
        "The best question",
        "lower is better",
        split_card(grown, tree, split, write, winner=True),
        [heading("The runners-up"), el("div.lines.filling", lines)] if lines else None,
        foot=definitions(grown.score),
    )


def _finished(grown: PlainTree) -> tuple[str, Html]:
    tree, noun = grown.tree(0), grown.table.story.noun
    lonely = int((tree.groups.draws[tree.is_leaf] == 1).sum())
    narration = (
        "The tree does the same in every new node, until a node’s rows agree or may not be split. "
        f"That node becomes a {bold('leaf')}. This tree ends with {count(grown.leaves, 'leaf')}."
    )
    figures = [
        figure_line(f"{grown.leaves:,}", "leaves, each with one answer"),
        figure_line(int(tree.depth.max()), "questions on the longest path"),
        figure_line(f"{lonely:,}", f"of the leaves rest on a single {noun}"),
    ]
    body = el("div.one-figures", figures)
    return narration, panel("The finished tree", None, body, foot=definitions("Leaf", "Depth"))


def case_controls(tab: Tab, down: str) -> Content:
    visit, table = tab.visit, tab.visit.table
    usual = replace(tab, visit=replace(visit, case=Case.usual(visit.table))).to()
    row = visit.case.row
    label = f"Drag to send any {table.story.noun} down {down}"
    along = slider("case", 1 if row is None else row + 1, 1, len(table), label, usual)
    return [
        scrubber(label, along),
        button(capital(table.story.case_name), None if visit.case.is_usual else usual),
    ]
