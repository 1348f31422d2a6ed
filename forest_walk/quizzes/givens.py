"""What a question needs on show, as plain tables and lists: a course site strips our styles."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from forest_core import Group, Split, Tree
from forest_walk.forests.case import Case
from forest_walk.questions.beyond_gini import in_letter_order, region_maps
from forest_walk.questions.exercises import Exercise
from forest_walk.questions.pictures import region_map
from forest_walk.questions.splitting import contenders
from forest_walk.stage.pictures.tokens import counts_text
from forest_walk.stage.words.rules import condition
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import capital


def givens(found: Exercise) -> Content:
    return [part(found) for part in _PARTS[found.question.kind]]


def _table(caption: str, names: Sequence[object], rows: Iterable[Iterable[Any]]) -> Html:
    head = el("thead", el("tr", [el("th", str(name), scope="col") for name in names]))
    body = el("tbody", [el("tr", [el("td", cell) for cell in row]) for row in rows])
    return el("table", el("caption", caption), head, body, border=1, cellpadding=4)


def _numbers(rows: Iterable[int]) -> str:
    return ", ".join(str(row + 1) for row in rows)


def _rows(found: Exercise) -> Html:
    table = found.grown.table
    rows = (
        [row + 1, *(table.cell(*cell) for cell in table.row(row).items()), str(truth)]
        for row, truth in enumerate(table.target_values)
    )
    return _table("The table", [capital(table.story.noun), *table.columns, table.target], rows)


def _sample(found: Exercise) -> Html:
    return el("p", f"The draws, in order: {bold(_numbers(found.grown.tree(found.tree).sample))}.")


def _draws_in(found: Exercise, group: Group) -> str:
    return _numbers(sorted(row for row in found.grown.tree(found.tree).sample if row in group.rows))


def _node(found: Exercise) -> Html:
    group = found.grown.tree(found.tree).group(found.node)
    return el("p", f"The draws at this node: {bold(_draws_in(found, group))}.")


def _branches(found: Exercise, split: Split) -> list[str]:
    return [condition(found.grown.table, split, at) for at in range(len(split.branches))]


def _split(found: Exercise) -> Html:
    assert found.split is not None
    draws = [_draws_in(found, branch.group) for branch in found.split.branches]
    rows = zip(_branches(found, found.split), draws, strict=True)
    return _table("The split", ["Branch", "Its draws"], rows)


def _candidates(found: Exercise) -> Html:
    rows = (
        [
            str(offer.feature),
            "yes" if offer.drawn else "no",
            *(
                f"{name}: {counts_text(found.grown, branch.group)}"
                for name, branch in zip(_branches(found, offer), offer.branches, strict=True)
            ),
        ]
        for offer in contenders(found.grown, found.tree, found.node)[1]
    )
    return _table(
        "Each feature’s best split, in draws", ["Feature", "Drawn", "Left", "Right"], rows
    )


def _case(found: Exercise) -> Html:
    assert found.case is not None
    table, cells = found.grown.table, found.case.cells
    values = [table.cell(*cell) for cell in cells]
    return _table(capital(found.case.name), [name for name, _ in cells], [values])


def _outline(found: Exercise, tree: Tree, node: int = 0) -> Content:
    if (split := tree.split(node)) is None:
        return f" answer {bold(tree.answer(node))} ({counts_text(found.grown, tree.group(node))})"
    ways = zip(_branches(found, split), tree.children(node), strict=True)
    return el("ul", [el("li", f"If {name}:", _outline(found, tree, child)) for name, child in ways])


def _tree(found: Exercise, index: int | None = None) -> Content:
    index = found.tree if index is None else index
    return el("div", bold(f"Tree {index + 1}"), _outline(found, found.grown.tree(index)))


def _trees(found: Exercise) -> Content:
    return [_tree(found, index) for index in range(found.grown.settings.trees)]


def _samples(found: Exercise) -> Html:
    trees = range(found.grown.settings.trees)
    rows = ([tree + 1, _numbers(sorted(found.grown.tree(tree).sample))] for tree in trees)
    return _table("Each tree’s sample", ["Tree", "Its draws"], rows)


def _ballots(found: Exercise) -> Html:
    case = Case.of_row(found.grown.table, found.row)
    rows = ([ballot.tree + 1, str(ballot.vote)] for ballot in found.grown.ballots(case))
    return _table(f"What each tree says about {case.name}", ["Tree", "Its answer"], rows)


def _vote_sheet(found: Exercise) -> Html:
    table, forest = found.grown.table, found.grown.forest
    votes, counts = forest.votes(table.columns), forest.draw_counts_.T
    rows = (
        [
            row + 1,
            str(truth),
            *(f"{vote}{' ∘' * (not n)}" for vote, n in zip(votes[row], counts[row], strict=True)),
        ]
        for row, truth in enumerate(table.target_values)
    )
    names = [capital(table.story.noun), "Truth", *(f"Tree {n + 1}" for n in range(votes.shape[1]))]
    return _table("What each tree says. A ring, ∘, means that it never drew that row", names, rows)


def _maps(found: Exercise) -> Content:
    maps, table = region_maps(found.grown, 0), found.grown.table
    return [region_map(letter, maps[name], table) for letter, name in in_letter_order(maps).items()]


_PARTS: dict[str, list[Callable[[Exercise], Content]]] = {
    "left-out": [_sample],
    "gini": [_rows, _node],
    "weighted": [_rows, _split],
    "winner": [_candidates],
    "trace": [_case, _tree],
    "vote": [_case, _trees],
    "jury": [_samples],
    "jury-answer": [_samples, _ballots],
    "error": [_vote_sheet],
    "entropy": [_rows, _node],
    "squared": [_rows],
    "pruning": [_rows, _split],
    "regions": [_tree, _maps],
}
