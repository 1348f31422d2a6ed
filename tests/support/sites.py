"""Asks a built site's Python directly, as its player would."""

import json

_START = """async () => {
    const html = await (await fetch("index.html")).text();
    const index = new DOMParser().parseFromString(html, "text/html");
    const { sizes } = JSON.parse(index.getElementById("site").textContent);
    const script = index.querySelector("script[type=module]").src;
    window.python = new Worker(new URL("worker.js", script), { type: "module" });
    python.postMessage({ sizes });
}"""
_ASK = """request => new Promise((resolve, reject) => {
    python.onmessage = ({ data: { fault, answer } }) =>
        fault ? reject(fault) : answer && resolve(answer);
    python.postMessage({ request });
})"""


def live(visitor):
    visitor.page.wait_for_selector("html[data-live]", state="attached")
    return visitor


def asker(visitor):
    """Starts a worker from a page that has none of its own."""
    visitor.page.goto(f"{visitor.address}licences.txt")
    visitor.page.evaluate(_START)
    return lambda link, **more: json.loads(
        visitor.page.evaluate(_ASK, json.dumps({"links": [link], **more}))
    )
