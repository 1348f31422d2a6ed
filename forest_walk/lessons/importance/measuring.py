"""How each measure is made: gains added up split by split, and a column shuffled."""

from collections.abc import Hashable
from functools import partial

from forest_walk.forests.grown import Subject
from forest_walk.lessons.importance import words
from forest_walk.lessons.importance.measures import (
    Measures,
    Shuffle,
    asks_about,
    gain_at,
    measure,
    ranked,
    shuffle,
    split_nodes,
    totals,
)
from forest_walk.lessons.importance.pictures import (
    MOST_ROWS_SHOWN,
    feature_choice,
    gain_card,
    impurity_panel,
    luck_note,
    number_of,
    permutation_panel,
    ranking,
    rise_by_tree,
    shuffled_rows,
)
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import button, field, number, scrubber, slider
from forest_walk.stage.panels import aside, definitions, figure_line, panel
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trees.drawing import TreeView, questions_above, tree_picture
from forest_walk.stage.words.findings import error_name, error_text
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import count

_SLOW_SPLITS = 6  # Next shows this many one by one, and then adds up the rest
_NAME = "the forest that is measured here"
_STAGES = ("before", "shuffled", "forest")


def gains_view(tab: Tab) -> Slide:
    measures, link = measure(tab.visit.grown), tab.visit.link
    grown = measures.grown
    tree = link.integer("tree", 1, grown.settings.trees)
    nodes, draws = split_nodes(grown, tree - 1), grown.settings.draws(grown.table)
    step = (
        len(nodes) + 1 if link.take_if("split", "all") else link.integer("split", 1, len(nodes) + 1)
    )
    done, slow = step > len(nodes), min(len(nodes), _SLOW_SPLITS)
    sums, order = totals(grown, tree - 1, step), ranked(measures.impurity.scores)

    def to(split: int | None) -> str:
        return tab.to(tree=tree, split=split if split and split <= len(nodes) else "all")

    if done:
        narration, lit = words.added_up(measures, tree - 1, len(nodes), sums), []
        whole = sum(sums.values()) or 1
        bars = ranking(
            grown.table, {n: s / whole for n, s in sums.items()}, words.share_text, order=order
        )
        tally = panel(f"Tree {tree}’s gains", "as shares of their sum", bars)
        onward = "Shuffle a column", tab.to("shuffle", stage="before")
    else:
        gain = gain_at(grown, tree - 1, nodes[step - 1])
        feature = gain.split.feature
        narration, lit = words.earned(grown, gain, step, sums[feature], draws), [feature]
        write = partial(words.gain_text, grown)
        bars = ranking(grown.table, sums, write, lit, newest={feature: gain.amount}, order=order)
        rule = aside(f"Gain = the node’s share of the draws × its fall in {grown.score}.")
        tally = panel(
            f"Tree {tree}’s gains", "so far", gain_card(grown, gain, draws), bars, foot=rule
        )
        onward = (
            ("Add up the rest", to(None))
            if step in (slow, len(nodes))
            else ("Next split", to(step + 1))
        )
    view = TreeView() if done else TreeView(focus=nodes[step - 1], done=nodes[step - 1] + 1)
    above = questions_above(grown, grown.tree(tree - 1), view)
    steps = {node: at for at, node in enumerate(nodes, 1)}
    picture = tree_picture(grown, tree - 1, view, lambda node: to(steps.get(node)))
    earlier = slow if done else step - 1
    where = f"All {count(len(nodes), 'split')}" if done else f"Split {step} of {len(nodes):,}"
    return Slide(
        values={"tree": tree, "split": "all" if done else step},
        narration=narration,
        panels=[
            panel(
                f"Tree {tree}",
                "nodes count draws",
                el("div.tree-holder", picture),
                foot=definitions(grown.score),
                how=above or "click one",
            ),
            tally,
            impurity_panel(measures, lit),
        ],
        columns="50 42 38",
        controls=[
            tab.stepper("split", step, range(1, len(nodes) + 2), where, tree=tree),
            button("Add up the rest", None if done else to(None)),
            field("Tree", number("tree", tree, 1, grown.settings.trees)),
        ],
        next=onward,
        back=to(earlier) if earlier else None,
        spare=2,
        subject=Subject.of(grown, _NAME),
    )


def shuffle_view(feature: Hashable, tab: Tab) -> Slide:
    measures, link = measure(tab.visit.grown), tab.visit.link
    grown = measures.grown
    back, onward = tab.to("gains", tree=1, split="all"), ("Add noise", tab.to("noise"))
    if not measures.permutation.trees:
        link.discard()
        cure = button("Leave rows out", tab.to(replace=None, sample=50), primary=True)
        panels = [impurity_panel(measures, ()), permutation_panel(measures, ())]
        return Slide({}, words.untested(grown), panels, "1 1", cure, onward, back)
    index = _read_tested_tree(tab, measures)
    stage = link.choice("stage", _STAGES, "shuffled")
    test = shuffle(grown, index, feature)

    def to(stage: str, **more: object) -> str:
        return tab.to(tree=index + 1, stage=stage, **more)

    if stage == "before":
        narration = words.before_shuffle(grown.table, test, index)
        onward = "Shuffle it", to("shuffled")
    elif stage == "shuffled":
        asks = asks_about(grown, index, feature)
        narration = words.after_shuffle(grown.table, test, index, asks)
        back, onward = to("before"), ("Do it for every tree", to("forest"))
    else:
        narration, back = words.mean_rise(measures, feature), to("shuffled")
    where = f"Tree {index + 1} of {grown.settings.trees:,}"
    trees = slider("tree", index + 1, 1, grown.settings.trees, where, to(stage), steps=True)
    return Slide(
        values={"tree": index + 1, "stage": stage},
        narration=narration,
        panels=[
            _rows_panel(measures, test, index, stage != "before"),
            _rise_panel(measures, test, index, stage),
            permutation_panel(
                measures, [feature], link=lambda n: to(stage, feature=number_of(tab, n))
            ),
        ],
        columns="54 36 40",
        controls=[scrubber(where, trees), feature_choice(tab, "Shuffle", feature)],
        next=onward,
        back=back,
        spare=0 if stage == "forest" else 2,
        subject=Subject.of(grown, _NAME),
    )


def _read_tested_tree(tab: Tab, measures: Measures) -> int:
    link, tested = tab.visit.link, measures.permutation.trees
    asked = link.integer("tree", 1, measures.grown.settings.trees, tested[0] + 1) - 1
    nearest = min(tested, key=lambda tree: abs(tree - asked))
    if nearest != asked:
        link.note(f"Tree {asked + 1} left no row out, so tree {nearest + 1} is shown.")
    return nearest


def _rows_panel(measures: Measures, test: Shuffle, index: int, done: bool) -> Html:
    rows = shuffled_rows(measures, test, done)
    some = "some of the " if len(test.rows) > MOST_ROWS_SHOWN else ""
    return panel(
        f"Tree {index + 1}’s out-of-bag rows",
        f"{some}{len(test.rows):,}"
        + ", picked to show changes" * bool(some and test.changed.any()),
        rows,
        foot=[
            aside("A pale token names the row that a value came from."),
            definitions("Out of bag"),
        ],
    )


def _rise_panel(measures: Measures, test: Shuffle, index: int, stage: str) -> Html:
    table = measures.grown.table
    before, after = (float(each.mean()) for each in test.losses)
    shown = stage != "before"
    figures = el(
        "div.figures.importance-figures",
        figure_line(error_text(table, before), "before", "before"),
        figure_line(error_text(table, after) if shown else "?", "shuffled", "after"),
        figure_line(words.rise_text(table, after - before) if shown else "?", "rise", "rise"),
    )
    picture: Content = el("p.empty-note", "Will the error rise a little, a lot, or not at all?")
    if shown:
        spec = rise_by_tree(measures, test.feature, index, only_now=stage != "forest")
        picture = chart(spec, f"The rise in each tree’s error when {test.feature} is shuffled")
    feet: dict[str, Content] = {
        "shuffled": aside("A dot for each tree. The large one is this tree."),
        "forest": [aside("A dot for each tree. The dashed line is their mean."), luck_note()],
    }
    title = f"Tree {index + 1}’s {error_name(table)}"
    return panel(title, None, figures, picture, foot=feet.get(stage))
