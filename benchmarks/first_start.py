"""Time `python3 run.py`, from a fresh clone to the first screen in a browser.

Run: python benchmarks/first_start.py [COMMIT]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Error, sync_playwright
from timing import SCREEN, free_port, launch

PATIENCE = 300  # seconds


def start(page, clone):
    port, began = free_port(), time.perf_counter()
    command = [sys._base_executable, "run.py", "--no-browser", "--port", str(port)]
    process = psutil.Popen(command, cwd=clone, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while process.poll() is None and time.perf_counter() - began < PATIENCE:
            try:
                page.goto(f"http://127.0.0.1:{port}/")
            except Error:  # nothing is listening yet
                time.sleep(0.3)
                continue
            page.wait_for_selector(".player .narration", timeout=1000 * PATIENCE)
            return time.perf_counter() - began
        raise SystemExit("The app did not start.")
    finally:
        for each in [*process.children(recursive=True), process]:
            each.terminate()


def main(commit="HEAD"):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as on most people's machines
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "-q", Path(__file__).parents[1], clone], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=clone, check=True)
        page = launch(playwright).new_page(viewport=SCREEN)
        for title in ("first start", "second start"):
            print(f"{title}: {start(page, clone):.1f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
