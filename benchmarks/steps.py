"""How fast the walk responds, beside a plain Streamlit page. Run: python benchmarks/steps.py"""

import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from timing import (
    NEW_SCENE,
    SCREEN,
    Visitor,
    launch,
    plain_streamlit,
    serving,
    spread,
    time_change,
    time_link,
    timed,
)

PAUSE_MS = 100  # between keys: faster than anyone reads, near a held key's pace
STEPS = 150
PLAIN = plain_streamlit(Path(__file__).with_name("plain_page.py"))


def time_key(page, shown=NEW_SCENE, key="ArrowRight"):
    """The key is held, as a finger would hold it.

    Chromium answers a release by putting off other tasks, the timer's too, for a further frame.
    """
    taken = timed(page, "keydown", lambda: page.keyboard.down(key), shown)
    page.keyboard.up(key)
    return taken


def step_times(visitor, link, steps=STEPS):
    visitor.open(link).charts()
    page, times = visitor.page, []
    page.wait_for_timeout(500)
    while len(times) < steps and page.locator("[data-step=next]:not([aria-disabled])").count():
        times.append(time_key(page, key="ArrowDown"))
        page.wait_for_timeout(PAUSE_MS)
    return times


def plain_times(page, address):
    page.goto(address)
    page.wait_for_selector(".gtitle")
    times = []
    for step in range(1, 44):
        page.wait_for_timeout(300)
        shown = (
            "['.gtitle', '.stGraphVizChart'].every((s) => "
            f"document.querySelector(s)?.textContent.includes('Step {step}.'))"
        )
        times.append(time_key(page, shown))
    return times[3:]  # the first few are still warming up


def change_times(visitor, link, name, values):
    visitor.open(link)
    times = []
    for value in values:
        visitor.page.wait_for_timeout(400)
        times.append(time_change(visitor.page, name, value))
    return times


def first_step_times(visitor, tree):
    """A jump straight to step 1 of that tree, in forests that have not shown it yet."""
    times = []
    for seed in range(12):
        visitor.open(f"?data=olympic&trees=400&seed={tree * 100 + seed}&tree=200&step=1")
        visitor.page.wait_for_timeout(500)
        jump = f"?data=olympic&trees=400&seed={tree * 100 + seed}&tree={tree}&step=1"
        times.append(time_link(visitor.page, jump))
    return times


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as empty:
        browser = launch(playwright)
        with serving(PLAIN, cwd=empty) as address:
            plain = plain_times(page := browser.new_page(viewport=SCREEN), address)
            page.close()
        print(f"{'Key to painted, ms':44} median     p95   plain / ours (median, p95)")
        print(f"{'plain Streamlit page':43}{spread(plain)}")
        with serving() as address:
            visitor = Visitor(browser.new_page(viewport=SCREEN), address)
            for link in [
                "start?",
                "?data=tennis",
                "?data=olympic",
                "?data=olympic&trees=400&tree=400&step=0",
                "?data=heart&tree=3&step=0",
                "?data=cars&tree=3&step=300",
                "?data=digits&tree=1&step=0",
                "bootstrap?data=olympic",
                "split?data=cars",
                "vote?data=penguins&first=1",
                "oob?data=olympic",
            ]:
                times = step_times(visitor, link, STEPS if link.startswith("?") else 40)
                ratios = np.percentile(plain, [50, 95]) / np.percentile(times, [50, 95])
                print(f"{link:43}{spread(times)}   {ratios[0]:.1f}x, {ratios[1]:.1f}x", flush=True)

            print(f"\n{'Setting changed to painted, ms':44} median     p95")
            for data, name, values in [
                ("tennis", "seed", range(1000, 1015)),
                ("olympic", "trees", range(386, 401)),
                ("heart", "features", [1, 2, *range(4, 14)]),
                ("cars", "depth", range(1, 16)),
                ("tennis", "data", ["olympic", "penguins", "heart", "cars", "wildfire", "moons"]),
            ]:
                times = change_times(visitor, f"?data={data}&tree=2&at=scores-root", name, values)
                print(f"{f'{data}: {name}':43}{spread(times)}", flush=True)

            print(f"\n{'Jump to step 1, in 400 trees, ms':44} median     p95")
            for tree in (1, 400):
                print(f"{f'tree {tree}':43}{spread(first_step_times(visitor, tree))}", flush=True)


if __name__ == "__main__":
    main()
