"""What each source of randomness adds, and one tree against bagging against a forest."""

from forest_walk.forests.gap import Gap
from forest_walk.forests.trials import Crowd, Trial, held_out_error, members
from forest_walk.lessons.why.charts import alone_and_together
from forest_walk.lessons.why.experiment import (
    Experiment,
    question_panel,
    read_dial,
    terms,
    testing_note,
    trial_of,
)
from forest_walk.lessons.why.pictures import what_trees_see
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.charts.trials import by_method
from forest_walk.stage.panels import panel
from forest_walk.stage.pictures.findings import block_key, error_gap
from forest_walk.stage.trees.thumbnail import thumbnail
from forest_walk.stage.words.findings import by_sign, concluding, error_name, error_sign, mean_error
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, el
from forest_walk.text.numbers import percent, significant
from forest_walk.text.phrases import count, listed
from forest_walk.visits.visit import Visit

_TREES_SHOWN = 4


def ingredients(visit: Visit) -> Experiment:
    trial = trial_of(visit).but(cuts="best")  # random cuts would be a third kind of luck
    table, every = trial.table, trial.all_features
    text = f"Features in a tree’s subspace: {{}} of {every}".format
    own = read_dial(visit, "subspace", range(1, every + 1), (every + 1) // 2, text)
    copies = trial.one_tree().but(trees=trial.settings.trees)
    recipes = {
        "Neither": copies,
        "Bagging": trial.bagging(),
        "Random subspace": copies.but(draw="tree", features=own.value),
        "Both": trial.bagging().but(draw="tree", features=own.value),
    }
    crowds = {name: members(recipe) for name, recipe in recipes.items()}
    plain, bagged, subspace, both = (crowd.together for crowd in crowds.values())
    gaps = {
        name: crowd.together.against(plain) for name, crowd in crowds.items() if name != "Neither"
    }
    cards = [_recipe_card(name, recipes[name], crowds[name], gaps.get(name)) for name in recipes]
    left = question_panel(
        "Does it help to make trees differ?",
        "what each tree sees of the table’s first rows",
        block_key((0, "unseen"), (1, "seen"), (2, "seen twice or more")),
        el("div.why-recipes", cards),
        foot=terms("Bagging", "Random subspace method"),
    )
    right = panel(
        "Alone and together",
        f"{count(trial.settings.trees, 'tree')} in each crowd"
        + " · best cuts, since random ones would add luck" * (visit.settings.cuts == "random"),
        chart(alone_and_together(table, crowds), "A tree’s error and its crowd’s, by recipe"),
        foot=testing_note(visit, trial, "ingredients"),
    )
    facts = (
        f"A crowd of identical trees has {error_name(table)} {mean_error(table, plain)}. Give each "
        f"tree its own rows and it is {mean_error(table, bagged)}; its own features, "
        f"{mean_error(table, subspace)}; both, {mean_error(table, both)}."
    )
    signs = {name: error_sign(table, gap) for name, gap in gaps.items()}
    helped = _what_helped(signs)
    if own.value == 1 and signs["Random subspace"] > 0:
        helped += " One feature is too little for a tree to go on."
    narration = concluding(table, facts, helped)
    return Experiment(narration, [left, right], "54 46", [own])


def contest(visit: Visit) -> Experiment:
    trial = trial_of(visit)
    table, every = trial.table, trial.all_features
    rivals = {
        "One tree": trial.one_tree(),
        "Bagging": trial.bagging(),
        "Random forest": trial.random_forest(),
    }
    errors = {name: held_out_error(rival) for name, rival in rivals.items()}
    tree, bagging, forest = errors.values()
    rules = [
        "all the rows, all the features",
        "own samples, every feature at each split",
        f"own samples, {trial.features} of {count(every, 'feature')} drawn at each split",
    ]
    left = question_panel(
        "Does a forest beat one tree?",
        "samples here are always drawn with replacement"
        if visit.settings.replace == "no"
        else "above each tree, the feature it asks about first",
        [_rival(*rival, rule) for rival, rule in zip(rivals.items(), rules, strict=True)],
        foot=terms("Held-out error"),
    )
    right = panel(
        "Same rows, same seeds",
        "a grey line joins one seed’s results",
        chart(by_method(table, errors), "Held-out error of one tree, bagging and a forest"),
        el(
            "div.why-gaps",
            error_gap(table, "Forest against one tree", forest.against(tree)),
            error_gap(table, "Forest against bagging", forest.against(bagging)),
        ),
        foot=testing_note(visit, trial, "contest"),
    )
    facts = (
        f"On held-out rows one tree has {error_name(table)} {mean_error(table, tree)}, bagging "
        f"{mean_error(table, bagging)} and the forest {mean_error(table, forest)}."
    )
    outcome = (
        f"{_against(table, forest.against(tree), 'one tree')} "
        f"{_against(table, forest.against(bagging), 'bagging')}"
    )
    return Experiment(concluding(table, facts, outcome), [left, right], "48 52")


def _against(table: Table, gap: Gap, rival: str) -> str:
    level = f"The forest cannot be told apart from {rival}."
    if gap.is_nil:
        level = f"The forest ties with {rival}."
    wins, loses = f"The forest beats {rival}.", f"The forest loses to {rival}."
    return by_sign(error_sign(table, gap), wins, level, loses)


def _what_helped(signs: dict[str, int]) -> str:
    if all(sign < 0 for sign in signs.values()):
        return "Each way of making the trees differ helps, by more than luck."
    names = dict(zip(signs, ["own rows", "own features", "using both"], strict=True))
    found = [
        sentence.format(listed(those))
        for sign, sentence in [
            (-1, "A clear gain comes from {}."),
            (1, "Clear harm comes from {}."),
        ]
        if (those := [names[name] for name in signs if signs[name] == sign])
    ]
    return " ".join(found) or "Here none of those gaps is clearly larger than its spread."


def _recipe_card(name: str, recipe: Trial, crowd: Crowd, gap: Gap | None) -> Html:
    table = recipe.table
    return el(
        "div.why-recipe",
        el("p", el("strong", name), " ", el("span", _disagreement(table, crowd.disagreement))),
        what_trees_see(recipe.grown),
        el("div.why-gap", el("span", "The yardstick: no luck at all"))
        if gap is None
        else error_gap(table, "Against neither", gap),
    )


def _disagreement(table: Table, apart: float | None) -> str:
    if apart is None:
        return "a single tree"
    if not apart:
        return "the trees never differ"
    if table.is_regression:
        return f"pairs differ by {significant(apart, 2)}"
    return f"pairs differ on {percent(apart)} of rows"


def _rival(name: str, rival: Trial, rule: str) -> Html:
    grown, trees = rival.grown, range(rival.settings.trees)
    names = [*map(str, grown.table.columns), "none"]  # a leaf's feature is -1
    roots = [names[grown.tree(index).feature[0]] for index in trees]
    shown = [
        el("div", el("small", roots[index], title=roots[index]), thumbnail(grown, index))
        for index in trees[:_TREES_SHOWN]
    ]
    different = len(set(roots))
    variety = f"start with {different} different features" if different > 1 else "all start alike"
    tally = el("span", el("strong", count(len(trees), "tree")), variety) if len(trees) > 1 else None
    return el(
        "div.why-rival",
        el("p", el("strong", name), " ", el("span", rule)),
        el("div.why-grove", shown, tally),
    )
