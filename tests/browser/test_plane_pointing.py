"""Pointing and clicking on the plane, by mouse, finger and keys."""

import re
from xml.etree import ElementTree

from forest_core import ForestClassifier
from forest_walk.tables.bundled import bundled_table

VOTE = "plane?data=moons&view=vote"


def place(visitor, across, down):
    box = visitor.page.locator("[data-surface]").first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def pointed(visitor):
    return [float(text) for text in visitor.texts("[data-axis]")[:2]]


def wait_for(visitor, pattern):
    visitor.page.wait_for_url(re.compile(pattern))
    return visitor.settle()


def test_pointing_shows_the_votes_without_the_server(visitor):
    moons = bundled_table("moons")
    forest = ForestClassifier(30, random_state=0).fit(moons.X, moons.y)
    visitor.open(VOTE).charts()
    for spot in [(0.1, 0.2), (0.4, 0.45), (0.9, 0.8)]:
        # Read in the same turn as the move, so no answer from the server can have come.
        x, y = place(visitor, *spot)
        counts = visitor.page.locator("[data-surface]").evaluate(
            """(surface, at) => {
                surface.dispatchEvent(new PointerEvent("pointermove", at));
                return [...document.querySelectorAll(".plane-count b")].map((b) => +b.textContent);
            }""",
            {"clientX": x, "clientY": y},
        )
        votes = forest.votes([pointed(visitor)])[0].tolist()
        assert counts == [votes.count("A"), votes.count("B")]


def test_quick_clicks_all_land_under_the_pointer_and_can_be_erased(visitor):
    visitor.open(VOTE).charts()
    spots = [place(visitor, 0.15, 0.9), place(visitor, 0.85, 0.1), place(visitor, 0.9, 0.3)]
    for spot in spots:
        visitor.page.mouse.click(*spot)
    wait_for(visitor, "add=[^~]+~[^~]+~")
    visitor.page.wait_for_function(
        "document.querySelectorAll('.chart .trace:last-child .point').length === 3"
    )
    rings = visitor.page.locator(".chart .trace:last-child .point").all()
    for ring, (x, y) in zip(rings, spots, strict=True):
        box = ring.bounding_box()
        assert abs(box["x"] + box["width"] / 2 - x) < 4 > abs(box["y"] + box["height"] / 2 - y)
    visitor.click("Removes a point").page.mouse.click(*spots[1])
    wait_for(visitor, "add=[^~]+~[^~]+$")
    assert "view=steady" in visitor.press("ArrowRight").link  # the clicker still works


def test_keys_point_and_add(visitor):
    visitor.open(VOTE).page.locator("[data-surface]").focus()
    x, y = pointed(visitor)
    visitor.press("Shift+ArrowRight").press("ArrowUp")
    across, up = pointed(visitor)
    assert across > x and up > y and "view=vote" in visitor.link
    visitor.page.keyboard.press("Enter")
    assert f"add={across:g}_{up:g}_1" in wait_for(visitor, "add=").link


def test_a_tap_adds_a_point(new_visitor):
    visitor = new_visitor(has_touch=True).open("plane?data=moons&pen=2")
    visitor.page.touchscreen.tap(*place(visitor, 0.3, 0.3))
    across, up = pointed(wait_for(visitor, "add="))
    assert across < 0 < up and f"add={across:g}_{up:g}_2" in visitor.link


def test_a_saved_plane_keeps_its_regions_in_either_theme(new_visitor):
    fills = []
    for theme in ("light", "dark"):
        visitor = new_visitor(color_scheme=theme)
        visitor.open(VOTE).charts()
        with visitor.page.expect_download() as saved:
            visitor.click("Save SVG: 30 trees together")
        (regions,) = ElementTree.parse(saved.value.path()).findall("{*}svg/{*}svg")
        assert len(regions) == visitor.page.locator(".plane-under path").count() > 2
        fills.append([path.get("fill") for path in regions])
    assert fills[0] == fills[1]


def test_a_saved_plane_keeps_its_counts(visitor):
    visitor.open("plane?data=moons&cut=2").charts()
    with visitor.page.expect_download() as saved:
        visitor.click("Save SVG: Its regions")
    written = [
        text.text for text in ElementTree.parse(saved.value.path()).findall("{*}svg/{*}text")
    ]
    assert [text[1:] for text in written] == visitor.texts(".plane-label > span")
    assert {text[0] for text in written} == {"●", "■"}
