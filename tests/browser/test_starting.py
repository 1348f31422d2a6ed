"""The way in: the story, painting a digit, the map, and a clicker through the course."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support.driving import ROOT
from support.showing import play_through
from support.views import go

from forest_walk.link_reader import values_in

MISFITS = """() => {
    const room = document.querySelector(".story-room").getBoundingClientRect();
    const outside = (element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const bounds = element.closest(".story-room") ? room : { top: 0, bottom: innerHeight };
        const spills = top < bounds.top - 6 || bottom > bounds.bottom + 6;
        return spills || left < 0 || right > innerWidth + 1;
    };
    const tiny = (element) =>
        [...element.childNodes].some((node) => node.data?.trim()) &&
        parseFloat(getComputedStyle(element).fontSize) < 12;
    return [...document.querySelectorAll(":is(.rail, .narration, .panels, .footer) *:not(svg *)")]
        .filter((element) => element.checkVisibility() && (outside(element) || tiny(element)))
        .map((element) => element.outerHTML.slice(0, 80))
        .slice(0, 2);
}"""


def test_the_bare_address_opens_the_story_and_any_value_the_walk(visitor):
    visitor.page.goto("about:blank")
    assert visitor.open("").settle().link.startswith("start?")
    visitor.page.go_back()
    assert visitor.page.url == "about:blank"
    assert visitor.open("?seed=1").link.startswith("?data=tennis&seed=1")


def test_every_screen_fits_a_laptop_a_phone_and_a_projector(new_visitor):
    visitor, found = new_visitor(reduced_motion="reduce").open("start"), {}
    links = [shown.scene.link for shown in play_through("start?")]
    for link in [
        *links,
        "start?screen=6&pick=2",
        "start?screen=6&pick=3",
        "start?screen=4&pick=Wind",
    ]:
        go(visitor, link)
        for width, height in [(1366, 657), (390, 844), (820, 1180), (1024, 768), (1920, 1080)]:
            visitor.page.set_viewport_size({"width": width, "height": height})
            found[link, width] = visitor.page.evaluate(MISFITS)
    assert {view: misfits for view, misfits in found.items() if misfits} == {}


def test_cards_fly_to_their_piles(visitor):
    visitor.open("start?screen=3").page.get_by_role("button", name="Humid?").click()
    visitor.page.wait_for_selector(".flights .day")
    expect(visitor.page.locator(".flights .day")).to_have_count(0)
    assert visitor.texts(".caption") == ["3 Yes, 4 No: mixed", "6 Yes, 1 No: mixed"]


@pytest.mark.parametrize("lag", [0, 150])
def test_painting_a_three_into_an_eight_changes_the_votes(visitor, lag):
    page = visitor.open("vote?data=digits").lag(lag).page
    assert "Three wins" in visitor.narration

    def over(number):
        box = page.locator(f"[data-cell=x{number}]").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)

    for stroke in ([19, 27, 35, 43, 51], [36, 44]):
        over(stroke[0])
        page.mouse.down()
        for number in stroke:
            over(number)
        page.mouse.up()
    edits = {name: ink for name, ink in values_in(visitor.settle().link).items() if name[0] == "x"}
    assert edits == {f"x{number}": "16" for number in (19, 27, 35, 36, 43, 44, 51)}
    assert "Eight wins" in visitor.narration
    page.locator("[data-cell=x44]").focus()
    assert "x44" not in values_in(visitor.press("Enter").link)


def test_the_main_button_grows_a_tree_and_the_down_key_takes_one_step(visitor):
    visitor.open("?tree=1&step=34")
    assert visitor.press("ArrowDown").link.endswith("tree=2&step=0")
    assert visitor.click("One step").link.endswith("tree=2&step=1")
    assert visitor.click("Finish tree 2").link.endswith("tree=2&step=38")
    assert visitor.press("ArrowRight").link.endswith("tree=3&step=34")
    assert visitor.press("ArrowUp").link.endswith("tree=3&step=33")


def test_a_clicker_goes_from_page_to_page_and_the_map_keeps_track(visitor):
    visitor.open("start?screen=14")
    assert visitor.press("PageDown").link.startswith("start?")
    assert visitor.click("Present").press("PageDown").link.startswith("tree?")
    assert visitor.press("PageUp").link.endswith("screen=14")
    visitor.open("course")
    assert visitor.texts(".finished strong") == ["Start here"]
    assert visitor.click("Clear the ticks").texts(".finished") == []


def test_an_exported_file_carries_the_story(new_visitor, tmp_path):
    command = [sys.executable, "-m", "forest_walk", "export", "--start", "-o", tmp_path / "a.html"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    visitor = new_visitor(tmp_path.as_uri() + "/").open("a.html")
    for shown in play_through("start?"):
        expect(visitor.page.locator(".narration")).to_have_text(shown.narration)
        assert visitor.page.locator(".panels [aria-disabled], .panels :disabled").count() == 0
        visitor.page.keyboard.press("ArrowRight")
    expect(visitor.page.locator(".narration")).to_contain_text("Here are 14 days")


def test_enter_goes_on_and_a_double_click_skips_no_screen(visitor):
    assert "screen=2" in visitor.open("").settle().press("Enter").link
    visitor.page.dblclick(".footer .next")
    assert visitor.settle().link.endswith("screen=3")


def test_the_maps_main_button_leads_to_the_first_part_not_finished(visitor):
    assert visitor.open("start?screen=14").click("See the whole course").link.startswith("course?")
    assert visitor.page.locator(".footer .next:visible").all_inner_texts() == ["Next: One tree →"]
