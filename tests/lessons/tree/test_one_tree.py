"""The lesson on one tree, against the textbook, refitting, and scikit-learn."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.tree import DecisionTreeRegressor
from support.showing import play_through, show
from support.soundness import NOT_A_NUMBER, RULES, check

from forest_walk.forests.fitting import fit, folds, losses
from forest_walk.forests.plain_tree import unlimited
from forest_walk.forests.settings import Settings
from forest_walk.lessons.tree.changes import changes_without, depths_changed, without_row
from forest_walk.lessons.tree.own_tree import Pick, greedy_progress, own_progress, own_tree
from forest_walk.lessons.tree.size_curves import by_depth, by_pruning, pruning_cuts
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import Story, Table

FIVE_LEAVES = "1.1.3_2.1.1_4.3.1_5.4.1"

VIEWS = ["shapes", "scores", "choose", "depth", "prune", "drop"]


def full_tree(data, seed=0, **changes):
    table = data if isinstance(data, Table) else bundled_table(data)
    return unlimited(table, Settings("any", seed, 1), **changes)


def refitted(grown, **parameters):
    """Training and cross-validated error, the slow way."""
    table = grown.table
    parameters = grown.settings.forest_parameters(table) | parameters
    tested = [
        losses(table, fit(table, parameters, train).predict(table.X.take(test)), test)
        for train, test in folds(len(table), 5, grown.settings.seed)
    ]
    own = losses(table, fit(table, parameters).predict(table.X), slice(None))
    return own.mean(), np.concatenate(tested).mean()


def gappy_table():
    """Missing cells that carry signal, and categories so rare that some fold never sees them."""
    random = np.random.RandomState(1)
    number = np.where(random.rand(60) < 0.2, np.nan, random.randint(0, 4, 60))
    word = random.choice([*"aaabbbcdefghi", None], 60)
    y = np.where(np.isnan(number) ^ (random.rand(60) < 0.25), "p", random.choice(["q", "r"], 60))
    X = pd.DataFrame({"number": number, "word": word})
    return Table.of(X, pd.Series(y, name="y"), "classification", Story("Made up"))


def test_tennis_has_the_textbook_tree_beside_the_two_way_one():
    shown = show("tree?data=tennis")
    trees = shown.panels.find("svg", "tree")
    assert [len(tree.find("g", "leaf")) for tree in trees] == [5, 7]
    paths = [[n.find("text", "title")[0].text for n in tree.find("g", "lit")] for tree in trees]
    assert paths[0] == ["Outlook?", "Wind?", "Yes"]
    assert paths[1] == ["Outlook?", "Humidity?", "Outlook?", "Wind?", "Yes"]


def test_a_table_of_numbers_says_that_its_two_trees_are_the_same():
    assert "the same" in show("tree?data=moons").narration


def test_the_gains_are_the_textbooks():
    lines = show("tree?view=scores&branches=multiway").panels.find(has="data-gains")
    assert [[cell.text for cell in line.find("span")] for line in lines] == [
        ["Outlook", "0.116", "0.247"],
        ["Humidity", "0.092", "0.152"],
        ["Wind", "0.031", "0.048"],
        ["Temperature", "0.019", "0.029"],
    ]


def test_splitting_outlook_twice_beats_the_greedy_tree():
    assert "5 leaves. The greedy tree needs 7. You beat it" in (
        show(f"tree?view=choose&splits={FIVE_LEAVES}").narration
    )
    grown = full_tree("tennis")
    mine = own_progress(own_tree(grown, (Pick(0, "Outlook", 2), Pick(1, "Outlook", 0))))
    by_hand = [Fraction(45, 98), Fraction(5, 14), Fraction(12, 35)]
    assert list(mine.values()) == pytest.approx([float(gini) for gini in by_hand])


def test_the_greedy_trees_progress_is_scikit_learns():
    table = bundled_table("cars")
    X = table.X[["Weight (lb)", "Year", "Cylinders"]]
    grown = full_tree(Table.of(X, table.y, table.task, table.story))
    for leaves, error in list(greedy_progress(grown, 8).items())[1:]:
        peer = DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=0).fit(X, table.y)
        assert error == pytest.approx(((peer.predict(X) - table.y) ** 2).mean())


@pytest.mark.parametrize("bad", ["1.1.3", "3.1.1", "2.9.1", "2.1.99", "0.0.0", "x", "2.1"])
def test_a_split_that_cannot_be_made_is_dropped_with_a_note(bad):
    shown = show(f"tree?view=choose&splits=1.1.3_{bad}_2.1.1")
    assert shown.scene.link.endswith("splits=1.1.3&view=choose")
    assert "Split 2" in shown.notes[0]


@pytest.mark.parametrize("branches", ["binary", "multiway"])
@pytest.mark.parametrize("data", ["tennis", "heart", "cars", gappy_table()])
def test_errors_by_depth_are_those_of_refitted_trees(data, branches):
    grown = full_tree(data, seed=3, branches=branches)
    curve = by_depth(grown)
    for depth in {*curve.sizes[::3].tolist(), curve.largest}:
        expected = refitted(grown, max_depth=depth)
        assert (curve.training[depth], curve.validated[depth]) == pytest.approx(expected)


@pytest.mark.parametrize("data", ["tennis", "heart", "cars", gappy_table()])
def test_errors_by_pruning_are_those_of_refitted_trees(data):
    grown = full_tree(data, seed=3)
    curve, prices = by_pruning(grown), [price for price, _ in pruning_cuts(grown)]
    alphas = [0, *(np.sqrt(a * b) for a, b in pairwise(prices)), 1e9]
    tested = np.flatnonzero(np.isfinite(curve.validated))
    for cuts in {*tested[:: 1 + len(tested) // 6], tested[-1]}:
        expected = refitted(grown, ccp_alpha=alphas[cuts])
        assert (curve.training[cuts], curve.validated[cuts]) == pytest.approx(expected)
        assert curve.sizes[cuts] == full_tree(data, prune=alphas[cuts]).leaves


def test_the_first_cut_on_tennis_is_as_worked_by_hand():
    # Five days, split 1 to 4, become pure for two more leaves: 5/14 × 8/25 = 0.114.
    narration = show("tree?data=tennis&view=prune").narration
    assert "saves 2 leaves" in narration and "by 0.114: 0.0571 a leaf" in narration


@pytest.mark.parametrize("data", ["heart", "moons", "olympic-four"])
def test_the_conclusion_follows_the_curve(data):
    shown = show(f"tree?data={data}&view=depth")
    errors = shown.figures[0]["data"][1]["y"]
    conclusion = shown.panels.find(has="data-conclusion")[0].text
    best = int(np.argmin(errors))
    assert ("no overfitting" if errors[-1] == errors[best] else f"at depth {best}") in conclusion


@pytest.mark.parametrize("data", ["olympic", "heart", "cars", gappy_table()])
@pytest.mark.parametrize("rules", [{}, {"leaves": 6}, {"branches": "multiway"}])
def test_partings_are_those_found_by_walking_both_trees(data, rules):
    grown = full_tree(data, **rules)
    first, everyone = grown.tree(0), np.arange(len(grown.table))

    def branches(tree, node, names):
        return {
            frozenset(names[tree.group(child).rows]) - {row}: child for child in tree.children(node)
        }

    for row in range(min(len(grown.table), 15)):
        second, pending, found = without_row(grown, row).tree(0), [(0, 0)], set()
        for one, other in pending:
            mine = branches(first, one, everyone)
            theirs = branches(second, other, np.delete(everyone, row))
            asked = [
                getattr(t.split(n), "feature", None) for t, n in ((first, one), (second, other))
            ]
            if asked[0] == asked[1] and mine.keys() == theirs.keys():
                pending += [(mine[rows], theirs[rows]) for rows in mine]
            else:
                found.add((one, other))
        assert set(changes_without(grown, row)) == found


def test_a_dropped_row_changes_the_root_just_when_brute_force_says_so():
    grown = full_tree("tennis")
    frame = grown.table.X.assign(yes=grown.table.y == "Yes")

    def best_root(rows):
        def gini(side):
            return sum(
                Fraction(2 * int(part.sum()) * int((~part).sum()), len(part))
                for _, part in rows.yes.groupby(side)
            )

        # With at most three values, every grouping is one value against the rest.
        ways = [(name, value) for name in grown.table.columns for value in rows[name].unique()]
        return min(ways, key=lambda way: gini(rows[way[0]] == way[1]))

    roots = {row: best_root(frame.drop(index=row)) for row in range(14)}
    for row, (feature, _) in roots.items():
        assert without_row(grown, row).tree(0).split(0).feature == feature
    new_roots = {row for row, depth in depths_changed(grown).items() if depth == 0}
    assert new_roots == {row for row, root in roots.items() if root != best_root(frame)} != set()


@pytest.mark.parametrize(
    "start",
    [f"data={data}" for data in ("tennis", "olympic-four", "cars")]
    + [f"data=olympic&{rules}" for rules in RULES[2:4]],
)
def test_a_clicker_gives_the_whole_lesson_both_ways(start):
    steps = list(play_through(f"tree?{start}&view=answer"))
    for before, shown in pairwise(steps):
        check(shown)
        assert shown.notes == [] and shown.narration != before.narration
    backwards = list(play_through(steps[-1].scene.link, "back"))
    assert [(s.narration, s.panels.text) for s in backwards[::-1]] == [
        (s.narration, s.panels.text) for s in steps
    ]
    assert len({s.everything.find(has="aria-current")[0].text for s in steps}) == 7


@pytest.mark.parametrize("view", VIEWS)
def test_every_link_in_a_view_is_sound(view):
    shown = show(f"tree?data=penguins&view={view}")
    for figure in shown.figures:
        go.Figure(figure)
    for link in {link for link in shown.links if link.startswith("tree?")}:
        opened = show(link)
        assert opened.notes == [] and not NOT_A_NUMBER.search(opened.everything.text), link
