import inspect
import re

import pytest
from support.showing import parse, play_through, show

from forest_core import textbook
from forest_walk.forests.settings import SETTING_NAMES
from forest_walk.lessons.walk.code import CALLS
from forest_walk.lessons.walk.phases import PHASES
from forest_walk.stage.header import header


def test_each_step_names_one_line_of_each_function_and_callers_call_it():
    assert CALLS.keys() == PHASES.keys()
    for calls in CALLS.values():
        for depth, (name, piece) in enumerate(calls):
            source = inspect.getsource(getattr(textbook, name))
            lit = [line for line in source.splitlines() if re.search(piece, line)]
            assert 1 <= len(lit) <= 2
            assert depth == 0 or f"{calls[depth - 1][0]}(" in lit[0]


def test_a_row_with_no_jury_is_not_voted_on():
    (lit,) = show("?code=yes&stage=oob&step=14").panels.find(cls="lit")[:1]
    assert lit.find("code")[0].text == "if jury:"


def test_the_switch_lasts_through_the_walk_and_changes_no_step():
    plain, coded = (list(play_through(f"?data=olympic-four{more}")) for more in ("", "&code=yes"))
    assert [shown.narration for shown in plain] == [shown.narration for shown in coded]
    file = inspect.getsource(textbook).splitlines()
    for before, shown in zip(plain, coded, strict=True):
        lit = shown.panels.find(cls="running")[0].find(cls="lit")[0]
        assert lit.find("code")[0].text == file[int(lit.find("small")[0].text) - 1].strip()
        assert (
            shown.everything.find(cls="code-switch")[0].attributes["data-go"] == before.scene.link
        )


@pytest.mark.parametrize("data", ["tennis", "olympic", "olympic-four"])
def test_the_code_grows_the_forest_that_it_claims_to(data):
    shown = show(f"?data={data}&code=yes")
    assert "grows the very forest" in shown.panels.text
    table, settings, forest = shown.visit.table, shown.visit.settings, shown.visit.grown.forest
    X, y = table.X.to_dict("list"), table.y.tolist()
    trees = textbook.forest(X, y, settings.trees, settings.seed, lambda *step: None)
    votes = [
        [textbook.descend(X, t, table.row(row)).answer for t in trees] for row in range(len(y))
    ]
    assert votes == forest.votes(table.X).tolist()


@pytest.mark.parametrize(
    "link, beyond",
    [
        ("depth=2", "a depth limit"),
        ("features=4", "the choice of how many features to draw"),
        ("score=entropy", "the rule “Entropy”"),
        ("data=cars", "predicting a number"),
        ("data=penguins", "missing cells"),
    ],
)
def test_it_says_when_the_forest_goes_beyond_the_code(link, beyond):
    assert f"differ from this code. It leaves out {beyond}" in show(f"?{link}&code=yes").panels.text


def test_every_rule_is_named_as_in_scikit_learn_and_r():
    names = [node.text for node in parse(header(show("?").visit)).find(cls="elsewhere")]
    assert len(names) == len(set(SETTING_NAMES) - {"data", "noise"})
    assert "scikit-learn: max_features · R: mtry" in names
