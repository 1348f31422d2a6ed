"""/explain, against figures worked out from the trees' steps and from scikit-learn."""

import re
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest
from sklearn.inspection import partial_dependence
from support.showing import play_through, show
from support.soundness import check

from forest_core import ForestClassifier
from forest_walk.tables.bundled import STORIES, bundled_table


def value_at(grown, tree, node, label):
    """From the node's own rows, each counted as often as it was drawn."""
    rows = tree.group(node).rows
    y = grown.table.target_values[rows]
    return np.average(y if label is None else y == label, weights=tree.draw_counts[rows])


def amounts(shown):
    lines = shown.panels.find(cls="waterfall")[0].children
    return [
        (li.children[0].text, Decimal(re.sub("[%,]", "", li.find("b")[0].text).replace("−", "-")))
        for li in lines
    ]


@pytest.mark.parametrize("rules", ["", "depth=2", "case=7&branches=multiway&leaf=5", "of=2&x1=%3F"])
@pytest.mark.parametrize("data", ["heart", "penguins", "cars", "digits"])
def test_the_waterfall_is_each_features_moves_and_adds_up_as_printed(data, rules):
    shown = show(f"explain?data={data}&view=forest&first=30&{rules}")
    grown, case, table = shown.visit.grown, shown.visit.case, shown.visit.table
    label = None if table.is_regression else grown.verdict(case).answer
    label = list(table.classes)[1] if label and "of=2" in rules else label
    unit, moves, leaves = 1 if label is None else 100, {}, []
    for ballot in grown.ballots(case):
        tree = grown.forest.tree(ballot.tree)
        values = {node: unit * value_at(grown, tree, node, label) for node in ballot.path}
        leaves.append(values[ballot.path[-1]])
        for node, child in pairwise(ballot.path):
            name = tree.split(node).feature
            moves[name] = moves.get(name, 0) + (values[child] - values[node]) / 30
    (_, base), *bars, (_, end) = amounts(shown)
    assert base + sum(size for _, size in bars) == end
    assert float(end) == pytest.approx(np.mean(leaves), abs=0.0501)
    for text, size in bars:
        if " = " in text:
            assert float(size) == pytest.approx(moves[text.split(" = ")[0]], abs=0.101)


def test_it_says_where_the_vote_differs():
    assert "not the mean at the leaves" in show("explain?view=forest&first=30&depth=2").panels.text
    assert "equals the mean at the leaves" in show("explain?view=forest&first=30").panels.text


@pytest.mark.parametrize("data", ["heart", "cars"])
def test_partial_dependence_is_scikit_learns(data):
    shown = show(f"explain?data={data}&view=average&feature={1 if data == 'heart' else 4}&depth=4")
    table, forest = shown.visit.table, shown.visit.grown.forest
    name = list(table.columns)[0 if data == "heart" else 3]
    mean = shown.figures[0]["data"][1]
    soft = type(forest)(**forest.get_params())
    if isinstance(soft, ForestClassifier):
        soft.set_params(voting="soft")
    X = table.X.astype({name: float})
    theirs = partial_dependence(soft.fit(X, table.y), X, [name], custom_values={name: mean["x"]})
    assert mean["y"] == pytest.approx(
        theirs["average"][0]
    )  # for two classes, of the second: Healthy


def test_a_point_on_the_curve_is_what_the_edited_case_gets():
    shown = show("explain?data=cars&view=curve&feature=4&value=4000")
    (weight,), (said,) = (shown.figures[0]["data"][1][axis] for axis in "xy")
    edited = show(f"vote?data=cars&x4={weight}").visit
    assert said == pytest.approx(edited.grown.verdict(edited.case).answer)


def test_neighbours_are_those_whose_paths_end_with_the_cases():
    shown = show("explain?data=penguins&view=neighbours&shown=yes&trees=8")
    grown, table = shown.visit.grown, shown.visit.table
    mine = [ballot.path for ballot in grown.ballots(shown.visit.case)]
    shared = [
        sum(
            b.path == path
            for b, path in zip(grown.forest.vote_steps(table.row(row)), mine, strict=True)
        )
        for row in range(len(table))
    ]
    lines = shown.panels.find("tbody")[0].children
    listed = {int(line.children[0].text) - 1: int(line.children[1].text) for line in lines}
    assert list(listed.values()) == sorted(shared, reverse=True)[:10] == [shared[r] for r in listed]


@pytest.mark.parametrize(
    "start",
    [f"explain?data={data}&trees=5" for data in ("heart", "digits", "cars", "tennis")]
    + ["boosting?data=cars", "boosting?data=penguins&view=weights", "oob?view=threshold"],
)
def test_a_clicker_meets_a_guess_before_each_answer(start):
    steps = list(play_through(start))
    assert steps[0].panels.find(cls="guesses")
    for shown in steps:
        check(shown)
        options = [b for box in shown.panels.find(cls="guesses") for b in box.children]
        replies = [show(option.attributes["data-go"]) for option in options]
        for reply in replies:
            check(reply)
            assert reply.narration.endswith(show(shown.scene.next).narration)
        assert sum(reply.narration.startswith("Good guess") for reply in replies) == bool(options)


@pytest.mark.parametrize("data", [data for data in STORIES if data != "digits"])
def test_the_lowest_and_highest_of_a_mean_curve_are_those_of_its_chart(data):
    table = bundled_table(data)
    for feature in range(1, len(table.columns) + 1):
        shown = show(f"explain?data={data}&view=average&feature={feature}")
        mean = shown.figures[0]["data"][1]["y"]
        said = re.findall(r"(?:lowest,|highest,|stays at) ([\d.]+)", shown.narration)
        scale = 1 if table.is_regression else 100
        ends = [scale * min(mean), scale * max(mean)]
        assert [float(said[0]), float(said[-1])] == pytest.approx(ends, abs=0.051)
