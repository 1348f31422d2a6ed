"""No page may reach another host, and none may show a traceback."""

import asyncio

from starlette.responses import PlainTextResponse

from forest_walk.player.content_policy import this_host_only
from forest_walk.scenes.data.interludes import or_apology
from forest_walk.visit import open_link


def test_every_response_tells_the_browser_to_stay_on_this_host():
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(this_host_only(PlainTextResponse("hello"))({"type": "http"}, None, send))
    policy = dict(sent[0]["headers"])[b"content-security-policy"].decode()
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert policy.startswith("default-src")
    assert sources == {"'self'", "'none'", "'unsafe-inline'", "'unsafe-eval'", "data:", "blob:"}
    assert sent[1]["body"] == b"hello"


def test_a_scene_that_fails_is_logged_and_offers_a_way_on(caplog):
    def broken(visit):
        raise KeyError("an inner detail")

    link = "split?data=penguins&node=3"
    scene = or_apology(broken, open_link(link), link)
    assert "could not be drawn" in scene.narration
    assert 'data-go="split?data=penguins' in scene.footer
    assert "node=3" not in scene.footer
    assert "an inner detail" in caplog.text
    assert "an inner detail" not in repr(scene)
