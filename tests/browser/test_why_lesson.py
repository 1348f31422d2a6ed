"""/why and the out-of-bag comparison, driven as a lecturer would."""

from forest_walk.lessons.why.page import VIEWS

OVERFLOWING = """[...document.querySelectorAll('.panel-body, .rail, .footer')]
    .filter(e => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2).length"""


def test_a_clicker_gives_the_whole_lesson_on_one_screen(visitor):
    visitor.open("why?data=heart")
    for view in [view for view in VIEWS.values() if not view.folded]:
        assert visitor.texts(".tabs [aria-current]") == [view.title]
        visitor.charts()
        assert visitor.page.evaluate(OVERFLOWING) == 0, view.title
        visitor.press("PageDown")


def test_the_learner_runs_the_experiments(visitor):
    visitor.open("why?data=tennis")
    visitor.page.locator("[name=voters]").fill("3")
    assert "78.4%" in visitor.settle().narration
    assert "too few" in visitor.click("Does it win?").narration
    before = visitor.click("Heart disease: 303 patients").narration
    assert "beats one tree" in before
    assert visitor.click("Run again").narration != before
    visitor.page.locator(".rail summary").click()
    visitor.click("When are features drawn?").page.locator("[name=stop]").fill("1")
    assert "coincide" in visitor.settle().narration


def test_the_score_leads_on_to_the_comparison(visitor):
    visitor.open("oob?data=penguins&view=score").press("PageDown")
    assert "Cross-validation" in visitor.narration
    assert len(visitor.charts()[0][-1]["y"]) == 4
