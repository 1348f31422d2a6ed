"""Phones and tablets by touch, and laptops with small windows."""

import pytest
from playwright.sync_api import expect
from support.views import OTHERS, WALK, go

PHONE, TABLET, TABLET_ON_ITS_SIDE = (390, 844), (820, 1180), (1180, 820)
SIZES = [PHONE, TABLET, TABLET_ON_ITS_SIDE, (1200, 800), (1280, 720), (1366, 650)]
MISFITS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const name = (element) => `${element.className}: ${element.textContent.slice(0, 30)}`;
    const offScreen = (element) => {
        const { left, right, bottom } = element.getBoundingClientRect();
        return left < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    const spills = (box) =>
        box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2;
    const stage = document.querySelector(".panels");
    return [
        ...all(".narration, .footer > *, .rail > *, .settings > *").filter(offScreen),
        ...all("main, .panel").filter(spills),
        ...all(".panel-body").filter((body) => body.clientHeight < Math.min(40, body.scrollHeight)),
        ...(stage.clientHeight < 0.4 * innerHeight ? [stage] : []),
    ].map(name);
}"""


def size(width, height):
    return {"width": width, "height": height}


@pytest.fixture
def touching(new_visitor):
    return lambda screen: new_visitor(viewport=size(*screen), has_touch=True, is_mobile=True)


def tap(visitor, name):
    player = visitor.page.locator(".player")
    player.get_by_role("button", name=name).or_(player.get_by_role("link", name=name)).first.tap()
    return visitor.settle()


def panel(visitor, title):
    return visitor.page.locator(".panel").filter(has=visitor.page.locator(f"h2:text-is('{title}')"))


def test_every_view_fits_every_screen(new_visitor):
    visitor, found = new_visitor(has_touch=True, reduced_motion="reduce").open(), {}
    for link in WALK + OTHERS:
        go(visitor, link)
        for screen in SIZES:
            visitor.page.set_viewport_size(size(*screen))
            found[link, screen] = visitor.page.evaluate(MISFITS)
    assert not (wrong := [f"{view}: {names}" for view, names in found.items() if names]), "\n".join(
        wrong
    )


@pytest.mark.parametrize("screen", [PHONE, TABLET, TABLET_ON_ITS_SIDE])
def test_each_tap_shows_the_narration_with_the_panel_it_is_about(touching, screen):
    visitor = touching(screen).open("?tree=1&step=16")
    page = visitor.page
    for title in ("This node", "Candidates", "Tree 1"):
        page.locator(".panels").evaluate("panels => panels.scrollTo(0, 9999)")
        page.tap(".footer .next")
        visitor.settle()
        expect(panel(visitor, title)).to_be_in_viewport(ratio=0.95)
        expect(page.locator(".narration")).to_be_in_viewport(ratio=1)
        expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.95)
    for button in page.locator(".footer [data-step]").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert tap(visitor, "Back").link.endswith("step=18")


def test_a_question_is_answered_on_a_phone_without_scrolling(touching):
    visitor = tap(touching(PHONE).open("?tree=1&step=18"), "Ask me")
    for title in ("Candidates", "Your prediction"):
        expect(panel(visitor, title)).to_be_in_viewport(ratio=0.95)
    tap(visitor, "Outlook")
    expect(visitor.page.locator(".feedback.right")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("link", ["practice?kind=concept", "why?view=check"])
def test_on_a_phone_a_question_that_needs_no_evidence_comes_first(touching, link):
    page = touching(PHONE).open(link).page
    tops = [each.bounding_box()["y"] for each in page.locator(".panel:visible").all()]
    assert page.locator(".panel:has(.attempt)").bounding_box()["y"] == min(tops) < max(tops)


def test_a_phone_shows_the_curve_that_is_dragged(touching):
    visitor = touching(PHONE).open("explain?data=heart&view=curve&guess=1")
    expect(panel(visitor, "Its curve")).to_be_in_viewport(ratio=0.95)


def test_a_phone_reaches_settings_share_and_lessons_through_the_drawer(touching):
    visitor = touching(PHONE).open()
    page = visitor.page
    page.tap(".drawer summary")
    page.tap(".settings .menu > summary")
    assert "trees=9" in visitor.set("trees", 9).link
    tap(visitor, "Share")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    tap(visitor, "Close")
    page.tap(".drawer summary")
    page.get_by_text("Lessons").tap()
    page.get_by_role("link", name="Importance").tap()
    page.wait_for_selector(".player[data-link^=importance]")
    expect(page.locator(".pages")).to_be_hidden()
