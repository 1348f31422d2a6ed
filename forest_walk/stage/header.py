"""The top of every page: where to go, and the forest's settings."""

from functools import cache
from itertools import groupby

from forest_walk.forests import settings as limits
from forest_walk.forests.case import cell_parameters
from forest_walk.forests.work import features_a_split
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
from forest_walk.visits.visit import Visit

_CHOICE_LABELS = {
    "replace": "Draw rows",
    "draw": "Draw features",
    "score": "Score",
    "cuts": "Cut numbers at",
    "branches": "Split categories into",
    "voting": "Answer by",
}
# What each setting is called in scikit-learn, and in R's randomForest package.
_ELSEWHERE = {
    "trees": ("n_estimators", "ntree"),
    "features": ("max_features", "mtry"),
    "depth": ("max_depth", "max.depth, in ranger"),
    "seed": ("random_state", "set.seed"),
    "sample": ("max_samples", "sampsize"),
    "replace": ("bootstrap", "replace"),
    "draw": ("always at every split", "the same"),
    "score": ("criterion", "always Gini"),
    "cuts": ("ExtraTreesClassifier", "splitrule, in ranger"),
    "branches": ("numbers only", "always two groups"),
    "voting": ("always mean shares", "always votes"),
    "leaf": ("min_samples_leaf", "nodesize"),
    "leaves": ("max_leaf_nodes", "maxnodes"),
    "prune": ("ccp_alpha", "cp, in rpart"),
}


def header(visit: Visit) -> Html:
    items: list[Html] = []
    for menu, group in groupby(PAGES, key=lambda path: PAGES[path].menu):
        paths = list(group)
        links = [_nav_link(visit, path) for path in paths]
        if menu is None:
            items += links
        else:
            here = visit.link.page in paths
            summary = el("summary", menu, aria_current=here and "true")
            items.append(el("details.menu", summary, el("div.sheet", links)))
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
    titles = {own.name: f"Yours: {own.title}" for own in owned.values()} | titles
    titles.setdefault(settings.data, story.title)
    return select("data", titles, settings.data, "Data", resets)


def _forest_menu(visit: Visit) -> Html:
    settings = visit.settings
    features = features_a_split(visit.table, settings.features)
    summary = f"{count(settings.trees, 'tree')} · {count(features, 'feature')} a "
    summary += "tree" if settings.draw == "tree" else "split"
    summary = " · ".join([*["Locked"] * visit.locked, summary, *_unusual(visit)])
    main: Content = [
        field("Trees", number("trees", settings.trees, 1, limits.MOST_TREES)),
        _named("trees"),
        field(
            "Features drawn at a split", number("features", features, 1, len(visit.table.columns))
        ),
        _named("features"),
        field("Depth limit", number("depth", settings.depth, 1, limits.MOST_DEPTH, "none")),
        _named("depth"),
        field("Seed", number("seed", settings.seed, 0, limits.LAST_SEED), "fixes all the luck"),
        _named("seed"),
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
            button("Reset all", visit.with_usual_rules()),
        ),
    )


def _named(name: str) -> Html:
    return el("small.elsewhere", "scikit-learn: {} · R: {}".format(*_ELSEWHERE[name]))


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
    settings, table = visit.settings, visit.table
    choices = [
        (
            field(
                _CHOICE_LABELS[name], select(name, limits.CHOICES[name], getattr(settings, name))
            ),
            _named(name),
        )
        for name in limits.choices_for(table)
    ]
    return [
        field("Sample size", number("sample", settings.sample, 1, 100), "% of the rows"),
        _named("sample"),
        choices,
        field("Smallest leaf", number("leaf", settings.leaf, 1, len(table)), "different rows"),
        _named("leaf"),
        field("Most leaves", number("leaves", settings.leaves, 2, limits.MOST_LEAVES, "no limit")),
        _named("leaves"),
        field("Pruning", number("prune", settings.prune, 0, step="any"), "cost of a leaf, α"),
        _named("prune"),
    ]
