import os

import pytest
from playwright.sync_api import expect, sync_playwright
from support.driving import PATIENCE, QUIET, SCREEN, Visitor, find_browser, serving

TAB_OPTIONS = {"viewport", "color_scheme", "reduced_motion"}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="session")
def launching():
    """Chromium's headless shell opens a page in half the time, so it comes first."""
    if (path := find_browser("chromium-headless-shell")) is None:
        reason = "no Chromium or Chrome on the PATH: install one, or set FOREST_WALK_BROWSER"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    # Left to itself, the shell rounds the width of each letter, as Chromium does not.
    return {
        "executable_path": path,
        "args": [*QUIET, "--disable-gpu", "--font-render-hinting=none"],
    }


@pytest.fixture(scope="session")
def browser(launching, chromium):
    return chromium.launch(**launching)


@pytest.fixture(scope="session")
def profile(launching, chromium, tmp_path_factory):
    """Unlike a private window, it keeps Streamlit and plotly compiled from one test to the next."""
    return chromium.launch_persistent_context(tmp_path_factory.mktemp("profile"), **launching)


@pytest.fixture(scope="session")
def address(launching):
    with serving() as address:
        yield address


def clean_tab(profile, address, viewport=SCREEN, **media):
    page = profile.new_page()
    profile.set_offline(False)
    profile.clear_cookies()
    stored = {"origin": address.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
    profile.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
    page.set_viewport_size(viewport)
    page.emulate_media(**media)
    return page


@pytest.fixture
def new_visitor(browser, profile, address):
    """Makes visitors who share nothing. Takes Playwright's context options."""
    visitors = []

    def make(at=address, **options):
        if not visitors and at == address and options.keys() <= TAB_OPTIONS:
            page = clean_tab(profile, address, **options)
        else:
            page = browser.new_context(**{"viewport": SCREEN} | options).new_page()
        visitors.append(Visitor(page, at))
        return visitors[-1]

    yield make
    for context in browser.contexts:
        context.close()
    for page in profile.pages[1:]:  # the first keeps its browser open
        page.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
