from collections import Counter

import numpy as np
import pytest
from support.showing import show

from forest_walk.text.numbers import percent


def test_an_edited_case_gets_the_forests_own_votes():
    shown = show("vote?data=olympic&trees=9&depth=2&x2=Yes&x4=12.5")
    forest, table = shown.visit.grown.forest, shown.visit.table
    case = table.X.head(1).assign(
        **{"Previous gold": "No", "Recent injury": "Yes", "Sponsorship": "No", "World rank": 12.5}
    )
    votes = Counter(np.asarray(forest.votes(case))[0])
    assert shown.marked("data-votes") == {label: str(votes[label]) for label in table.classes}
    shares = forest.leaf_shares(case)[0].mean(axis=0)
    expected = {c: percent(s, 1) for c, s in zip(forest.classes_, shares, strict=True)}
    assert shown.marked("data-share") == expected
    assert list(shown.marked("data-sum")) == [str(votes["Medal"] - votes["No medal"])]
    assert shown.marked("data-verdict")[""].endswith(forest.predict(case)[0])
    assert len(shown.panels.find("path", cls="route")) == 9


def test_the_page_says_when_vote_and_mean_share_disagree():
    for seed in range(200):
        hard, soft = (
            show(f"vote?data=olympic&depth=1&trees=5&seed={seed}&voting={voting}")
            for voting in ("hard", "soft")
        )
        differ = hard.marked("data-verdict") != soft.marked("data-verdict")
        assert ("Here they differ" in hard.panels.text) == differ
        if differ:
            return
    pytest.fail("no seed parts the two ways")
