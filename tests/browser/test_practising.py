import re

import pytest
from playwright.sync_api import expect
from support.solving import solved, typed

from forest_walk.questions.exercises import KINDS
from forest_walk.worksheets import worksheet_html


def give(visitor, answer):
    options = visitor.page.locator(".attempt .options")
    if options.count():
        options.get_by_role("button", name=answer, exact=True).click()
        return visitor.settle()
    return visitor.set("answer", answer)


def expect_mark(visitor, outcome):
    expect(visitor.page.locator(".feedback")).to_have_attribute("data-mark", outcome)


def expect_score(visitor, kind, score):
    expect(visitor.page.locator(f"[data-progress={kind}] .score")).to_have_text(score)


def test_each_kind_is_answered_wrongly_and_rightly(visitor):
    visitor.open("practice")
    for kind in KINDS:
        number = next(n for n in range(1, 9) if len(solved("tennis", kind, n)[2]) == 1)
        found, _, (right,) = solved("tennis", kind, number)
        slips = [slip.answer for slip in found.question.slips if slip.answer != right]
        wrong = slips[0] if slips else next(o for o in found.question.form.options if o != right)
        visitor.set("kind", kind)
        if number > 1:
            visitor.set("number", number)
        expect_mark(give(visitor, typed(wrong)), "wrong")
        assert visitor.page.locator("[data-slip]").count() == bool(slips)
        expect_mark(give(visitor, typed(right)), "right")
        expect_score(visitor, kind, "0/1")


def test_hint_solution_and_the_step_in_the_walk(visitor):
    visitor.open("practice?kind=weighted")
    visitor.page.get_by_label("Your answer").fill("0,34")
    visitor.click("Check")
    expect(visitor.page.locator(".feedback")).to_contain_text("averaged the groups alike")
    assert "share of the node’s draws" in visitor.click("Hint").texts(".nudge")[0]
    assert "19/70" in visitor.click("Worked solution").texts(".conclusion")[0]
    visitor.click("See this very step")
    expect(visitor.page.locator("[data-candidate=Humidity] .formula")).to_contain_text("0.271")


def test_progress_counts_once_outlives_a_reload_and_resets(new_visitor):
    visitor = new_visitor().open("practice?kind=weighted")
    expect_mark(give(visitor, "a third"), "unread")
    expect_score(visitor, "weighted", "0/0")
    for answer in ("27%", "0.9", ".271"):
        expect_score(give(visitor, answer), "weighted", "1/1")
    visitor.press("ArrowRight").click("Worked solution")
    expect_score(visitor.open("practice?number=1"), "weighted", "1/2")
    assert "kind=weighted&number=3" in visitor.click("Weighted Gini").link
    visitor.click("Worked solution").press("ArrowRight")
    visitor.page.once("dialog", lambda asking: asking.dismiss())
    expect_score(give(visitor, "0.9").click("Reset"), "weighted", "1/4")
    visitor.page.once("dialog", lambda asking: asking.accept())
    expect_score(visitor.click("Reset"), "weighted", "0/0")
    visitor.page.reload()
    expect_score(visitor.settle(), "weighted", "0/0")


def test_a_half_typed_answer_is_kept_and_not_marked(visitor):
    box = visitor.open("practice?kind=gini").page.get_by_label("Your answer")
    box.fill("0.")
    visitor.page.locator(".narration").click()
    assert "answer=" not in visitor.click("Hint").link
    expect(box).to_have_value("0.")
    expect(visitor.click("Next question").page.get_by_label("Your answer")).to_have_value("")
    expect(visitor.click("Back").page.get_by_label("Your answer")).to_have_value("0.")
    expect_score(visitor, "gini", "0/0")


@pytest.mark.parametrize("theirs", ["help=solution", "answer=0.9"])
def test_someone_elses_attempt_in_a_link_is_not_scored(visitor, theirs):
    visitor.open(f"practice?kind=gini&{theirs}").press("ArrowRight")
    expect_score(visitor, "gini", "0/0")


def test_an_answer_given_after_the_reveal_does_not_count(visitor):
    visitor.open("?tree=1&step=18&ask=me&hide=yes").click("Reveal").click("Back").page.reload()
    expect_mark(give(visitor.settle(), "Outlook"), "right")
    expect(visitor.page.get_by_text("does not count")).to_be_visible()
    expect_score(visitor.click("Practice"), "winner", "0/0")


def test_practice_opens_where_it_was_left_and_space_does_not_play_it(visitor):
    visitor.open("practice?kind=trace&number=4").press(" ")
    assert visitor.link.endswith("number=4") and not visitor.page.locator(".playing").count()
    visitor.open("practice").page.wait_for_url("**kind=trace&number=4")
    assert visitor.open("practice?number=1").settle().link.endswith("kind=mixed&number=1")


def test_after_an_answer_the_keyboard_goes_straight_on(visitor):
    page = visitor.open("practice?kind=gini").page
    page.keyboard.press("Tab")
    for number in (2, 3):
        page.get_by_label("Your answer").fill("0.9")
        expect_mark(visitor.press("Enter"), "wrong")
        for key in ["ArrowRight"] if number == 2 else ["Tab", "Tab", "Enter"]:
            visitor.press(key)
        assert visitor.link.endswith(f"number={number}")


def test_practice_works_where_storage_is_blocked(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new DOMException("denied"); } });"""
    )
    expect_score(give(visitor.open("practice?kind=weighted"), "27%"), "weighted", "1/1")


def test_the_room_is_asked_and_the_clicker_reveals(visitor):
    visitor.open("?stage=vote&step=6").click("Ask the room").press("PageDown").press("PageDown")
    assert "What does the forest say?" in visitor.narration
    assert visitor.texts("[data-verdict], [data-votes]") == []
    visitor.press("PageDown")
    assert visitor.link.endswith("stage=vote&step=7&ask=room")
    assert len(visitor.texts("[data-verdict]")) == 1


def test_a_prediction_in_the_walk_is_marked_and_counted(visitor):
    visitor.open("?tree=1&step=14&ask=me").press("ArrowRight")
    drawn = {int(token) for token in visitor.texts(".slots .token")}
    expect_mark(give(visitor, " ".join(str(n) for n in range(1, 15) if n not in drawn)), "right")
    assert "never drawn" in visitor.press("ArrowRight").narration
    expect_score(visitor.click("Practice"), "left-out", "1/1")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_worksheet_prints_on_one_page_and_its_key_on_another(visitor, paper):
    visitor.page.set_content(worksheet_html(variants=4))
    assert len(re.findall(rb"/Type\s*/Page\b", visitor.page.pdf(format=paper))) == 8


def test_an_answer_counts_though_the_student_steps_on_before_the_reply(visitor):
    visitor.open("practice?kind=gini").lag(300)
    visitor.page.locator("[name=answer]").fill("7/32")
    visitor.page.keyboard.press("Enter")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.page.locator(".question-number")).to_have_text("Question 2.")
    expect_score(visitor, "gini", "1/1")
    visitor.click("← Back")
    expect(visitor.page.locator("[name=answer]")).to_have_value("7/32")


def test_the_caret_stays_after_a_wrong_answer_and_a_bare_per_cent_is_not_marked(visitor):
    visitor.open("practice?kind=gini&number=4")
    for answer, outcome in (("43", "unread"), ("0.9", "wrong")):
        visitor.page.locator("[name=answer]").fill(answer)
        visitor.page.keyboard.press("Enter")
        expect_mark(visitor, outcome)
        expect(visitor.page.locator("[name=answer]")).to_be_focused()


def test_the_step_in_the_walk_leads_back_to_the_same_question(visitor):
    visitor.open("practice?kind=gini&number=9&help=solution")
    visitor.click("See this very step in the walk").click("Practice")
    expect(visitor.page.locator(".question-number")).to_have_text("Question 9.")


def test_a_missed_skill_comes_back_before_every_third_question(visitor):
    expect_mark(give(visitor.open("practice?kind=all&number=2"), "0.99"), "wrong")
    visitor.click("Next question")
    visitor.page.wait_for_selector(".player[data-link*='again=gini']")
    assert "What is its Gini?" in visitor.narration
    assert visitor.press("PageDown").link.endswith("kind=all&number=3")
