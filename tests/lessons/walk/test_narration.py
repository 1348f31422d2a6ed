"""Sentences that hold only under some rules, checked against the forests that they describe."""

import re

import pytest
from support.showing import play_through, show

from forest_walk.text.phrases import times


def test_a_repeat_is_counted_as_far_as_the_draws_have_got():
    sample, told = show("?data=tennis").visit.grown.tree(0).sample.tolist(), []
    for drawn, row in enumerate(sample, 1):
        if (so_far := sample[:drawn].count(row)) > 1:
            narration = show(f"?data=tennis&tree=1&step={drawn}").narration
            assert f"now in the sample {times(so_far)}" in narration
            told.append(so_far < sample.count(row))
    assert any(told)  # a row that will come up yet again


@pytest.mark.parametrize("rules", ["cuts=best", "cuts=random", "draw=tree", "draw=unused"])
def test_a_leaf_says_that_no_split_is_allowed_only_when_none_is(rules):
    claims = set()
    for shown in play_through(f"?data=olympic&seed=1&leaf=3&{rules}"):
        if claim := re.search("(Any split|Each split on offer) leaves under 3", shown.narration):
            claims.add(claim[1])
            (focus,) = shown.panels.find("g", cls="now")
            tree = shown.visit.grown.tree(int(re.search(r"tree=(\d+)", shown.scene.link)[1]) - 1)
            node = int(focus.attributes["data-key"].removeprefix("node-"))
            assert claim[1] != "Any split" or not tree.candidates(node)
    assert claims == {"Any split" if rules == "cuts=best" else "Each split on offer"}


@pytest.mark.parametrize(
    ("rules", "false_here"),
    [
        ("voting=soft", ["the most votes win", "casts one vote"]),
        ("replace=no&features=4", ["own luck", "fresh luck"]),
        ("features=4&cuts=random", ["nothing is left to chance"]),
        ("prune=1", ["Questions will push"]),
    ],
)
def test_the_usual_story_is_not_told_under_rules_that_break_it(rules, false_here):
    steps = play_through(f"?data=olympic&trees=2&{rules}")
    told = " ".join(shown.narration + shown.panels.find(cls="panel")[-1].text for shown in steps)
    told = told.replace("each grown with its own luck", "")  # the definition of a random forest
    assert [words for words in false_here if words in told] == []


def test_a_feature_that_was_not_drawn_made_no_offer():
    link = "split?data=cars&cuts=random"
    tree = show(link).visit.grown.tree(0)
    numeric = [candidate for candidate in tree.candidates(0) if candidate.threshold is not None]
    for candidate in numeric:
        narration = show(f"{link}&feature={candidate.feature}").narration
        assert ("not drawn here" in narration) != candidate.drawn
    assert {candidate.drawn for candidate in numeric} == {True, False}


def test_a_negative_r_squared_is_not_called_a_share():
    links = (f"oob?data=cars&view=score&trees=1&sample=1&seed={seed}" for seed in range(20))
    shown = next(s for s in map(show, links) if s.visit.grown.forest.oob_score_ < 0)
    assert re.search(r"R² is −[\d.]+\. Perfect answers would score 1", shown.panels.text)


def test_a_deep_node_is_shown_under_a_count_of_the_questions_above():
    shown = show("?data=wildfire&stage=vote&step=3")
    path = shown.visit.grown.ballots(shown.visit.case)[2].path
    (tree,) = shown.panels.find("svg", cls="tree")
    lit = [node.attributes["data-key"] for node in tree.find("g", cls="lit")]
    assert lit == [f"node-{node}" for node in path[-5:]]
    assert f"{len(path) - 5} questions above" in shown.panels.text


def test_a_thumbnails_leaves_have_their_classes_shapes():
    shown = show("?data=penguins&depth=3")
    grown = shown.visit.grown
    for index, thumbnail in enumerate(shown.panels.find(cls="thumbnail")):
        tree = grown.tree(index)
        classes = [grown.table.classes[tree.answer(n)] for n in range(len(tree)) if tree.is_leaf[n]]
        shapes = [re.search(r"shape(\d)", n.attributes["class"])[1] for n in thumbnail.find("rect")]
        assert sorted(map(int, shapes)) == sorted(classes)
    assert index == 5


def test_a_large_jury_is_counted_in_full():
    shown = show("oob?data=penguins&trees=60&row=86")
    forest, table = shown.visit.grown.forest, shown.visit.table
    votes = forest.votes(table.X)[85][forest.draw_counts_[:, 85] == 0].tolist()
    (counts,) = shown.panels.find(cls="counts")
    assert len(votes) > len(shown.panels.find(has="data-ballot"))
    assert {part.text for part in counts.children} == {f"{votes.count(c)} {c}" for c in set(votes)}


def test_the_misses_are_the_forests_own():
    shown = show("?data=cars&stage=oob&at=error")
    forest, truth = shown.visit.grown.forest, shown.visit.table.y.to_numpy()
    misses = forest.oob_prediction_.astype(float) - truth
    (picture,) = shown.panels.find(cls="misses")
    assert float(picture.find("span")[-1].text) == pytest.approx(abs(misses).max(), abs=0.05)
    lines = shown.panels.find(cls="line")
    for line in lines:
        row = int(line.find(cls="token")[0].text) - 1
        said, true = re.search(r"said (.+), truth (.+)", line.find("span")[0].text).groups()
        assert float(said) - float(true) == pytest.approx(misses[row], abs=0.01)
        assert float(line.find("strong")[0].text) == pytest.approx(misses[row] ** 2, rel=1e-3)
    assert len(lines) == 5
