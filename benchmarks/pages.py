"""Every page's first view and slowest controls, beside the same experiment in scikit-learn.

Run: python benchmarks/pages.py [page ...]
"""

import importlib
import pkgutil
import sys
import time
from itertools import count
from statistics import median

import experiments
from experiments import Control
from playwright.sync_api import sync_playwright
from timing import SCREEN, Visitor, launch, serving, time_change, time_link

from forest_walk.scenes.course import PAGES

REPEATS = 3
TABLES = ["tennis", "penguins", "heart", "cars", "wildfire", "spiral"]
SEEDS = count(1000)  # never the same twice, so that no cache helps

STAGE_CONTROLS = [
    Control("?data=wildfire&seed={seed}&tree=2&at=scores-root", "trees", 500),
    Control("bootstrap?data=wildfire&seed={seed}&samples=1000", "sample", 80),
    Control("split?data=wildfire&seed={seed}", "tree", 7),
    Control("vote?data=wildfire&seed={seed}&trees=200", "x2", 45),
]


def first_view(visitor, page, data):
    """From a click on the page's link, on a forest and a page that are both new."""
    elsewhere = "bootstrap" if page != "bootstrap" else "vote"
    visitor.open(f"{elsewhere}?data=olympic-four").charts()
    link = f"{page}?data={data}&seed={next(SEEDS)}"
    visitor.page.wait_for_timeout(400)
    return time_link(visitor.page, link)


def control_time(visitor, control):
    visitor.open(control.link.format(seed=next(SEEDS))).charts()
    visitor.page.wait_for_timeout(900)
    return time_change(visitor.page, control.name, control.value)


def peer_time(control):
    start = time.perf_counter()
    control.with_scikit_learn(next(SEEDS))
    return 1000 * (time.perf_counter() - start)


def main(wanted):
    pages = [page for page in PAGES if not wanted or (page or "walk") in wanted]
    controls = list(STAGE_CONTROLS)
    for module in pkgutil.iter_modules(experiments.__path__):
        controls += importlib.import_module(f"experiments.{module.name}").CONTROLS
    with sync_playwright() as playwright, serving() as address:
        visitor = Visitor(launch(playwright).new_page(viewport=SCREEN), address)
        print(f"{'First view, ms':16}" + "".join(f"{data:>10}" for data in TABLES))
        for page in pages:
            times = [first_view(visitor, page, data) for data in TABLES]
            print(f"{'/' + page:16}" + "".join(f"{ms:10.0f}" for ms in times), flush=True)

        print(f"\n{'Control changed to painted, median ms':78}   ours  scikit-learn")
        for control in controls:
            if control.link.partition("?")[0] not in pages:
                continue
            ours = median(control_time(visitor, control) for _ in range(REPEATS))
            name = f"{control.link.replace('&seed={seed}', '')}: {control.name}={control.value}"
            line = f"{name:78}{ours:7.0f}"
            if control.with_scikit_learn:
                theirs = min(peer_time(control) for _ in range(2))
                line += f"{theirs:8.0f}  {theirs / ours:.1f}x"
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
