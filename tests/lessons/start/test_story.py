"""Start here: its limits, and its figures worked out again without the app."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier
from support.showing import play_through, show
from support.soundness import check

from forest_core import ForestClassifier
from forest_walk.lessons.start import digits, moons
from forest_walk.lessons.start.page import SCREENS
from forest_walk.link_reader import values_in
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.simulated import shape_columns

STATES = [
    f"start?screen={number}" + (f"&pick={pick}" if pick else "")
    for number, screen in enumerate(SCREENS, 1)
    for pick in [None, *screen.picks]
] + [
    f"start?{place}&guess={g}"
    for place in ("screen=2", "screen=5&pick=drop")
    for g in ("Yes", "No")
]


def words(node):
    return [
        word
        for child in node.children
        for word in (child.split() if isinstance(child, str) else words(child))
        if re.search(r"\w", word)
    ]


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


@cache
def points():
    seen, new = (pd.DataFrame(shape_columns("moons", 50, 150, seed)) for seed in (0, 1))
    return seen[["x", "y"]], seen["Class"], new[["x", "y"]], new["Class"].to_numpy()


@pytest.mark.parametrize("link", STATES)
def test_a_screen_has_at_most_45_words_and_8_controls(link):
    shown = show(link)
    check(shown)
    assert shown.notes == []
    part = SCREENS[int(values_in(link)["screen"]) - 1].part
    assert len(shown.narration.removeprefix(part).split()) <= 45
    assert sum(len(shown.everything.find(tag)) for tag in ("a", "button", "input", "select")) <= 8


def test_the_first_screen_has_at_most_80_words_in_all():
    shown = show("start?")
    assert len(words(shown.everything)) + len(shown.narration.split()) + 1 <= 80


def test_next_meets_every_screen_and_back_retraces_it():
    forwards = [shown.scene.link for shown in play_through("start?")]
    assert {values_in(link)["screen"] for link in forwards} == set(map(str, range(1, 15)))
    assert [shown.scene.link for shown in play_through(forwards[-1], "back")] == forwards[::-1]


def test_no_three_screens_pass_without_something_to_do():
    asks = [bool(show(f"start?screen={n}").panels.find(cls="choices")) for n in range(1, 15)]
    acts = [ask or bool(screen.picks) for ask, screen in zip(asks, SCREENS, strict=True)]
    assert all(any(acts[at : at + 3]) for at in range(len(acts) - 2))


def test_the_gini_of_each_question_as_worked_by_hand():
    buttons = show("start?screen=4").panels.find("button")
    assert [button.text for button in buttons] == [
        "Overcast? 0.357",  # 10/14 × 1/2
        "Hot? 0.443",  # 4/14 × 1/2 + 10/14 × 21/50
        "Humid? 0.367",  # 1/2 × 24/49 + 1/2 × 12/49
        "Windy? 0.429",  # 6/14 × 1/2 + 8/14 × 3/8
    ]
    total = show("start?screen=4&pick=Wind").panels.find(cls="caption")[-1].text
    assert total.endswith("6/14 × 0.500 + 8/14 × 0.375 = 0.429")


@pytest.mark.parametrize("link", [link for link in STATES if re.search("screen=[3-6]\\b", link)])
def test_every_card_hangs_under_the_answers_that_it_gives(link):
    panels = show(link).panels
    assert len([c for c in panels.find(cls="day") if "new" not in c.attributes["class"]]) == 14
    for limb in panels.find("div", has="aria-label"):
        word, answer = limb.attributes["aria-label"].split("? ")
        for card in limb.find(cls="day"):
            weather = card.attributes["aria-label"].split(".")[0].split(", ")
            assert (word in weather) == (answer == "Yes")


@pytest.mark.parametrize(("guess", "ending"), [("Yes", "So did you."), ("No", "You said No.")])
def test_the_guess_is_kept_until_the_tree_answers(guess, ending):
    told = [shown.narration for shown in play_through(f"start?screen=2&guess={guess}")]
    assert next(text for text in told if "The tree says Yes." in text).endswith(ending)


def test_the_mistakes_on_the_plane_are_those_of_real_trees():
    X, y, new, truth = points()
    lone = (DecisionTreeClassifier(random_state=0).fit(X, y).predict(new) != truth).sum()
    shown = show("start?screen=7&pick=show")
    rings = len(shown.panels.find(cls="wrong"))
    assert rings == numbers(shown.narration)[0]
    assert abs(rings - lone) <= 2  # scikit-learn breaks ties at random
    forest = ForestClassifier(random_state=0).fit(X, y)
    shown = show("start?screen=11&pick=8")
    wrong = (forest.predict(new) != truth).sum()
    assert numbers(shown.narration) == [100, wrong, rings]
    assert len(shown.panels.find(cls="wrong")) == wrong


@pytest.mark.parametrize("crowd", ["copies", "different"])
def test_the_vote_is_wrong_where_most_trees_are(crowd):
    lines = show(f"start?screen=8&pick={crowd}").panels.find(cls="voters")[0].children[:-1]
    cells = [line.find(cls="misses-of")[0].children for line in lines]
    wrong = np.array([["class" in cell.attributes for cell in line] for line in cells])
    assert wrong[-1].tolist() == (wrong[:-1].sum(axis=0) >= 3).tolist()
    assert [int(line.find("b")[0].text) for line in lines] == wrong.sum(axis=1).tolist()


def test_the_forest_wins_on_most_samples_of_the_plane_and_on_the_one_shown():
    def gain(data):
        lone, forest = (data.wrong(f.predict(data.new.X)).sum() for f in (data.lone, data.forest))
        return lone - forest

    gains = [gain(moons.moons(seed)) for seed in range(20)]
    assert gains[0] > 0
    assert sum(gain > 0 for gain in gains) >= 15


def test_the_drawn_days_are_the_first_tree_of_the_walk():
    sample = show("?data=tennis").visit.grown.tree(0).sample
    table, drawn = show("start?screen=9&pick=1").panels.find(cls="days")
    assert Counter(card.find("small")[0].text for card in drawn.children) == Counter(
        f"day {row + 1}" for row in sample
    )
    assert len(table.find(cls="left-out")) == 14 - len(set(sample))


def test_next_shows_a_tree_that_did_without_the_best_feature():
    shown = show(show("start?screen=10").scene.next)
    assert "had to do without" in shown.narration
    assert shown.panels.find(cls="feature")[0].find("em")[0].text == "not drawn"
    piles = [len(grove.children) for grove in shown.panels.find(cls="grove")]
    # Of the six pairs, the best feature is in three, and the worst wins none.
    assert (sum(piles), piles[1]) == (100, 0)
    assert 35 < piles[0] < 65


@pytest.mark.parametrize("pick", digits.ROUNDS)
def test_each_kind_of_luck_helps_on_every_shuffle_of_the_digits(pick):
    shown, table = show(f"start?screen=12&pick={pick}"), bundled_table("digits")
    tree, bagging, forest = (
        len(s.find("svg")) for s in shown.panels.find(cls="stacks")[0].children
    )
    assert numbers(shown.narration) == [tree, forest, 216, tree, bagging, forest]
    assert tree > bagging > forest
    seed = int(pick) - 1
    unseen = np.isin(np.arange(719), np.random.RandomState(seed).permutation(719)[:216])
    again = ForestClassifier(random_state=seed).fit(table.X[~unseen], table.y[~unseen])
    assert (again.predict(table.X[unseen]) != table.y[unseen]).sum() == forest


def test_only_the_trees_that_never_drew_a_digit_vote_on_it():
    forest, panels = digits.reader(2, 0).forest, show("start?screen=13&pick=2").panels
    marks = panels.find(cls="sapling")
    assert [bool(mark.text) for mark in marks] == [
        1 not in forest.tree(t).sample for t in range(100)
    ]
    assert numbers(panels.find(cls="scores")[0].text)[0] == round(100 - 100 * forest.oob_score_, 1)


@pytest.mark.parametrize("day", SCREENS[5].picks)
def test_each_day_on_offer_changes_the_first_question(day):
    links = "start?screen=6", f"start?screen=6&pick={day}"
    assert len({show(link).panels.find(cls="asked")[0].text for link in links}) == 2
