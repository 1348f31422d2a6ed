"""How many scenes the player is sent at once."""

import math

import pytest

from forest_walk.player import answers

LINK = "?data=tennis&trees=40&tree=20&at=done"


@pytest.mark.parametrize(
    ("asked", "sent"),
    [
        ({}, 1),
        ({"follow": "single_next"}, 20),
        ({"follow": "single_back"}, 20),
        ({"follow": "next"}, 4),
        ({"follow": "back"}, 4),
        ({"follow": "next", "most": 3}, 3),
    ],
)
def test_a_batch_holds_many_steps_but_few_whole_trees(asked, sent, monkeypatch):
    monkeypatch.setattr(answers, "_WINDOW_SECONDS", math.inf)
    assert len(answers.answer([LINK], **asked)["scenes"]) == sent


def test_the_first_tree_comes_in_steps_and_so_in_full_batches(monkeypatch):
    monkeypatch.setattr(answers, "_WINDOW_SECONDS", math.inf)
    assert len(answers.answer(["?data=tennis"], "next")["scenes"]) == 20
