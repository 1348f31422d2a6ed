"""No page may reach another host, and none may show a traceback."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from support.showing import parse

from forest_walk.player import answers
from forest_walk.player.answers import answer
from forest_walk.server import transfers
from forest_walk.server.guards import this_host_only
from forest_walk.sharing import tasks
from forest_walk.visits.visit import open_link

LINK = "split?data=penguins&node=3"


def awaited(work):
    """In another thread: after a browser test, Playwright's event loop is running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def test_every_response_tells_the_browser_to_stay_on_this_host():
    sent = []

    async def send(message):
        sent.append(message)

    awaited(this_host_only(PlainTextResponse("hello"))({"type": "http"}, None, send))
    policy = dict(sent[0]["headers"])[b"content-security-policy"].decode()
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert policy.startswith("default-src")
    assert sources == {"'self'", "'none'", "'unsafe-inline'", "'unsafe-eval'", "data:", "blob:"}
    assert sent[1]["body"] == b"hello"


def broken(*given):
    raise KeyError("an inner detail")


def apology(caplog):
    message = answer([LINK])
    html = "".join(message["pieces"])
    assert "could not be drawn" in html
    assert message["scenes"][0]["link"] == LINK
    assert "an inner detail" in caplog.text
    assert "an inner detail" not in repr(message)
    (again,) = (b for b in parse(html).find("button") if b.text == "Start this page again")
    return again.attributes["data-go"]


def test_a_scene_that_fails_is_logged_and_offers_a_way_on(monkeypatch, caplog):
    monkeypatch.setattr(answers, "scene_of", broken)
    assert apology(caplog) == open_link(LINK).to()


def test_so_does_a_link_that_fails_to_open(monkeypatch, caplog):
    monkeypatch.setattr(answers, "open_link", lambda at: broken() if at == LINK else open_link(at))
    assert apology(caplog) == open_link("split?").to()


def test_a_fault_in_the_reader_is_logged_and_the_file_is_refused(monkeypatch, caplog):
    async def receive():
        return {"type": "http.request", "body": b"a,b\n1,x\n2,y\n"}

    monkeypatch.setattr(transfers, "open_file", broken)
    headers = [(b"cookie", b"forest_walk_visitor=" + 32 * b"a"), (b"x-forest-walk", b"table")]
    request = Request({"type": "http", "headers": headers, "query_string": b""}, receive)
    response = awaited(transfers.take_file(request))
    assert b"could not be read" in response.body
    assert "an inner detail" in caplog.text
    assert b"an inner detail" not in response.body


@pytest.mark.parametrize("part", ["open_link", "share_sheet", "walk_html"])
def test_a_task_that_fails_is_logged_and_says_so(part, monkeypatch, caplog):
    monkeypatch.setattr(tasks, part, broken)
    result = tasks.run_task("export", "?data=tennis", {"only": "1"})
    assert "could not be made" in result["dialog"]
    assert "an inner detail" in caplog.text
    assert "an inner detail" not in repr(result)
