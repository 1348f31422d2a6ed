"""Records the README's moving picture. Run: python docs/record_start.py (it needs Pillow)"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.driving import Visitor, launch, serving

# Where each shot starts, how many steps it takes, and how long each stays, in ms.
SHOTS = [
    ("start?screen=1", 0, 2800),
    ("start?screen=3", 2, 1700),
    ("start?screen=5&pick=drop", 0, 2200),
    ("start?screen=9", 1, 1600),
    ("start?screen=11", 1, 1800),
    ("start?screen=12&pick=1", 0, 2600),
    ("?tree=1&step=18", 1, 2200),
]


def main():
    frames, times = [], []
    with sync_playwright() as playwright, serving() as address:
        page = launch(playwright).new_page(
            viewport={"width": 1280, "height": 640}, reduced_motion="reduce"
        )
        visitor = Visitor(page, address)
        for link, steps, time in SHOTS:
            visitor.open(link)
            for _ in range(steps + 1):
                frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                times.append(time)
                visitor.press("ArrowRight")
    first, *rest = (frame.quantize(128, Image.Quantize.FASTOCTREE) for frame in frames)
    path = Path(__file__).with_name("start.gif")
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    main()
