"""What a question shows: all that is needed to answer it, and nothing that gives it away."""

from collections.abc import Iterable, Sequence
from typing import Any

from forest_core import Candidate, Split, Tree, TreeVoted
from forest_walk.forests.grown import Grown
from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.questions.question import Question
from forest_walk.stage.palette import class_style
from forest_walk.stage.pictures.splits import more_groups
from forest_walk.stage.pictures.tokens import answer, counts_text, dot, group_picture, token
from forest_walk.stage.trees.layout import MOST_BRANCHES
from forest_walk.stage.words.rules import branch_label, question
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import capital, count


def covered(under: Content = "Hidden until the reveal") -> Html:
    return el("div.covered", el("strong", "?"), under)


def solution(asked: Question) -> Content:
    steps = el("ol.route.solution", [el("li", line) for line in asked.working])
    return [steps, el("p.conclusion", asked.conclusion)]


def region_map(letter: str, cells: Sequence[Sequence[Any]], table: Table) -> Html:
    """A plain table, which a quiz can carry too. `cells` has its top row first."""
    rows = [
        el(
            "tr",
            el("th", f"y={len(cells) - at}"),
            [el("td", label, cls=class_style(table.classes[label]).split()[0]) for label in row],
        )
        for at, row in enumerate(cells)
    ]
    across = el("tr", el("th", "x="), [el("th", x + 1) for x in range(len(cells[0]))])
    return el("table", el("caption", letter), el("tbody", rows, across))


def unscored_card(grown: Grown, tree: Tree, split: Split, badge: str | None = None) -> Html:
    """A split's groups, without the arithmetic."""
    table = grown.table
    groups = []
    for index, branch in enumerate(split.branches[:MOST_BRANCHES]):
        label, group = branch_label(grown.table, split, index), branch.group
        # Nobody can square a histogram by eye, so only the weighting is left to do.
        spread = f"{count(group.draws, 'draw')}, squared error {grown.score_text(group.impurity)}"
        note = el("small", spread) if table.is_regression else None
        picture = group_picture(grown, tree, group, None, narrow=True)
        grow = f"flex-grow:{group.draws if table.is_small else 1}"
        groups.append(el("div.group", el("small", label), picture, note, style=grow))
    return el(
        "div.card.unscored",
        el("div.card-title", el("strong", grown.table.short(split.feature)), el("span", badge)),
        el("div.groups", groups),
        more_groups(split),
        cls=classes(undrawn=isinstance(split, Candidate) and not split.drawn),
        data_offer=split.feature,
    )


def contender_cards(grown: Grown, tree: Tree, candidates: Iterable[Candidate]) -> list[Html]:
    return [unscored_card(grown, tree, c, "drawn" if c.drawn else "not drawn") for c in candidates]


def sample_lines(grown: Grown, marked: int | None = None) -> Html:
    """Every tree's draws, in the order drawn, with row `marked` standing out."""
    lines = [
        el(
            "div.sample-line",
            el("span", f"Tree {index + 1}"),
            el(
                "div.tokens",
                [
                    token(grown.table, row, classes(hollow=marked not in (None, row)))
                    for row in grown.tree(index).sample.tolist()
                ],
            ),
        )
        for index in range(grown.settings.trees)
    ]
    return el("div.sample-lines", lines)


def node_tokens(grown: Grown, tree: Tree, node: int) -> Html:
    rows = set(tree.group(node).rows.tolist())
    draws = sorted(row for row in tree.sample.tolist() if row in rows)
    return el("div.tokens.heap", [token(grown.table, row) for row in draws])


def stump_cards(grown: Grown, taken: Sequence[TreeVoted] = ()) -> Html:
    """Trees of one question each. The leaves that were `taken` are marked."""
    cards, reached = [], {(ballot.tree, ballot.path[-1]) for ballot in taken}
    for index in range(grown.settings.trees):
        tree = grown.tree(index)
        if split := tree.split(0):
            leaves = [
                el(
                    "div.group",
                    el("strong", branch_label(grown.table, split, at)),
                    el("span", "→ ", answer(grown.table, tree.answer(leaf))),
                    el("small", counts_text(grown, tree.group(leaf))),
                    cls=classes(reached=(index, leaf) in reached),
                )
                for at, leaf in enumerate(tree.children(0))
            ]
            name = el(
                "div", el("small", f"Tree {index + 1}"), el("strong", question(grown.table, split))
            )
            cards.append(el("div.stump", name, leaves))
    return el("div.stumps", cards)


def vote_list(grown: Grown, ballots: Sequence[TreeVoted]) -> Html:
    """Each tree's answer in the trees' order, not yet sorted into piles."""
    cards = [
        el(
            "div.line",
            el("span", f"Tree {ballot.tree + 1}"),
            el("span", _leaf_shares(grown, ballot) or answer(grown.table, ballot.vote)),
        )
        for ballot in ballots
    ]
    return el("div.vote-list", cards, cls=classes(many=len(cards) > 8))


def vote_dots(grown: Grown, ballots: Sequence[TreeVoted]) -> Html:
    dots = [dot(grown.table, ballot.vote) for ballot in ballots]
    votes = {label: n for label, n in grown.tally(ballots).items() if n}
    key = [answer(grown.table, label) for label in votes]
    said = "Votes: " + (", ".join(f"{n:,} {label}" for label, n in votes.items()) or "none")
    size = classes(few=len(dots) <= 30, many=len(dots) > 120)
    crowd = el("div.dots.vote-dots", dots, cls=size, role="img", aria_label=said)
    return el("div.crowd", crowd, el("p.legend", key or "None"))


def vote_sheet(test: OutOfBag, solved: bool) -> Html:
    """Every tree's answer for every row, ringed where the tree never drew the row."""
    table, votes = test.grown.table, test.grown.forest.votes(test.grown.table.columns)
    trees = range(test.grown.settings.trees)
    verdicts = {
        row: "✗ wrong" if loss else "✓ right"
        for row, loss in zip(test.rows.tolist(), test.losses, strict=True)
    }
    body = [
        el(
            "tr",
            el("th", row + 1),
            el("td.truth", answer(table, table.target_values[row])),
            [
                el("td", answer(table, votes[row, t]), cls=classes(unseen=test.left_out[t, row]))
                for t in trees
            ],
            el("td", verdicts.get(row, "not tested")) if solved else None,
        )
        for row in range(len(table))
    ]
    names = [capital(table.story.noun), "Truth", *(f"Tree {t + 1}" for t in trees)]
    head = el("tr", [el("th", name) for name in names + ["Out of bag"] * solved])
    return el("table.vote-sheet", el("thead", head), el("tbody", body))


def _leaf_shares(grown: Grown, ballot: TreeVoted) -> Content:
    if grown.settings.voting != "soft":
        return None
    leaf = grown.tree(ballot.tree).group(ballot.path[-1])
    return [
        el("span.leaf-share", f"{percent(n / leaf.draws, 1)} ", answer(grown.table, label))
        for label, n in grown.counts(leaf).items()
        if n
    ]
