from collections import Counter

import numpy as np
import pytest
from support.showing import play_through, show

from forest_core import draw_rows
from forest_walk.text.numbers import percent

PLAIN = "data=tennis&trees=1&replace=no&features=4"


def marked(shown, attribute):
    return {n.attributes[attribute]: n.text for n in shown.panels.find(has=attribute)}


def test_the_grid_counts_each_trees_draws():
    shown = show("bootstrap?data=tennis&seed=3&tree=1")
    for tree, line in enumerate(shown.panels.find("tr", has="data-row-of-tree")):
        drawn = Counter(draw_rows(3, tree, 14, 14).tolist())
        assert [int(cell.text or 0) for cell in line.find("td")] == [drawn[r] for r in range(14)]
    assert tree == 5


def test_a_thousand_samples_leave_out_what_the_formula_says():
    shown = show("bootstrap?data=tennis&seed=3&samples=1000")
    missed = [14 - len(set(draw_rows(3, tree, 14, 14).tolist())) for tree in range(1000)]
    assert f"{percent(np.mean(missed) / 14, 1)} of the rows are left out" in shown.narration
    assert "(1 − 1/14)¹⁴ = 35.4%" in shown.narration
    histogram, curve = shown.figures
    bars = histogram["data"][0]
    assert dict(zip((round(14 * x) for x in bars["x"]), bars["y"], strict=True)) == Counter(missed)
    notes = [note["text"] for note in curve["layout"]["annotations"]]
    assert notes == ["tends to 36.8%", "not the 30% often quoted"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("sample=50", "(1 − 1/14)⁷ = 59.5%"),
        ("replace=no", "1 − 14/14 = 0.0%"),
        ("replace=no&sample=50", "1 − 7/14 = 50.0%"),
    ],
)
def test_other_ways_to_sample(rules, expected):
    assert expected in show(f"bootstrap?data=tennis&samples=1000&{rules}").narration


@pytest.mark.parametrize(
    ("view", "result"),
    [
        ("feature=Outlook", "5/14 ≈ 0.357"),
        ("feature=Temperature", "31/70 ≈ 0.443"),
        ("feature=Humidity", "18/49 ≈ 0.367"),
        ("feature=Wind", "3/7 ≈ 0.429"),
        ("feature=Outlook&branches=multiway", "12/35 ≈ 0.343"),
        ("feature=Temperature&branches=multiway", "37/84 ≈ 0.440"),
    ],
)
def test_the_tennis_root_in_exact_fractions(view, result):
    shown = show(f"split?{PLAIN}&{view}")
    assert marked(shown, "data-weighted")[""].endswith(f"= {result}")
    assert "1 − (9/14)² − (5/14)² = 45/98 ≈ 0.459" in shown.panels.text


def test_next_visits_every_split_of_every_feature():
    start = show(f"split?{PLAIN}&cut=1").scene.link
    assert len(list(play_through(start))) == 3 + 3 + 1 + 1


def test_a_dragged_threshold_snaps_to_the_nearest_midpoint():
    shown = show("split?data=olympic&trees=1&replace=no&feature=World+rank&threshold=19")
    assert "World rank ≤ 19.5" in shown.narration
    assert show(shown.scene.alias).scene == shown.scene
    # 8 medals and 4 without up to rank 18; 2 and 6 beyond.
    assert marked(shown, "data-weighted")[""].startswith("12/20 × 4/9 + 8/20 × 3/8 = 5/12")


def test_tied_splits_are_marked():
    shown = show("split?data=olympic-four&trees=1&replace=no&features=1&feature=Previous+gold")
    lines = show("split?data=olympic-four&tree=1").panels.text
    assert "drawn, tie" in lines
    assert "not drawn, better" in lines
    assert shown.notes == []


def test_an_edited_case_gets_the_forests_own_votes():
    shown = show("vote?data=olympic&trees=9&depth=2&x2=Yes&x4=12.5")
    forest, table = shown.visit.grown.forest, shown.visit.table
    case = table.X.head(1).assign(
        **{"Previous gold": "No", "Recent injury": "Yes", "Sponsorship": "No", "World rank": 12.5}
    )
    votes = Counter(np.asarray(forest.votes(case))[0])
    assert marked(shown, "data-votes") == {label: str(votes[label]) for label in table.classes}
    shares = forest.leaf_shares(case)[0].mean(axis=0)
    expected = {c: percent(s, 1) for c, s in zip(forest.classes_, shares, strict=True)}
    assert marked(shown, "data-share") == expected
    assert list(marked(shown, "data-sum")) == [str(votes["Medal"] - votes["No medal"])]
    assert marked(shown, "data-verdict")[""].endswith(forest.predict(case)[0])
    assert len(shown.panels.find("path", cls="route")) == 9


def test_the_page_says_when_vote_and_mean_share_disagree():
    for seed in range(200):
        hard, soft = (
            show(f"vote?data=olympic&depth=1&trees=5&seed={seed}&voting={voting}")
            for voting in ("hard", "soft")
        )
        differ = marked(hard, "data-verdict") != marked(soft, "data-verdict")
        assert ("Here they differ" in hard.panels.text) == differ
        if differ:
            return
    pytest.fail("no seed parts the two ways")


def test_only_trees_that_never_saw_a_row_vote_on_it():
    for row in range(14):
        shown = show(f"oob?data=tennis&row={row + 1}")
        jury = [str(t + 1) for t in range(6) if row not in draw_rows(527, t, 14, 14)]
        assert list(marked(shown, "data-ballot")) == jury
        answer = shown.visit.grown.forest.oob_prediction_[row] if jury else "no answer"
        assert marked(shown, "data-jury")[str(row + 1)].startswith(f"Out of bag: {answer}")


def test_the_right_and_the_two_wrong_definitions():
    shown = show("oob?data=heart&trees=25&view=score")
    forest, table = shown.visit.grown.forest, shown.visit.table
    truth, unseen = table.y.to_numpy(), forest.draw_counts_ == 0
    wrong = np.asarray(forest.votes(table.X)) != truth[:, None]
    assert marked(shown, "data-definition") == {
        "right": percent(1 - forest.oob_score_, 1),
        "one-tree": percent(np.mean([wrong[unseen[t], t].mean() for t in range(25)]), 1),
        "leaky": percent((forest.predict(table.X) != truth)[unseen[0]].mean(), 1),
    }
    cells = [int(cell.text) for cell in shown.panels.find(cls="confusion")[0].find("td")[1:]]
    pairs = Counter(zip(truth, forest.oob_prediction_, strict=True))
    assert cells == [pairs[a, b] for a in table.classes for b in table.classes]


def test_the_error_curve_is_the_error_of_each_smaller_forest():
    errors, coverage = (f["data"][0]["y"] for f in show("oob?data=olympic&trees=8").figures)
    for trees in range(1, 9):
        forest = show(f"oob?data=olympic&trees={trees}").visit.grown.forest
        assert errors[trees - 1] == pytest.approx(1 - forest.oob_score_)
        assert coverage[trees - 1] == (forest.draw_counts_ == 0).any(axis=0).mean()
