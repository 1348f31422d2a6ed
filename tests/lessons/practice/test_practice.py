from fractions import Fraction

import pandas as pd
import pytest
from support.showing import show
from support.solving import solved, typed

from forest_walk.lessons.practice.evidence import evidence
from forest_walk.questions.answers import Choice, Members, Number
from forest_walk.questions.exercises import KINDS, exercise, why_unsuitable
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import Story, Table
from forest_walk.text.numbers import decimal, percent

NUMBERS = range(1, 31)


@pytest.mark.parametrize(
    "text",
    [
        *["3/7", "0.429", ".43", "0,43", "43%", "42.9 %", "42,86%", "6/14", " 3 / 7 "],
        *["3 of 7", "3 out of 7", "≈ 0.43", "Gini = 3/7 = 0.4286", "0.427", "0.4305", "３／７"],
    ],
)
def test_a_number_is_read_as_people_type_it(text):
    assert Number().means(text, Fraction(3, 7))


@pytest.mark.parametrize("text", ["0.4", "0.42", "0.426", "0.431", "44%", "4/7", "-3/7", "0.43%"])
def test_a_number_that_is_too_far_off_is_wrong(text):
    assert Number().read(text)
    assert not Number().means(text, Fraction(3, 7))


def test_two_rightly_rounded_decimals_pass_though_they_miss_by_more_than_the_tolerance():
    passed = [t for t in ("0.35", "0.36", "36%", "0.360") if Number().means(t, Fraction(5, 14))]
    assert passed == ["0.36", "36%"]


@pytest.mark.parametrize(
    "text", ["", "half", "3/0", "1/2/3", "nan", "inf", "0.4.3", "1e99999", "%"]
)
def test_what_is_no_number_is_not_read(text):
    assert Number().read(text) is None


@pytest.mark.parametrize(
    "text", ["1-50/64", "1 − 50/64", "1-(7/8)^2-(1/8)^2", "1 − (7/8)² − (1/8)²", "2 × 7/8 × 0,125"]
)
def test_an_answer_may_be_left_as_a_sum(text):
    assert Number().means(text, Fraction(14, 64))


@pytest.mark.parametrize("text", ["9^9^9", "((9^2)^2)^2", "2^99", "1-", "1/(1-1)", "()", "1...2"])
def test_a_sum_that_is_broken_or_vast_is_not_read(text):
    assert Number().read(text) is None


@pytest.mark.parametrize("text", ["1-3-4-6", "1 - 3 - 4 - 6", "D1-D3-D4-D6", "1, 3-4, 6"])
def test_a_chain_of_hyphens_is_a_list(text):
    assert Members("day", 14).read(text) == {0, 2, 3, 5}


def test_a_comma_in_an_amount_may_be_either_kind():
    assert Number(False).means("1,234", 1234)
    assert Number(False).means("1,234", 1.234)
    assert not Number(False).means("43", 0.43)


@pytest.mark.parametrize(
    "text", ["2,3,4,9", "9 4 3 2", "D2, D3, D4 and D9", "days 2-4, 9.", "{2; 3; 3; 4; 9}"]
)
def test_rows_are_read_in_any_order_and_dress(text):
    assert Members("day", 14).read(text) == {1, 2, 3, 8}


def test_no_rows_all_rows_and_rows_that_do_not_exist():
    form = Members("tree", 3)
    assert [form.read(text) for text in ("None", "no trees", "all")] == [set(), set(), {0, 1, 2}]
    assert [form.read(text) for text in ("4", "0, 1", "3-1", "some")] == [None] * 4


def test_a_choice_prefers_the_exact_spelling():
    form = Choice(["Yes", "yes", "No"])
    assert [form.read(text) for text in ("yes", " NO", "N")] == ["yes", "No", None]


@pytest.mark.parametrize("data", ["tennis", "olympic"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_right_answers_and_no_others_are_the_oracles(kind, data):
    for number in NUMBERS:
        found, _, right = solved(data, kind, number)
        question = found.question
        assert {round(a, 9) if kind == "entropy" else a for a in question.right} == right
        tried = right | set(getattr(question.form, "options", ()))
        for answer in tried:
            assert (question.mark(typed(answer)).outcome == "right") == (answer in right)


@pytest.mark.parametrize("kind", ["winner", "vote", "jury-answer"])
def test_ties_come_up_and_are_called_ties(kind):
    questions = [solved("tennis", kind, number)[0].question for number in NUMBERS]
    ties = [question for question in questions if len(question.right) > 1]
    assert ties
    assert all("tie" in question.mark(question.right[-1]).comment for question in ties)


def slips_found(kind, wrongly):
    """The diagnosis of each answer that `wrongly` works out, where that answer is wrong."""
    names = []
    for number in NUMBERS:
        found, solver, right = solved("tennis", kind, number)
        answer = wrongly(found, solver)
        if answer not in right and answer is not None:
            names.append(found.question.mark(typed(answer)).slip)
    assert len(names) >= 5
    return set(names)


def test_repeats_counted_once_is_diagnosed():
    def wrongly(found, solver):
        tree = solver.tree(found.tree)
        rows = set(tree.nodes[found.node].draws)
        return tree.loss(rows) / len(rows)

    assert slips_found("gini", wrongly) == {"repeats"}


def test_children_not_weighted_is_diagnosed():
    def wrongly(found, solver):
        tree = solver.tree(found.tree)
        parts = tree.best(tree.nodes[found.node], found.split.feature).parts
        return sum(tree.loss(part) / len(part) for part in parts) / 2

    assert slips_found("weighted", wrongly) == {"unweighted"}


def test_a_feature_that_was_not_drawn_is_diagnosed():
    def wrongly(found, solver):
        tree = solver.tree(found.tree)
        node = tree.nodes[found.node]
        ways = [way for name in solver.columns if (way := tree.best(node, name))]
        best = min(ways, key=lambda way: way.loss)
        return best.feature if best.loss < node.way.loss else None

    assert slips_found("winner", wrongly) == {"best-undrawn"}


def test_all_trees_voting_out_of_bag_is_diagnosed():
    def by_all(solver, row):
        said = solver.said(solver.row(row), solver.trees)
        return said.pop() if len(said) == 1 else None

    def error(found, solver):
        said = [by_all(solver, row) for row in solver.rows]
        wrong = sum(answer != truth for answer, truth in zip(said, solver.y, strict=True))
        return None if None in said else Fraction(wrong, len(said))

    assert slips_found("jury", lambda _, solver: frozenset(solver.trees)) == {"all-trees"}
    assert slips_found("jury-answer", lambda f, solver: by_all(solver, f.row)) == {"all-trees"}
    assert slips_found("error", error) == {"all-trees"}


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if not kind.lesson])
def test_the_solution_waits_to_be_asked_for_and_links_to_the_step_that_works_it(kind):
    for number in range(1, 6):
        found, _, right = solved("tennis", kind, number)
        link, answer = f"practice?kind={kind}&number={number}", min(right)
        asked, helped = show(link), show(f"{link}&help=solution")
        (conclusion,) = helped.panels.find(cls="conclusion")
        assert conclusion.text not in asked.everything.text
        (step,) = helped.panels.find("a", cls="deeper")
        walk = show(step.attributes["href"].removeprefix("./"))
        assert (walk.notes, walk.visit.settings) == ([], found.grown.settings)
        on_screen = walk.narration + walk.panels.text
        if kind in ("gini", "weighted"):
            assert decimal(answer) in on_screen
            assert decimal(answer) not in asked.panels.text.replace("0.429 or", "")
        elif kind == "error":
            assert percent(float(answer), 1) in walk.narration
        elif kind in ("left-out", "jury"):
            assert all(str(index + 1) in walk.narration for index in answer)
        else:
            assert answer.strip("()").split()[-1] in walk.narration


def test_every_kind_in_turn_gives_the_same_questions_as_each_kind_alone():
    def identity(link):
        return show(link).panels.find(has="data-question")[0].attributes["data-question"]

    mixed = [identity(f"practice?number={number}") for number in range(10, 19)]
    assert mixed == [identity(f"practice?kind={kind}&number=2") for kind in list(KINDS)[:9]]
    assert len(set(mixed)) == 9
    every = [identity(f"practice?kind=all&number={number}") for number in range(15, 29)]
    assert every == [identity(f"practice?kind={kind}&number=2") for kind in [*KINDS, "concept"]]


def test_a_link_keeps_its_question():
    assert solved("tennis", "weighted", 1)[2] == {Fraction(19, 70)}
    assert solved("olympic", "error", 1)[2] == {Fraction(7, 20)}


@pytest.mark.parametrize(
    ("data", "why"), [("penguins", "more than 20 rows"), ("cars", "predicts a number")]
)
def test_a_table_unfit_for_hand_work_gives_way_and_the_page_says_so(data, why):
    assert f"{why}. So this uses Tennis" in show(f"practice?data={data}").everything.text


def test_a_bad_link_is_repaired_and_a_strange_answer_stays_text():
    shown = show("practice?kind=ginni&number=0&help=hnt&answer=%3Cb%3E%22")
    assert len(shown.notes) == 3
    assert shown.panels.find("input")[0].attributes["value"] == '<b>"'
    assert shown.panels.find(has="data-mark")[0].attributes["data-mark"] == "unread"
    assert not shown.panels.find(has="data-result")


@pytest.mark.parametrize("kind", KINDS)
def test_an_own_table_with_odd_names_and_three_classes(kind):
    X = pd.DataFrame({"<b>": list("ab?ab?abba"), "back\\": [0.1 * n for n in range(10)]})
    y = pd.Series(["<u>", "$5-$9 *hot*", 3] * 3 + ["<u>"], name="t").astype(str)
    table = Table.of(X, y, "classification", Story("Mine"))
    assert why_unsuitable(table) is None
    found = exercise(table, "own", 0, kind, 1)
    assert found.question.mark(typed(found.question.right[0])).outcome == "right"
    assert "<u>" not in "".join(evidence(found, True))


def test_a_bare_number_is_not_taken_for_per_cent():
    error = exercise(bundled_table("tennis"), "tennis", 527, "error", 2).question
    assert error.right == [Fraction(7, 11)]
    assert error.mark("7").slip == "count"
    assert [error.mark(text).outcome for text in ("63.6", "63.6%")] == ["unread", "right"]
    assert not Number().means("24.5", 0.245)


@pytest.mark.parametrize("kind", ["gini", "weighted", "winner"])
def test_a_node_is_named_by_its_whole_path(kind):
    found = [exercise(bundled_table("tennis"), "tennis", 527, kind, n) for n in NUMBERS]
    depths = [int(one.grown.tree(one.tree).depth[one.node]) for one in found]
    assert max(depths) > 1
    for one, depth in zip(found, depths, strict=True):
        assert one.question.prompt.count(" and then ") == max(0, depth - 1)


def test_candidates_are_offered_in_the_order_drawn():
    for number in NUMBERS:
        found = exercise(bundled_table("tennis"), "tennis", 527, "winner", number)
        drawn = found.grown.tree(found.tree).steps_at(found.node)[0].features
        offered = [name for name in found.question.form.options if name in drawn]
        assert offered == [name for name in drawn if name in offered]
