"""What a forest costs: time on this computer, and questions to read."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from forest_walk.summaries.holdout import fit
from forest_walk.summaries.trials import Trial, remembered

COST_SIZES = (3, 10, 30, 100)
_TIMING_SECONDS = 0.01


class Cost(NamedTuple):
    growing: float  # seconds
    answering: float  # seconds, for every row of the table
    questions: int  # splits in all the trees
    asked: int  # splits on the way to the answer for the first row


# Kept, so that a view does not flicker with the clock when it is opened again.
@remembered(16)
def cost(trial: Trial) -> Cost:
    table, forest = trial.table, trial.grown.forest
    trees = map(forest.tree, range(trial.settings.trees))
    return Cost(
        # On a copy, which has to be read again.
        growing=_seconds(lambda: fit(replace(table), trial.settings.forest_parameters(table))),
        answering=_seconds(lambda: forest.predict(table.X)),
        questions=sum(int((~tree.is_leaf).sum()) for tree in trees),
        asked=sum(len(vote.path) - 1 for vote in forest.vote_steps(table.row(0))),
    )


def _seconds(work: Callable[[], object]) -> float:
    """The best of several goes, since other work on the computer can only add time."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < _TIMING_SECONDS:
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)
