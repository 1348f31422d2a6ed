"""What averaging cures, and the floor under it. Both need fresh tables, so both are simulated."""

from forest_walk.forests.gap import Gap, Spread
from forest_walk.lessons.why import charts as figures
from forest_walk.lessons.why.experiment import (
    Dial,
    Experiment,
    depth_text,
    question_panel,
    read_dial,
    read_stop,
    terms,
)
from forest_walk.lessons.why.retraining import (
    CASES,
    FEATURES,
    FOREST_TREES,
    ROWS,
    SPARE_TREES,
    TABLES,
    Recipe,
    Retrained,
    retrained,
)
from forest_walk.lessons.why.sweep import DEPTHS
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.panels import aside, definitions, panel
from forest_walk.stage.pictures.findings import gap_card
from forest_walk.stage.words.findings import by_sign, signed
from forest_walk.text.formulas import adding_up
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.numbers import Digits, decimal
from forest_walk.visits.visit import Visit

_WRITE = Digits(2, fixed=True)
_SIMULATED = (
    f"Simulated, not your table: {TABLES} fresh tables of {ROWS} rows and {FEATURES} features, "
    "from one known rule plus noise."
)


def bias_and_variance(visit: Visit) -> Experiment:
    recipe, dials = _read_recipe(visit)
    stop = read_stop(visit, [depth_text(depth) for depth in DEPTHS], -1)
    recipe = recipe._replace(depth=DEPTHS[stop.value - 1])
    tree = retrained(recipe._replace(features=FEATURES, crowd=False))
    models = {"One tree": tree} | _crowds(recipe)
    forest = models["Random forest"]
    variance = forest.variance().against(tree.variance())
    bias = forest.squared_bias.against(tree.squared_bias)
    slices = [
        el(
            "div",
            el("strong", name),
            chart(figures.answers_along_slice(model, _reach(recipe)), f"{name}: its answers"),
        )
        for name, model in models.items()
    ]
    key = el(
        "span.why-key",
        el("span", el("i.why-line.thin"), f"learned from one table ({figures.CURVES_DRAWN} shown)"),
        el("span", el("i.why-line"), f"mean of all {TABLES}"),
        el("span", el("i.why-line.dashed"), "the truth"),
    )
    left = question_panel(
        "What does averaging cure?",
        "answers as feature 1 moves and the others stay put",
        key,
        el("div.why-slices", slices),
        aside(_SIMULATED),
        foot=terms("Bias", "Variance"),
    )
    right = panel(
        "The error, in two parts",
        f"over {len(CASES)} random cases",
        chart(figures.bias_and_variance(models), "Squared bias and variance of each method"),
        _gap("Variance: forest against one tree", variance),
        _gap("Bias²: forest against one tree", bias),
    )
    narration = (
        f"Fresh training rows change the answers. That variance is {_bold(tree.variance())} for "
        f"one tree and {_bold(forest.variance())} for a forest of {FOREST_TREES}. "
        + by_sign(
            variance.sign(_WRITE), "Averaging cuts it.", "That gap may be luck.", "Here it grew."
        )
        + f" Bias², the miss that all tables share, goes from {_text(tree.squared_bias)} to "
        f"{_text(forest.squared_bias)}. "
        + by_sign(
            bias.sign(_WRITE),
            "Here bias falls.",
            "That is no clear change.",
            "Averaging does not cure bias.",
        )
    )
    return Experiment(narration, [left, right], "65 35", [*dials, stop])


def floor(visit: Visit) -> Experiment:
    recipe, dials = _read_recipe(visit)
    models = _crowds(recipe)
    bagging, forest = models.values()
    case = bagging.typical_case
    clouds = [
        el(
            "div",
            el("strong", f"{name}: ρ = {decimal(model.rho)}"),
            chart(figures.trees_by_table(model, case, _reach(recipe)), f"{name}: answers by table"),
        )
        for name, model in models.items()
    ]
    left = question_panel(
        "Can enough trees remove all the variance?",
        None,
        aside("One case’s answers. Small dots are trees; their mean, the large dot, still swings."),
        el("div.why-slices", clouds),
        _gap("The floor: forest against bagging", forest.floor.against(bagging.floor)),
        foot=[
            definitions("Correlation between trees"),
            aside(
                bold("Not ρ: "),
                "correlating one forest’s trees across cases. For the forest that gives "
                f"{decimal(forest.across_cases)}: a false floor.",
            ),
            aside(_SIMULATED),
        ],
    )
    right = panel(
        "Variance = ρσ² + (1 − ρ)σ²/B",
        "lines are the formula, dots are measured",
        chart(figures.variance_by_size(models), "Variance against the number of trees"),
        _formula_table(models),
        foot=[
            terms(),
            aside(
                f"σ² is one tree’s variance. For a fair test, it and ρ come from {SPARE_TREES} "
                f"spare trees, not the forest’s {FOREST_TREES}. The floor ρσ² is thus an estimate, "
                "and a dot can fall below it by luck."
            ),
        ],
    )
    return Experiment(_floor_narration(bagging, forest, recipe), [left, right], "47 53", dials)


def _floor_narration(bagging: Retrained, forest: Retrained, recipe: Recipe) -> str:
    facts = (
        "Trees grown on one table err together, so adding more only brings bagging’s variance down "
        f"to a floor of about {_bold(bagging.floor)}."
    )
    if recipe.features == FEATURES:
        return f"{facts} A forest that draws all {FEATURES} features is just bagging."
    floor = _bold(forest.floor)
    change = by_sign(
        forest.floor.against(bagging.floor).sign(_WRITE),
        f"That lowers the floor to {floor}.",
        f"The floor is then {floor}: no clear change.",
        f"But that raises the floor to {floor}.",
    )
    return (
        f"{facts} Drawing {recipe.features} of {FEATURES} features takes their correlation ρ "
        f"from {decimal(bagging.rho)} to {decimal(forest.rho)}. {change}"
    )


def _read_recipe(visit: Visit) -> tuple[Recipe, list[Dial]]:
    text = f"The forest draws {{}} of {FEATURES} features".format
    drawn = read_dial(visit, "drawn", range(1, FEATURES + 1), 2, text)
    noise = read_dial(visit, "scatter", range(0, 201, 50), 100, lambda n: f"Noise: {n / 100:g}")
    return Recipe(visit.settings.seed, noise.value / 100, features=drawn.value), [drawn, noise]


def _crowds(recipe: Recipe) -> dict[str, Retrained]:
    bagging = recipe._replace(features=FEATURES)
    return {"Bagging": retrained(bagging), "Random forest": retrained(recipe)}


def _reach(recipe: Recipe) -> float:
    """Far enough from 0 for nearly every answer to be on the chart."""
    return 3 + 2 * recipe.noise


def _formula_table(models: dict[str, Retrained]) -> Html:
    rows = []
    for name, model in models.items():
        said, measured = model.formula(FOREST_TREES), model.variance()
        parts = [model.rho, model.tree_variance.mean]
        (rho, sigma), equals = adding_up(parts, _variance_formula, _WRITE, said.mean)
        differ = Gap(measured.mean, said.mean, measured.sd).sign(_WRITE)
        cells = [
            f"{rho} × {sigma} + (1 − {rho}) × {sigma}/{FOREST_TREES} {equals} {_bold(said)}",
            f"{_bold(measured)} ± {_WRITE(measured.sd)}",
            "they differ" if differ else "✓ agree",
        ]
        rows.append(el("tr", el("th", name), [el("td", cell) for cell in cells]))
    titles = [f"B = {FOREST_TREES}", "The formula", "Measured", ""]
    head = el("thead", el("tr", [el("th", title) for title in titles]))
    return el("table.why-readings", head, el("tbody", rows))


def _variance_formula(rho: float, variance: float) -> float:
    return rho * variance + (1 - rho) * variance / FOREST_TREES


def _gap(title: str, gap: Gap) -> Html:
    level, sign = "a tie on every seed" if gap.is_nil else "within the spread", gap.sign(_WRITE)
    amount = f"{signed(_WRITE(gap.size))} ± {_WRITE(gap.luck)}"
    return gap_card(title, amount, by_sign(sign, "▼ lower", level, "▲ higher"), bool(sign))


def _text(spread: Spread) -> str:
    return _WRITE(spread.mean)


def _bold(spread: Spread) -> str:
    return bold(_text(spread))
