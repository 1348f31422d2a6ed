"""What the forest makes of the table as it now stands."""

from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.forests.recount import recount
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import aside, definitions, figure_line, panel
from forest_walk.stage.pictures.doubts import giveaway_offer
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.trees.thumbnail import thumbnail
from forest_walk.stage.words.findings import error_text
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import percent, significant
from forest_walk.text.phrases import count
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.visit import Visit

_TREES_SHOWN = 6


def response(visit: Visit, draft: Draft) -> tuple[str, Html]:
    """The narration, and the forest's panel."""
    grown, table, trees = visit.grown, visit.table, visit.settings.trees
    verdict, test = grown.verdict(visit.case), out_of_bag(grown)
    said = table.answer_text(verdict.answer) + (", after a tie" if verdict.tie else "")
    if test.error is None:
        error, tested = "–", "No row is out of bag, so there is no test."
    elif table.is_regression:
        error = significant(test.error) if test.error < float("inf") else "Huge"
        tested = f"Its mean squared error on {count(len(test.rows), 'out-of-bag row')} is {error}."
    else:
        error = percent(test.error)
        tested = f"It gets {int(test.losses.sum()):,} of {len(test.rows):,} out-of-bag rows wrong."
    if (again := recount(grown)) and again.gap:
        error = error_text(table, again.gap.figure)
        tested = f"With each row once, and not its copies, the out-of-bag error is {error}."
    narration = (
        f"Grown on {count(len(table), 'row')}, the forest answers {bold(said)} for "
        f"{visit.case.name}. {tested} Change a cell, and every tree grows again."
    )
    shown = min(trees, _TREES_SHOWN)
    return narration, panel(
        "The forest",
        count(trees, "tree") if shown == trees else f"the first {shown} of {trees:,} trees",
        el("div.data-trees", [_tree(visit, tree) for tree in range(shown)]),
        el(
            "div.figures",
            figure_line(answer(table, verdict.answer), f"for {visit.case.name}", "answer"),
            figure_line(error, "out-of-bag error", "error"),
        ),
        giveaway_offer(visit) or _doubts(draft),
        foot=definitions("Out-of-bag error"),
    )


def _tree(visit: Visit, index: int) -> Html:
    split = visit.grown.tree(index).split(0) if len(visit.grown.tree(index)) > 1 else None
    first = f"{split.feature}?" if split else "one leaf"
    return anchor(
        "a.ballot",
        visit.to("split", tree=index + 1),
        el("span.name", f"Tree {index + 1}", el("b", first)),
        thumbnail(visit.grown, index),
    )


def _doubts(draft: Draft) -> Html | None:
    """A slip of the finger makes a new category, or a missing cell. It should not do so quietly."""
    notes = [note for note in draft.table.notes if note not in draft.notes_before]
    return el("div.data-doubts", [aside(note) for note in notes[:2]]) if notes else None
