"""Every page's first view and slowest controls, beside the same experiment in scikit-learn.

"painted" is the median time from the change to the finished frame. "Python" is the best time to
make the same scene with no browser, and that is what scikit-learn's best time is set against.

Run: PYTHONPATH=. python benchmarks/pages.py [page ...]
"""

import importlib
import pkgutil
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median

import experiments
from experiments import Control
from playwright.sync_api import sync_playwright
from timing import SCREEN, Visitor, launch, serving, time_change, time_link

from forest_walk.lessons import scene_of
from forest_walk.visits.course import PAGES
from forest_walk.visits.visit import open_link

sys.path.insert(0, str(Path(__file__).parents[1]))

REPEATS = 3
TURNS = 3  # without a browser, for us and for scikit-learn alike
TABLES = ["tennis", "cars", "wildfire", "digits"]
SEEDS = count(1000, 10)  # an experiment uses a run of seeds; none recurs, so no cache helps

WITHOUT_A_PEER = [
    Control("?data=wildfire&seed={seed}&tree=2&at=scores-root", "trees", 500),
    Control("bootstrap?data=wildfire&seed={seed}&samples=1000", "sample", 80),
    Control("split?data=wildfire&seed={seed}", "tree", 7),
    Control("vote?data=wildfire&seed={seed}&trees=200", "x2", 45),
    Control("vote?data=digits&seed={seed}", "case", 7),
    Control("oob?data=faults&seed={seed}&view=threshold&needed=50", "needed", 15),
    Control("oob?data=faults&seed={seed}&view=threshold&needed=50", "classes", "even"),
    Control("plane?data=moons&seed={seed}&view=slanted&turn=0", "turn", 45),
    Control("plane?data=moons&seed={seed}&view=slanted&turn=0", "of", "forest"),
    Control("explain?data=wildfire&seed={seed}&view=path&question=1", "case", 7),
    Control("explain?data=digits&seed={seed}&view=forest&first=20", "case", 7),
    Control("explain?data=wildfire&seed={seed}&view=curve&feature=1", "feature", 2),
    Control("explain?data=wildfire&seed={seed}&view=average&feature=1", "feature", 2),
    Control("explain?data=digits&seed={seed}&view=average&feature=20", "feature", 21),
    Control("explain?data=faults&seed={seed}&view=neighbours&shown=yes", "case", 7),
    Control("boosting?data=cars&seed={seed}&round=2", "rate", "0.1"),
    Control("boosting?data=moons&seed={seed}&view=weights&round=1", "round", 30),
    Control("boosting?data=heart&seed={seed}&view=race&rate=0.5", "rate", "0.1"),
    Control("boosting?data=faults&seed={seed}&view=race&rate=0.5", "rate", "0.1"),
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
    if visitor.page.locator(f".player [name={control.name}]").count():
        return time_change(visitor.page, control.name, control.value)
    # A tab, a button or a click. Its view may have been fetched ahead, but not with a new seed.
    link = f"{control.link.format(seed=next(SEEDS))}&{control.name}={control.value}"
    return time_link(visitor.page, link)


def python_time(control):
    """Our part without the browser: the experiment, and all of the scene's HTML."""
    link = f"{control.link.format(seed=next(SEEDS))}&{control.name}={control.value}"
    start = time.perf_counter()
    visit = open_link(link)
    scene_of(visit)
    return 1000 * (time.perf_counter() - start)


def experiment_time(experiment):
    start = time.perf_counter()
    experiment(next(SEEDS))
    return 1000 * (time.perf_counter() - start)


def main(wanted):
    pages = [page for page in PAGES if not wanted or (page or "walk") in wanted]
    controls = list(WITHOUT_A_PEER)
    for module in pkgutil.iter_modules(experiments.__path__):
        controls += importlib.import_module(f"experiments.{module.name}").CONTROLS
    with sync_playwright() as playwright, serving() as address:
        visitor = Visitor(launch(playwright).new_page(viewport=SCREEN), address)
        print(f"{'First view, ms':16}" + "".join(f"{data:>10}" for data in TABLES))
        for page in pages:
            times = [first_view(visitor, page, data) for data in TABLES]
            print(f"{'/' + page:16}" + "".join(f"{ms:10.0f}" for ms in times), flush=True)

        print(f"\n{'A control is changed, ms':70}painted   Python  scikit-learn, and its ratio")
        for control in controls:
            if control.link.partition("?")[0] not in pages:
                continue
            ours = median(control_time(visitor, control) for _ in range(REPEATS))
            name = f"{control.link.replace('&seed={seed}', '')}: {control.name}={control.value}"
            alone = min(python_time(control) for _ in range(TURNS))
            line = f"{name:70}{ours:7.0f}{alone:9.0f}"
            if control.with_scikit_learn:
                theirs = min(experiment_time(control.with_scikit_learn) for _ in range(TURNS))
                line += f"{theirs:9.0f}{theirs / alone:7.1f}x"
            if control.numbers_alone:
                bare = min(experiment_time(control.numbers_alone) for _ in range(TURNS))
                line += f"  numbers alone {bare:.1f} ms, {theirs / bare:.1f}x"
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
