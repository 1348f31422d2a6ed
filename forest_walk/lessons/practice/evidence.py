"""The panels beside each kind of question. Once it is solved, they mark the answer."""

from collections.abc import Callable, Hashable, Sequence

from forest_walk.forests.case import Case
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.questions import pictures
from forest_walk.questions.beyond_gini import in_letter_order, region_maps
from forest_walk.questions.exercises import KINDS, Exercise
from forest_walk.questions.splitting import contenders
from forest_walk.stage.panels import aside, definitions, heading, panel
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.sample import count_grid, sample_slots
from forest_walk.stage.pictures.tokens import answer, legend
from forest_walk.stage.pictures.votes import case_card
from forest_walk.stage.trees.drawing import TreeView, tree_picture
from forest_walk.stage.trees.layout import path_to
from forest_walk.stage.words.rules import last_condition
from forest_walk.text.markup import Html, el
from forest_walk.text.phrases import capital, count


def evidence(exercise: Exercise, solved: bool) -> list[Html]:
    return _PANELS[exercise.question.kind](exercise, solved)


def _left_out(exercise: Exercise, solved: bool) -> list[Html]:
    table, tree = exercise.grown.table, exercise.grown.tree(exercise.tree)
    rows = data_table(table, tree.draw_counts if solved else None)
    slots = el("div.all-drawn", sample_slots(table, tree.sample, len(tree.sample)))
    title = f"Tree {exercise.tree + 1}’s sample"
    return [
        panel("The table", count(len(table), table.story.noun), rows),
        panel(title, "in the order drawn", slots, foot=_terms(exercise)),
    ]


def _gini(exercise: Exercise, solved: bool) -> list[Html]:
    grown, node = exercise.grown, exercise.node
    tree = grown.tree(exercise.tree)
    way = [last_condition(grown.table, tree, step) for step in path_to(tree, node)[1:]]
    middle = panel(
        "This node",
        "one token for each draw",
        el("p.lead", f"The draws where {', and '.join(way)}." if way else "All the tree’s draws."),
        pictures.node_tokens(grown, tree, node),
        el("p.lead", legend(grown.table)),
        foot=_terms(exercise),
    )
    return [_sample_panel(exercise), middle]


def _weighted(exercise: Exercise, solved: bool) -> list[Html]:
    grown, split = exercise.grown, exercise.split
    assert split is not None
    card = pictures.unscored_card(grown, grown.tree(exercise.tree), split)
    middle = panel(
        "The split",
        "one token for each draw",
        el("div.one-split", card),
        el("p.lead", legend(grown.table)),
        foot=_terms(exercise),
    )
    return [_sample_panel(exercise, [split.feature]), middle]


def _winner(exercise: Exercise, solved: bool) -> list[Html]:
    grown = exercise.grown
    _, shown = contenders(grown, exercise.tree, exercise.node)
    cards = pictures.contender_cards(grown, grown.tree(exercise.tree), shown)
    middle = panel("Candidates", "each feature’s best split", cards, foot=_terms(exercise))
    return [_sample_panel(exercise, [c.feature for c in shown if c.drawn]), middle]


def _trace(exercise: Exercise, solved: bool) -> list[Html]:
    grown, index = exercise.grown, exercise.tree
    path = grown.ballots(_case(exercise))[index].path if solved else ()
    # Without links: a node's step in the walk is no help in tracing a case.
    picture = tree_picture(grown, index, TreeView(path=path, zoomed=True), None)
    holder = el("div.tree-holder", picture)
    return [_case_panel(exercise), panel(f"Tree {index + 1}", "nodes count draws", holder)]


def _vote(exercise: Exercise, solved: bool) -> list[Html]:
    grown = exercise.grown
    cards = pictures.stump_cards(grown, grown.ballots(_case(exercise)) if solved else ())
    stumps = f"{count(grown.settings.trees, 'stump')} · leaves count draws"
    return [_case_panel(exercise), panel("The forest", stumps, cards)]


def _jury(exercise: Exercise, solved: bool) -> list[Html]:
    grown, row = exercise.grown, exercise.row
    samples = pictures.sample_lines(grown, row if solved else None)
    return [
        panel("The table", None, data_table(grown.table, now=row)),
        panel("Each tree’s sample", "in the order drawn", samples, foot=_terms(exercise)),
    ]


def _jury_answer(exercise: Exercise, solved: bool) -> list[Html]:
    grown, table, row = exercise.grown, exercise.grown.table, exercise.row
    case = Case.of_row(table, row)
    grid = count_grid(table, grown.forest.draw_counts_, range(grown.settings.trees), row=row)
    truth = answer(table, table.target_values[row])
    return [
        panel(
            "Who drew what",
            f"how often each tree drew each {table.story.noun}",
            grid,
            case_card(table, case, truth, brief=True),
        ),
        panel(
            "What each tree says",
            f"about {case.name}",
            pictures.vote_list(grown, grown.ballots(case)),
            foot=_terms(exercise),
        ),
    ]


def _error(exercise: Exercise, solved: bool) -> list[Html]:
    noun = exercise.grown.table.story.noun
    sheet = pictures.vote_sheet(out_of_bag(exercise.grown), solved)
    key = aside(el("span.unseen", "Ringed"), f" means that the tree never drew that {noun}.")
    return [panel("What each tree says", f"about each {noun}", sheet, foot=key)]


def _squared(exercise: Exercise, solved: bool) -> list[Html]:
    table = exercise.grown.table
    rows = el("div.few-rows", data_table(table))
    return [panel("The table", table.story.source, rows, foot=_terms(exercise))]


def _regions(exercise: Exercise, solved: bool) -> list[Html]:
    grown, maps = exercise.grown, region_maps(exercise.grown, 0)
    picture = tree_picture(grown, 0, TreeView(zoomed=True), None)
    shown = [
        pictures.region_map(letter, maps[name], grown.table)
        for letter, name in in_letter_order(maps).items()
    ]
    return [
        panel(
            "The tree", "on made-up points", el("div.tree-holder", picture), foot=_terms(exercise)
        ),
        panel("Four maps", None, el("div.region-maps", shown)),
    ]


def _sample_panel(exercise: Exercise, lit: Sequence[Hashable] = ()) -> Html:
    tree = exercise.grown.tree(exercise.tree)
    rows = data_table(
        exercise.grown.table, tree.draw_counts, here=tree.group(exercise.node).rows, lit=lit
    )
    faded = "faded rows are not at this node" if exercise.node else None
    return panel(f"Tree {exercise.tree + 1}’s sample", faded, rows)


def _case_panel(exercise: Exercise) -> Html:
    case, table = _case(exercise), exercise.grown.table
    return panel(
        "The case",
        None,
        heading(capital(case.name)),
        el("div.roomy", case_card(table, case)),
        foot=_terms(exercise),
    )


def _case(exercise: Exercise) -> Case:
    assert exercise.case is not None
    return exercise.case


def _terms(exercise: Exercise) -> Html:
    return definitions(*KINDS[exercise.question.kind].terms)


_PANELS: dict[str, Callable[[Exercise, bool], list[Html]]] = {
    "left-out": _left_out,
    "gini": _gini,
    "weighted": _weighted,
    "winner": _winner,
    "trace": _trace,
    "vote": _vote,
    "jury": _jury,
    "jury-answer": _jury_answer,
    "error": _error,
    "entropy": _gini,
    "squared": _squared,
    "pruning": _weighted,
    "regions": _regions,
}
