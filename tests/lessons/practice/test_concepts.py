from collections import Counter

import pytest
from support.showing import play_through, show
from support.soundness import check

from forest_walk.link_reader import with_values
from forest_walk.questions.concepts import CONCEPTS, concept_question
from forest_walk.visits.course import LESSONS, PAGES


@pytest.mark.parametrize("number", range(1, len(CONCEPTS) + 1))
def test_each_wrong_answer_leads_to_a_view_and_the_visitors_table_waits(number):
    link, concept = f"practice?data=olympic&kind=concept&number={number}", CONCEPTS[number - 1]
    assert (
        show(with_values(link, answer=concept.right))
        .panels.find(has="data-mark")[0]
        .text.startswith("✓")
    )
    for myth in concept.myths:
        (reply,) = show(with_values(link, answer=myth.belief)).panels.find(has="data-mark")
        refuting = show(reply.find("a")[0].attributes["href"][2:])
        check(refuting)
        assert refuting.notes == [] and "does not suit" not in refuting.narration
        assert not refuting.panels.find(cls="guesses")
        assert refuting.visit.at_home.settings.data == "olympic"


def test_the_right_option_has_no_usual_place():
    places = Counter(
        q.form.options.index(q.right[0]) for q in map(concept_question, range(len(CONCEPTS)))
    )
    assert min(places[place] for place in range(3)) >= 4


@pytest.mark.parametrize("page", ["tree", *(p for p in PAGES if PAGES[p].menu == LESSONS)])
def test_a_lesson_ends_with_two_questions(page):
    *_, first, _, second, last = play_through(f"{page}?")
    assert first.narration.startswith("Question 1 of 2")
    assert second.narration.startswith("Question 2 of 2")
    assert last.scene.is_end


def test_the_views_show_what_the_replies_say():
    memorised, uneven = (CONCEPTS[at].myths[1].refuted_at for at in (8, 9))
    assert "0.0% on the fires" in show(memorised).narration
    assert "Depth 3 beats that" in show(memorised).narration
    tree = show(uneven).visit.grown.tree(0)
    small, large = sorted(tree.group(child).draws for child in tree.children(0))
    assert large > 3 * small
