import json
import xml.etree.ElementTree as ElementTree
from itertools import pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.showing import play_through, show
from support.views import go

from forest_walk.cli import main

STEP = "?data=tennis&seed=527&trees=6&tree=1&step=18"


def share(visitor):
    visitor.page.get_by_role("button", name="Share").click()
    sheet = visitor.page.get_by_role("dialog")
    expect(sheet).to_be_visible()
    return sheet


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def from_disk(new_visitor, path):
    visitor = new_visitor(path.as_uri(), offline=True)
    return visitor.open("")


def steps_of(visitor):
    links = [visitor.link]
    while visitor.page.locator("[data-step=next]:not([aria-disabled])").count():
        visitor.page.keyboard.press("PageDown")
        assert visitor.link not in links
        links.append(visitor.link)
    return links


def test_one_click_copies_this_step_and_shows_it_as_a_code(new_visitor, address):
    visitor = new_visitor(permissions=["clipboard-read"]).open(STEP)
    sheet = share(visitor)
    expect(sheet.get_by_text("Copied")).to_be_visible()
    assert visitor.page.evaluate("navigator.clipboard.readText()") == address + STEP
    expect(sheet.get_by_role("img", name="QR code")).to_be_visible()
    visitor.page.keyboard.press("Escape")
    assert visitor.press("ArrowRight").link.endswith("step=19")


def test_a_locked_link_can_be_walked_but_not_changed(new_visitor, address):
    sheet = share(new_visitor().open(STEP))
    sheet.get_by_label("Lock the data").check()
    expect(sheet.get_by_label("Link", exact=True)).to_have_value(f"{address}{STEP}&lock=yes")
    student = new_visitor().open(f"{STEP}&lock=yes")
    for name in ("data", "seed", "trees", "depth"):
        expect(student.page.locator(f"[name={name}]")).to_be_disabled()
    assert "lock=yes" in student.press("ArrowRight").link
    student.open("vote?data=tennis&lock=yes")
    expect(student.page.get_by_role("button", name="Grow 200 trees")).to_be_disabled()
    expect(student.page.locator(".rail [name=voting]")).to_be_disabled()
    assert "x4=Strong" in student.set("x4", "Strong").link


def test_a_small_edited_table_travels_in_the_address(new_visitor, address):
    lecturer = new_visitor().open("data?data=tennis&view=cells&r1c1=Snow")
    lecturer.click("Walk through").click("3 Score splits")
    student = new_visitor().open(lecturer.page.url.removeprefix(address)).settle()
    assert student.narration == lecturer.narration
    assert student.texts(".rows tr") == lecturer.texts(".rows tr")
    assert "Snow" in student.texts(".rows td")
    assert "&table=" in student.press("ArrowRight").page.url


def test_an_uploaded_table_travels_only_when_asked_or_in_a_lesson_file(new_visitor, tmp_path):
    rows = "".join(f"{n * 37 % 101},<b>{n % 3},{'=1+1' if n % 2 else 'no'}\n" for n in range(12))
    (tmp_path / "class.csv").write_text(f"size,kind,result\n{rows}")
    lecturer = new_visitor().open("data")
    lecturer.page.locator("[type=file]").set_input_files(tmp_path / "class.csv")
    lecturer.page.wait_for_url("**data=own-*")
    lecturer.click("Walk through").click("3 Score splits").set("seed", 5)
    assert "table=" not in lecturer.page.url
    sheet = share(lecturer)
    assert "table=" not in sheet.get_by_label("Link", exact=True).input_value()
    sheet.get_by_label("Put my table in the link").check()
    expect(sheet.get_by_text("Anyone with the link")).to_be_visible()
    link = sheet.get_by_label("Link", exact=True).input_value().removeprefix(lecturer.address)
    assert new_visitor().open(link).narration == lecturer.narration

    saved = download(lecturer.page, sheet.get_by_role("button", name="lesson file"))
    saved.save_as(lesson := tmp_path / saved.suggested_filename)
    student = new_visitor().open("data")
    (newer := tmp_path / "newer.json").write_text(
        json.dumps(json.loads(lesson.read_text()) | {"version": 2})
    )
    student.page.locator("[type=file]").set_input_files(newer)
    expect(student.page.locator(".data-refusal")).to_contain_text("from a newer Forest Walk")
    assert student.link.startswith("data?data=tennis")
    student.page.locator("[type=file]").set_input_files(lesson)
    expect(student.page.locator("[data-narration]")).to_have_text(lecturer.narration)
    assert student.texts(".rows tr") == lecturer.texts(".rows tr")


def test_an_exported_file_plays_from_disk_with_the_network_off(new_visitor, tmp_path):
    main(["export", "--data", "tennis", "-o", str(path := tmp_path / "walk.html")])
    assert path.stat().st_size < 2_000_000
    visitor = from_disk(new_visitor, path)
    expected = list(play_through("?data=tennis", strides=True))
    assert steps_of(visitor) == [shown.scene.link for shown in expected]
    assert visitor.narration == expected[-1].narration
    expect(visitor.page.locator("[name=data]")).to_be_disabled()
    visitor.page.get_by_role("link", name="3 Score splits").click()
    visitor.page.reload()
    expect(visitor.page.locator("[data-narration]")).to_have_text(show(STEP).narration)
    visitor.page.locator("[name=moment]").fill("5")
    assert visitor.link.endswith("tree=1&step=3")


def test_an_export_with_charts_carries_the_stage_pages(new_visitor, tmp_path):
    main(["export", "--data", "tennis", "--charts", "-o", str(path := tmp_path / "walk.html")])
    assert path.stat().st_size < 6_000_000
    visitor = from_disk(new_visitor, path)
    visitor.page.get_by_role("link", name="3 Score splits").click()
    visitor.page.get_by_role("link", name="Go deeper").click()
    assert visitor.link.startswith("split?")
    assert len(visitor.charts()) == 1
    assert len(steps_of(visitor)) > 3


def test_a_big_forest_is_exported_with_the_trees_that_were_picked(new_visitor, tmp_path):
    lecturer = new_visitor().open("?data=olympic&trees=100")
    sheet = share(lecturer)
    sheet.get_by_label("Grow trees").fill("1-100")
    sheet.get_by_role("button", name="Save HTML").click()
    expect(sheet.get_by_role("alert")).to_contain_text("Pick fewer trees, such as 1-")
    sheet.get_by_label("Grow trees").fill("2, 77")
    download(lecturer.page, sheet.get_by_role("button", name="Save HTML")).save_as(
        path := tmp_path / "walk.html"
    )
    visitor = from_disk(new_visitor, path)
    visitor.page.locator("[name=moment]").fill("10")
    expect(visitor.page.get_by_role("alert")).to_contain_text("not in this file")
    links = steps_of(visitor)
    starts = [b.split("trees=100&")[1] for _, b in pairwise(links) if b.endswith("step=0")]
    assert starts == ["tree=2&step=0", "tree=77&step=0", "stage=vote&step=0", "stage=oob&step=0"]


@pytest.mark.parametrize(("link", "words"), [("?tree=1&at=done", "Outlook?"), ("oob", "Trees")])
def test_a_tree_or_a_chart_is_saved_for_slides(visitor, link, words):
    page = visitor.open(link).page
    visitor.charts()
    svg = download(page, page.get_by_role("button", name="Save SVG").first).path()
    assert words in "".join(ElementTree.parse(svg).getroot().itertext())
    assert "var(" not in svg.read_text(encoding="utf-8")
    with Image.open(
        download(page, page.get_by_role("button", name="Save PNG").first).path()
    ) as png:
        assert png.width > 800
        assert len(png.convert("RGB").getcolors(2**24)) > 20


@pytest.mark.parametrize(("width", "height", "panels"), [(1920, 1080, 3), (1024, 768, 2)])
def test_present_is_the_stage_alone_in_larger_type(new_visitor, width, height, panels):
    visitor = new_visitor(viewport={"width": width, "height": height}).open(STEP)
    page, size = visitor.page, "n => parseFloat(getComputedStyle(n).fontSize)"
    before = page.locator(".narration").evaluate(size)
    visitor.click("Present")
    assert page.locator(".narration").evaluate(size) > 1.15 * before
    page.wait_for_function("document.fullscreenElement")
    expect(page.locator(".header")).to_be_hidden()
    expect(page.locator(".panel:visible")).to_have_count(panels)
    assert visitor.press("PageDown").link.endswith("step=19")
    page.keyboard.press("Escape")
    expect(page.locator(".header")).to_be_visible()


TYPE_SIZE = "n => parseFloat(getComputedStyle(n).fontSize) * n.currentCSSZoom"
SCROLLING = """() => [...document.querySelectorAll(".panel-body")]
    .filter((b) => b.scrollHeight > b.clientHeight + 2 || b.scrollWidth > b.clientWidth + 2)
    .map((body) => body.parentElement.querySelector("h2").textContent)"""
CROWDED = [
    *(f"?data={data}&tree=1&step=11" for data in ("heart", "wildfire")),
    *(f"?data=wildfire&stage=vote&step={step}" for step in (3, 31)),
    *(f"split?data={data}" for data in ("cars", "heart")),
    "oob?data=wildfire&row=3",
]


@pytest.mark.parametrize("presenting", [False, True])
def test_no_panel_scrolls_on_the_real_tables(new_visitor, presenting):
    screen = {"width": 1280, "height": 720} if presenting else {"width": 1366, "height": 768}
    visitor = new_visitor(viewport=screen, reduced_motion="reduce").open()
    if presenting:
        visitor.click("Present")
    found = {link: go(visitor, link).page.evaluate(SCROLLING) for link in CROWDED}
    assert found == {link: [] for link in CROWDED}


def test_the_first_tree_and_the_beliefs_fit_a_laptops_window(new_visitor):
    visitor = new_visitor(viewport={"width": 1366, "height": 657}, reduced_motion="reduce").open()
    links = [f"?tree=1&step={step}" for step in (3, 15, 16, 18, 19, 23, 34)]
    links += [f"why?view={view}" for view in ("trees", "features", "depth", "draws", "reuse")]
    links += [
        "?data=tennis",
        "course?",
        "bootstrap?",
        "split?",
        "tree?view=drop",
        "practice?kind=concept",
    ]
    found = {link: go(visitor, link).page.evaluate(SCROLLING) for link in links}
    assert found == {link: [] for link in links}


def test_present_enlarges_the_panels_and_plus_trades_one_for_larger_type(new_visitor):
    visitor = new_visitor(viewport={"width": 1280, "height": 720}).open("?tree=1&step=23")
    page = visitor.page
    formula = page.locator(".formula")
    usual = formula.evaluate(TYPE_SIZE)
    visitor.click("Present")
    assert formula.evaluate(TYPE_SIZE) >= 1.2 * usual
    visitor.press("+")
    expect(page.locator(".panel:visible")).to_have_count(2)
    assert formula.evaluate(TYPE_SIZE) >= 1.45 * usual
    visitor.press("Escape")
    assert formula.evaluate(TYPE_SIZE) == usual


def test_a_chart_that_was_hidden_is_drawn_when_its_panel_returns(new_visitor):
    visitor = new_visitor().open("vote?").click("Present").press("+")
    visitor.page.locator(".footer .next").dispatch_event("click")
    visitor.page.wait_for_selector(".player[data-link^=oob]")
    assert len(visitor.press("-").charts()) == 2


def test_asking_the_room_lasts_until_it_is_turned_off(new_visitor):
    visitor = new_visitor().open("?tree=1&step=17&ask=room")
    assert "ask=room" in visitor.click("The walk").link
    visitor.click("Practice").page.wait_for_selector(".player[data-link^=practice]")
    visitor.set("data", "olympic").click("The walk").page.wait_for_selector(".ask-switch")
    assert "data=olympic" in visitor.link
    assert "ask=room" in visitor.link
    assert "ask=" not in visitor.click("Just show").click("The walk").link
