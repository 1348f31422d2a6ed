"""What a visitor has done outlives Next, Back, a tab, a new setting and another page."""

from itertools import islice

import pytest
from support.owning import bring, own_shelf, sent  # noqa: F401
from support.showing import play_through, show

from forest_walk.link_reader import values_in, with_values
from forest_walk.visits.course import PAGES
from forest_walk.visits.own import shelf

BUILT = "tree?data=tennis&view=choose&splits=1.4.1_2.3.1"
FRUIT = b"size,weight,colour,kind\n" + b"".join(
    b"%d,%d,%s,%s\n" % (n * 7 % 11, n * 5 % 13, [b"red", b"green"][n % 2], [b"a", b"b"][n % 3 > 0])
    for n in range(30)
)


def press(shown, words):
    """The first link or button that starts with these words."""
    controls = shown.everything.find("a") + shown.everything.find("button")
    found = next(c.attributes for c in controls if c.text.startswith(words))
    return show(found.get("data-go") or found["href"][2:])


def setting(shown, **changes):
    return show(with_values(shown.scene.anchor, **changes))


def test_your_tree_outlives_every_tab_and_an_unrelated_setting():
    built = show(BUILT)
    for tab in (
        "Two branches",
        "Gini, or",
        "How does",
        "How deep",
        "What to prune",
        "Is it steady",
    ):
        back = press(setting(press(built, tab), seed=3, trees=9), "Can you beat it")
        assert back.narration == built.narration
    assert show(press(built, "How deep").scene.back).narration == built.narration
    assert "Pick a first split" in show(show("tree?data=tennis&view=depth").scene.back).narration
    assert "Pick a first split" in setting(built, data="olympic").narration


def test_going_back_through_your_splits_and_on_again_makes_the_same_ones():
    *_, start = islice(play_through(BUILT, "back"), 3)
    assert "Pick a first split" in start.narration
    *_, again = islice(play_through(start.scene.link), 3)
    assert again.scene.link == show(BUILT).scene.link


def test_a_setting_that_renumbers_the_cuts_keeps_the_split_or_says_why_not():
    built = show("tree?data=penguins&view=choose&splits=1.5.40")

    def branches(shown):
        return [label.text for label in shown.panels.find(cls="tree")[0].find(cls="label")]

    assert branches(setting(built, leaf=20)) == branches(built)
    assert "Split 1 cannot be made" in setting(built, leaf=170).notes[0]


def test_regression_keeps_its_feature_through_every_view():
    steps = list(play_through("regression?feature=Year&limit=2"))
    assert {values_in(shown.scene.link)["feature"] for shown in steps} == {"Year"}
    assert "Year" in show(steps[-5].scene.back).narration


def test_importance_keeps_its_feature_from_shuffling_to_copying():
    assert (
        "Age" in press(show("importance?data=heart&view=shuffle&feature=1"), "Add a copy").narration
    )


@pytest.mark.parametrize("chosen", ["threshold=19.3", "feature=Island&cut=3"])
def test_a_chosen_split_outlives_a_new_score(chosen):
    shown = show(f"split?data=penguins&{chosen}")
    asked = shown.narration.split("”")[0]
    assert setting(shown, score="entropy").narration.startswith(asked)


def test_an_enlarged_tree_stays_enlarged():
    shown = show("split?data=penguins&zoom=yes")
    nodes = shown.panels.find(cls="tree")[0].find("a")
    assert all("zoom=yes" in node.attributes["href"] for node in nodes)


def test_the_shape_on_show_keeps_its_edits():
    shown = show("plane?data=moons&add=0_0_2&remove=4")
    (shape,) = shown.panels.find(cls="plane-shapes")[0].find(has="aria-current")
    assert shape.attributes["href"] == f"./{shown.scene.link}"


def test_a_stand_in_is_for_one_page_and_says_why():
    data = bring(FRUIT, "fruit")
    shown, tables = show(f"oob?data={data}&seed=5&x1=3"), {}
    for page in list(PAGES)[list(PAGES).index("plane") : list(PAGES).index("course")]:
        (onward,) = shown.everything.find("a", "onward")
        link = onward.attributes["href"][2:]
        shown = setting(show(link), depth=2) if page == "regression" else show(link)
        tables[page] = shown.visit.settings.data, sent(link)[1]["notice"]
    used, notice = tables.pop("regression")
    assert used == "cars" and "needs a number to predict" in notice and "fruit" in notice
    assert tables.pop("boosting")[0] == "cars"
    assert set(tables.values()) == {(data, None)}
    assert shown.visit.to("") == f"?data={data}&seed=5&trees=6&x1=3"


def test_someone_sent_a_stand_ins_link_carries_on_from_the_stand_in():
    shown = show("regression?data=cars&home=data%3Down-123456789abc")
    assert press(shown, "Next: Importance").scene.link.startswith("importance?data=cars")


def test_the_data_menu_keeps_an_upload_however_much_else_is_edited():
    upload, data = bring(FRUIT, "fruit"), "tennis"
    for edit in range(shelf.MOST_VERSIONS + 2):
        data = show(f"data?data={data}&r1c1=Snow{edit}").visit.settings.data
    page, _ = sent("?data=heart")
    options = {option.attributes["value"]: option.text for option in page.find("option")}
    assert (options[upload], options[data]) == ("Yours: fruit", "Yours: Tennis, edited")


def test_undo_takes_one_step_at_a_time():
    shown = show(f"data?data={bring(FRUIT)}")
    for column in (1, 2, 3, 1):
        shown = show(with_values(shown.scene.link, target=column))
    targets = [(shown := press(shown, "Undo")).visit.table.target for _ in range(4)]
    assert targets == ["colour", "weight", "size", "kind"]


def test_undo_stays_on_the_rows_in_view():
    undone = press(show("data?data=penguins&view=cells&row=200&r205c2=40"), "Undo")
    assert undone.scene.link == show("data?data=penguins&view=cells&row=200").scene.link


@pytest.mark.parametrize("change", ["kind1=ignore", "dropcolumn=1", "target=1"])
def test_the_cases_values_follow_their_columns(change):
    shown = show(f"data?data={bring(FRUIT)}&x1=99&x2=77&x3=green&{change}")
    for each in (shown, press(shown, "Undo")):
        cells = dict(each.visit.case.cells)
        assert (cells["weight"], cells["colour"], each.notes) == (77, "green", [])
        assert 99 not in cells.values()


def test_the_case_follows_its_row():
    before = show("?data=tennis&case=5").visit.case.cells
    shown = show("data?data=tennis&case=5&droprow=2")
    assert shown.visit.case.cells == press(shown, "Undo").visit.case.cells == before
    assert show("data?data=tennis&case=5&droprow=5").visit.case.is_usual


@pytest.mark.parametrize("link", ["?", "?stage=vote&step=3", "vote?first=4&tree=2"])
@pytest.mark.parametrize("case", ["case=4", "x1=Sunny", "case=2&x4=?"])
def test_the_case_can_be_put_back_alone(link, case):
    shown = show(f"{link}&seed=8&{case}")
    assert "day 15" not in shown.narration
    assert press(shown, "Back to day 15").scene.link == show(f"{link}&seed=8").scene.link


def test_every_tree_can_be_opened_from_the_vote():
    shown, opened = show("vote?data=penguins&trees=45"), set()
    for _ in range(3):
        opened |= {card.attributes["data-ballot"] for card in shown.panels.find(has="data-ballot")}
        later = shown.panels.find("button", has="data-repeats")[-1].attributes.get("data-go")
        shown = show(later) if later else shown
    assert opened == set(map(str, range(1, 46)))
    closed = press(show("vote?data=penguins&trees=45&tree=44"), "All trees")
    assert "44" in [
        card.attributes["data-ballot"] for card in closed.panels.find(has="data-ballot")
    ]


def test_a_rows_jury_shows_its_values_and_every_tree():
    shown = show("oob?data=penguins&row=200")
    counts = shown.visit.grown.forest.draw_counts_[:, 199]
    (boxes,) = shown.panels.find(cls="draws-of-row")
    assert [int(mark.text or 0) for mark in boxes.find("i")] == counts.tolist()
    assert "Bill length (mm)50.5" in shown.panels.text
    assert [n.attributes["type"] for n in shown.everything.find("input")] == ["range", "number"]


def test_the_vote_says_where_a_missing_cell_went():
    shown = show("vote?data=penguins&x2=?")
    ballots = shown.visit.grown.ballots(shown.visit.case)
    grown, lacking = shown.visit.grown, shown.visit.table.X["Bill length (mm)"].isna().to_numpy()
    guesses = sum(
        tree.feature[node] == 1 and not lacking[tree.group(node).rows].any()
        for ballot in ballots
        for tree in [grown.tree(ballot.tree)]
        for node in ballot.path
    )
    assert f"takes the branch with more draws ({guesses} times)" in shown.panels.text
    assert "is missing" in show("vote?data=penguins&x2=?&tree=30").panels.text
    assert "is missing" not in show("vote?data=penguins").panels.text
