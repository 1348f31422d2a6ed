"""Keyboards, screen readers and calm: what axe-core can check, and what it cannot."""

import subprocess
import sys
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from support.driving import ROOT, serving
from support.showing import play_through
from support.views import OTHERS, WALK, go

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
SERIOUS = """async (rules) => {
    const { violations } = await axe.run(".player", { resultTypes: ["violations"], ...rules });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}"""
FOCUS = """() => {
    const held = document.activeElement;
    const ring = (element) => element && getComputedStyle(element).outlineStyle !== "none";
    const standIn = held.closest(".data-drop")?.querySelector(".data-choose");
    return {
        inside: Boolean(held.closest(".player")),
        ring: ring(held) || ring(standIn),
        text: held.ariaLabel ?? held.textContent.slice(0, 40),
    };
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # no other depends on the theme
STORY = [shown.scene.link for shown in play_through("start?")]
SCORES = "?tree=1&step=18"


def faults_in_both_themes(page):
    found = []
    for theme, rules in [("light", {}), ("dark", {"runOnly": COLOUR_RULES})]:
        # The palette follows color-scheme, which is all that Streamlit's theme changes in it.
        page.locator(".player").evaluate("(player, to) => player.style.colorScheme = to", theme)
        found += [f"{theme} {fault}" for fault in page.evaluate(SERIOUS, rules)]
    return found


def tab_to(page, text, most=150):
    for presses in range(1, most):
        page.keyboard.press("Tab")
        if text in page.evaluate(FOCUS)["text"]:
            return presses
    pytest.fail(f"Tab never reached {text}")


def assert_focus_is_seen(page):
    focus = page.evaluate(FOCUS)
    assert focus["inside"], focus
    assert focus["ring"], focus


@pytest.fixture
def calm(new_visitor):
    visitor = new_visitor(reduced_motion="reduce").open()
    visitor.page.evaluate(AXE)
    return visitor


@pytest.mark.parametrize("links", [WALK, OTHERS, STORY], ids=["walk", "others", "story"])
def test_axe_finds_nothing_serious_in_any_view(calm, links):
    found = {}
    for link in links:
        found[link] = faults_in_both_themes(go(calm, link).page)
        assert calm.page.locator(".player h1").count() == 1, link
    assert {link: faults for link, faults in found.items() if faults} == {}


def test_axe_finds_nothing_serious_in_menus_notices_or_the_share_sheet(calm):
    page = go(calm, "?trees=0").page
    for summary in page.locator(".header .menu > summary, .sheet summary").all():
        summary.click()
        assert faults_in_both_themes(page) == []
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert faults_in_both_themes(page) == []
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 390, "height": 844})
    page.click(".drawer summary")
    assert faults_in_both_themes(page) == []


def test_an_exported_file_is_as_accessible(new_visitor, tmp_path):
    file = tmp_path / "walk.html"
    command = [sys.executable, "-m", "forest_walk", "export", "--data", "tennis", "-o", file]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    visitor = new_visitor(at=file.as_uri(), reduced_motion="reduce").open()
    page = visitor.page
    page.evaluate(AXE)
    expect(page.get_by_role("main")).to_be_visible()
    tab_to(page, "3 Score splits")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Gini falls")
    assert_focus_is_seen(page)
    assert faults_in_both_themes(page) == []


def test_what_hue_and_shape_show_is_also_said(visitor):
    page = visitor.open(SCORES).page
    expect(page.get_by_role("img", name="day 9: Yes").first).to_be_visible()
    expect(page.locator(".tree").get_by_role("link", name="8 Yes · 6 No")).to_be_visible()
    first_tree = go(visitor, "?stage=oob").page.locator(".grid tbody tr").first
    expect(first_tree.get_by_role("img", name="out of bag")).to_have_count(5)


def test_a_skip_link_leads_straight_to_next(visitor):
    page = visitor.open(SCORES).page
    assert tab_to(page, "Skip to the controls") <= 3  # Streamlit has two stops first
    page.keyboard.press("Enter")
    assert page.evaluate(FOCUS)["text"].startswith("Split on")
    assert visitor.press("Enter").link.endswith("step=19")
    assert_focus_is_seen(page)


@pytest.mark.parametrize("link", [SCORES, "plane?data=moons&view=vote", "data?", "practice?"])
def test_tab_goes_through_a_page_in_plain_sight(visitor, link):
    page = visitor.open(link).page
    tab_to(page, "Skip to the controls")
    while not page.evaluate("Boolean(document.activeElement.closest('.footer'))"):
        page.keyboard.press("Tab")
        assert_focus_is_seen(page)


@pytest.mark.parametrize(
    ("link", "control"),
    [
        (SCORES, "Finish forest"),  # greys out
        ("practice?", "Hint"),
        ("?stage=vote&step=0", "Tree 3"),  # its picture is replaced
        (SCORES, "Go deeper"),  # opens another page
        (SCORES, "Present"),  # hides
        ("?trees=0", "Dismiss"),
    ],
)
def test_focus_outlives_the_control_that_had_it(visitor, link, control):
    page = visitor.open(link).page
    tab_to(page, control)
    page.keyboard.press("Enter")
    if control == "Go deeper":
        page.wait_for_selector(".player[data-link^=split]")
    page.wait_for_selector(".player:not(.waiting)")
    # A browser takes the focus from a disabled or hidden element only when it next paints.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert_focus_is_seen(page)


def test_a_menu_closes_when_tab_leaves_it(visitor):
    page = visitor.open().page
    tab_to(page, "Up close")
    page.keyboard.press("Enter")
    assert tab_to(page, "Bootstrap") == 1
    tab_to(page, "Lessons")
    assert page.locator(".menu[open]").count() == 0


def test_arrows_scroll_a_focused_panel_and_do_not_step(new_visitor):
    visitor = new_visitor(viewport={"width": 1366, "height": 560}).open("?tree=1&step=3")
    page, link = visitor.page, visitor.link
    tab_to(page, "Drawn")
    page.keyboard.press("ArrowDown")
    page.wait_for_function("document.activeElement.scrollTop > 0")
    assert visitor.link == link
    assert visitor.press("ArrowRight").link != link
    assert_focus_is_seen(page)


def test_nothing_moves_for_someone_who_asks_for_less_motion(calm):
    go(calm, "?tree=1&step=13")
    for _ in range(7):
        calm.page.keyboard.press("ArrowRight")
        calm.settle()
        assert calm.page.evaluate("document.getAnimations().length") == 0, calm.link


def test_a_lost_server_is_reported_in_place_of_an_endless_wait(new_visitor):
    with serving() as address:
        visitor = new_visitor(at=address).open(SCORES)
    page = visitor.page
    page.get_by_role("link", name="6 Out of bag").dispatch_event("click")
    notice = page.locator(".player .notice")
    expect(notice).to_contain_text("The server cannot be reached")
    expect(notice.get_by_text("Reload")).to_be_visible()
    working = "rail => getComputedStyle(rail, '::after').visibility"
    assert page.locator(".rail").evaluate(working) == "hidden"
