"""Starts the app on loopback and drives it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREEN = {"width": 1366, "height": 768}
PATIENCE = 120_000  # ms. No test is about speed, and a busy machine can starve a worker process


def find_browser(*preferred):
    """FOREST_WALK_BROWSER, or else Chromium or Chrome on the PATH."""
    names = [*preferred, "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    return os.environ.get("FOREST_WALK_BROWSER") or next(
        filter(None, map(shutil.which, names)), None
    )


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=QUIET)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command=None, cwd=ROOT, env=None, port=None, prefix="", host="127.0.0.1"):
    """Runs the app, or `command` with {port} filled in, and gives its address."""
    port = port or free_port()
    command = command or [sys.executable, "-m", "forest_walk", "--no-browser", "--port", "{port}"]
    address = f"http://{host}:{port}/{prefix}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with tempfile.TemporaryFile() as log:
        server = subprocess.Popen(
            [str(part).replace("{port}", str(port)) for part in command],
            cwd=cwd,
            env=os.environ | (env or {}),
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        try:
            for _ in range(600):
                try:
                    direct.open(f"{address}_stcore/health", timeout=5).close()
                    break
                except OSError:
                    if server.poll() is not None:
                        break
                    time.sleep(0.1)
            yield address
        finally:
            server.terminate()
            server.wait(30)
            log.seek(0)
            printed = log.read().decode(errors="replace")
    assert "Traceback" not in printed, printed


class _PlainFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    """Serves a folder as the plainest host would: no compression, and no special headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainFiles, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


# Lets a test close the page's websocket, or hold back what is sent on it for `window.lag` ms.
_SOCKETS = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        window.socket = this;
        if (window.lag) setTimeout(() => send.call(this, data), window.lag);
        else send.call(this, data);
    };
}"""


class Visitor:
    """One browser tab. It records script errors and requests to any other host."""

    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._check_host)
        page.add_init_script(_SOCKETS)

    def _check_host(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(f"asked for {request.url}")

    def open(self, link="?data=tennis"):
        self.page.goto(self.address + link)
        self.page.wait_for_selector(".player[data-link]")
        return self

    def settle(self):
        """Waits until the scene that was asked for is on screen, and in the address bar."""
        self.page.wait_for_function(
            """() => {
                const player = document.querySelector(".player[data-link]:not(.waiting)");
                const bare = (link) => link.replace(/&table=[^&]*/, "");
                return player && ["/", "#"].some(
                    (mark) => bare(location.href).endsWith(mark + bare(player.dataset.link)));
            }"""
        )
        return self

    def wait_until(self, holds):
        """For what the page's own script cannot wait for."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not holds():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(100)
        return self

    def lag(self, milliseconds):
        self.page.evaluate("lag => { window.lag = lag; }", milliseconds)
        return self

    def drop_socket(self):
        self.page.evaluate("window.socket.close()")
        return self

    def type(self, name, text):
        """Leaves the text in its field, unsent."""
        self.field(name).click()
        self.field(name).fill(str(text))
        return self

    def field(self, name):
        """Opens its menu if need be."""
        control = self.page.locator(f".player [name={name}]").first
        if not control.is_visible():
            for menu in control.locator("xpath=ancestor::details[not(@open)]/summary").all()[::-1]:
                menu.evaluate("summary => summary.click()")
        return control

    def press(self, key):
        self.page.keyboard.press(key)
        return self.settle()

    def click(self, name):
        """A button or a link, by its words."""
        stage = self.page.locator(".player")
        stage.get_by_role("button", name=name).or_(
            stage.get_by_role("link", name=name)
        ).first.click()
        return self.settle()

    def set(self, name, value):
        """Changes a setting as a person would."""
        control = self.field(name)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            self.type(name, value)
            control.press("Enter")
        return self.settle()

    def charts(self):
        """Waits for every chart to be drawn, and gives plotly's data for each."""
        self.page.wait_for_function(
            "[...document.querySelectorAll('.chart')].every(c => c.querySelector('.main-svg'))"
        )
        return self.page.evaluate("[...document.querySelectorAll('.chart > div')].map(c => c.data)")

    @property
    def link(self):
        return self.page.locator(".player").get_attribute("data-link")

    @property
    def narration(self):
        return self.page.locator("[data-narration]").text_content()

    def texts(self, selector):
        return self.page.locator(f".player {selector}").all_text_contents()
