"""Timing in the browser: from an input event until the frame that shows its result is done."""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.driving import SCREEN, Visitor, free_port, hosting, launch, serving

__all__ = ["SCREEN", "Visitor", "free_port", "hosting", "launch", "serving"]

# A message posted from an animation frame is delivered once that frame has been painted.
_WATCH = """([type, shown]) => {
    const isShown = new Function("before", `return ${shown}`);
    const before = document.querySelector(".player")?.dataset.link;
    window.painted = new Promise((resolve) => {
        addEventListener(type, ({ timeStamp }) => {
            const frame = () => {
                if (!isShown(before)) return requestAnimationFrame(frame);
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.now() - timeStamp);
                port2.postMessage(0);
            };
            requestAnimationFrame(frame);
        }, { once: true, capture: true });
    });
}"""
NEW_SCENE = (
    "document.querySelector('.player:not(.waiting)') "
    "&& document.querySelector('.player').dataset.link !== before "
    "&& [...document.querySelectorAll('.chart')].every((c) => c.querySelector('.main-svg'))"
)


def timed(page, event, act, shown=NEW_SCENE):
    """Milliseconds from the `event` that `act` causes until `shown` holds and is painted."""
    page.evaluate(_WATCH, [event, shown])
    act()
    return page.evaluate("window.painted")


def time_change(page, name, value):
    control = page.locator(f".player [name={name}]").last
    change = """(control, value) => {
        control.value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
        control.dispatchEvent(new Event("change", { bubbles: true }));
    }"""
    return timed(page, "input", lambda: control.evaluate(change, str(value)))


def time_link(page, link):
    send = "(player, detail) => player.dispatchEvent(new CustomEvent('open-link', { detail }))"
    return timed(page, "open-link", lambda: page.locator(".player").evaluate(send, link))


def spread(times):
    return "{:7.1f} {:7.1f}".format(*np.percentile(times, [50, 95]))


def plain_streamlit(script):
    """The command that serves a yardstick page with Streamlit's defaults, on loopback."""
    return [
        *(sys.executable, "-m", "streamlit", "run", script),
        *("--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"),
        *("--browser.gatherUsageStats=false", "--browser.serverAddress=127.0.0.1"),
    ]
