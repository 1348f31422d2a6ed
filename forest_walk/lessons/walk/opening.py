"""The table, its question, and the plan."""

from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.rows import data_table
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.pictures.votes import case_card
from forest_walk.stage.trees.thumbnail import thumbnail
from forest_walk.stage.words.nodes import has_luck
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import count, listed


def table_shot(walk: Walk) -> Shot:
    table, story = walk.table, walk.table.story
    rows = count(len(table), story.noun)
    opening = f"Here are {rows}: {story.about}." if story.about else f"Here are {rows}."
    question = story.question or f"What is {table.target} for a new {story.noun}?"
    if not walk.visit.case.is_usual:
        question = f"What is {table.target} for {walk.visit.case.name}?"
    narration = (
        f"{opening} {bold(question)} "
        "We will grow a random forest to answer, one decision at a time."
    )
    keys = el(
        "ul.keys",
        el("li", el("kbd", "→"), "next"),
        el("li", el("kbd", "↓"), "one step"),
        el("li", el("kbd", "←"), "back"),
        el("li", el("kbd", "Space"), "play or pause"),
    )
    what = panel(
        "What is a random forest?",
        None,
        el("p.lead", "A crowd of decision trees. These are the ones we will grow."),
        _forest_sketch(walk),
        definitions("Decision tree", "Random forest"),
        foot=keys,
    )
    return Shot(narration, [_table_panel(walk), _question_panel(walk), what])


def plan_shot(walk: Walk) -> Shot:
    table, trees = walk.table, walk.visit.settings.trees
    counted = not table.is_regression and walk.visit.settings.voting == "hard"
    voting = "The trees each answer the new case, and the answers are averaged."
    if counted:
        voting = "The trees each answer the new case, and the most votes win."
    growing = f"We will grow {count(trees, 'tree')}."
    if trees > 1 and has_luck(walk.grown):
        growing = f"We will grow {trees:,} trees, each with its own luck."
    narration = (
        f"A tree learns to predict the {bold('target')}, {table.target}, by asking about the "
        f"{bold('features')}: {listed(table.columns, 4)}. {growing}"
    )
    plan = [
        ("Draw rows.", f"Each tree learns from its own random sample of the {table.nouns}."),
        ("Draw features.", "Each question is chosen from a few features picked at random."),
        ("Score and split.", "The question that sorts the rows best is asked. Then repeat."),
        ("Vote.", voting),
        ("Test.", "Each row is checked on the trees that never saw it."),
    ]
    steps = el("ol.plan", [el("li", el("strong", name), " ", text) for name, text in plan])
    how = panel("The plan", None, steps, foot=definitions("Seed"))
    return Shot(narration, [_table_panel(walk, lit=True), _question_panel(walk), how])


def _table_panel(walk: Walk, lit: bool = False) -> Html:
    table = walk.table
    return panel(
        "The table",
        f"one line for each {table.story.noun}",
        data_table(table, lit=list(table.columns) if lit else ()),
        foot=aside(table.story.source) if table.story.source else None,
    )


def _question_panel(walk: Walk) -> Html:
    table, case = walk.table, walk.visit.case
    terms = ["Feature", "Target"] + ["Class"] * (not table.is_regression)
    return walk.case_panel(
        case_card(table, case),
        None if table.is_regression else aside("The possible answers: ", legend(table)),
        _twin(walk),
        foot=definitions(*terms),
        title="The question",
    )


def _twin(walk: Walk) -> Html | None:
    table, case = walk.table, walk.visit.case
    if not table.is_small or case.row is not None:
        return None
    twins = [table.row_name(row) for row in range(len(table)) if table.row(row) == dict(case.cells)]
    same = f"It has the same features as {listed(twins, 3)}. Will every tree notice?"
    return aside(same) if twins else None


def _forest_sketch(walk: Walk) -> Html:
    trees = range(min(6, walk.visit.settings.trees))
    return el("div.sketch", [thumbnail(walk.grown, tree) for tree in trees])
