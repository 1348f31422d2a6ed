from collections import Counter

import numpy as np
import pytest
from support.showing import show

from forest_core import draw_rows
from forest_walk.text.numbers import percent


def test_only_trees_that_never_saw_a_row_vote_on_it():
    for row in range(14):
        shown = show(f"oob?data=tennis&row={row + 1}")
        jury = [str(t + 1) for t in range(6) if row not in draw_rows(527, t, 14, 14)]
        assert list(shown.marked("data-ballot")) == jury
        answer = shown.visit.grown.forest.oob_prediction_[row] if jury else "no answer"
        assert shown.marked("data-jury")[str(row + 1)].startswith(f"Out of bag: {answer}")


def test_the_right_and_the_two_wrong_definitions():
    shown = show("oob?data=heart&trees=25&view=score")
    forest, table = shown.visit.grown.forest, shown.visit.table
    truth, unseen = table.y.to_numpy(), forest.draw_counts_ == 0
    wrong = np.asarray(forest.votes(table.X)) != truth[:, None]
    assert shown.marked("data-definition") == {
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
