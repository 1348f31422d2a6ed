from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from support.showing import play_through, show

from forest_core import ForestClassifier, draw_rows
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.text.numbers import decimal

TOYS = ["tennis", "olympic-four", "olympic"]


def walk(query):
    return list(play_through(f"?{query}"))


def gini(labels):
    labels = list(labels)
    return 1 - sum(Fraction(labels.count(label), len(labels)) ** 2 for label in set(labels))


@pytest.mark.parametrize(
    "query",
    [f"data={name}" for name in TOYS]
    + [
        "data=penguins&trees=2",
        "data=cars&trees=2&leaves=6",
        "data=heart&trees=2&prune=0.02&cuts=random&score=entropy",
        "data=tennis&branches=multiway&draw=unused&voting=soft&depth=2",
        "data=olympic&replace=no&sample=50&leaf=2&draw=tree&trees=8",
    ],
)
def test_the_walk_is_one_reversible_timeline(query):
    forwards = walk(query)
    backwards = list(play_through(forwards[-1].scene.link, "back"))
    assert [shown.scene for shown in backwards] == [shown.scene for shown in forwards[::-1]]
    assert all(a.narration != b.narration for a, b in pairwise(forwards))
    assert all(shown.notes == [] for shown in forwards)
    assert max(len(shown.narration.split()) for shown in forwards) < 50  # two lines
    for offset in range(0, len(forwards), 7):
        assert show(f"?{query}&moment={offset}").scene == forwards[offset].scene


@pytest.mark.parametrize("data", TOYS)
@pytest.mark.parametrize("seed", range(4))
def test_every_score_on_a_card_follows_from_the_tokens_on_it(data, seed):
    table, cards = bundled_table(data), 0
    for shown in walk(f"data={data}&seed={seed}&trees=3"):
        for card in shown.panels.find(has="data-candidate"):
            groups = [
                [table.y.iloc[int(token.text) - 1] for token in group.find(cls="token")]
                for group in card.find(cls="group")
            ]
            weighted = sum(len(g) * gini(g) for g in groups) / sum(map(len, groups))
            written = card.find(cls="formula")[0].find("b")[0].text
            assert written == decimal(weighted, len(written) - 2)
            cards += 1
    assert cards


def test_olympic_four_opens_as_the_well_known_example():
    shown = show("?data=olympic-four&tree=1&step=5")
    assert [t.text for t in shown.panels.find(cls="slots")[0].find(cls="token")] == list("4131")
    assert "Athlete 2 was never drawn" in shown.narration
    assert [value for _, value in shown.visit.case.cells] == ["No", "No", "No", 7]
    assert (shown.visit.settings.trees, shown.visit.grown.forest.max_features_) == (6, 2)


@pytest.mark.parametrize("data", TOYS)
def test_default_seeds_tell_a_story(data):
    steps = walk(f"data={data}")
    first_tree = " ".join(s.narration for s in steps if "tree=1&" in s.scene.link)
    assert " again." in first_tree
    assert "would have done better" in first_tree
    assert any("with 4 of 6 votes" in s.narration for s in steps if "stage=vote" in s.scene.link)


def test_no_one_feature_decides_who_wins_a_medal():
    table = bundled_table("olympic")
    assert table.X.head(4).equals(bundled_table("olympic-four").X)
    plain = ForestClassifier(n_estimators=1, bootstrap=False, max_features=None)
    candidates = plain.fit(table.X, table.y).tree(0).candidates(0)
    assert len(candidates) == 4
    assert min(candidate.impurity for candidate in candidates) > 0.3


def test_odd_samples_of_four_athletes_read_well():
    seeds = {tuple(draw_rows(seed, 0, 4, 4).tolist()): seed for seed in range(4000)}
    assert set(seeds) == set(product(range(4), repeat=4))

    def told(sample):
        return " ".join(
            s.narration for s in walk(f"data=olympic-four&trees=1&seed={seeds[sample]}")
        )

    assert "The tree is one leaf. All 4 draws are Medal: the node is pure." in told((0, 1, 1, 0))
    everyone = told((2, 0, 3, 1))
    assert "every athlete was drawn, so none is out of bag" in everyone
    assert "this forest has no out-of-bag error" in everyone


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("depth=1", "The depth limit of 1 is reached"),
        ("leaves=2", "The limit of 2 leaves"),
        ("leaf=4", "under 4 different rows"),
        ("prune=0.1", "so it is pruned"),
        ("features=1", "So we keep drawing until one can"),
        ("features=1&draw=tree", "no feature open to it tells them apart"),
        ("draw=unused", "not yet used on this path"),
        ("branches=multiway", "a branch for each value"),
        ("score=entropy", "Entropy falls"),
        ("voting=soft&depth=1", "with a mean leaf share of"),
        ("trees=2", "A tie: "),
    ],
)
def test_each_rule_is_told_in_the_steps(rules, said):
    assert any(said in shown.narration for shown in walk(f"data=tennis&{rules}"))


def test_missing_cells_are_shown_on_their_branch():
    assert any("or missing" in s.panels.text for s in walk("data=heart&trees=1&depth=3"))


@pytest.mark.parametrize(
    "change", ["seed=5", "trees=40", "features=4", "depth=3", "data=olympic", "data=cars"]
)
def test_a_changed_setting_keeps_the_place(change):
    def stage(shown):
        return shown.everything.find("a", has="aria-current")[0].text

    for start in ["tree=2&step=3", "tree=2&step=18", "stage=vote&step=7", "stage=oob&step=15"]:
        before = show(f"?data=tennis&{start}")
        after = show(f"{before.scene.anchor}&{change}")
        assert after.notes == []
        assert stage(after) == stage(before)
        assert start.split("&")[0] in after.scene.link


def test_a_depth_limit_moves_to_the_nearest_node_that_is_left():
    deep = next(s for s in walk("data=tennis") if "root.1.0" in s.scene.anchor)
    assert show(f"{deep.scene.anchor}&depth=1").scene.anchor.endswith("at=leaf-root.1")


def test_a_node_leads_to_its_own_step():
    finished = show("?data=tennis&tree=2&at=done")
    nodes = finished.panels.find("g", cls="node")
    assert len(nodes) == len(finished.visit.grown.tree(1))
    for node in nodes:
        target = show(node.find("a")[0].attributes["href"][2:])
        (focus,) = target.panels.find("g", cls="now")
        assert focus.attributes["data-key"] == node.attributes["data-key"]


def test_a_big_tree_folds_around_the_node_in_hand():
    shown = show("?data=cars&tree=1&step=400")
    assert len(shown.visit.grown.tree(0)) > 300
    assert len(shown.panels.find("g", cls="node")) < 40
    assert len(shown.panels.find("g", cls="now")) == 1
    assert len(show(f"{shown.scene.link}&zoom=yes").panels.find("g", cls="node")) > 50


@pytest.mark.parametrize("data", STORIES)
def test_the_out_of_bag_verdict_is_the_forests_own(data):
    shown = show(f"?data={data}&stage=oob&at=error")
    forest, table = shown.visit.grown.forest, shown.visit.table
    figures = {
        n.attributes["data-figure-of"]: n.text for n in shown.panels.find(has="data-figure-of")
    }
    assert (
        figures["oob-rows"] == f"{(forest.draw_counts_ == 0).any(axis=0).sum():,} of {len(table):,}"
    )
    if table.is_regression:
        missed = np.nanmean((np.asarray(forest.oob_prediction_, float) - table.y.to_numpy()) ** 2)
        assert float(figures["oob-error"]) == pytest.approx(missed, rel=1e-3)
    else:
        assert figures["oob-error"] == f"{decimal(100 * (1 - forest.oob_score_), 1)}%"
