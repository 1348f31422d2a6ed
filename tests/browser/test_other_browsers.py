"""Safari's and older browsers' ways, imitated in Chromium, and sites that forbid scripts."""

import re

import pytest
from playwright.sync_api import expect
from support.showing import play_through

from forest_walk.export.walk_file import walk_html
from forest_walk.server.files import assets
from forest_walk.visits.visit import open_link

WALK = "?data=olympic-four&trees=12"
SAFARIS_LIMIT = """{
    let writes = 0;
    const replace = history.replaceState.bind(history);
    window.forgive = () => (writes = 0);
    history.replaceState = (...given) => {
        if (++writes > 20) throw new DOMException("too often", "SecurityError");
        replace(...given);
    };
}"""


@pytest.fixture(scope="module")
def exported():
    return walk_html(open_link(WALK))


def opened(visitor, html, policy=None):
    headers = {"Content-Security-Policy": policy} if policy else {}
    visitor.page.route(
        "**/walk.html",
        lambda route: route.fulfill(body=html, content_type="text/html", headers=headers),
    )
    visitor.page.goto(f"{visitor.address}walk.html")
    return visitor.page


@pytest.mark.parametrize(("scheme", "fill"), [("light", "255, 255, 255"), ("dark", "28, 32, 36")])
def test_colours_do_not_need_light_dark(new_visitor, scheme, fill):
    visitor = new_visitor(color_scheme=scheme)
    styles = assets()["player.css"].replace(b"light-dark(", b"unknown-function(")
    visitor.page.route(
        "**/player.css", lambda route: route.fulfill(body=styles, content_type="text/css")
    )
    box = visitor.open("split?").page.locator(".tree .node:not(.leaf) .box").first
    expect(box).to_have_css("fill", f"rgb({fill})")


def test_no_nested_rule_starts_with_a_name_which_safari_16_cannot_read():
    styles, within = re.sub(r"(?s)/\*.*?\*/", "", assets()["player.css"].decode()), []
    for selector, brace in re.findall(r"([^{};]*)([{}])", styles):
        if brace == "}":
            within.pop()
            continue
        nested = any(not outer.startswith("@") for outer in within)
        within.append(selector.strip())
        assert not (nested and within[-1][0].isalpha()), selector


def test_the_app_starts_without_what_safari_16_lacks(visitor):
    visitor.page.add_init_script(
        """delete Promise.withResolvers; delete Object.groupBy; delete Map.groupBy;
        delete URL.canParse; delete URL.parse; delete AbortSignal.any; delete Promise.try;
        delete Element.prototype.checkVisibility; delete window.requestIdleCallback;
        delete URLSearchParams.prototype.size;"""
    )
    assert len(visitor.open("?tree=1&step=17").press("ArrowRight").click("Go deeper").charts()) == 1


def test_an_exported_file_plays_on_when_the_address_may_not_be_written(visitor, exported):
    visitor.page.add_init_script(SAFARIS_LIMIT)
    page = opened(visitor, exported)
    page.wait_for_selector(".player[data-link]")
    for _ in range(40):
        page.keyboard.press("ArrowDown")
    assert visitor.link == list(play_through(WALK))[40].scene.link
    page.evaluate("forgive()")
    page.wait_for_function("link => location.hash === `#${link}`", arg=visitor.link)


def test_an_exported_file_needs_no_data_scripts(visitor, exported):
    page = opened(visitor, exported, "default-src 'self' 'unsafe-inline'")
    expect(page.locator("[data-narration]")).to_contain_text("4 athletes")


def test_an_exported_file_that_may_run_no_script_says_so(visitor, exported):
    page = opened(visitor, exported, "script-src 'self'")
    expect(page.get_by_text("This walk cannot play here")).to_have_css("opacity", "1")
