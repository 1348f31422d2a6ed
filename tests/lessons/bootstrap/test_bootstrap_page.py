from collections import Counter

import numpy as np
import pytest
from support.showing import show

from forest_core import draw_rows
from forest_walk.text.numbers import percent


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
