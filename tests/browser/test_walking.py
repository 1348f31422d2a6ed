import re
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect
from support.driving import serving
from support.showing import play_through, show

from forest_core import ForestClassifier, SplitsScored
from forest_walk.tables.bundled import bundled_table
from forest_walk.text.numbers import decimal
from forest_walk.visits.course import PAGES

# Presses a key, waits for the step, and reads the screen: one round trip to the browser a step.
WALK = """async ([key, steps]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const player = document.querySelector(".player");
    const read = () => ({
        link: player.dataset.link,
        narration: document.querySelector("[data-narration]").textContent,
        sample: all(".slots .token:not(.empty)").map((token) => Number(token.textContent) - 1),
        scores: Object.fromEntries([
            ...all("[data-candidate]").map((c) => [c.dataset.candidate, c.querySelector("p b")]),
            ...all("[data-line]").map((line) => [line.dataset.line, line.querySelector("strong")]),
        ].map(([name, score]) => [name, score.textContent])),
        votes: Object.fromEntries(
            all("[data-votes]").map((votes) => [votes.dataset.votes, Number(votes.textContent)])),
        error: document.querySelector("[data-figure-of=oob-error]")?.textContent,
    });
    const seen = [read()];
    for (let step = 0; step < steps; step++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        do await new Promise((resolve) => setTimeout(resolve)); while (player.matches(".waiting"));
        seen.push(read());
    }
    return seen;
}"""


@pytest.mark.parametrize("data", ["tennis", "olympic-four", "olympic"])
def test_the_whole_walk_and_back_shows_the_cores_numbers(visitor, data):
    steps = list(play_through(f"?data={data}"))
    visitor.open(f"?data={data}")
    forwards = visitor.page.evaluate(WALK, ["ArrowDown", len(steps) - 1])
    assert [seen["narration"] for seen in forwards] == [step.narration for step in steps]
    assert visitor.settle().link == steps[-1].scene.link
    assert visitor.page.evaluate(WALK, ["ArrowUp", len(steps) - 1]) == forwards[::-1]

    table = bundled_table(data)
    forest = ForestClassifier(n_estimators=6, random_state=table.story.seed).fit(table.X, table.y)
    for tree in range(6):
        screens = [seen for seen in forwards if f"&tree={tree + 1}&" in seen["link"]]
        core = list(forest.steps(tree=tree))
        assert screens[len(table)]["sample"] == [step.row for step in core[: len(table)]]
        scored = [step for step in core if isinstance(step, SplitsScored)]
        with_scores = [s["scores"] for s in screens[:-1] if s["scores"]]
        for on_screen, step in zip(with_scores, scored, strict=True):
            numbers = {name: text for name, text in on_screen.items() if text != "–"}
            assert numbers == {
                c.feature: decimal(c.impurity, len(numbers[c.feature]) - 2) for c in step.candidates
            }
    votes = Counter(step.vote for step in forest.vote_steps(dict(table.story.case)))
    assert [seen for seen in forwards if "stage=vote" in seen["link"]][-1]["votes"] == votes
    assert forwards[-1]["error"] == f"{decimal(100 * (1 - forest.oob_score_), 1)}%"


@pytest.mark.parametrize(
    "link",
    [
        "?data=tennis&seed=0&trees=6&tree=2&step=17",
        "bootstrap?data=olympic&seed=4&trees=9&tree=3&drawn=5",
        "split?data=olympic&seed=4&trees=6&tree=2&node=1&feature=World+rank&cut=3",
        "vote?data=tennis&seed=4&trees=6&case=3&x4=Strong&first=4",
        "oob?data=olympic&seed=4&trees=6&row=9",
    ],
)
def test_a_cold_deep_link_restores_the_exact_view(new_visitor, link):
    with serving() as address:  # a server that nobody has visited yet
        visitor = new_visitor(address).open(link).settle()
        expected = show(link)
        assert visitor.page.url == address + link
        assert visitor.narration == expected.narration
        assert visitor.texts(".formula") == [n.text for n in expected.panels.find(cls="formula")]
        drawn = [[np.size(trace["x"]) for trace in chart] for chart in visitor.charts()]
        assert drawn == [[len(trace["x"]) for trace in f["data"]] for f in expected.figures]
        assert drawn or link.startswith("?")


def test_every_key_steps_wherever_a_click_left_the_focus(visitor):
    visitor.open("?data=tennis&tree=1&step=3")
    page = visitor.page
    for leave_focus in [
        lambda: page.locator(".narration").click(),
        lambda: page.get_by_role("button", name="Back").click(),
        lambda: page.locator("[name=moment]").click(position={"x": 25, "y": 8}),
        lambda: page.locator("[data-speed]").focus(),
        lambda: page.locator("[name=data]").focus(),
        lambda: visitor.set("trees", 7),
    ]:
        leave_focus()
        start = visitor.settle().link
        for forwards, backwards in [("ArrowRight", "ArrowLeft"), ("PageDown", "PageUp")]:
            assert visitor.press(forwards).link == show(start).scene.next
            assert visitor.press(backwards).link == start


def test_keys_are_left_alone_while_typing_or_adjusting(visitor):
    visitor.open("?data=tennis&tree=1&step=3")
    page, start = visitor.page, visitor.link
    page.locator(".settings .menu > summary").first.click()
    page.locator("[name=seed]").click()
    for key in ["ArrowLeft", "Space", "ArrowRight"]:
        assert visitor.press(key).link == start
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("[name=data]")).to_be_focused()
    assert "data=olympic-four" in visitor.press("ArrowDown").link


def test_quick_presses_all_count(visitor):
    visitor.open("?data=tennis&tree=1&step=0")
    for _ in range(30):
        visitor.page.keyboard.press("PageDown")
    assert visitor.settle().link.endswith("tree=1&step=30")


def test_whole_trees_are_fetched_only_a_few_ahead(visitor):
    page, received = visitor.page, []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))

    def furthest():
        return max(map(int, re.findall(rb"Tree (\d+) is finished", b"".join(received))))

    visitor.open("?data=tennis&trees=40&tree=3&at=done").press("ArrowRight")
    visitor.wait_until(lambda: furthest() >= 8).page.wait_for_timeout(1000)
    assert furthest() <= 11  # the last batch of four began at tree 8 or before


def test_play_runs_to_the_end_and_space_pauses(visitor):
    visitor.open("?data=olympic-four&stage=oob&step=0")
    page = visitor.page
    page.keyboard.press("Space")
    expect(page.get_by_text("Pause")).to_be_visible()
    page.keyboard.press("Space")
    assert visitor.settle().link.endswith("step=1")
    page.locator("[data-speed]").select_option("8")
    visitor.click("Play")
    page.wait_for_url(re.compile("step=5$"))
    expect(page.locator(".when-paused")).to_be_visible()


def test_jumps(visitor):
    visitor.open("?data=tennis&trees=400")
    assert visitor.click("Finish tree").narration.startswith("Tree 1 is finished")
    visitor.page.locator("[data-key=node-0] a").click()
    assert visitor.settle().link.endswith("tree=1&step=18")
    assert visitor.set("tree", 400).link.endswith("tree=400&step=0")
    assert visitor.click("Finish forest").link.endswith("stage=vote&step=0")
    assert visitor.click("6 Out of bag").link.endswith("stage=oob&step=0")
    visitor.page.locator("[name=moment]").fill("5")
    assert visitor.settle().link.endswith("tree=1&step=3")


def test_settings_change_without_losing_the_place(visitor):
    visitor.open("?data=tennis&tree=2&step=18")
    for name, value in [
        ("seed", 11),
        ("trees", 9),
        ("features", 3),
        ("depth", 2),
        ("data", "olympic"),
    ]:
        assert f"{name}={value}" in visitor.set(name, value).link
        assert "tree=2&" in visitor.link
        assert visitor.texts(".tabs [aria-current]") == ["3 Score splits"]
    before = visitor.narration
    visitor.page.reload()
    assert visitor.settle().narration == before


def test_pages_share_the_forest_and_the_back_button_returns_to_the_step(visitor):
    visitor.open("?data=olympic&seed=3&trees=8&tree=2&step=23")
    step = visitor.press("ArrowDown").link
    assert visitor.click("Go deeper").link.startswith("split?data=olympic&seed=3&trees=8&tree=2")
    assert visitor.click("Next: Vote").link == "vote?data=olympic&seed=3&trees=8&first=1"
    visitor.page.go_back()
    assert visitor.settle().link.startswith("split?")
    visitor.page.go_back()
    assert visitor.settle().link == step
    assert visitor.press("ArrowUp").link.endswith("step=23")


def test_a_jump_can_be_undone_and_the_walk_keeps_its_place(visitor):
    step = visitor.open("?data=tennis&tree=3&step=19").press("ArrowRight").link
    visitor.click("Finish forest").page.go_back()
    visitor.page.wait_for_selector(f'.player[data-link="{step}"]')
    visitor.page.get_by_text("Up close").click()
    visitor.click("How the trees reach one answer")
    assert visitor.click("The walk").link == step


def test_a_broken_link_says_what_it_changed(visitor):
    visitor.open("?data=tenis&tree=99&step=<b>x")
    notice = visitor.page.get_by_role("alert")
    expect(notice).to_contain_text("“tree=99” is outside 1 to 6, so 6 is used")
    expect(notice).to_contain_text("“step=<b>x” is not a number")
    assert visitor.settle().link == "?data=tennis&seed=527&trees=6&tree=6&step=0"
    visitor.press("ArrowRight")
    expect(notice).to_be_hidden()


def test_the_threshold_can_be_dragged_along_the_chart(visitor):
    visitor.open("split?data=olympic&trees=1&replace=no&feature=World+rank").charts()
    page = visitor.page
    ticks = {t.text_content(): t.bounding_box() for t in page.locator(".xtick text").all()}
    x = {value: box["x"] + box["width"] / 2 for value, box in ticks.items()}
    page.mouse.move(x["10"], ticks["10"]["y"] - 60)
    page.mouse.down()
    page.mouse.move(x["20"], ticks["10"]["y"] - 50, steps=5)
    assert "World rank ≤ 19.5" in visitor.settle().narration
    page.mouse.move(x["30"], ticks["10"]["y"] - 50, steps=5)
    page.mouse.up()
    assert "World rank ≤ 29" in visitor.settle().narration


def test_a_case_can_be_edited_and_a_row_picked(visitor):
    visitor.open("vote?data=olympic")
    assert "x4=45" in visitor.set("x4", 45).link
    assert visitor.narration == show(visitor.link).narration
    assert "x4=%3F" in visitor.set("x4", "").link
    assert visitor.set("case", 3).link.endswith("case=3")
    expect(visitor.page.locator("[name=x4]")).to_have_value("49")
    visitor.click("Test it fairly")
    visitor.page.locator("[data-key=column-6]").click()
    assert visitor.settle().link.endswith("row=7")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_small_projector_in_readable_type(new_visitor, scheme):
    visitor = new_visitor(color_scheme=scheme)
    for page in PAGES.keys() - {"data"}:
        visitor.open(f"{page}?data=olympic").charts()
        faults = visitor.page.evaluate(
            """() => {
                const player = document.querySelector(".player");
                const small = [...player.querySelectorAll("*")].filter((element) => {
                    const written = [...element.childNodes].some((node) => node.nodeValue?.trim());
                    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
                    const scale = Math.hypot(a, b);
                    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
                    return written && element.checkVisibility() && size < 11.95;
                });
                const big = player.scrollHeight > innerHeight || player.scrollWidth > innerWidth;
                return [...small.map((text) => text.textContent), ...(big ? ["too big"] : [])];
            }"""
        )
        assert faults == [], page
    ground = visitor.page.locator(".player").evaluate("p => getComputedStyle(p).backgroundColor")
    assert ground == {"light": "rgb(250, 249, 245)", "dark": "rgb(20, 23, 26)"}[scheme]
