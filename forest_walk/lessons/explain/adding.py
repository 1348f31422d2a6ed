"""From the base rate to the answer: question by question in one tree, and then over all of them."""

from itertools import accumulate

from forest_walk.lessons.explain.asking import Asking
from forest_walk.lessons.explain.estimates import contributions
from forest_walk.lessons.explain.pictures import push_map, waterfall
from forest_walk.stage.controls import field, number
from forest_walk.stage.guessing import Guess, after_a_guess
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.pixels import feature_name
from forest_walk.stage.pictures.votes import asked
from forest_walk.stage.tabbed import Slide, Tab, either_side
from forest_walk.stage.trees.drawing import TreeView, tree_picture
from forest_walk.stage.trees.panel import room_of
from forest_walk.text.markup import Content, bold, el
from forest_walk.text.phrases import capital, count

_MOST_BARS, _SLOWLY = 8, 6
_SHAP = (
    "This is not SHAP, which averages over every order of asking. Here a feature is credited only "
    "where this case’s paths ask about it."
)


def path_view(asking: Asking, tab: Tab) -> Slide:
    return after_a_guess(tab, lambda: _path_slide(asking, tab), lambda: _path_guess(asking))


def _path_guess(asking: Asking) -> Guess:
    (features, values), case = asking.paths[0], asking.visit.case
    lit = [list(asking.table.columns)[at] for at in features[:1]]
    about = (
        f"Its first question is about {asking.table.short(lit[0])}." if lit else "It asks nothing."
    )
    move = asking.rounded(values[len(lit)]) - asking.rounded(values[0])
    return Guess(
        f"Before any question, tree 1 puts {asking.name} at {asking.text(values[0])}. {about}",
        f"Which way will that move it for {case.name}?",
        ["Up", "Down", "Not at all"],
        0 if move > 0 else 1 if move < 0 else 2,
        asking.case_panel(*lit),
    )


def _path_slide(asking: Asking, tab: Tab) -> Slide:
    visit, table, cells = asking.visit, asking.table, dict(asking.visit.case.cells)
    tree = visit.link.integer("tree", 1, visit.settings.trees)
    ballot, values = visit.grown.ballots(visit.case)[tree - 1], asking.paths[tree - 1].values
    questions = asked(visit.grown, ballot)
    features = [feature for _, feature, _, _ in questions]
    last = len(features)
    visit.link.quiet = True  # another tree or case may have fewer questions
    step = visit.link.integer("question", min(1, last), last, last if tab.at_end else None)
    names = [[feature_name(table, f), f": {branch}"] for _, f, _, branch in questions[:step]]
    before, now = (asking.text(values[at]) for at in (max(0, step - 1), step))
    narration = f"Tree {tree} asks nothing, so {asking.name} stays at {bold(now)}."
    if step:
        feature = features[step - 1]
        narration = (
            f"Question {step}: {table.short(feature)} is {table.cell(feature, cells[feature])}. "
            f"Among the draws that are left, {asking.name} goes from {before} to {bold(now)}."
            + " That is a leaf."
            * (step == last)
        )
    view = TreeView(focus=ballot.path[step], path=ballot.path[: step + 1], room=room_of(640, 370))
    picture = tree_picture(visit.grown, tree - 1, view, None)
    fall = waterfall(
        asking,
        "At the root",
        names,
        values[: step + 1],
        "At the leaf" if step == last else "So far",
    )
    stops = [*range(1, min(last, _SLOWLY)), last]
    earlier, later = either_side(stops, step)
    words = "Next question" if later == step + 1 else "Go to the leaf"
    jump = number("tree", tree, 1, visit.settings.trees, data_also="question=1")
    return Slide(
        values={"tree": tree, "question": step},
        narration=narration,
        panels=[
            panel(f"Tree {tree}", "nodes count draws", el("div.tree-holder", picture)),
            panel(capital(asking.name), "question by question", fall),
        ],
        columns="1 1",
        controls=[el("div.scrubber"), el("div.one-field", field("Tree", jump)), asking.controls()],
        next=(words, tab.to(tree=tree, question=later)) if later else None,
        back=tab.to(tree=tree, question=earlier) if earlier else None,
    )


def forest_view(asking: Asking, tab: Tab) -> Slide:
    return after_a_guess(tab, lambda: _forest_slide(asking, tab), lambda: _forest_guess(asking))


def _forest_guess(asking: Asking) -> Guess:
    table, strongest = asking.table, asking.strongest
    picked = {strongest[0], strongest[len(strongest) // 3], strongest[2 * len(strongest) // 3]}
    options = [name for name in table.columns if name in picked]
    return Guess(
        "Now credit each move to the feature that was asked about, and average over all the trees.",
        f"Which of these moves {asking.name} most, for {asking.visit.case.name}?",
        [table.short(name) for name in options],
        options.index(strongest[0]),
        asking.case_panel(*options),
    )


def _forest_slide(asking: Asking, tab: Tab) -> Slide:
    visit, table, total = asking.visit, asking.table, asking.visit.settings.trees
    used, cells = visit.link.integer("first", 1, total, total), dict(visit.case.cells)
    base, moves = contributions(table, asking.paths[:used])
    order = sorted((f for f in moves if moves[f]), key=lambda f: -abs(asking.rounded(moves[f])))
    shown, rest = (
        (order, []) if len(order) <= _MOST_BARS + 1 else (order[:_MOST_BARS], order[_MOST_BARS:])
    )
    names: list[Content] = [[feature_name(table, f), " = ", table.cell(f, cells[f])] for f in shown]
    sizes = [moves[feature] for feature in shown]
    if rest:
        names.append(count(len(rest), "other feature"))
        sizes.append(sum(moves[feature] for feature in rest))
    totals = list(accumulate(sizes, initial=base))
    trees = count(used, "tree")
    end = bold(asking.text(totals[-1]))
    narration = f"Over {trees}, {asking.name} goes from {asking.text(base)} to {end}."
    if shown:
        most = asking.move(asking.rounded(totals[1]) - asking.rounded(base))
        most += " points" * (not table.is_regression)
        narration += f" No feature moves it more than {bold(table.short(shown[0]))}: {most}."
    fall = waterfall(asking, "Mean at the roots", names, totals, "Mean at the leaves")
    panels = [
        asking.case_panel(*shown[:1]),
        panel(
            capital(asking.name), trees, fall, foot=[_against_the_vote(asking, used), aside(_SHAP)]
        ),
    ]
    if table.has_pictures:
        pushes = panel(
            "Each pixel’s part", None, push_map(asking, moves), foot=definitions("Contribution")
        )
        panels.insert(1, pushes)
    return Slide(
        values={"first": used},
        narration=narration,
        panels=panels,
        columns="30 32 56" if table.has_pictures else "36 64",
        controls=[
            tab.stepper(
                "first", used, range(1, total + 1), f"The first {used:,} of {count(total, 'tree')}"
            ),
            asking.controls(),
        ],
        next=("Add the rest", tab.to(first=total)) if used < total else None,
        spare=0,
    )


def _against_the_vote(asking: Asking, used: int) -> Content:
    if asking.table.is_regression:
        return aside("The bars add up exactly to the trees’ mean answer.")
    ballots = asking.visit.grown.ballots(asking.visit.case)[:used]
    votes = sum(ballot.vote == asking.estimate.label for ballot in ballots)
    mean = sum(path.values[-1] for path in asking.paths[:used]) / used
    same = asking.rounded(mean) == asking.rounded(votes / used)
    return aside(
        f"The bars add up exactly. The vote is {votes:,} of {used:,}, or "
        f"{asking.text(votes / used)}. ",
        "Here it equals the mean at the leaves, though mixed leaves can make them differ."
        if same
        else "It is not the mean at the leaves, as a mixed leaf gives its whole vote to one class.",
    )
