"""The walk's questions: where they come, what they hide, and how they are marked."""

import re
from itertools import pairwise
from urllib.parse import parse_qsl, urlencode

import pytest
from support.showing import play_through, show
from support.solving import Solver, typed
from support.soundness import check

from forest_walk.stage.timeline import Position, timeline_of

FOREST = "?data=tennis&seed=527&trees=3"


def values(link):
    return dict(parse_qsl(link.partition("?")[2]))


def is_question(shown):
    return "hide" in values(shown.scene.link)


def moment(shown):
    timeline, link = timeline_of(shown.visit.grown), values(shown.scene.link)
    chapter = link.get("tree") or {"vote": timeline.vote, "oob": timeline.test}.get(
        link.get("stage"), 0
    )
    return timeline.moment(Position(int(chapter), int(link.get("step", 0))))


@pytest.fixture(scope="module")
def walks():
    return {mode: list(play_through(f"{FOREST}&ask={mode}")) for mode in ("no", "me", "room")}


@pytest.mark.parametrize(("mode", "more"), [("room", []), ("me", ["sample", "root"])])
def test_questions_come_between_steps_that_keep_their_numbers(walks, mode, more):
    phases = ["scores", "ballot", "verdict", "jury", "error", *more]
    expected = []
    for step in walks["no"]:
        link = f"{step.scene.link}&ask={mode}"
        expected += [f"{link}&hide=yes"] * (moment(step).phase in phases) + [link]
    assert [shown.scene.link for shown in walks[mode]] == expected
    for before, after in pairwise(walks[mode]):
        assert after.scene.back == before.scene.link
        assert after.narration != before.narration


def test_every_link_within_the_walk_keeps_the_mode(walks):
    for shown in walks["room"]:
        switch = [
            a.attributes["href"][2:] for a in shown.everything.find(cls="ask-switch")[0].find("a")
        ]
        assert [values(link).get("ask") for link in switch] == [None, "me", "room"]
        bases = [node.attributes["data-base"] for node in shown.everything.find(has="data-base")]
        links = {*shown.links, *bases, shown.scene.anchor} - set(switch)
        assert {values(link).get("ask") for link in links if link.startswith("?")} == {"room"}


@pytest.mark.parametrize("mode", ["me", "room"])
def test_a_question_hides_its_answer(walks, mode):
    for before, asked, revealed in zip(walks[mode], walks[mode][1:], walks[mode][2:], strict=False):
        if not is_question(asked):
            continue
        phase, _, subject = moment(asked)
        page = asked.everything
        assert page.find(has="data-step")[1].text == "Reveal →"
        for mark in ("winner", "ghost", "traveller", "route", "result", "compare", "formula"):
            assert not page.find(cls=mark), (asked.scene.link, mark)
        if phase == "scores":
            (node,) = page.find("svg", cls="tree")[0].find(cls="now")
            assert "?" not in node.text
        elif phase == "ballot":
            assert sum(int(n.text) for n in page.find(has="data-votes")) == subject
            assert not page.find("svg", cls="tree")[0].find(cls="lit")
        elif phase == "verdict":
            assert not page.find(has="data-votes") + before.everything.find(has="data-votes")
            assert "So far" not in before.narration
        elif phase == "jury":
            keys = [token.attributes["data-key"] for token in page.find(has="data-key")]
            assert f"tested-{subject}" not in keys
        elif phase == "error":
            assert revealed.panels.find(has="data-figure-of")[0].text not in asked.panels.text
        elif phase == "sample":
            assert not page.find(cls="out-of-bag") + page.find(cls="grid")
        else:
            assert not re.search(r"0\.\d{3}\b", page.text.replace("0.429 or", ""))


def test_predictions_are_marked_as_the_oracle_would(walks):
    visit = walks["me"][0].visit
    solver, case = Solver(visit.table, visit.settings), dict(visit.case.cells)
    for asked in filter(is_question, walks["me"]):
        phase, tree, subject = moment(asked)
        if phase == "error":  # tied juries go by the tie rules, which the oracle leaves open
            right = {round(1 - visit.grown.forest.oob_score_, 3)}
        else:
            right = {
                "sample": ("left-out", tree),
                "root": ("gini", tree),
                "scores": ("winner", tree, subject),
                "ballot": ("trace", subject, 0, 0, None, case),
                "verdict": ("vote", 0, 0, 0, None, case),
                "jury": ("jury-answer", 0, 0, subject),
            }[phase]
            right = solver.right(*right)
        options = {button.text for button in asked.panels.find(has="aria-pressed")} or {
            "all" if phase == "sample" else "0.99"
        }
        for answer in right | options:
            marked = show(f"{asked.scene.link}&{urlencode({'answer': typed(answer)})}")
            outcome = marked.panels.find(has="data-mark")[0].attributes["data-mark"]
            assert outcome == ("right" if answer in right else "wrong")
            assert marked.scene.next == asked.scene.next


@pytest.mark.parametrize(
    "forest",
    [
        "data=olympic-four&trees=3",
        "data=olympic-four&trees=2&replace=no&zoom=yes",
        "data=tennis&trees=2&features=1&draw=unused&branches=multiway&score=entropy&voting=soft",
        "data=penguins&trees=13&depth=1&x2=?",
        "data=cars&trees=2&depth=2&cuts=random",
        "data=cars&trees=13&sample=1&depth=1",
    ],
)
def test_any_forest_can_be_asked_about(forest):
    questions = list(filter(is_question, play_through(f"?{forest}&ask=me")))
    assert questions
    for asked in questions:
        check(asked)
        assert asked.panels.find(cls="attempt")


def test_a_folded_tree_is_opened_only_as_far_as_its_last_question():
    asked = show("?data=heart&stage=vote&step=1&ask=room&hide=yes")
    path = asked.visit.grown.ballots(asked.visit.case)[0].path
    (marked,) = asked.panels.find("svg", cls="tree")[0].find(cls="now")
    assert marked.attributes["data-key"] == f"node-{path[-2]}"


def test_hiding_a_step_that_has_no_question_shows_the_step_and_says_so():
    for link in ("?tree=1&step=3&ask=room&hide=yes", "?stage=vote&step=1&hide=yes"):
        shown = show(link)
        assert not is_question(shown)
        assert len(shown.notes) == 1
