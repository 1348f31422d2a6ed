"""The learner's own tree beside the greedy one."""

from collections.abc import Callable

import numpy as np

from forest_core import gain
from forest_walk.forests.gap import Gap
from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, unlimited
from forest_walk.lessons.tree.charts import leaf_for_leaf
from forest_walk.lessons.tree.own_tree import (
    OwnTree,
    Pick,
    Standing,
    greedy_progress,
    own_progress,
    own_tree,
    standing,
    worth_trying,
)
from forest_walk.lessons.tree.picks import MOST_SPLITS, Picks, written
from forest_walk.link_reader import LinkReader
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import anchor, button
from forest_walk.stage.panels import aside, definitions, figure_line, panel, stacked
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.splits import node_card, split_card
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.layout import Drawable
from forest_walk.stage.trees.panel import framed, read_opened, room_of
from forest_walk.stage.words.findings import by_sign
from forest_walk.stage.words.rules import cut_label
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import count

_SHOWN_ON_LARGE = 3  # left to itself, Next makes this many splits on a table too large to finish
_ROOM, _ABOVE_CHART = room_of(440), room_of(440, 220)
_FEW_FEATURES = 6
_DEPTH_WITH_CHART = 2  # a deeper tree needs the whole column
_CHARTED = 8  # leaves of the greedy tree, at the least


def choosing_view(picks: Picks, tab: Tab) -> Slide:
    """Going back keeps all the `picks` in the link, so that going on makes them again."""
    link, full = tab.visit.link, unlimited(tab.table, tab.visit.settings)
    made = link.integer("made", 0, len(picks), len(picks))
    tree, undone = own_tree(full, picks[:made]), next(iter(picks[made:]), None)
    node = read_opened(tab, "node", tree)
    focus = node - 1 if node else undone.node if undone else next(iter(tree.open_leaves), None)
    steered = node is not None or link.has("feature")
    pick = None if focus is None else _read_pick(link, tree, focus, undone)

    def so_far(splits: int) -> dict[str, object]:
        return {"made": splits if splits < len(picks) else None}

    def considering(offer: Pick) -> dict[str, object]:
        return so_far(made) | {"node": offer.node + 1, "feature": offer.feature}

    opened = read_opened(tab, "right", full.tree(0))
    values = so_far(made) | {"node": node, "right": opened}
    if pick and steered:
        values |= {"feature": pick.feature, "cut": pick.cut + 1}
    after = pick and tab.to(splits=written(tab.table, (*tree.picks, pick)))
    if pick and pick == undone:
        after = tab.to(**so_far(made + 1))
    undo = tab.to(**so_far(made - 1)) if made else None
    mine = _side(tree, tree, "Your tree", focus, tab, so_far(made), "node")
    return Slide(
        values=values,
        narration=_narration(tree, full),
        panels=[
            stacked(mine, _race(tree)) if _has_chart(tree) else mine,
            _choices(tree, pick, lambda p: tab.to(**considering(p), cut=p.cut + 1), after)
            if pick
            else _result(tree, full),
            _side(tree, full.tree(0), "Greedy tree", opened and opened - 1, tab, values, "right"),
        ],
        columns="47 38 47",
        spare=2,
        controls=[
            _cut_slider(tab, tree, pick, considering(pick) if pick else {}),
            button("Undo", undo, data_repeats=True),
            button("Start again", tab.to(splits=None) if picks else None),
        ],
        next=("Make this split", after)
        if after and (steered or undone or _goes_on(tree))
        else None,
        back=undo,
        lasting=so_far(made),
        subject=Subject.of(full, "the greedy tree"),
    )


def _goes_on(tree: OwnTree) -> bool:
    most = MOST_SPLITS if tree.grown.table.is_small else _SHOWN_ON_LARGE
    return bool(tree.open_leaves) and len(tree.picks) < most


def _read_pick(link: LinkReader, tree: OwnTree, node: int, undone: Pick | None) -> Pick | None:
    """The split that is being considered."""
    if not tree.can_split(node) or len(tree.picks) == MOST_SPLITS:
        return None
    offers = {str(pick.feature): pick for pick in tree.offers(node)}
    usual = undone if undone and undone.node == node else worth_trying(tree, node)
    pick = (offers | {str(usual.feature): usual})[
        link.choice("feature", offers, str(usual.feature))
    ]
    cut = link.integer("cut", 1, len(tree.splits(node, pick.feature)), pick.cut + 1)
    return pick._replace(cut=cut - 1)


def _standing(tree: Drawable) -> Standing:
    return standing(tree.group(node) for node in np.flatnonzero(tree.is_leaf).tolist())


def _narration(tree: OwnTree, rival: PlainTree) -> str:
    mine, theirs, table = _standing(tree), _standing(rival.tree(0)), rival.table
    if not tree.picks:
        lead = f"The {bold('greedy')} tree takes the best-scoring split at every node."
        if not tree.open_leaves:
            return f"{lead} It ends with 1 leaf: there is nothing to split here, for it or for you."
        dare = "Can you finish with fewer?" if table.is_small else "Can you beat it, leaf for leaf?"
        rows = count(len(table), table.story.noun)
        leaves = bold(count(theirs.leaves, "leaf"))
        return f"{lead} It ends with {leaves} for {rows}. {dare} Pick a first split."
    if not tree.open_leaves:
        ending = "You matched it."
        write = rival.score_format([mine.impurity, theirs.impurity])
        if Gap(mine.impurity, theirs.impurity).sign(write):
            ending = f"Your {rival.score} is {write(mine.impurity)}, its {write(theirs.impurity)}."
        elif mine.leaves < theirs.leaves:
            ending = f"{bold('You beat it')}: the best split now is not always the best in the end."
        elif mine.leaves > theirs.leaves:
            ending = "This time greed gave the smaller tree."
        return (
            f"Your tree is finished, with {bold(count(mine.leaves, 'leaf'))}. "
            f"The greedy tree needs {bold(f'{theirs.leaves:,}')}. {ending}"
        )
    theirs = _standing(unlimited(table, rival.settings, leaves=mine.leaves).tree(0))
    write = rival.score_format([mine.impurity, theirs.impurity])
    ending = by_sign(
        Gap(mine.impurity, theirs.impurity).sign(write),
        f"{bold('You are ahead')}: greed is not always best.",
        f"It is a {bold('tie')} so far.",
        "Lower is better, so greed is ahead for now.",
    )
    return (
        f"With {count(mine.leaves, 'leaf')}, your tree’s {rival.score} is "
        f"{bold(write(mine.impurity))}. The greedy tree, stopped at "
        f"{count(theirs.leaves, 'leaf')}, has {bold(write(theirs.impurity))}. {ending}"
    )


def _side(
    own: OwnTree,
    tree: Drawable,
    title: str,
    focus: int | None,
    tab: Tab,
    kept: dict[str, object],
    name: str,
) -> Html:
    grown, score = own.grown, _standing(tree)
    left = f"{score.wrong:,} wrong"
    if grown.table.is_regression:
        left = f"error {grown.score_text(score.impurity)}"
    about = f"{count(score.leaves, 'leaf')} · {left}"
    view, room = TreeView(focus=focus), _ABOVE_CHART if tree is own and _has_chart(own) else _ROOM
    return framed(grown, tree, title, about, view, lambda n: tab.to(**kept | {name: n}), room)


def _has_chart(tree: OwnTree) -> bool:
    return bool(tree.depth.max() <= _DEPTH_WITH_CHART)


def _race(tree: OwnTree) -> Html:
    mine = own_progress(tree)
    greedy = greedy_progress(tree.grown, max(*mine, _CHARTED))
    spec = leaf_for_leaf(tree.grown.score, mine, greedy)
    return panel("Leaf for leaf", "lower is better", chart(spec, "Both trees’ scores as they grow"))


def _choices(tree: OwnTree, pick: Pick, link: Callable[[Pick], str], after: str | None) -> Html:
    grown, offers = tree.grown, tree.offers(pick.node)
    lowest = min(map(tree.score, offers))
    write = grown.score_format(map(tree.score, offers))
    greedy = [offer for offer in offers if not gain(tree.score(offer), lowest)]
    mark = " · greedy choice" if len(greedy) == 1 else " · tie for best"
    lines = [
        anchor(
            "a.line",
            link(offer),
            el(
                "span", feature_name(grown.table, offer.feature), el("em", mark * (offer in greedy))
            ),
            el("strong", write(tree.score(offer))),
            aria_current=offer.feature == pick.feature and "true",
            data_focus=offer.feature == pick.feature,
        )
        for offer in sorted(offers, key=tree.score)
    ]
    split = tree.splits(pick.node, pick.feature)[pick.cut]
    card = split_card(grown, grown.tree(0), split, write, winner=True)
    choice = el("div.one-choice", card, button("Make this split", after, data_edits=True))
    title, subtitle = "Split the outlined leaf", "lower is better"
    if len(offers) > _FEW_FEATURES:
        return panel(title, subtitle, el("div.lines", lines), foot=choice)
    leaf = node_card(grown, grown.tree(0), tree.group(pick.node), "Now")
    body = el("div.one-figures", leaf if len(offers) <= 4 else None, el("div.lines", lines), choice)
    return panel(title, subtitle, body, foot=definitions("Greedy"))


def _result(tree: OwnTree, rival: PlainTree) -> Html:
    hint = "No leaf is left to split. Undo, or start again, to try another way."
    if tree.open_leaves:
        hint = "The outlined node cannot be split. Click a mixed leaf of your tree."
    if len(tree.picks) == MOST_SPLITS:
        hint = f"This page stops at {MOST_SPLITS} splits."
    figures = [
        figure_line(count(int(tree.is_leaf.sum()), "leaf"), "in your tree", "yours"),
        figure_line(count(rival.leaves, "leaf"), "in the greedy tree", "greedy"),
    ]
    why = (
        "Why be greedy at all? The number of possible trees explodes as a table grows, so finding "
        "the smallest is out of reach. One good split at a time is fast."
    )
    body = el("div.one-figures", figures, el("p.lead", why), aside(hint))
    return panel("The count", None, body, foot=definitions("Greedy"))


def _cut_slider(tab: Tab, tree: OwnTree, pick: Pick | None, kept: dict[str, object]) -> Content:
    if pick is None or len(splits := tree.splits(pick.node, pick.feature)) == 1:
        return el("div.scrubber")
    label = f"{pick.feature}: {cut_label(tab.table, splits[pick.cut])}"[:60]
    label += f" · drag through its {len(splits):,} splits"
    span = range(1, len(splits) + 1)
    return tab.stepper("cut", pick.cut + 1, span, label, **kept)
