"""The table, its question, and the plan."""

from forest_walk.markup import Html, bold, el
from forest_walk.pictures.panels import aside, definitions, panel
from forest_walk.pictures.rows import data_table
from forest_walk.pictures.thumbnail import thumbnail
from forest_walk.pictures.tokens import legend
from forest_walk.pictures.votes import case_card
from forest_walk.scenes.walk.stage import Shot, Stage
from forest_walk.words.nodes import has_luck
from forest_walk.words.phrases import count, listed


def table_shot(stage: Stage) -> Shot:
    table, story = stage.table, stage.table.story
    about = f": {story.about}" if story.about else ""
    question = story.question or f"What is {table.target} for a new {story.noun}?"
    if not stage.visit.case.is_usual:
        question = f"What is {table.target} for {stage.visit.case.name}?"
    narration = (
        f"Here are {count(len(table), story.noun)}{about}. {bold(question)} "
        "We will grow a random forest to answer, one decision at a time."
    )
    keys = el(
        "ul.keys",
        el("li", el("kbd", "→"), "next step"),
        el("li", el("kbd", "←"), "back"),
        el("li", el("kbd", "Space"), "play or pause"),
    )
    what = panel(
        "What is a random forest?",
        None,
        el("p.lead", "A crowd of decision trees. These are the ones we will grow."),
        _forest_sketch(stage),
        definitions("Decision tree", "Random forest"),
        foot=keys,
    )
    return Shot(narration, [_table_panel(stage), _question_panel(stage), what])


def plan_shot(stage: Stage) -> Shot:
    table, trees = stage.table, stage.visit.settings.trees
    counted = not table.is_regression and stage.visit.settings.voting == "hard"
    together = "the most votes win" if counted else "the answers are averaged"
    luck = ", each with its own luck" if trees > 1 and has_luck(stage.grown) else ""
    narration = (
        f"A tree learns to predict the {bold('target')}, {table.target}, by asking about the "
        f"{bold('features')}: {listed(table.columns, 4)}. "
        f"We will grow {count(trees, 'tree')}{luck}."
    )
    plan = [
        ("Draw rows.", f"Each tree learns from its own random sample of the {table.story.noun}s."),
        ("Draw features.", "Each question is chosen from a few features picked at random."),
        ("Score and split.", "The question that sorts the rows best is asked. Then repeat."),
        ("Vote.", f"The trees each answer the new case, and {together}."),
        ("Test.", "Each row is checked on the trees that never saw it."),
    ]
    steps = el("ol.plan", [el("li", el("strong", name), " ", text) for name, text in plan])
    how = panel("The plan", None, steps, foot=definitions("Seed"))
    return Shot(narration, [_table_panel(stage, lit=True), _question_panel(stage), how])


def _table_panel(stage: Stage, lit: bool = False) -> Html:
    table = stage.table
    return panel(
        "The table",
        f"one row for each {table.story.noun}",
        data_table(table, lit=list(table.columns) if lit else ()),
        foot=aside(table.story.source) if table.story.source else None,
    )


def _question_panel(stage: Stage) -> Html:
    table, case = stage.table, stage.visit.case
    terms = ["Feature", "Target"] + ["Class"] * (not table.is_regression)
    return stage.case_panel(
        case_card(table, case),
        None if table.is_regression else aside("The possible answers: ", legend(table)),
        _twin(stage),
        foot=definitions(*terms),
        title="The question",
    )


def _twin(stage: Stage) -> Html | None:
    table, case = stage.table, stage.visit.case
    if not table.is_small or case.row is not None:
        return None
    twins = [table.row_name(row) for row in range(len(table)) if table.row(row) == dict(case.cells)]
    same = f"It has the same features as {listed(twins, 3)}. Will every tree notice?"
    return aside(same) if twins else None


def _forest_sketch(stage: Stage) -> Html:
    trees = range(min(6, stage.visit.settings.trees))
    return el("div.sketch", [thumbnail(stage.grown, tree) for tree in trees])
