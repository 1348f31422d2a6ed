"""One link for every kind of view, and a quick way to go through them in one tab."""

from support.driving import PATIENCE


def _views(page, data, names):
    return [f"{page}?data={data}&view={name}" for name in names.split()]


WALK = [
    "?data=tennis",
    *(f"?tree=1&step={step}" for step in (3, 15, 16, 17, 18, 19)),
    *(f"?data=digits&tree=1&step={step}" for step in (10, 11)),
    "?data=penguins&tree=2&step=11",
    "?data=cars&tree=1&step=12&zoom=yes",
    *(f"?stage=vote&step={step}" for step in (0, 2, 7)),
    *(f"?stage=oob&step={step}" for step in (0, 3, 15)),
    "?tree=1&step=18&ask=me&hide=yes",
    "?tree=1&step=16&ask=me&hide=yes",
    "?tree=1&step=18&code=yes",
    "?stage=vote&step=2&ask=room&hide=yes",
]
OTHERS = [
    *(f"{page}?" for page in ("bootstrap", "split", "vote", "oob", "practice", "data")),
    *("course?", "recap?shown=3", "vote?data=digits", "oob?data=digits", "importance?data=digits"),
    *_views("oob", "heart", "compare"),
    *_views("tree", "tennis", "answer grow shapes scores choose depth prune drop"),
    *_views(
        "plane", "moons", "cuts random vote steady slanted slanted&turn=45 slanted&of=forest edit"
    ),
    *_views("oob", "faults", "threshold threshold&needed=15"),
    *_views("explain", "heart", "path&question=2 forest&first=30 curve&guess=1 average&guess=1"),
    *_views("explain", "digits", "forest&first=30 curve&guess=1 neighbours&guess=1 check"),
    *_views("boosting", "cars", "stairs&round=2 race&rate=0.5"),
    *_views("boosting", "moons", "weights&round=3"),
    *(f"practice?kind={kind}" for kind in ("squared", "regions", "concept")),
    *_views("why", "heart", "crowd ingredients contest variance floor trees draws reuse cost"),
    *_views("regression", "cars", "split stairs beyond oob"),
    *_views("importance", "penguins", "gains shuffle noise copy"),
    *_views("data", "tennis", "columns cells"),
    "practice?kind=trace&help=solution",
    "practice?kind=jury&answer=1&help=hint",
]

_GO = """async ([link, patience]) => {
    const player = document.querySelector(".player");
    delete player.dataset.link;
    player.dispatchEvent(new CustomEvent("open-link", { detail: link }));
    const isDrawn = () => player.matches("[data-link]:not(.waiting)")
        && !player.querySelector(".chart:not(:has(.main-svg))");
    const deadline = Date.now() + patience;
    while (!isDrawn()) {
        if (Date.now() > deadline) throw new Error(`${link} was not drawn`);
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""


def go(visitor, link):
    visitor.page.evaluate(_GO, [link, PATIENCE])
    return visitor
