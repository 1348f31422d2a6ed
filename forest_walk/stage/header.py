"""The top of every page: where to go, and the forest's settings."""

from collections.abc import Callable
from functools import cache

from forest_walk.forests import settings as limits
from forest_walk.forests.case import cell_parameters
from forest_walk.forests.settings import features_a_split
from forest_walk.stage.controls import anchor, button, field, number, select
from forest_walk.stage.frame import page_link
from forest_walk.stage.panels import definitions
from forest_walk.stage.words.terms import TERMS
from forest_walk.tables.bundled import STORIES
from forest_walk.tables.simulated import SHAPES
from forest_walk.text.markup import Content, Html, el, join
from forest_walk.text.phrases import count
from forest_walk.visits.course import PAGES
from forest_walk.visits.own import shelf
from forest_walk.visits.own.saved import Own
from forest_walk.visits.visit import Visit

# Each setting's label and hint, then its name in scikit-learn and in R's randomForest package.
_NAMES = {
    "trees": ("Trees", None, "n_estimators", "ntree"),
    "features": ("Features drawn at a split", None, "max_features", "mtry"),
    "depth": ("Depth limit", None, "max_depth", "max.depth, in ranger"),
    "seed": ("Seed", "fixes all the luck", "random_state", "set.seed"),
    "sample": ("Sample size", "% of the rows", "max_samples, a share", "sampsize, a count"),
    "replace": ("Draw rows", None, "bootstrap", "replace"),
    "draw": ("Draw features", None, "always at every split", "the same"),
    "score": ("Score", None, "criterion", "always Gini"),
    "cuts": ("Cut numbers at", None, "the ExtraTrees forests", "splitrule, in ranger"),
    "branches": ("Split categories into", None, "numbers only", "always two groups"),
    "voting": ("Answer by", None, "always mean shares", "always votes"),
    "leaf": ("Smallest leaf", "different rows", "min_samples_leaf", "min.bucket, in ranger"),
    "leaves": ("Most leaves", None, "max_leaf_nodes", "maxnodes"),
    "prune": ("Pruning", "cost of a leaf, α", "ccp_alpha", "like cp, in rpart"),
}


def header(visit: Visit) -> Html:
    items: list[Html] = []
    for name in dict.fromkeys(page.menu or path for path, page in PAGES.items()):
        paths = [path for path, page in PAGES.items() if page.menu == name]
        if paths:
            summary = el("summary", name, aria_current=visit.link.page in paths and "true")
            links = [_nav_link(visit, path) for path in paths]
            items.append(el("details.menu", summary, el("div.sheet", links)))
        else:
            items.append(_nav_link(visit, name))
    settings = el(
        "div.settings",
        _data_choice(visit),
        _forest_menu(visit),
        el("button", "Share", data_task="share"),
        el("button", "Present", data_present=True),
    )
    return join(
        # On a small screen this shows and hides the menus that follow it.
        el("details.drawer", el("summary", el("span.spoken", "Menu"))),
        el("span.brand", "Forest Walk"),
        el(
            "div.header-menus",
            el("nav.pages", items, _glossary(), aria_label="Pages", data_resumes=True),
            settings,
        ),
    )


def _nav_link(visit: Visit, path: str) -> Html:
    page = PAGES[path]
    promise = page.menu and el("small", page.promise)
    here = path == visit.link.page
    return anchor("a", page_link(visit, path), page.title, promise, aria_current=here and "page")


@cache
def _glossary() -> Html:
    sheet = el(
        "div.sheet", definitions(*sorted(TERMS)), tabindex=0, role="group", aria_label="Glossary"
    )
    return el("details.menu.glossary", el("summary", "Glossary"), sheet)


def _data_choice(visit: Visit) -> Html:
    settings, story = visit.settings, visit.table.story
    # What belongs to the old table goes. So do its defaults, so that the new one brings its own.
    resets = ["features", "case", "prune", "leaf", "home", *cell_parameters(visit.table).values()]
    resets += [n for n in ("seed", "trees") if getattr(settings, n) == getattr(story, n)]
    titles = {name: story.title for name, story in STORIES.items()}
    owned = shelf.latest() | ({visit.own.lineage: visit.own} if visit.own else {})
    titles = {own.name: _title_of(own) for own in owned.values()} | titles
    titles.setdefault(settings.data, story.title)
    return select("data", titles, settings.data, "Data", resets)


def _title_of(own: Own) -> str:
    return own.table.story.title if own.name in shelf.public else f"Yours: {own.table.story.title}"


def _forest_menu(visit: Visit) -> Html:
    settings = visit.settings
    features = features_a_split(visit.table, settings.features)
    summary = f"{count(settings.trees, 'tree')} · {count(features, 'feature')} a "
    summary += "tree" if settings.draw == "tree" else "split"
    summary = " · ".join([*["Locked"] * visit.locked, summary, *_unusual(visit)])
    main: Content = [
        _setting(number, "trees", settings.trees, 1, limits.MOST_TREES),
        _setting(number, "features", features, 1, len(visit.table.columns)),
        _setting(number, "depth", settings.depth, 1, limits.MOST_DEPTH, "none"),
        _setting(number, "seed", settings.seed, 0, limits.LAST_SEED),
        field("Noise", number("noise", settings.noise, 0, 100), "how far points stray")
        if settings.data in SHAPES
        else None,
    ]
    return el(
        "details.menu",
        el("summary", el("span", summary), title=summary),
        el(
            "div.sheet",
            main,
            el("details", el("summary", "More rules"), _more_rules(visit)),
            el("small", "R means its randomForest package, unless another is named."),
            button("Reset all", visit.with_usual_rules()),
        ),
    )


def _setting(control: Callable[..., Html], name: str, *given: object, **more: object) -> Content:
    label, hint, python, r = _NAMES[name]
    elsewhere = el("small.elsewhere", f"scikit-learn: {python} · R: {r}")
    return field(label, control(name, *given, **more), hint), elsewhere


def _unusual(visit: Visit) -> list[str]:
    """The rules that are not the default, and then the seed."""
    values = visit.settings.in_link()
    # Features drawn once a tree need no note: the summary says so already.
    named = [
        limits.CHOICES[name][str(value)].lower() if name in limits.CHOICES else f"{name} {value}"
        for name, value in values.items()
        if name not in ("data", "seed", "trees", "features") and value != "tree"
    ]
    return [*named, f"seed {values['seed']}"]


def _more_rules(visit: Visit) -> Content:
    settings, choices = visit.settings, limits.choices_for(visit.table)
    return [
        _setting(number, "sample", settings.sample, 1, 100),
        [_setting(select, n, limits.CHOICES[n], getattr(settings, n)) for n in choices],
        _setting(number, "leaf", settings.leaf, 1, len(visit.table)),
        _setting(number, "leaves", settings.leaves, 2, limits.MOST_LEAVES, "no limit"),
        _setting(number, "prune", settings.prune, 0, step="any"),
    ]
