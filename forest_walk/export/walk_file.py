"""The walk as one HTML file that plays with no server and no network."""

import gzip
import re
from base64 import b64encode
from collections.abc import Collection
from pathlib import Path

from forest_walk import host
from forest_walk.export.contents import MOST_STEPS, gather, steps_with, trees_that_fit
from forest_walk.player.assets import bundled, styles
from forest_walk.player.message import encode
from forest_walk.text.markup import Html, join
from forest_walk.visits.course import FRONT_PAGE
from forest_walk.visits.visit import Visit

NO_TREES = "none"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Forest Walk</title>
<link rel="icon" href="data:,">
<!-- Forest Walk and plotly.js: MIT licence. Source Sans: (c) Adobe, SIL Open Font License 1.1. -->
<style>
@font-face {{ font-family: "Source Sans"; font-weight: 200 900; src:
  url("data:font/woff2;base64,{font}"); }}
html {{ color-scheme: light dark; font-family: "Source Sans", sans-serif; }}
body {{ margin: 0; }}
{styles}
</style>
<body>
{body}
"""
# The player takes the place of the message, which is slow to appear so that it need not flash.
_PLAYER = """<p class="cannot-play">This walk cannot play here. It needs JavaScript, which some
sites switch off in the files that they show, and a browser from 2023 or later. Download the file,
and open it from your computer.</p>
{packed}
<script type="module">{script}</script>"""


def walk_html(
    visit: Visit,
    trees: Collection[int] | None = None,
    charts: bool = False,
    ask_room: bool = False,
    story: bool = False,
    lessons: bool = False,
) -> str:
    """`trees` are those whose growing is shown, counted from 1: by default, all that fit.

    `charts` adds the four stage pages, and with them plotly. With `story`, the file opens on
    Start here. `lessons` adds the views that look into this very forest.
    """
    trees = trees_that_fit(visit) if trees is None else trees
    if (steps := steps_with(visit, trees)) > MOST_STEPS:
        fit = len(trees_that_fit(visit))
        advice = f"Pick fewer trees, such as 1-{fit}." if fit else "Set a depth limit."
        raise ValueError(
            f"That walk has {steps:,} steps, and a file holds {MOST_STEPS:,}. {advice}"
        )
    start = visit.to("", ask="room" if ask_room else None)
    contents = gather(visit, trees, charts, start, story, lessons).contents() | {
        "start": visit.to(FRONT_PAGE, screen=1) if story else start,
        "absent": join("That step is not in this file."),
    }
    packed = {"scenes": encode(contents)} | (
        {"plotly": host.current.plotly()} if charts or lessons else {}
    )
    player = _PLAYER.format(
        script=bundled(Path(__file__).with_name("file.js")),
        packed="\n".join(_packed(name, data) for name, data in packed.items()),
    )
    return still_html(Html(player))


def still_html(body: Html) -> str:
    """A page that carries the player's styles and font."""
    return _PAGE.format(font=_base64(host.current.font()), styles=styles(), body=body)


def read_trees(text: str, total: int) -> list[int]:
    """Tree numbers as people write them, such as "1-3, 7"."""
    if text.strip().lower() == NO_TREES:
        return []
    trees: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip(" ,;"))):
        ends = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= total:
            raise ValueError(f"“{part}” is not a tree or a range of trees from 1 to {total}.")
        trees.update(range(first, last + 1))
    return sorted(trees)


def _packed(name: str, data: bytes) -> str:
    """Compressed, and in base 64 so that nothing in it can end the element."""
    text = _base64(gzip.compress(data, 6, mtime=0))
    return f'<script type="text/plain" id="{name}">{text}</script>'


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
