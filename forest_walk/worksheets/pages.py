"""A variant's two pages: the exercise, and its worked answers."""

from forest_core import Split
from forest_walk.forests.grown import Grown
from forest_walk.stage.words.rules import cut_label
from forest_walk.tables.table import Table, cell_text
from forest_walk.text import formulas
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.numbers import decimal
from forest_walk.text.phrases import capital
from forest_walk.worksheets import forms
from forest_walk.worksheets.variants import PLACES, TREES, Variant, drawn_at, places

_RULES = [
    f"A row that was drawn twice {bold('counts twice')}.",
    f"A group’s {bold('Gini')} is 1 minus the sum of its classes’ squared shares. A split’s score "
    "is each group’s share of the draws × its Gini, summed.",
    f"At a node, try every two-way split that its two features offer. The {bold('lowest')} score "
    "wins. Cut numbers midway between neighbouring values at the node.",
    f"{bold('Left')} is the side with ≤, or with the value that comes first in the table.",
    f"A node that is all one class, or two questions deep, is a {bold('leaf')}. It answers with "
    "its commonest class. No answer rests on a tie.",
]


def exercise_page(variant: Variant) -> Html:
    grown, table, noun = variant.grown, variant.grown.table, variant.grown.table.story.noun
    return _page(
        variant,
        "exercise",
        el("header", _title(variant, "A random forest by hand"), el("span.name", "Name")),
        el("div.given", _table(table), el("ul.rules", [el("li", rule) for rule in _RULES])),
        _task(
            "1. Grow the trees.",
            "The luck is given below. Write each node’s question or answer in its box, label the "
            "branches, and cross out spare boxes. Show your scores on another sheet.",
            _luck(variant),
            forms.tree_forms(grown, False),
        ),
        _task(
            "2. Vote.",
            f"Predict {table.target} for a new {noun}: {forms.case_text(table, variant.case)}.",
            forms.vote_form(variant, False),
        ),
        _task(
            "3. Test out of bag.",
            f"For each {noun}, write the votes of only the trees that never drew it, and then "
            f"what they say together. Any {noun} that every tree drew is not tested.",
            forms.jury_form(grown, False),
            forms.error_form(grown, False),
        ),
    )


def key_page(variant: Variant) -> Html:
    grown = variant.grown
    return _page(
        variant,
        "key",
        el("header", _title(variant, "Answer key")),
        _task(
            "1. The trees.",
            "Every split that the drawn features offer; ► marks each node’s winner. "
            f"Draws are counted as {bold(' : '.join(map(cell_text, grown.table.classes)))}.",
            _working(grown),
            forms.tree_forms(grown, True),
        ),
        _task(
            "2. The vote",
            f"for {forms.case_text(grown.table, variant.case)}.",
            forms.vote_form(variant, True),
        ),
        _task(
            "3. Out of bag.",
            "A dash means that the tree drew that row, so it may not vote.",
            forms.jury_form(grown, True),
            forms.error_form(grown, True),
        ),
    )


def _page(variant: Variant, kind: str, *content: Content) -> Html:
    story, rows = variant.grown.table.story, len(variant.grown.table)
    about = f"Forest Walk · seed {variant.seed} · {rows} rows of {story.title}. {story.source}"
    return el("article.page", content, el("footer", about), cls=kind, data_variant=variant.number)


def _title(variant: Variant, text: str) -> Html:
    return el("h1", text, el("span", f" · variant {variant.number}"))


def _task(name: str, text: str, *content: Content) -> Html:
    return el("section", el("p", el("strong.task", name), " ", text), content)


def _table(table: Table) -> Html:
    names = [capital(table.story.noun), *map(str, table.columns), table.target]

    def cell(selector: str, text: str) -> Html:
        return el(selector, text, cls=classes(short=len(text) <= 12))

    body = [
        el(
            "tr",
            el("th", row + 1),
            [cell("td", table.cell(*item)) for item in table.row(row).items()],
            cell("td.target", cell_text(table.target_values[row])),
        )
        for row in range(len(table))
    ]
    return el("table.data", el("thead", el("tr", [el("th", n) for n in names])), el("tbody", body))


def _luck(variant: Variant) -> Html:
    drawn = f"{capital(variant.grown.table.nouns)} drawn"
    names = ["", drawn, *(f"{place}’s features" for place in PLACES)]
    body = [
        el(
            "tr",
            el("th", f"Tree {index + 1}"),
            el("td.draws", ", ".join(map(str, sorted(variant.grown.tree(index).sample + 1)))),
            [el("td", ", ".join(map(str, pair))) for pair in variant.features[index]],
        )
        for index in range(TREES)
    ]
    return el("table.luck", el("thead", el("tr", [el("th", n) for n in names])), el("tbody", body))


def _working(grown: Grown) -> Html:
    nodes = []
    for index in range(TREES):
        tree = grown.tree(index)
        for place, node in zip(PLACES, places(tree), strict=True):
            if (taken := tree.split(node)) is None:
                continue
            splits = [split for name in drawn_at(tree, node) for split in tree.splits(node, name)]
            name = el("th", f"Tree {index + 1}, {place.lower()}", rowspan=len(splits))
            lines = [
                el(
                    "tr",
                    None if at else name,
                    _scored(grown, s, s == taken),
                    cls=classes(winner=s == taken),
                )
                for at, s in enumerate(splits)
            ]
            nodes.append(el("tbody", lines))
    names = ["Node", "Split", "Left", "Right", "Shares × Ginis", "Score"]
    return el("table.working", el("thead", el("tr", [el("th", name) for name in names])), nodes)


def _scored(grown: Grown, split: Split, wins: bool) -> list[Html]:
    score = formulas.weighted_gini(split)
    ginis = [formulas.gini(branch.group) for branch in split.branches]
    return [
        el(
            "td",
            "► " * wins,
            f"{split.feature}{':' * (split.threshold is None)} {cut_label(grown.table, split)}",
        ),
        *(el("td.sum", forms.counts_as_ratio(grown, branch.group)) for branch in split.branches),
        el("td.sum", formulas.weighted_terms(split, ginis)),
        el("td.sum", f"{score} ({decimal(score)})" if score else "0"),
    ]
