"""What every experiment on the visitor's table has to say about that table."""

from forest_walk.forests.excerpt import rows_used
from forest_walk.forests.gap import SEEDS
from forest_walk.forests.settings import LAST_SEED
from forest_walk.forests.trials import Trial
from forest_walk.stage.controls import anchor
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.text.markup import Html, el
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

RUN_AGAIN = "↻ Run again, new luck"
_LARGER = ("digits", "heart")


def new_seed(visit: Visit) -> int:
    """The first seed after the run that is on screen."""
    return (visit.settings.seed + SEEDS) % (LAST_SEED + 1)


def scope(visit: Visit, trial: Trial) -> str:
    """The seeds, and whatever was left out to keep the experiment quick."""
    parts = [f"seeds {trial.seeds[0]} to {trial.seeds[-1]}"]
    if len(trial.table) < len(visit.table):
        parts.append(rows_used(visit.table, len(trial.table)))
    if trial.settings.trees < visit.settings.trees:
        parts.append(f"the first {trial.settings.trees} trees")
    return " · ".join(parts)


def larger_tables(visit: Visit, view: str) -> Html | None:
    """For a table too small to judge by: the same view on a larger one, a click away."""
    if not visit.table.is_small:
        return None
    offers = [
        anchor(
            "a",
            visit.on_table(name, view=view),
            f"{STORIES[name].title}: {count(len(bundled_table(name)), STORIES[name].noun)} →",
        )
        for name in _LARGER
    ]
    return el("div.why-larger", el("span", "Too few rows to judge by. Try"), offers)
