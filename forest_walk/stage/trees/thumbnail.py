"""Bare trees, small enough to see a forest at once."""

from collections.abc import Callable, Sequence

from forest_core import Tree, TreeVoted
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.stage.pictures.sample import page_of
from forest_walk.stage.pictures.tokens import answer, answer_style, svg_mark
from forest_walk.stage.trees.layout import children_drawn
from forest_walk.text.markup import Content, Html, classes, el

_SIDE_MARGIN, _TOP_MARGIN = 5, 8  # per cent
_STRIP, _MOST_LARGE_CARDS = 6, 6


@memo(512)
def thumbnail(grown: Grown, index: int, done: int | None = None, path: Sequence[int] = ()) -> Html:
    """The tree's outline once `done` nodes have made their decision, with `path` lit."""
    tree = grown.tree(index)
    points = _points(tree, 7 if len(tree) <= 40 else 4, frozenset(path))
    shown = [node for node in points if done is None or tree.parent[node] < done]

    def lines(nodes: Sequence[int]) -> str:
        ends = ((*points[int(tree.parent[node])], *points[node]) for node in nodes if node)
        return "".join("M{} {}L{} {}".format(*line) for line in ends)

    branches = el(
        "svg",
        el("path.outline", d=lines(shown) or "M{} {}h0".format(*points[0])),
        el("path.route", d=lines(path)) if path else None,
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    # The branches stretch to fill their box. The leaves stay outside that, to keep their shapes.
    leaves = [
        svg_mark(
            f"{answer_style(grown.table, tree.answer(node))} {classes(lit=node in path)}",
            x=f"{points[node][0]}%",
            y=f"{points[node][1]}%",
        )
        for node in sorted(shown, key=lambda node: node in path)
        if tree.is_leaf[node] and (done is None or node < done)
    ]
    return el("svg.thumbnail", branches, leaves, cls=classes(with_path=path), aria_hidden="true")


def forest_strip(
    grown: Grown,
    link: Callable[[int], str],
    now: int | None,
    planted: int | None = None,
    done: int | None = None,
) -> Html:
    """A few trees around tree `now`. Only the first `planted` have started to grow."""
    total = grown.settings.trees
    items = []
    for index in page_of(now or 0, total, _STRIP if total <= _STRIP else _STRIP - 2):
        empty = planted is not None and index >= planted
        items.append(
            el(
                "a.slide",
                None if empty else thumbnail(grown, index, done if index == now else None),
                el("span", f"Tree {index + 1}"),
                href=f"./{link(index)}",
                cls=classes(empty=empty),
                aria_current=index == now and "true",
            )
        )
    return el("nav.strip", items, aria_label="Trees")


def ballot_cards(
    grown: Grown,
    ballots: Sequence[TreeVoted],
    link: Callable[[int], str],
    note: Callable[[TreeVoted], Content] | None = None,
    now: int | None = None,
) -> Html:
    """Each tree with the case's path lit, and its vote."""
    cards = [
        el(
            "a.ballot",
            el("span.name", f"Tree {ballot.tree + 1}", answer(grown.table, ballot.vote)),
            thumbnail(grown, ballot.tree, None, ballot.path),
            note and el("div.note", note(ballot)),
            href=f"./{link(ballot.tree)}",
            data_ballot=ballot.tree + 1,
            aria_current=ballot.tree == now and "true",
        )
        for ballot in ballots
    ]
    return _cards(cards)


def tree_cards(
    grown: Grown,
    trees: range,
    link: Callable[[int], str],
    note: Callable[[Tree], str] | None = None,
) -> Html:
    """Trees that have no case to vote on."""
    cards = [
        el(
            "a.ballot",
            el("span.name", f"Tree {tree + 1}", note and el("b", note(grown.tree(tree)))),
            thumbnail(grown, tree),
            href=f"./{link(tree)}",
        )
        for tree in trees
    ]
    return _cards(cards)


def _cards(cards: Sequence[Html]) -> Html:
    return el("div.ballots", cards, cls=classes(many=len(cards) > _MOST_LARGE_CARDS))


def _points(tree: Tree, depth: int, path: frozenset[int]) -> dict[int, tuple[float, float]]:
    """In per cent: tips side by side, parents over their children, to `depth` and along `path`."""
    order, pending = [], [0]
    children: dict[int, Sequence[int]] = {}
    while pending:
        order.append(node := pending.pop())
        opened = tree.depth[node] < depth or node in path
        children[node] = children_drawn(tree, node, path) if opened else ()
        pending += reversed(children[node])
    tips = [node for node in order if not children[node]]
    across = {tip: (place + 0.5) / len(tips) for place, tip in enumerate(tips)}
    for node in reversed(order):
        if below := children[node]:
            across[node] = (across[below[0]] + across[below[-1]]) / 2
    deepest = max(2, *(tree.depth[tip] for tip in tips))
    return {
        node: (_inset(across[node], _SIDE_MARGIN), _inset(tree.depth[node] / deepest, _TOP_MARGIN))
        for node in order
    }


def _inset(share: float, margin: float) -> float:
    return round(float(margin + share * (100 - 2 * margin)), 1)
