"""When features are drawn, and whether a tree may ask about one twice."""

from forest_walk.forests.gap import Gap, Spread
from forest_walk.forests.settings import CHOICES
from forest_walk.forests.trials import Trial, held_out_error
from forest_walk.lessons.why.experiment import (
    Experiment,
    depth_text,
    question_panel,
    read_dial,
    read_stop,
    terms,
    testing_note,
    trial_of,
)
from forest_walk.lessons.why.feature_use import MOST_TURNS, longest_path, path_to, reuse
from forest_walk.lessons.why.pictures import Path, draw_key, draws_side_by_side, path_with_repeats
from forest_walk.lessons.why.sweep import DEPTHS
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.charts.trials import by_method
from forest_walk.stage.panels import aside, figure_line, panel
from forest_walk.stage.pictures.findings import Ruling, belief_card, error_gap
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.words.findings import by_sign, concluding, error_name, error_sign, mean_error
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count, first_trees
from forest_walk.visits.visit import Visit

_WAYS = CHOICES["draw"]


def three_ways(visit: Visit) -> Experiment:
    stop = read_stop(visit, [depth_text(depth) for depth in DEPTHS], -1)
    whole = trial_of(visit)
    trial = whole.but(depth=DEPTHS[stop.value - 1])
    table, trees = trial.table, range(1, trial.settings.trees + 1)
    tree = read_dial(visit, "tree", trees, 1, "Look at tree {}".format)
    ways = {name: trial.but(draw=way) for way, name in _WAYS.items()}
    paths = {name: longest_path(way.grown, tree.value - 1) for name, way in ways.items()}
    errors = {name: held_out_error(way) for name, way in ways.items()}
    fresh, once, unused = errors.values()
    left = question_panel(
        "When are the features drawn?",
        f"down tree {tree.value}’s longest path, for up to {MOST_TURNS} splits",
        draws_side_by_side(list(table.columns), paths),
        draw_key(),
        foot=[terms("Stump"), testing_note(visit, trial, "draws")],
    )
    right = panel(
        "What the test shows",
        None,
        belief_card("Features are drawn once a tree", *_redrawn(trial, paths[_WAYS["split"]])),
        _errors_chart(table, errors),
        error_gap(table, "Once a tree, against at every split", once.against(fresh)),
    )
    if trial.settings.depth == 1 and fresh == once == unused:
        narration = (
            f"A stump has one split, so it draws once whatever the rule. {bold('All three ways')} "
            f"{bold('coincide')}, and tie on every seed, with held-out {error_name(table)} "
            f"{mean_error(table, fresh)} on average."
        )
    else:
        facts = (
            f"A random forest draws afresh {bold('at every split')}: {error_name(table)} "
            f"{mean_error(table, fresh)}. Drawing once a tree gives {mean_error(table, once)}, "
            f"and never twice on a path {mean_error(table, unused)}."
        )
        narration = concluding(
            table, facts, _effect(table, "Drawing only once", once.against(fresh))
        )
    return Experiment(narration, [left, right], "65 35", [tree, stop])


def used_up(visit: Visit) -> Experiment:
    trial = trial_of(visit)
    table, usual = trial.table, trial.but(draw="split")
    found = reuse(usual.grown)
    index, end = found.example
    tree = usual.grown.tree(index)
    errors = {_WAYS[way]: held_out_error(trial.but(draw=way)) for way in ("split", "unused")}
    free, rationed = errors.values()
    ending = ["Answer: ", answer(table, tree.answer(end))] if tree.is_leaf[end] else "and so on"
    left = question_panel(
        "Can a tree ask about a feature again?",
        f"a path in tree {index + 1}",
        path_with_repeats(visit.table, path_to(tree, end), ending),
        el(
            "div.figures",
            figure_line(
                count(found.splits, "split"),
                f"made in {first_trees(found.trees)}",
            ),
            figure_line(f"{found.repeats:,}", "on a feature used higher up", "repeats"),
            figure_line(percent(found.repeats / max(found.splits, 1)), "of the splits"),
        ),
        aside(
            "A number can be cut again at another threshold, and a group of categories divided "
            "again. Only a feature with one value left at a node has nothing more to give."
        ),
        foot=terms("Held-out error"),
    )
    splits = count(found.splits, "split")
    ruling: Ruling = "false" if found.repeats else "untested"
    reason = "Every split draws from all the features, used or not."
    right = panel(
        "What the test shows",
        None,
        belief_card("Features get used up", ruling, reason),
        _errors_chart(table, errors),
        error_gap(table, "Using features up, against reusing them", rationed.against(free)),
        foot=testing_note(visit, trial, "reuse"),
    )
    facts = (
        f"Questions about a feature already used on the path make up "
        f"{bold(f'{found.repeats:,} of {splits}')}. Forbid them, and held-out "
        f"{error_name(table)} goes from {mean_error(table, free)} to {mean_error(table, rationed)}."
    )
    narration = concluding(
        table, facts, _effect(table, "Using features up", rationed.against(free))
    )
    return Experiment(narration, [left, right], "52 48")


def _redrawn(trial: Trial, path: Path) -> tuple[Ruling, str]:
    """Whether this path shows the draws changing from split to split."""
    draws = {frozenset(draw.features) for draw, _ in path}
    if len(draws) > 1:
        return "false", f"One path has {len(draws)} different draws."
    if trial.features == trial.all_features:
        return "untested", "Every draw takes all the features."
    if len(path) < 2:
        return "untested", "It takes two splits to see a second draw."
    return "untested", "This path’s draws came out alike. Try another tree."


def _effect(table: Table, change: str, gap: Gap) -> str:
    level = f"{change} makes no difference beyond luck here."
    if gap.is_nil:
        level = f"{change} changes nothing here."
    helps, hurts = f"{change} happens to help here.", f"{change} clearly hurts."
    return by_sign(error_sign(table, gap), helps, level, hurts)


def _errors_chart(table: Table, errors: dict[str, Spread]) -> Html:
    wrapped = {name.replace(" on a", "\non a"): spread for name, spread in errors.items()}
    return chart(by_method(table, wrapped), "Held-out error for each way to draw features")
