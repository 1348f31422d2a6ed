"""What a view is about can be seen, reached by the keyboard, and saved whole."""

import xml.etree.ElementTree as ElementTree
from itertools import combinations

import pytest
from playwright.sync_api import expect
from support.showing import show
from support.views import go

from forest_walk.questions.exercises import KINDS

LAPTOP, PROJECTOR, PHONE = (
    {"width": w, "height": h} for w, h in [(1366, 657), (1024, 768), (390, 664)]
)
CLIPPED = """selector => [...document.querySelectorAll(selector)]
    .filter((b) => b.scrollHeight > b.clientHeight + 2 || b.scrollWidth > b.clientWidth + 2)
    .map((box) => box.textContent)"""
BROKEN_WORDS = """() => {
    const panels = document.querySelector(".panels");
    const texts = document.createTreeWalker(panels, NodeFilter.SHOW_TEXT);
    const [broken, range] = [[], new Range()];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def overlap(first, second):
    return all(
        first[start] + 2 < second[start] + second[size]
        and second[start] + 2 < first[start] + first[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_the_worked_sum_stays_in_view_through_a_drag(new_visitor):
    visitor = new_visitor(viewport=LAPTOP).open("split?data=penguins")
    for threshold in ("14.5", "19"):
        visitor.page.locator("[name=threshold]").fill(threshold)
        visitor.settle().charts()
        assert visitor.page.evaluate(CLIPPED, ".panel-body:has(.working)") == []
    go(visitor, "split?data=heart&branches=multiway&feature=Chest+pain")
    assert visitor.page.evaluate(CLIPPED, ".panel-body:has(.working)") == []
    go(visitor, "split?data=heart&feature=Chest+pain")
    expect(visitor.page.locator("[data-weighted]")).to_be_in_viewport(ratio=1)
    labels = [label.bounding_box() for label in visitor.page.locator(".annotation-text").all()]
    assert len(labels) == 5 and not any(overlap(*pair) for pair in combinations(labels, 2))


def test_a_small_projector_shows_the_case_and_every_question_whole(new_visitor):
    visitor = new_visitor(viewport=PROJECTOR, reduced_motion="reduce").open().click("Present")
    page = visitor.page
    for link in ("?data=tennis", "?stage=vote&step=0"):
        expect(go(visitor, link).page.locator(".case")).to_be_in_viewport(ratio=1)
    for kind in KINDS:
        go(visitor, f"practice?kind={kind}")
        assert page.evaluate(BROKEN_WORDS) == page.evaluate(CLIPPED, ".panel-body") == [], kind
        expect(page.locator(".attempt button").last).to_be_in_viewport(ratio=1)
        expect(visitor.press("PageDown").page.locator(".conclusion")).to_be_visible()
        assert visitor.press("PageDown").link.endswith("number=2")
    expect(visitor.click("Show the answer").page.locator(".conclusion")).to_be_visible()


def test_an_estimates_axis_is_under_its_dots(visitor):
    page = visitor.open("?data=cars&stage=vote&step=31&ask=me&hide=yes").page
    plot, ends = (
        page.locator(f".crowd .{n}").bounding_box() for n in ("number-line", "histogram-ends")
    )
    assert ends["y"] - plot["y"] - plot["height"] < 8


@pytest.mark.parametrize("screen", [PHONE, {"width": 1280, "height": 720}])
def test_every_sliders_value_can_be_read(new_visitor, screen):
    visitor = new_visitor(viewport=screen).open("why?")
    for view in ("crowd", "ingredients", "variance", "draws"):
        assert go(visitor, f"why?view={view}").page.evaluate(CLIPPED, ".scrubber > div") == []


def test_a_short_phone_shows_the_evidence_the_rings_and_the_hint(new_visitor):
    visitor = new_visitor(viewport=PHONE, has_touch=True, is_mobile=True).open(
        "practice?kind=error"
    )
    page = visitor.page
    assert page.evaluate(CLIPPED, ".vote-sheet td") == []
    sheet, box = (page.locator(name).bounding_box() for name in (".vote-sheet", ".attempt"))
    assert not overlap(sheet, box)
    expect(visitor.click("Hint").page.locator(".nudge")).to_be_in_viewport(ratio=1)
    go(visitor, "?tree=1&step=18&ask=room&hide=yes").click("Outlook")
    expect(page.locator(".feedback.right")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("tabbed", [True, False])
def test_the_arrows_move_a_focused_slider_and_nothing_else(visitor, tabbed):
    visitor.open()
    for link, name in [
        ("tree?data=penguins&view=choose", "cut"),
        ("regression?view=split", "threshold"),
        ("regression?view=beyond", "value"),
        ("split?data=cars", "threshold"),
        ("plane?data=moons", "noise"),
        ("why?view=crowd", "skill"),
    ]:
        slider = go(visitor, link).page.locator(f"[type=range][name={name}]")
        visitor.page.keyboard.press("Tab") if tabbed else visitor.page.locator(".narration").click()
        slider.focus()
        view, values = visitor.texts(".tabs [aria-current]"), [float(slider.input_value())]
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
            visitor.press(key)
            values.append(float(slider.input_value()))
        assert values[0] < values[1] == values[3] < values[2], link
        assert visitor.texts(".tabs [aria-current]") == view and "splits=" not in visitor.link


def test_the_arrows_go_through_an_open_menu(visitor):
    start = visitor.open("?tree=1&step=3").link
    visitor.page.get_by_text("Lessons").click()
    assert visitor.press("ArrowDown").press("ArrowDown").press("ArrowUp").link == start
    assert visitor.press("Enter").link.startswith("plane?")


def saved(visitor, title):
    visitor.charts()
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=f"Save SVG: {title}").click()
    picture = ElementTree.parse(download.value.path()).getroot()
    return ["".join(text.itertext()) for text in picture.iterfind(".//{*}text")]


def test_a_saved_picture_has_its_legend_and_its_root_but_no_handle(visitor):
    legend = {"● Adelie", "■ Gentoo", "◆ Chinstrap"}
    chart = saved(visitor.open("split?data=penguins"), "Worked out")
    assert legend <= set(chart) and not any("drag" in text for text in chart)
    assert legend <= set(saved(go(visitor, "plane?data=penguins"), "Its regions"))

    tree = show("split?data=heart").visit.grown.tree(0)
    go(visitor, f"split?data=heart&node={tree.depth.argmax() + 1}")
    root = f"{tree.split(0).feature}?"
    assert root not in visitor.texts(".tree .title")
    assert {root, "● Healthy", "■ Disease"} <= set(saved(visitor, "Tree 1"))

    bars = saved(go(visitor, "importance?data=penguins&view=noise"), "Impurity importance")
    assert set(visitor.texts(".ranking >> nth=0 >> :is(.rank-name, .rank-value)")) <= set(bars)
