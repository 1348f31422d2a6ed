"""Upload to first picture, through the page and through Python, on made-up tables.

    python benchmarks/upload.py

The first picture is the opening of the walk, which shows trees of the finished forest.
"""

import sys
import time
from pathlib import Path

import made_up
from playwright.sync_api import sync_playwright
from timing import SCREEN, Visitor, launch, serving

sys.path.insert(0, str(Path(__file__).parents[1]))

from forest_walk.lessons import scene_of
from forest_walk.visits.own import shelf
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.visit import open_link

SIZES = [(1_000, 10), (10_000, 10), (100_000, 10), (100_000, 34), (17_000, 200)]


def through_python(data):
    """Seconds to read the file, and to make the first scene too."""
    start = time.perf_counter()
    draft = shelf.keep(Draft.of_file(data, "made up"))
    read = time.perf_counter() - start
    scene_of(open_link(f"?data={draft.name}"))
    return read, time.perf_counter() - start


def through_the_page(visitor, data):
    """Seconds to the preview, and to the first picture too."""
    page = visitor.open("data").page
    # Handing the bytes to the browser is slow and no part of the app, so the clock is the page's.
    page.evaluate("addEventListener('change', () => window.chosen = performance.now(), true)")
    page.set_input_files("[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": data})
    page.wait_for_selector(".data-columns")
    preview = page.evaluate("performance.now() - chosen")
    page.get_by_role("button", name="Walk through").click()
    page.wait_for_selector(".sketch .thumbnail")
    return preview / 1000, page.evaluate("performance.now() - chosen") / 1000


def main():
    with sync_playwright() as playwright, serving() as address:
        visitor = Visitor(launch(playwright).new_page(viewport=SCREEN), address)
        warm_up = made_up.numbers(100, 10)
        through_python(warm_up), through_the_page(visitor, warm_up)
        print("| Rows | Columns | MB | Python: read | to picture | Page: preview | to picture |")
        print("|---:" * 7 + "|")
        for rows, columns in SIZES:
            data = made_up.numbers(rows, columns)
            seconds = [*through_python(data), *through_the_page(visitor, data)]
            cells = [f"{rows:,}", columns, f"{len(data) / 1e6:.1f}", *[f"{s:.2f}" for s in seconds]]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
