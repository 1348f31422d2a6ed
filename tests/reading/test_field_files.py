"""The files in `field` are made up. Each has the trouble of a real teaching table."""

import numpy as np
import pandas as pd
import pytest
from support.making import FIELD, noted

from forest_walk import read_table
from forest_walk.reading.download import as_csv
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.dates import date_text
from forest_walk.tables.doubts import giveaway, has_copies
from forest_walk.text.names import shortened_apart


def field(number, **told):
    return read_table(next(FIELD.glob(f"{number}_*")), **told)


def from_columns(told=None, **columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), **told or {})


@pytest.mark.parametrize(
    "number, target",
    [
        ("02a", "Survived"),
        ("02b", "class"),
        ("02c", "diagnosis"),
        ("02d", "Column 1"),
        ("03a", "Did you pass?"),
        ("03b", "go"),
        ("03c", "Result"),
        ("14", "Survived"),
    ],
)
def test_the_target_is_the_answer(number, target):
    table = field(number)
    assert (table.target, table.task) == (target, "classification")


def test_a_guess_names_its_runner_up_and_the_old_reading_is_one_option_away():
    assert noted(field("02d"), "The runner-up is “Column 4”")
    assert field("02a", target=-1).target == "Embarked"
    assert len(field("03a")) == 20


@pytest.mark.parametrize("number, name", [("01a", "编号"), ("01b", "№")])
def test_row_numbers_go_under_any_name(number, name):
    assert name not in field(number).X
    assert noted(field(number), f"Left out “{name}”: it only numbers the rows")
    assert name in field(number, kinds={0: "number"}).X


def test_row_numbers_stay_if_they_are_the_only_feature():
    assert list(field("15").X) == ["x"]


def test_only_the_sheet_that_holds_the_table_matters():
    assert not noted(field("03d"), "Passed over")
    assert field("03d").X.equals(field("03d", sheet=1).X)
    assert len(field("17")) == len(field("17", sheet="Data")) == 20


@pytest.mark.parametrize(
    "number, classes", [("08a", "no yes"), ("08b", "elm oak"), ("10", "ill well")]
)
def test_orange_files_and_single_quotes(number, classes):
    assert field(number).y.value_counts().to_dict() == dict.fromkeys(classes.split(), 6)


def test_quoted_numbers_and_gaps():
    table = field("10")
    assert "Column 2" not in table.categories
    assert table.X["Column 3"].isna().sum() == 3


def test_stray_spellings_and_counts():
    assert noted(field("13a"), "“Sim” (1 row) may be a stray spelling of “S”")
    assert not noted(field("13b"), "stray")
    assert noted(field("14"), "“Freq”: it looks like counts")


def test_the_encoding_is_told_and_can_be_corrected():
    assert noted(field("18"), "The text is read as cp125")
    assert "España" in set(field("18", encoding="cp1252").X["año"])
    with pytest.raises(ValueError, match="no encoding “klingon”"):
        field("18", encoding="klingon")


@pytest.mark.parametrize("data", [b"x,y\nx,z\n", b"Our survey,2024\n1,2,a\n3,1,b\n"])
def test_a_guessed_header_refuses_no_file(data):
    assert len(read_table(data)) == 2


def test_copies_are_kept_and_told_of():
    table = field("04")
    assert len(table) == 120
    assert noted(table, "80 of the 120 rows are copies")


@pytest.mark.parametrize("seed", range(10))
def test_repeats_that_few_values_make_natural_raise_no_alarm(seed):
    luck = np.random.default_rng(seed)
    rows, levels = luck.choice([30, 300, 3000]), luck.integers(2, 5)
    a, b, c = luck.integers(levels, size=(3, rows))
    for y in (luck.integers(2, size=rows), (a + b) % 2):
        assert not has_copies(
            from_columns(a=a, b=b, c=np.where(luck.random(rows) < 0.5, a, c), y=y)
        )


def test_a_column_that_gives_the_answer_away_is_named():
    assert giveaway(field("11")) == "result_code"
    assert giveaway(field("11", kinds={"result_code": "ignore"})) is None
    hours = np.random.default_rng(0).random((2, 50))
    assert giveaway(from_columns(a=hours[0], b=hours[1], price=hours[0] * 60)) == "a"


@pytest.mark.parametrize("name", STORIES)
def test_no_bundled_table_is_doubted(name):
    assert not has_copies(bundled_table(name))
    assert giveaway(bundled_table(name)) is None


@pytest.mark.parametrize(
    "number, timed, text",
    [
        (20235666, False, "2023-12-31"),
        (20240265.5, False, "2024-02-29"),
        (20240300, False, "2024-02-29"),
        (20240131.143, True, "2024-01-31 14:30"),
        (20240131.1475, True, "2024-01-31 14:59:59"),
        (20240131.6, True, "2024-01-31 23:59:59"),
    ],
)
def test_a_threshold_is_the_last_real_moment_up_to_it(number, timed, text):
    assert date_text(number, timed) == text


def test_dates_download_as_dates_and_amounts_as_amounts():
    assert b"2023-12-30" in as_csv(field("09"))
    assert not from_columns(x=[20240131.5, 20240201.75, 20240202], y=list("aba")).dates


def test_two_digit_years_keep_their_order():
    table = from_columns(born=["31/01/68", "28/02/69", "13/03/55", "14/04/01"], y=list("abab"))
    assert (table.X["born"] // 10_000).tolist() == [1968, 1969, 1955, 2001]
    assert noted(table, "1968")


def test_fractions_of_a_second_are_kept():
    for times in (["0:09.58", "0:09.63", "0:09.69"], [f"2024-01-31 10:00:00.{n}" for n in "123"]):
        assert (from_columns(t=times, y=list("aba")).X["t"].diff()[1:] > 0).all()


def test_race_times_keep_their_order_or_are_not_guessed():
    table = from_columns(t=["51:11", "1:00:10", "48:02"], y=list("aba"))
    assert (table.X["t"] * 3600).round().tolist() == [3071, 3610, 2882]
    columns = {"t": ["11:11", "1:00:10", "18:02"], "x": [3, 1, 2], "y": list("aba")}
    assert noted(from_columns(**columns), "may have the hours or the minutes first")
    told = from_columns({"kinds": {"t": "minutes-first"}}, **columns)
    assert (told.X["t"] * 3600).round().tolist() == [671, 3610, 1082]


def test_long_names_are_shortened_apart():
    assert list(shortened_apart(field("07").X).values()) == ["…[Lectures]", "…[Labs]", "…[Exams]"]
    assert shortened_apart(["Bill length (mm)", "Bill depth (mm)"]) == {}


@pytest.mark.parametrize(
    "header, target, asked",
    [
        ("Class,Hours,Final mark", "Final mark", True),
        ("previous_outcome,age,subscribed", "subscribed", True),
        ("Outcome (1=died),age,port", "Outcome (1=died)", False),
        ("TARGET_5Yrs,age,team", "TARGET_5Yrs", True),
        ("kind,yield,split", "yield", True),
        ("kind,Price (EUR),garden", "garden", True),
        ("heart_disease,age,stroke", "stroke", True),
        ("sex,age,Result", "Result", False),
    ],
)
def test_a_name_that_may_be_a_feature_leads_to_the_question(header, target, asked):
    rows = "".join(f"\n{'ABC'[n % 3]},{n * 7 % 30}.5,{'uv'[n % 2]}" for n in range(30))
    table = read_table((header + rows).encode())
    assert (table.target, noted(table, "is a guess")) == (target, asked)


@pytest.mark.parametrize("questions, levels", [(6, 3), (4, 5), (8, 2)])
def test_a_survey_that_was_pasted_in_twice_has_copies(questions, levels):
    answers = np.random.default_rng(0).integers(levels, size=(questions + 1, 150))
    assert has_copies(from_columns(**dict(zip("abcdefghi", np.tile(answers, 2), strict=False))))


def test_voters_who_follow_their_party_are_not_copies():
    luck = np.random.default_rng(0)
    party = luck.integers(2, size=435)
    votes = {f"vote{n}": party ^ (luck.random(435) < 0.1) for n in range(16)}
    assert not has_copies(from_columns(**votes, party=party))


def test_a_code_for_a_rare_class_gives_it_away():
    fails = np.arange(200) % 25 == 3
    hours = np.random.default_rng(0).random(200)
    assert giveaway(from_columns(hours=hours, code=fails * 1, result=fails)) == "code"


@pytest.mark.parametrize(
    "written, read",
    [
        ("Monday, 4 March 2024", "2024-03-04"),
        ("4 Sept 2024", "2024-09-04"),
        ("2024/03/04 2:15:33 PM GMT+1", "2024-03-04 14:15:33"),
        ("9999-12-31", "9999-12-31"),
        ("14/03/35", "1935-03-14"),
    ],
)
def test_dates_as_people_write_them(written, read):
    table = from_columns(day=[written] * 3, x=[3, 1, 2], result=list("aba"))
    assert table.cell("day", table.X["day"][0]) == read


def test_a_year_that_may_come_first_is_not_guessed_and_a_date_is_predicted_in_days():
    columns = {"x": [3, 1, 2], "day": ["22-01-01", "23-02-28", "24-03-15"], "result": list("aba")}
    assert noted(from_columns(**columns), "may have the year first")
    columns["day"] = ["2023-12-31", "2024-01-01", "2024-03-01"]
    assert from_columns({"target": "day"}, **columns).y.tolist() == [0, 1, 61]


def test_a_name_that_another_only_adds_to_keeps_a_word():
    name = "Average weekly hours (self reported)"
    short = shortened_apart([name, f"{name} last year"])
    assert list(short.values()) == ["…reported)", "…reported) last year"]
