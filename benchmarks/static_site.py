"""The static site beside the server. Run: python benchmarks/static_site.py [a built site]"""

import gzip
import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright
from steps import step_times
from timing import SCREEN, Visitor, hosting, launch, serving, time_link

STEPPED = ["start?", "?data=tennis", "?data=heart&tree=3&step=0", "split?data=cars"]
CHANGED = [
    "?data=tennis&tree=2&at=scores-root",
    "?data=digits&tree=2&at=scores-root",
    "?data=wildfire&trees=500&tree=2&at=scores-root",
    "bootstrap?data=wildfire&samples=1000",
    "vote?data=heart&trees=200",
    "oob?data=heart&view=compare",
    "tree?data=wildfire&view=prune",
    "plane?data=moons&view=vote",
    "plane?data=moons&view=steady",
    "why?data=digits&view=contest",
    "why?data=digits&view=features",
    "why?data=heart&view=variance",
    "oob?data=faults&view=threshold&needed=50",
    "explain?data=heart&view=average&feature=8",
    "boosting?data=heart&view=race&rate=0.5",
    "regression?data=cars&view=stairs",
    "importance?data=heart&view=noise",
    "practice?data=tennis",
]
# The longest time for which the page could not paint.
_WATCH_FRAMES = """() => {
    window.longest = 0;
    const frame = (last) => (now) => {
        longest = Math.max(longest, now - (last ?? now));
        requestAnimationFrame(frame(now));
    };
    requestAnimationFrame(frame());
}"""


def start_times(browser, address):
    """Seconds to the first screen, and until Python is ready, in a browser with nothing cached."""
    page, began = browser.new_page(viewport=SCREEN), time.perf_counter()
    page.goto(address, wait_until="commit")
    times = []
    for selector in (".player[data-link]", "html[data-live]"):
        page.wait_for_selector(selector, state="attached")
        times.append(time.perf_counter() - began)
    page.close()
    return times


def tab_memory():
    tabs = [p for p in psutil.Process().children(True) if "--type=renderer" in str(p.cmdline())]
    return max(tab.memory_full_info().uss for tab in tabs) / 1e6


def measure(browser, address, is_site):
    visitor, times = Visitor(browser.new_page(viewport=SCREEN), address), {}
    page = visitor.page
    if is_site:
        visitor.open("").page.wait_for_selector("html[data-live]", state="attached")
        visitor.address += "#"
        page.wait_for_timeout(2000)  # while it stores itself for offline use
    for link in STEPPED:
        times[f"step: {link}"] = median(step_times(visitor, link, 40))
    page.evaluate(_WATCH_FRAMES)
    seeds, most = count(1000, 10), 0  # a new seed each time, so that no cache helps
    for link in CHANGED:
        taken = []
        for seed in islice(seeds, 6):
            taken.append(time_link(page, f"{link}&seed={seed}"))
            page.wait_for_timeout(1200 if "why" in link or "plane" in link else 400)
        times[f"new seed: {link}"] = median(taken[1:])
        most = max(most, tab_memory())
    times["longest frame"] = page.evaluate("longest")
    times["the tab's memory at most, MB"] = most
    page.wait_for_timeout(20_000)
    times["and after 20 s at rest, MB"] = tab_memory()
    page.close()
    return times


def main(folder):
    sent = {p.name: len(gzip.compress(p.read_bytes())) for p in folder.rglob("*") if p.is_file()}
    first = sum(sent[name] for name in ("index.html", "player.js", "player.css", "font.woff2"))
    live = first + sum(size for name, size in sent.items() if name.endswith(".bin"))
    print(f"Compressed: {first / 1e3:.0f} KB to the first screen, {live / 1e6:.1f} MB to be live")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with hosting(folder) as address:
            starts = zip(*(start_times(browser, address) for _ in range(5)), strict=True)
            print("First screen {:.2f} s, live {:.1f} s".format(*map(median, starts)), flush=True)
            site = measure(browser, address, True)
        with serving() as address:
            server = measure(browser, address, False)
    print(f"{'Median ms to painted':60}  server    site  site / server")
    for name, ours in site.items():
        print(f"{name:60}{server[name]:8.0f}{ours:8.0f}{ours / server[name]:8.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        if not sys.argv[1:]:
            subprocess.run([sys.executable, "-m", "forest_walk", "site", "-o", empty], check=True)
        main(Path([*sys.argv[1:], empty][0]))
