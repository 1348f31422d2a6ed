"""Random links over every page, table and rule, found by following what the scenes offer."""

import random
from itertools import cycle

from support.showing import show

from forest_walk.forests.settings import CHOICES
from forest_walk.link_reader import values_in, with_values
from forest_walk.tables.bundled import STORIES
from forest_walk.visits.course import PAGES

RULES = [{name: option} for name, options in CHOICES.items() for option in list(options)[1:]]
RULES += [{"features": 1}, {"depth": 2}, {"leaf": 3}, {"leaves": 4}, {"prune": 0.02}]
RULES += [{"sample": 60}, {"case": 2}, {"ask": "me"}, {"ask": "room"}, {"code": "yes"}, {}, {}]


def random_links(count, seed=0, tables=tuple(STORIES), pages=None):
    luck, links = random.Random(seed), {}
    pages = pages or [page for page in PAGES if page != "data"]
    turns = cycle(pages)
    while True:
        page = next(turns)
        values = {"data": luck.choice(tables), "seed": luck.randrange(1000)}
        values |= {"trees": luck.choice([3, 7, 12]), **luck.choice(RULES), **luck.choice(RULES)}
        link = with_values(f"{page}?", **values)
        for _ in range(5):
            links[link] = None
            if len(links) == count:
                return list(links)
            link = _onward(show(link), luck) or link


def _onward(shown, luck):
    """Often to another view, or far along a slider, which a few steps would never reach."""
    here = shown.scene.link
    page, view = here.partition("?")[0], values_in(here).get("view")
    links = [link for link in [shown.scene.next, *shown.links] if link]
    links = [link for link in links if link.partition("?")[0] == page]
    views = [link for link in links if values_in(link).get("view") != view]
    slid = []
    for slider in [f.attributes for f in shown.everything.find("input", has="data-base")]:
        if slider["type"] == "range" and slider["step"] == "1":
            stop = luck.randint(int(slider["min"]), int(slider["max"]))
            slid.append(with_values(slider["data-base"], **{slider["name"]: stop}))
    return luck.choice(luck.choice([some for some in (links, views, slid) if some] or [[None]]))
