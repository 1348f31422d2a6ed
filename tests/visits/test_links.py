import random
import re
from urllib.parse import urlencode

import pytest
from support.showing import show

from forest_walk.visits.course import PAGES


@pytest.mark.parametrize(
    ("link", "opens", "note"),
    [
        ("?data=tenis", "data=tennis", "“data=tenis” is not one of"),
        ("?data=OLYMPIC", "data=olympic&", "so olympic is used"),
        ("?seed=abc", "seed=527", "“seed=abc” is not a number, so 527 is used"),
        ("?seed=-1", "seed=0", "“seed=-1” is outside 0 to"),
        ("?trees=1e9", "trees=1000", "so 1000 is used"),
        ("?trees=2.6", "trees=3", "not a whole number"),
        ("?tree=7&step=2", "tree=6&step=2", "“tree=7” is outside 1 to 6, so 6 is used"),
        ("?tree=1&step=999", "tree=1&step=34", "“step=999” is outside 0 to 34"),
        ("?features=9", "features=4", "outside 1 to 4"),
        ("?colour=red", "trees=6", "no use for “colour”"),
        ("split?node=500", "node=9", "“node=500” is outside 1 to 9"),
        ("split?feature=Outlok", "feature=Outlook", "so Outlook is used"),
        ("vote?x1=Snow", "trees=6", "“x1=Snow” is not one of"),
        ("vote?data=olympic&x4=nan", "trees=6", "“x4=nan” is not a number, so 7 is used"),
        ("oob?row=0", "row=1", "“row=0” is outside 1 to 14"),
    ],
)
def test_a_bad_link_opens_the_nearest_view_and_says_so(link, opens, note):
    shown = show(link)
    assert opens in shown.scene.link
    assert note in " ".join(shown.notes)


NAMES = re.findall(
    r"\w+",
    """seed features depth leaf leaves prune sample replace draw score cuts branches voting noise
    case x1 x4 tree step stage moment at zoom drawn samples node feature cut threshold first row
    view""",
)
VALUES = [
    "0",
    "1",
    "2",
    "7",
    "-3",
    "1e400",
    "nan",
    "0.5",
    "no",
    "yes",
    "?",
    "<b>",
    "%",
    "é",
    "9" * 30,
]


@pytest.mark.parametrize("page", PAGES)
def test_any_link_opens_a_view_whose_own_link_is_sound(page):
    rng = random.Random(page)
    for _ in range(60 if PAGES[page].menu != "Lessons" else 12):
        values = {name: rng.choice(VALUES) for name in rng.sample(NAMES, 6)}
        values |= {"data": rng.choice(["tennis", "olympic-four", "olympic", "cars"]), "trees": 3}
        shown = show(f"{page}?{urlencode(values)}")
        assert show(shown.scene.link).notes == []


# Users keep links. Each of these must show this very step in every release.
KEPT = {
    "?data=tennis&seed=0&trees=6&tree=2&step=17": "at random: Outlook and Temperature",
    "?data=tennis&tree=1&step=18": "Gini falls from 0.490 to 0.387",
    "?data=olympic&tree=3&step=24": "Recent injury and Previous gold tie",
    "?data=olympic-four&stage=vote&step=7": "Medal wins, with 4 of 6 votes",
    "?data=penguins&seed=1&trees=30&tree=30&step=11": "from 0.639 to 0.291",
    "?data=cars&seed=2&trees=5&stage=oob&step=6": "on 346 cars is 12.38",
    "split?data=moons&seed=3&trees=4&noise=35&tree=2&node=2": "from 0.231 to 0.172",
    "vote?data=wildfire&seed=9&trees=30&case=17&depth=3": "Debris burning wins, with 18 of 30",
}


@pytest.mark.parametrize(("link", "narration"), KEPT.items())
def test_kept_links_keep_their_meaning(link, narration):
    assert narration in show(link).narration
