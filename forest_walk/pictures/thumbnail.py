"""Bare trees, small enough to see a forest at once."""

from collections.abc import Callable, Sequence

from forest_core import Tree, TreeVoted
from forest_walk.grown import Grown
from forest_walk.markup import Content, Html, classes, el
from forest_walk.memo import memo
from forest_walk.pictures.sample import page_of
from forest_walk.pictures.tokens import answer, answer_style

_WIDTH, _HEIGHT = 100, 60
_STRIP = 6


@memo(512)
def thumbnail(grown: Grown, index: int, done: int | None = None, path: Sequence[int] = ()) -> Html:
    """The tree's outline once `done` nodes have made their decision, with `path` lit."""
    tree = grown.tree(index)
    points = _points(tree, 7 if len(tree) <= 40 else 4, frozenset(path))
    shown = [node for node in points if done is None or tree.parent[node] < done]

    def lines(nodes: Sequence[int]) -> str:
        return "".join(f"M{points[tree.parent[n]]}L{points[n]}" for n in nodes if n)

    # A line of no length with a round cap is a dot that keeps its size however the tree is scaled.
    leaves = [
        el(
            "path.tip",
            cls=f"{answer_style(grown.table, tree.answer(node))} {classes(lit=node in path)}",
            d=f"M{points[node]}h0",
        )
        for node in shown
        if tree.is_leaf[node] and (done is None or node < done)
    ]
    return el(
        "svg.thumbnail",
        el("path.outline", d=lines(shown) or f"M{points[0]}h0"),
        el("path.route", d=lines(path)) if path else None,
        leaves,
        cls=classes(with_path=path),
        viewBox=f"-6 -6 {_WIDTH + 12} {_HEIGHT + 12}",
        preserveAspectRatio="none",
        aria_hidden="true",
    )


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
) -> Html:
    """Each tree with the case's path lit, and its vote."""
    cards = [
        el(
            "a.ballot",
            el("span.name", f"Tree {ballot.tree + 1}", answer(grown.table, ballot.vote)),
            thumbnail(grown, ballot.tree, None, ballot.path),
            note and el("small", note(ballot)),
            href=f"./{link(ballot.tree)}",
            data_ballot=ballot.tree + 1,
        )
        for ballot in ballots
    ]
    return el("div.ballots", cards, cls=classes(many=len(cards) > 9))


def _points(tree: Tree, depth: int, path: frozenset[int]) -> dict[int, str]:
    """Tips side by side, each parent over its children, down to `depth` and along the path."""
    order, pending = [], [0]
    children: dict[int, Sequence[int]] = {}
    while pending:
        order.append(node := pending.pop())
        children[node] = tree.children(node) if tree.depth[node] < depth or node in path else ()
        pending += reversed(children[node])
    tips = [node for node in order if not children[node]]
    across = {tip: (place + 0.5) / len(tips) for place, tip in enumerate(tips)}
    for node in reversed(order):
        if below := children[node]:
            across[node] = (across[below[0]] + across[below[-1]]) / 2
    deepest = max(2, *(tree.depth[tip] for tip in tips))
    return {n: f"{_WIDTH * across[n]:.1f} {_HEIGHT * tree.depth[n] / deepest:.1f}" for n in order}
