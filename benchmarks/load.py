"""A lecture hall on loopback.

Run: python benchmarks/load.py [hall hog uploads burst plain memory]
 or: python benchmarks/load.py [numbers wide words workbook digits]

Every part is bounded in count and time. The students run on the same cores as the server.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import made_up
import numpy as np
import owner
import psutil
from playwright.sync_api import sync_playwright
from student import Student
from timing import SCREEN, Visitor, launch, plain_streamlit, serving

STUDENTS, EVERY, ROUNDS = 200, 20, 4
MOST_ROUNDS = 15
VISITS = 10_000
TABLES = ["tennis", "olympic", "penguins"]
STAGE = ["", "", "", "", "bootstrap", "split", "vote", "oob"]
LESSONS = {
    "tree": ["shapes", "scores", "choose", "depth", "prune", "drop"],
    "plane": ["cuts", "random", "vote", "edit", "slanted&turn=0", "slanted&of=forest"],
    "why": ["crowd", "ingredients", "contest", "variance", "trees", "depth", "draws"],
    "regression": ["split", "stairs", "beyond", "oob"],
    "importance": ["gains", "shuffle", "noise", "copy"],
    "explain": ["path&question=1", "forest&first=5", "curve&feature=1", "average&feature=1"],
    "boosting": ["stairs&round=2", "weights&round=2", "race&rate=0.5"],
    "oob": ["threshold&needed=50"],
}
SUITED = {
    "plane": "moons",
    "regression": "cars",
    "oob": "faults",
    "explain": "heart",
    "boosting": "heart",
}
SEEDS = count(1)
UNREADY = "unready step"  # one that the server was too busy to send ahead


def some_link(rng):
    """15% Start here, 65% the walk and its close-ups, and 20% lessons with a seed of their own."""
    data, seed, luck = rng.choice(TABLES), next(SEEDS), rng.random()
    if luck < 0.15:
        return f"start?screen={rng.randint(1, 14)}"
    if luck < 0.8:
        page = rng.choice(STAGE)
        return f"{page}?data={data}&seed={seed}" + "&tree=2&at=scores-root" * (not page)
    page = rng.choice(list(LESSONS))
    view = rng.choice(LESSONS[page])
    data = "cars" if view.startswith("stairs") else SUITED.get(page, data)
    return f"{page}?data={data}&seed={seed}&view={view}"


async def one_visit(student, rng, times, opening):
    """Opens a page, or changes a setting on it, then fetches ahead as a stepping student would."""
    if opening or student.scene["link"].startswith("start"):  # which has no settings
        seconds = await student.open(some_link(rng))
    else:
        change = [
            {"seed": next(SEEDS)},
            {"trees": rng.randint(4, 40)},
            {"depth": rng.randint(2, 6)},
        ]
        seconds = await student.change(**rng.choice(change))
    times["/" + student.scene["link"].partition("?")[0]].append(1000 * seconds)
    if waited := await student.settle(stepping=student.scene["link"].startswith(("?", "start"))):
        times[UNREADY].append(1000 * waited)


async def hall(address, rounds=ROUNDS, until=None):
    times, start = defaultdict(list), time.perf_counter()

    async def attend(number):
        rng = random.Random(number)
        first = start + rng.uniform(0, EVERY)
        await asyncio.sleep(first - time.perf_counter())
        async with Student(address) as student:
            for turn in range(MOST_ROUNDS):
                if turn >= rounds and (until is None or until.done()):
                    break
                await asyncio.sleep(first + EVERY * turn - time.perf_counter())
                await one_visit(student, rng, times, opening=turn % 2 == 0)

    results = await asyncio.gather(*map(attend, range(STUDENTS)), return_exceptions=True)
    errors = [result for result in results if result]
    print(f"{'ms':14} visits  median     p95")
    pages = np.concatenate([ms for page, ms in times.items() if page != UNREADY])
    for page, ms in [*sorted(times.items()), ("all pages", pages)]:
        print(f"{page:14}{len(ms):7}{np.median(ms):8.0f}{np.percentile(ms, 95):8.0f}")
    print(f"errors: {len(errors)}", *errors[:3])


def first_load(address, link):
    """The paths that a browser with an empty cache fetches."""
    with sync_playwright() as playwright:
        page, paths = launch(playwright).new_page(viewport=SCREEN), []
        page.on("response", lambda got: got.ok and paths.append(got.url.removeprefix(address)))
        Visitor(page, address).open(link).charts()
    return [path for path in paths if not path.startswith(("blob:", "data:"))]


async def fetch_all(address, paths):
    where = urlsplit(address)
    reader, writer = await asyncio.open_connection(where.hostname, where.port, limit=2**22)
    for path in paths:
        head = f"GET /{path} HTTP/1.1\r\nHost: {where.netloc}\r\nAccept-Encoding: gzip\r\n\r\n"
        writer.write(head.encode())
        headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        if b"content-length: " in headers:
            await reader.readexactly(int(headers.split(b"content-length: ")[1].split()[0]))
        else:
            await reader.readuntil(b"0\r\n\r\n")
    writer.close()


async def burst(address, link, paths):
    start = time.perf_counter()

    async def arrive():
        await fetch_all(address, paths)
        async with Student(address) as student:
            await student.open(link)
            served = time.perf_counter() - start
            await student.settle()
        return served

    served = await asyncio.gather(*(arrive() for _ in range(STUDENTS)))
    print(
        f"{STUDENTS} at once, {len(paths)} files each: the last is served after {max(served):.1f} s"
    )


async def server_time(address, server, plain):
    rng, visits = random.Random(0), 120
    async with Student(address) as student:
        await student.open("?data=tennis&seed=0")
        before = sum(server.cpu_times()[:2])
        for turn in range(visits):
            if plain:
                await student.open(f"?data={rng.choice(TABLES)}&seed={next(SEEDS)}")
            else:
                await one_visit(student, rng, defaultdict(list), opening=turn % 2 == 0)
    return 1000 * (sum(server.cpu_times()[:2]) - before) / visits


async def memory(address, server):
    async def visits(number):
        rng = random.Random(number)
        async with Student(address) as student:
            for turn in range(10):
                await one_visit(student, rng, defaultdict(list), opening=turn % 2 == 0)

    for done in range(0, VISITS, 20):
        await asyncio.gather(visits(done), visits(done + 1))
        if (done + 20) % 1000 == 0:
            print(f"{done + 20:6} visits: {megabytes(server):.0f} MB", flush=True)


async def hog(address):
    """The hall again, while one visitor asks for the heaviest views that a link can name."""
    heavy = [
        "why?data=wildfire&trees=1000&features=6&view=trees",
        "oob?data=wildfire&trees=1000&features=6&view=compare",
        "plane?data=spiral&trees=1000&noise=100&view=vote",
        "importance?data=heart&trees=1000&view=copy&copies=4",
        "vote?data=cars&trees=1000&features=7",
    ]

    async def greedy():
        async with Student(address) as student:
            for turn in count():
                await student.open(f"{heavy[turn % len(heavy)]}&seed={next(SEEDS)}")

    task = asyncio.create_task(greedy())
    await hall(address, rounds=2)
    task.cancel()


async def beside(address, server, visitor):
    """The hall again, for as long as a visitor with large tables is busy."""
    peak, busy = 0, asyncio.ensure_future(visitor)
    students = asyncio.ensure_future(hall(address, rounds=2, until=busy))
    while not students.done():
        peak = max(peak, await asyncio.to_thread(megabytes, server))
        await asyncio.sleep(0.1)
    students.result(), busy.result()
    print(f"peak of the server and its workers: {peak:.0f} MB")


def megabytes(server):
    """The server's resident memory, and what each worker holds besides the libraries they share."""
    total = server.memory_info().rss
    for worker in server.children(recursive=True):
        with suppress(psutil.Error):  # it has just ended
            if worker.cmdline() != server.cmdline():  # or else it is still the server's own image
                total += worker.memory_full_info().uss
    return total / 1e6


@contextmanager
def measured(*command, **options):
    """A server's address and its process."""
    others = set(psutil.Process().children())
    with serving(*command, **options) as address:
        (server,) = set(psutil.Process().children()) - others
        yield address, server


async def warm(address):
    async with Student(address) as student:
        await student.open("?data=tennis")


def main(parts):
    with measured() as (address, server):
        asyncio.run(warm(address))
        if "hall" in parts:
            print(f"\n{STUDENTS} students, each acting every {EVERY} s")
            before = sum(server.cpu_times()[:2])
            asyncio.run(hall(address))
            print(
                f"server: {(sum(server.cpu_times()[:2]) - before) / EVERY / ROUNDS:.0%} of a core"
            )
        if "hog" in parts:
            print("\nThe same, beside one visitor who never stops asking for the heaviest views")
            asyncio.run(hog(address))
        if "uploads" in parts:
            print("\nThe same, beside one visitor who uploads and walks five 24 MB files")
            files = [made_up.numbers(100_000 - n) for n in range(5)]
            asyncio.run(beside(address, server, owner.upload_each(address, files)))
        for shape in filter(made_up.SHAPES.get, parts):
            print(f"\nThe same, beside one visitor who does everything with a large file: {shape}")
            file = made_up.SHAPES[shape]()
            asyncio.run(beside(address, server, owner.do_everything(address, file)))
        if "burst" in parts:
            link = f"?data=olympic&seed={next(SEEDS)}&tree=2&step=24"
            print("\nOne link, opened by browsers that have been here before, and that have not")
            asyncio.run(burst(address, link, [link]))
            asyncio.run(burst(address, link, first_load(address, link)))
        if "plain" in parts:
            ours = asyncio.run(server_time(address, server, plain=False))
            page = plain_streamlit(Path(__file__).with_name("plain_forest_page.py"))
            with tempfile.TemporaryDirectory() as empty, measured(page, cwd=empty) as other:
                theirs = asyncio.run(server_time(*other, plain=True))
            print(f"\nServer time a visit: {ours:.0f} ms, against {theirs:.0f} ms for a plain page")
        if "memory" in parts:
            print("\nMemory")
            asyncio.run(memory(address, server))


if __name__ == "__main__":
    main(sys.argv[1:] or ["hall", "hog", "uploads", "burst", "plain", "memory"])
