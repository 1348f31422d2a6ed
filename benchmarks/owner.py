"""A visitor who brings large tables, and never stops to read a page."""

import asyncio
import json
import time
import urllib.request

from student import Student

CHANGES = [
    "view=columns&kind2=ignore",
    "view=cells&r5c1=7",
    "view=cells&droprow=2",
    "view=columns&target=1",
]
PAGES = ["bootstrap", "split", "vote", "oob", "tree", "plane", "why", "regression", "importance"]


async def upload_each(address, files):
    async with Student(address) as owner:
        await asyncio.sleep(10)  # until the hall is filling
        for file in files:
            await owner.open(f"?data={await _upload(owner, file)}")
            await owner.settle()


async def do_everything(address, file):
    """Corrects and edits the table, downloads it, and opens every page on its largest forest."""
    seconds = {}

    async def timed(name, action):
        start, result = time.perf_counter(), await action
        seconds[name] = time.perf_counter() - start
        return result

    async with Student(address) as owner:
        await asyncio.sleep(10)
        data = await timed("upload", _upload(owner, file))
        await timed("walk", owner.open(f"?data={data}"))
        for change in CHANGES:
            await timed(change.split("&")[1], owner.open(f"data?data={data}&{change}"))
            before, data = data, _data_in(owner.scene["link"])
            assert data != before and data.startswith("own-"), owner.scene["notice"]
        await timed("download", asyncio.to_thread(_fetch, owner, f"table.csv?data={data}"))
        for page in ["", *PAGES]:
            await timed(f"/{page}", owner.open(f"{page}?data={data}&trees=1000"))
            await owner.settle()
        if lesson := await timed("lesson file", owner.take("lesson")):
            await timed("opening it", _upload(owner, lesson.encode(), "large.lesson.json"))
    print("the owner's seconds:", ", ".join(f"{name} {s:.1f}" for name, s in seconds.items()))


async def _upload(owner, file, name="large"):
    answer = json.loads(await asyncio.to_thread(_fetch, owner, f"table?name={name}", file))
    assert "link" in answer, answer
    await owner.open(answer["link"])
    return _data_in(answer["link"])


def _data_in(link):
    return link.split("data=")[1].split("&")[0]


def _fetch(owner, path, body=None):
    headers = owner.headers | {"X-Forest-Walk": "table"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(owner.address + path, body, headers)) as got:
        return got.read()
