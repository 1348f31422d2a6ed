"""No page claims a difference that is within luck, or that its own digits do not show.

Each claim is read off the screen, and its luck is worked out again from the forest.
"""

import re
from functools import partial

import numpy as np
import pytest
from support.owning import bring, own_shelf  # noqa: F401
from support.showing import show

from forest_walk.forests.excerpt import within_budget
from forest_walk.forests.gap import Gap, luck_of
from forest_walk.forests.one_feature import slices
from forest_walk.forests.plain_tree import plain_tree, regrown
from forest_walk.lessons.importance.measures import measure, with_copies, with_noise
from forest_walk.lessons.tree.changes import depths_changed
from forest_walk.stage.words.rules import branch_label
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.text.numbers import brief, percent, read_back

NUMBER = r"[−+]?\d[\d,]*(?:\.\d+)?"
RULES = [
    "",
    "trees=3",
    "replace=no&sample=60",
    "draw=tree&features=1",
    "draw=unused&score=entropy&voting=soft",
    "cuts=random",
    "branches=multiway&leaf=3",
    "depth=1",
    "leaves=4&prune=0.01",
]
REAL = ["tennis", "olympic", "penguins", "heart", "cars", "wildfire", "moons"]
everywhere = pytest.mark.parametrize(
    "forest",
    [f"data={data}" for data in STORIES] + [f"data={d}&{r}" for d in REAL for r in RULES[1:]],
)


def figures(pattern, text):
    return [
        read_back(number)
        for number in re.search(pattern.replace("#", f"({NUMBER})"), text).groups()
    ]


def beyond_luck(differences):
    differences = differences[~np.isnan(differences)]
    return differences.mean() > 2 * differences.std(ddof=1) / np.sqrt(len(differences))


def missed(table, answers, rows):
    truth = table.target_values[rows]
    return (answers.astype(float) - truth) ** 2 if table.is_regression else 1.0 * (answers != truth)


def test_the_rule():
    write = partial(percent, places=1)
    assert [Gap(0.2, 0.1, 0.05).sign(write), Gap(0.1, 0.2, 0.05).sign(write)] == [1, -1]
    assert Gap(0.2, 0.1, 0.11).sign(write) == 0  # within luck
    assert Gap(0.0334, 0.0326).sign(write) == 0  # 3.3% against 3.3%
    assert Gap(0.2, 0.1, 0.0999).sign(write) == 0  # 10.0 ± 10.0
    assert luck_of(np.array([1, 2, 3, 4, 5.0])) == pytest.approx(2 * np.sqrt(2.5 / 5))
    assert Gap(9, 1, luck_of(np.array([8, 8.0]))).sign(write) == 0  # two say nothing of luck


@everywhere
def test_the_forest_does_better_only_if_it_clearly_does(forest):
    shown = show(f"oob?{forest}&view=score")
    table, fitted = shown.visit.table, shown.visit.grown.forest
    rows = fitted.oob_rows_
    truth = table.y[rows]
    guess = truth.mean() if table.is_regression else truth.value_counts().index[0]
    saved = missed(table, np.full(len(truth), guess), rows)
    saved -= missed(table, fitted.oob_prediction_[rows], rows)
    claimed = "So the forest does better" in shown.narration
    assert claimed == (len(table) > 40 and beyond_luck(saved))
    if claimed:
        ours, theirs = figures(r" #%?\. Always saying .* error of #", shown.narration)
        assert ours < theirs
    if table.is_regression:
        assert ("does better" in show(f"regression?{forest}&view=oob").narration) == claimed


def test_one_row_in_three_thousand_is_no_win():
    rows = ["1,yes"] * 2 + ["0,yes"] * 98 + ["0,no"] * 2900
    data = bring("\n".join(["x,y", *rows]).encode())
    assert re.search(
        r"3\.3%\. Always .* 3\.3%\. Here the forest does no better",
        show(f"oob?data={data}&view=score").narration,
    )


@everywhere
def test_copies_fool_a_measure_only_if_it_clearly_falls(forest):
    visit = show(f"importance?{forest}").visit
    plain = measure(visit.grown)
    if not any(plain.impurity.scores.values()):
        return
    for column, feature in enumerate(visit.table.columns):
        copies = 1 + column % 4
        shown = show(f"importance?{forest}&view=copy&feature={column + 1}&copies={copies}")
        forests = plain.grown.forest, with_copies(plain, feature, copies).grown.forest
        for name, pattern, by_tree in (
            ("impurity", "from #% to #%", "impurity_shares"),
            ("shuffling", "By shuffling, it goes from # to #", "oob_permutation_importances"),
        ):
            if re.search(f"Both are fooled|only {name} is", shown.narration):
                before, after = figures(pattern, shown.narration)
                was, now = (getattr(each, by_tree)()[:, column] for each in forests)
                assert before > after and beyond_luck(was - now) and len(visit.table) > 40

        told = show(f"importance?{forest}&view=shuffle&stage=forest&feature={column + 1}").narration
        if "more than luck" in told:
            rise, luck = figures("by # ± #", told)
            own = (rises := forests[0].oob_permutation_importances())[:, column]
            assert rise > luck and beyond_luck(own)
            beaten = sum(beyond_luck(own - other) for other in rises.T)
            if "every other feature" in told:
                assert beaten == len(rises.T) - 1
            elif "clearly ahead" in told:
                assert figures("ahead of # of", told)[0] <= beaten


@everywhere
def test_noise_fools_a_measure_only_if_it_clearly_earns(forest):
    for name, values in (("many", None), ("2", 2)):
        shown = show(f"importance?{forest}&view=noise&values={name}")
        if re.search("both are fooled|[Oo]nly (impurity|shuffling) is", shown.narration):
            assert len(shown.visit.table) > 40
            fitted = with_noise(measure(shown.visit.grown), values).grown.forest
            if "nly shuffling" not in shown.narration:
                assert beyond_luck(fitted.impurity_shares()[:, -1])
            if "nly impurity" not in shown.narration:
                rise, luck = figures("costs # ± #", shown.narration)
                assert rise > luck and beyond_luck(fitted.oob_permutation_importances()[:, -1])


@pytest.mark.parametrize(
    "forest",
    [f"data={data}&trees=6" for data in REAL] + [f"data=penguins&trees=6&{r}" for r in RULES[1:]],
)
def test_each_card_of_an_experiment_reads_as_its_figures_do(forest):
    views = [
        "ingredients",
        "contest",
        "trees",
        "depth",
        "features",
        "draws",
        "reuse",
        "cost&stop=1",
    ]
    for link in [*(f"why?{forest}&view={view}" for view in views), f"oob?{forest}&view=compare"]:
        shown = show(link)
        cards = [card for card in shown.panels.find(cls="why-gap") if card.find("em")]
        clear = [card for card in cards if "clear" in card.attributes["class"]]
        for card in clear:
            size, spread = figures("# ± #", card.find("strong")[0].text)
            assert abs(size) > spread and ("▼" in card.text) == (size < 0), link
        claim = re.search(
            "forest (beats|loses)|and (beats|loses)|clearly (hurts|lower|above)|happens to help|"
            "A clear gain|Clear harm|helps|You trade|does better|does beat",
            shown.narration,
        )
        assert clear or not claim, link
        assert len(shown.visit.table) > 40 or not clear, link


@pytest.mark.parametrize("rules", RULES)
def test_identical_trees_never_differ(rules):
    shown = show(f"why?data=heart&view=ingredients&trees=5&{rules}")
    assert "A crowd of identical trees" in shown.narration
    assert "the trees never differ" in shown.panels.find(cls="why-recipe")[0].text


def test_the_hiring_panel_never_rounds_to_certainty_nor_denies_its_copying():
    for voters in (3, 25):
        for skill in (30, 50, 55, 95):
            for copying in (0, 10, 100):
                told = show(f"why?voters={voters}&skill={skill}&copying={copying}").narration
                assert "100." not in told
                assert "Nobody copies" not in told or not copying
                if "A crowd gains" in told:
                    assert len(set(re.findall(r"(?:over )?[\d.]+%", told)[1:])) == 2


def test_one_split_is_not_called_splits():
    assert "0 of 1 split." in show("why?view=reuse&trees=1&depth=1").narration


@everywhere
def test_overfitting_is_claimed_only_on_figures_that_show_it(forest):
    for view in ("depth", "prune"):
        shown = show(f"tree?{forest}&view={view}")
        told = shown.panels.find(has="data-conclusion")[0].text
        if "Lowest at" in told:
            lowest, full = figures(": #%?, against #", told)
            assert lowest < full
        assert "learned noise" not in told or len(shown.visit.table) > 40
        assert (
            not re.search(r"(tree|\d) beats that", shown.narration) or len(shown.visit.table) > 40
        )


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("data", ["moons", "xor", "penguins", "cars"])
def test_the_plane_claims_only_what_its_figures_show(data, rules):
    told = show(f"plane?data={data}&{rules}&view=vote").narration
    if re.search("do better|gains only", told):
        together, alone = figures("is #%?, against #", told)
        assert together < alone
    told = show(f"plane?data={data}&{rules}&view=random&of=forest").narration
    if winner := re.search(r"(\w+) cuts clearly win", told):
        best, random = figures("is #%? for best cuts and #", told)
        assert best != random and (best < random) == (winner[1] == "best")


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("feature", slices(bundled_table("cars")))
def test_past_the_data_cites_only_the_cars_hidden_on_that_side(feature, end):
    link = f"regression?view=beyond&feature={feature}&hide={end}"
    for side, value in (("low", -1e9), ("high", 1e9)):
        assert ("hidden" in show(f"{link}&value={value}").narration) == (side == end)
    shown = show(link)
    hidden = len(shown.figures[0]["data"][3]["x"])
    assert hidden > 0
    assert abs(hidden - 99) <= 4 or f"so {hidden} of the" in shown.panels.text
    if "costs it" in shown.panels.text:
        forest, line = figures("error is # and the line’s is #", shown.panels.text)
        assert forest > line


@pytest.mark.parametrize("rules", ["cuts=random", "cuts=random&leaf=5", "branches=multiway", ""])
@pytest.mark.parametrize("data", ["olympic", "penguins", "heart", "cars"])
def test_the_trees_choice_is_the_split_that_the_tree_made(data, rules):
    tree = show(f"split?data={data}&{rules}").visit.grown.tree(0)
    for node in np.flatnonzero(~tree.is_leaf)[:12]:
        shown, split = show(f"split?data={data}&{rules}&node={node + 1}"), tree.split(node)
        assert "The tree took it" in shown.narration
        groups = shown.panels.find(cls="working")[0].find(cls="card-title")
        assert [group.find("strong")[0].text for group in groups] == [
            branch_label(shown.visit.table, split, at) for at in range(len(split.branches))
        ]


def test_a_jurors_path_opens_within_its_jury():
    for jury in ("oob?row=4", "?stage=oob&step=4"):
        shown = show(jury)
        cards = shown.panels.find(has="data-ballot")
        assert "6" in [card.attributes["data-ballot"] for card in cards]
        for card in cards:
            opened = show(card.attributes["href"][2:])
            assert opened.visit.case.is_usual
            assert opened.narration.endswith(shown.narration.partition(". ")[2])
            assert opened.panels.find(cls="tree")[0].find("g", "lit")
    assert "not on its jury" in show("oob?row=1&juror=1").notes[0]


def test_trees_are_compared_with_their_forest_row_for_row():
    shown = show("plane?data=penguins&view=vote&first=3")
    assert "4.3%, against 4.3%" in shown.narration
    assert "do better" not in shown.narration


@pytest.mark.parametrize("forest", ["data=tennis&trees=200", "data=cars&trees=1"])
def test_too_few_rows_or_trees_crown_no_feature(forest):
    of_the_forest = show(f"importance?{forest}&split=all").narration.partition("The mean")[2]
    assert "lead" not in of_the_forest
    assert "too few" in of_the_forest.lower()


@pytest.mark.parametrize(
    "value, text",
    [
        (10_041_347_491, "10.04B"),
        (999_960_000, "1B"),
        (-3_063_499, "-3.063M"),
        (123_456, "123,456"),
    ],
)
def test_large_errors_are_brief(value, text):
    assert brief(value) == text
    assert read_back(text) == pytest.approx(value, rel=1e-3)


@everywhere
def test_a_shuffle_moves_a_trees_error_the_way_that_is_said(forest):
    grown = measure(show(f"importance?{forest}").visit.grown).grown
    for column, rise in enumerate(grown.forest.oob_permutation_importances()[0]):
        told = show(f"importance?{forest}&view=shuffle&tree=1&feature={column + 1}").narration
        if way := re.search("rises|falls", told):
            before, after = figures("from #%? to #", told)
            assert before != after and (before < after) == (rise > 0) == (way[0] == "rises")
        assert "The rise is 0" not in told or rise == 0
        assert "never asks" not in told or column not in grown.tree(0).feature


@everywhere
def test_a_dropped_row_is_said_to_change_just_what_it_changes(forest):
    def questions(tree, rows, leaves=False):
        """Each node as its feature and its rows, other than the dropped one."""
        nodes = np.flatnonzero(tree.is_leaf | (not leaves))
        return [(tree.feature[n], frozenset(rows[tree.group(n).rows]) - {row}) for n in nodes]

    visit = show(f"tree?{forest}&view=drop").visit
    whole = plain_tree(within_budget(visit.table), visit.settings)
    everyone = np.arange(len(whole.table))
    first, *_, last = depths_changed(whole)
    for row in (first, last):
        told = show(f"tree?{forest}&view=drop&row={row + 1}").narration
        other = regrown(whole, rest := np.delete(everyone, row))
        before, after = questions(whole.tree(0), everyone), questions(other.tree(0), rest)
        assert ("just as before" in told) == (set(before) == set(after))
        assert "root itself asks" not in told or before[0][0] != after[0][0]
        old = {rows for _, rows in before}
        new = sum(rows not in old for _, rows in questions(other.tree(0), rest, leaves=True))
        assert (f"with {new} new." in told) == (new > 0)
        was, now = (visit.table.answer_text(g.ballots(visit.case)[0].vote) for g in (whole, other))
        assert told.endswith(f"still gets {was}." if was == now else f"from {was} to {now}.")
