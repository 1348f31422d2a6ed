"""What is said beside a score that may be too good."""

from forest_walk.forests.excerpt import rows_used
from forest_walk.forests.recount import recount
from forest_walk.stage.controls import button
from forest_walk.stage.panels import aside
from forest_walk.tables.doubts import giveaway
from forest_walk.text.markup import Content, bold, el
from forest_walk.visits.data import DATA_PAGE
from forest_walk.visits.visit import Visit


def score_doubts(visit: Visit) -> Content:
    if (again := recount(visit.grown)) is None:
        return giveaway_offer(visit)
    how = aside(
        "A tree that never drew a row may have drawn its copy. So the first figure is from a "
        f"second forest, on {rows_used(visit.table, len(again.table))}."
    )
    return [how, giveaway_offer(visit)]


def giveaway_offer(visit: Visit) -> Content:
    if (name := giveaway(visit.table)) is None:
        return None
    columns = visit.own.reading.columns if visit.own and not visit.locked else {}
    ways_out = [
        visit.to(DATA_PAGE, view="columns", **{f"kind{key + 1}": "ignore"})
        for key, column in columns.items()
        if column.name == name
    ]
    return el(
        "div.giveaway",
        aside(f"{bold(name)} alone gives every answer. Is it known before the answer is?"),
        [button("No, leave it out", link, data_edits=True) for link in ways_out],
    )
