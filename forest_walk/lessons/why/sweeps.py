"""Turn one setting at a time: the number of trees, their depth, the features a split."""

from collections.abc import Sequence

from forest_walk.forests.gap import Spread
from forest_walk.forests.trials import held_out_error
from forest_walk.lessons.why.charts import along_sweep
from forest_walk.lessons.why.experiment import (
    Dial,
    Experiment,
    depth_text,
    question_panel,
    read_stop,
    terms,
    testing_note,
    trial_of,
)
from forest_walk.lessons.why.sweep import Sweep, sweep_depth, sweep_features, sweep_trees
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.panels import panel
from forest_walk.stage.pictures.findings import Ruling, belief_card, error_gap
from forest_walk.stage.words.findings import (
    concluding,
    error_name,
    error_sign,
    mean_error,
    with_spread,
)
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

_COLUMNS = "63 37"
_SPREADS = "the band and whiskers show the spread"
_TOO_FEW = "There are too few rows to tell."


def trees(visit: Visit) -> Experiment:
    trial = trial_of(visit).but(trees=visit.settings.trees)  # this view alone grows them all
    table, sweep = trial.table, sweep_trees(trial, visit.settings.trees)
    names = [count(size or 0, "tree") for size in sweep.stops]
    stop, best = read_stop(visit, [f"Look at {name}" for name in names], 4), sweep.challenger
    ruling = _ruling(table, sweep)
    unbeaten = "No smaller forest does better by more than luck."
    reason, conclusion = {
        "false": (unbeaten, "More trees helped, and no smaller forest clearly beats the largest."),
        "unsupported": (unbeaten, "More trees made no clear difference, for good or ill."),
        "holds": (
            "A smaller forest did better on these seeds.",
            f"On these seeds {names[best]} did better than {names[-1]}: see if new luck agrees.",
        ),
        "untested": (_TOO_FEW, ""),
    }[ruling]
    facts = (
        f"The forest’s held-out {error_name(table)} is {mean_error(table, sweep.held_out(0))} "
        "with its first tree, "
        f"{mean_error(table, sweep.held_out(-2))} with {sweep.stops[-2]:,} and "
        f"{mean_error(table, sweep.held_out(-1))} with {sweep.stops[-1]:,}."
    )
    panels = [
        question_panel(
            "Can a forest have too many trees?",
            _SPREADS,
            _chart(table, sweep, "Trees (not to scale)", stop),
            foot=testing_note(visit, trial, "trees"),
        ),
        _findings(
            belief_card("More trees overfit", ruling, reason),
            _readings(table, sweep, names, stop),
            "Overfitting",
        ),
    ]
    return Experiment(concluding(table, facts, conclusion), panels, _COLUMNS, [stop])


def depth(visit: Visit) -> Experiment:
    trial = trial_of(visit)
    table, sweep = trial.table, sweep_depth(trial)
    lone_tree = [held_out_error(trial.one_tree().but(depth=limit)) for limit in sweep.stops]
    names = [f"depth {limit}" if limit else "no limit" for limit in sweep.stops]
    stop, best = read_stop(visit, [depth_text(limit) for limit in sweep.stops], 1), sweep.challenger
    ruling = _ruling(table, sweep)
    unbeaten = "Not one of the limits beats full depth by more than luck."
    reason, conclusion = {
        "false": (unbeaten, "Too shallow hurts, and growing them in full does no clear harm."),
        "unsupported": (unbeaten, "On this table depth makes no difference beyond luck."),
        "holds": (
            "A limit did better by more than luck.",
            f"Here {names[best]} does beat full depth, as can happen when a table is noisy.",
        ),
        "untested": (_TOO_FEW, ""),
    }[ruling]
    facts = (
        f"A forest of one-question trees has held-out {error_name(table)} "
        f"{mean_error(table, sweep.held_out(0))}; with no depth limit, "
        f"{mean_error(table, sweep.held_out(-1))}."
    )
    panels = [
        question_panel(
            "How deep should a forest’s trees grow?",
            f"{count(trial.settings.trees, 'tree')} · {_SPREADS}",
            _chart(table, sweep, "Depth limit", stop, lone_tree),
            foot=testing_note(visit, trial, "depth"),
        ),
        _findings(
            belief_card("Forest trees should be shallow", ruling, reason),
            _readings(table, sweep, names, stop),
            "Depth",
        ),
    ]
    return Experiment(concluding(table, facts, conclusion), panels, _COLUMNS, [stop])


def features(visit: Visit) -> Experiment:
    trial = trial_of(visit)
    table, sweep = trial.table, sweep_features(trial.but(draw="split"))
    names = [count(number or 0, "feature") for number in sweep.stops]
    texts = [f"Look at {name} a split" for name in names]
    stop = read_stop(visit, texts, sweep.stops.index(trial.features))
    trade = el(
        "div.why-belief",
        el("small", "The trade"),
        el("p", el("strong", "Few features:"), " trees differ more, but each is weaker."),
        el("p", el("strong", "All of them:"), " stronger trees, more alike. That is bagging."),
    )
    panels = [
        question_panel(
            "How many features should a split draw?",
            f"{count(trial.settings.trees, 'tree')} · {_SPREADS}",
            _chart(table, sweep, "Features a split", stop),
            foot=testing_note(visit, trial, "features"),
        ),
        _findings(trade, _readings(table, sweep, names, stop), "Training error"),
    ]
    return Experiment(_features_narration(table, sweep, names), panels, _COLUMNS, [stop])


def _features_narration(table: Table, sweep: Sweep, names: Sequence[str]) -> str:
    if len(names) == 1:
        return (
            "This table has one feature, so there is nothing to draw: the forest is bagging, with "
            f"held-out {error_name(table)} {mean_error(table, sweep.held_out(0))}."
        )
    best, signs = sweep.challenger, _signs(table, sweep)
    facts = (
        f"Letting each split choose from every feature gives held-out {error_name(table)} "
        f"{mean_error(table, sweep.held_out(-1))}; a random {sweep.stops[best]} gives "
        f"{mean_error(table, sweep.held_out(best))}."
    )
    worse = [str(stop) for stop, sign in zip(sweep.stops, signs, strict=True) if sign > 0]
    conclusion = "On this table, hiding features makes no difference beyond luck."
    if signs[best] < 0:
        conclusion = "Hiding some features from each split helps here, by more than luck."
    elif worse:
        conclusion = f"Hiding features brings no clear gain here, and drawing {worse[0]} hurts."
    return concluding(table, facts, conclusion)


def _ruling(table: Table, sweep: Sweep) -> Ruling:
    """On the belief that going all the way to the last stop does harm."""
    if table.is_small:
        return "untested"
    signs = _signs(table, sweep)
    return "holds" if signs[sweep.challenger] < 0 else "false" if 1 in signs else "unsupported"


def _signs(table: Table, sweep: Sweep) -> list[int]:
    return [error_sign(table, sweep.against_last(at)) for at in range(len(sweep.stops))]


def _chart(
    table: Table, sweep: Sweep, title: str, stop: Dial, lone_tree: Sequence[Spread] = ()
) -> Html:
    figure = along_sweep(table, sweep, title, stop.value - 1, lone_tree)
    return chart(figure, f"Training, out-of-bag and held-out error against: {title}")


def _readings(table: Table, sweep: Sweep, names: Sequence[str], stop: Dial) -> Content:
    """The errors where the slider stands, beside those at the last stop."""
    now = stop.value - 1
    kinds = zip(
        ["Training", "Out-of-bag", "Held-out"], sweep.errors[now], sweep.errors[-1], strict=True
    )
    rows = [
        el("tr", el("th", kind), [el("td", with_spread(table, errors)) for errors in pair])
        for kind, *pair in kinds
    ]
    head = el("tr", el("th", "Error"), el("th.now", names[now]), el("th", names[-1]))
    best = sweep.challenger
    rival = f"Best of the rest: {names[best]} against {names[-1]}"
    return [
        error_gap(table, rival, sweep.against_last(best)) if len(names) > 1 else None,
        el("table.why-readings", el("thead", head), el("tbody", rows)),
        error_gap(
            table, f"At the slider: {names[now]} against {names[-1]}", sweep.against_last(now)
        ),
    ]


def _findings(lead: Html, readings: Content, *new_terms: str) -> Html:
    return panel("What the test shows", None, lead, readings, foot=terms(*new_terms))
