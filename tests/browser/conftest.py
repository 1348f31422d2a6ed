import os

import pytest
from playwright.sync_api import sync_playwright
from support.driving import SCREEN, Visitor, find_browser, launch, serving


@pytest.fixture(scope="session")
def browser():
    if find_browser() is None:
        reason = "no Chromium or Chrome on the PATH: install one, or set FOREST_WALK_BROWSER"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def address(browser):
    with serving() as address:
        yield address


@pytest.fixture
def new_visitor(browser, address):
    """Makes visitors who share nothing. Takes Playwright's context options."""
    visitors = []

    def make(at=address, **options):
        context = browser.new_context(**{"viewport": SCREEN} | options)
        visitors.append(Visitor(context.new_page(), at))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
