"""What the extra trees cost, in time and in reading, and what they buy."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from forest_walk.forests.fitting import fit
from forest_walk.forests.trials import Trial, held_out_error, remembered
from forest_walk.lessons.why.experiment import (
    Experiment,
    question_panel,
    read_stop,
    terms,
    testing_note,
    trial_of,
)
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.findings import error_gap
from forest_walk.stage.trees.thumbnail import thumbnail
from forest_walk.stage.words.findings import (
    by_sign,
    concluding,
    error_name,
    error_sign,
    error_text,
    mean_error,
)
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.numbers import significant
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

COST_SIZES = (3, 10, 30, 100)
_TIMING_SECONDS = 0.01

_MOST_DRAWN = 30


class Cost(NamedTuple):
    growing: float  # seconds
    answering: float  # seconds, for every row of the table
    questions: int  # splits in all the trees
    asked: int  # splits on the way to the answer for the first row


def price(visit: Visit) -> Experiment:
    stop = read_stop(visit, [f"Trees in the forest: {size}" for size in COST_SIZES], -1)
    size, trial = COST_SIZES[stop.value - 1], trial_of(visit)
    table, tree, forest = trial.table, trial.one_tree(), trial.random_forest().but(trees=size)
    small, large = cost(tree), cost(forest)
    before, after = held_out_error(tree), held_out_error(forest)
    left = question_panel(
        "What does a forest cost?",
        "large trees are drawn only to their top levels",
        _wall("One tree", tree, small),
        _wall("The forest", forest, large),
    )
    rows = count(len(table), table.story.noun)
    bill = [
        _bars("Questions to read", small.questions, large.questions),
        _bars(f"Questions behind the answer for {table.row_name(0)}", small.asked, large.asked),
        _bars("Milliseconds to grow", 1000 * small.growing, 1000 * large.growing),
        _bars(f"Milliseconds to answer {rows}", 1000 * small.answering, 1000 * large.answering),
    ]
    errors = f"{error_text(table, after.mean)} against one tree’s {error_text(table, before.mean)}"
    right = panel(
        "The bill",
        "times were measured on the computer that runs this app",
        bill,
        error_gap(
            table, f"What it buys: held-out {error_name(table)} {errors}", after.against(before)
        ),
        aside("Each time includes reading the table. On a tiny table, that is nearly all of it."),
        foot=[terms(), testing_note(visit, trial.but(trees=visit.settings.trees), "cost")],
    )
    facts = (
        f"One tree has {bold(count(small.questions, 'question'))} to read; {size} trees have "
        f"{bold(f'{large.questions:,}')}, and take {significant(1000 * large.growing, 2)} ms to "
        f"grow. Held-out {error_name(table)} goes from {mean_error(table, before)} to "
        f"{mean_error(table, after)}."
    )
    worth = by_sign(
        error_sign(table, after.against(before)),
        "You trade readability for accuracy.",
        "Here that gap is within luck, so one tree may do.",
        "Here the one tree does better.",
    )
    return Experiment(concluding(table, facts, worth), [left, right], "52 48", [stop])


def _wall(name: str, trial: Trial, bill: Cost) -> Html:
    trees = trial.settings.trees
    note = count(bill.questions, "question")
    if trees > _MOST_DRAWN:
        note += f" · the first {_MOST_DRAWN} of {trees} trees"
    drawn = [thumbnail(trial.grown, index) for index in range(min(trees, _MOST_DRAWN))]
    return el(
        "div.why-wall",
        el("p", el("strong", name), " ", el("span", note)),
        el("div", drawn),
        cls=classes(lone=trees == 1, few=trees <= 10),
    )


def _bars(title: str, tree: float, forest: float) -> Html:
    def bar(name: str, value: float) -> Html:
        text = f"{value:,}" if isinstance(value, int) else significant(value, 2)
        share = value / (max(tree, forest) or 1)
        return el("div", el("small", name), el("i", style=f"--share:{share:.4f}"), el("b", text))

    return el("div.why-bars", el("span", title), bar("One tree", tree), bar("Forest", forest))


# Kept, so that a view does not flicker with the clock when it is opened again.
@remembered(16)
def cost(trial: Trial) -> Cost:
    table, forest = trial.table, trial.grown.forest
    trees = map(forest.tree, range(trial.settings.trees))
    return Cost(
        # On a copy, which has to be read again.
        growing=_seconds(lambda: fit(replace(table), trial.settings.forest_parameters(table))),
        answering=_seconds(lambda: forest.predict(table.columns)),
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
