"""Records the README's moving picture. Run: python docs/record_walk.py"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from driving import SCREEN, Visitor, launch, serving

# Where each shot starts, how many steps it takes, and how long each stays, in ms.
SHOTS = [
    ("?tree=1&step=18", 0, 2200),
    ("?tree=1&step=1", 5, 550),
    ("?tree=1&step=15", 10, 1300),
    ("?tree=1&at=done", 0, 1500),
    ("?stage=vote&step=1", 6, 1000),
    ("?stage=oob&step=3", 2, 1300),
]


def main():
    frames, times = [], []
    with sync_playwright() as playwright, serving() as address:
        page = launch(playwright).new_page(viewport=SCREEN, reduced_motion="reduce")
        visitor = Visitor(page, address)
        for link, steps, time in SHOTS:
            visitor.open(link)
            for _ in range(steps + 1):
                frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                times.append(time)
                visitor.press("ArrowRight")
    colours = frames[0].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    path = Path(__file__).with_name("walk.gif")
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


if __name__ == "__main__":
    main()
