"""What each column is taken for, and the tiny tables that break other tools."""

import pytest
from support.making import CASES, noted

from forest_walk import read_table


def table_of(target=None, sep=",", *, told=None, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    text = "\n".join(sep.join(f'"{cell}"' for cell in row) for row in rows)
    return read_table(text.encode(), target, **told or {})


def case(number, suffix="csv", **told):
    return read_table(next(CASES.glob(f"{number}_*.{suffix}")), **told)


def test_15_names_are_kept_as_typed():
    table = case(15)
    assert list(table.X) == ["R&D <k$>", 'size 5" {a|b}', "dir\\new"]
    assert list(table.classes) == ["<=50K", 'A&B "top"', "$5-$9 *hot*", "back\\"]


def test_16_17_18_other_scripts_many_classes_and_one():
    assert [*case(16).X, case(16).target] == ["温度", "ветер", "القرار"]
    assert list(case(17).classes) == [f"k{n:02}" for n in range(12)]
    assert case(17).notes == ()
    assert list(case(18).classes) == ["yes"]


def test_19_none_is_a_category_and_na_can_be_made_one():
    table = case(19)
    assert table.categories == {"crowd": ["None", "Some", "Full"], "region": ["EU", "AS"]}
    assert noted(table, "region: “NA” taken as missing")
    table = case(19, missing={"region": []})
    assert table.categories["region"] == ["NA", "EU", "AS"]
    assert table.X["minutes"].isna().sum() == 2


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_20_true_and_false_with_a_blank(suffix):
    table = case(20, suffix)
    assert table.categories["windy"] == ["True", "False"]
    assert table.X["windy"].isna().sum() == 1
    assert table.task == "classification"


def test_21_question_marks_are_missing():
    table = case(21)
    assert table.X["power"].fillna(0).tolist() == [95, 0, 130, 70, 210]
    assert table.categories == {"fuel": ["petrol", "diesel"]}


def test_22_an_index_goes_and_a_trailing_comma_shifts_nothing():
    assert list(case("22a").X) == ["height"]
    assert noted(case("22a"), "only numbers the rows")
    assert case("22b").X["age"].tolist() == [21, 34, 45, 52]


def test_23_repeated_names():
    table = case(23)
    assert len({*table.X, table.target}) == 5
    assert table.X["score.1"].tolist() == [1000, 2000, 3000]
    assert noted(table, "repeated")


COUNT, SIZES, LABELS = range(1, 31), [n % 7 for n in range(30)], "ab" * 15


@pytest.mark.parametrize(
    "name, cells, stays",
    [
        ("PassengerId", COUNT, False),
        ("Day", COUNT, False),
        ("Unnamed: 0", range(30), False),
        ("patient_id", [n * 37 for n in COUNT], False),
        ("Code", [f"D{n}" for n in COUNT], False),
        ("Remark", [f"said {n % 25} things" for n in COUNT], False),
        ("dose", COUNT, False),
        ("humid", COUNT[::-1], True),
        ("Day", [n * 3 for n in COUNT], True),
        ("price", [100_000 + n * 1013 for n in COUNT], True),
        ("shop_id", [n % 3 for n in COUNT], True),
    ],
)
def test_identifiers_go_and_measurements_stay(name, cells, stays):
    columns = {name: cells, "size": SIZES, "y": LABELS}
    table = table_of(**columns)
    assert (name in table.X) == stays
    assert noted(table, f"Left out “{name}”") != stays
    assert name in table_of(**columns, told={"kinds": {name: "category"}}).X


def test_the_row_labels_of_a_shuffled_frame_go():
    assert list(read_table(b",a,y\n5,1,x\n2,4,y\n9,6,x").X) == ["a"]


def test_a_count_stays_if_it_is_the_only_feature():
    assert list(table_of(id=COUNT, y=LABELS).X) == ["id"]


def test_repeating_codes_at_the_start_of_a_file_with_no_header():
    rows = [f"{1_000_000 + n // 2 * 2 * (n > 27) + n * 911 * (n <= 27)},{n % 5},2" for n in COUNT]
    assert list(read_table("\n".join(rows).encode()).X) == ["Column 2"]


@pytest.mark.parametrize(
    "y, task",
    [
        ([4, 2, 2, 4, 2, 4], "classification"),
        (["1.0", "0.0", 1, 0, 1, 0], "classification"),
        ([10, 12, 10, 12, 30, 32], "regression"),
        ([0.5, 0.5, 0.5, 1.5, 1.5, 1.5], "regression"),
        ([10**9] * 3 + [10**9 + 1] * 3, "regression"),
    ],
)
def test_a_few_whole_numbers_are_offered_as_classes(y, task):
    table = table_of(x=SIZES[:6], y=y)
    assert table.task == task
    assert len(table.classes) == (2 if task == "classification" else 0)
    assert table_of(x=SIZES[:6], y=y, told={"task": "regression"}).y.tolist() == [*map(float, y)]


def test_rows_without_a_target_and_stray_spellings():
    table = table_of(x=range(9), y=["Yes", "Yes", "Yes", "Y", "", "No", "No", "no", "?"])
    assert table.X["x"].tolist() == [0, 1, 2, 3, 5, 6, 7]
    assert list(table.classes) == ["Yes", "Y", "No", "no"]
    assert noted(table, "Set aside 2 rows")
    assert noted(table, "“Y” (1 row) may be a stray spelling of “Yes”")
    assert noted(table, "“no” (1 row) may be a stray spelling of “No”")


def test_the_target_can_be_any_column_and_is_never_free_text_by_default():
    columns = {"mpg": [n / 2 for n in COUNT], "y": LABELS, "name": [f"car {n}" for n in COUNT]}
    assert table_of(**columns).target == "y"
    assert list(table_of("MPG", **columns).X) == list(table_of(0, **columns).X) == ["y"]
    with pytest.raises(ValueError, match="no column “speed”"):
        table_of("speed", **columns)
    with pytest.raises(ValueError, match="Regression needs numbers"):
        table_of("y", **columns, told={"task": "regression"})


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-31", "2023-12-02"),
        ("31/01/2024", "2/12/2023"),
        ("1/31/24", "12/2/23"),
        ("31.01.2024", "02.12.2023"),
        ("31 Jan 2024", "December 2, 2023"),
    ],
)
def test_dates_keep_their_order(dates):
    assert table_of(when=dates, y="ab").X["when"].tolist() == [20240131, 20231202]


def test_dates_that_could_be_either_way_are_not_guessed():
    columns = {"when": ["01/02/2024", "03/04/2024"], "x": [5, 7], "y": "ab"}
    assert list(table_of(**columns).X) == ["x"]
    assert noted(table_of(**columns), "day or the month first")
    for kind, first in [("date", 20240201), ("month-first", 20240102)]:
        assert table_of(**columns, told={"kinds": {"when": kind}}).X["when"][0] == first


def test_a_number_that_could_be_either_way_says_so():
    columns = {"x": ["1,234", "5,678"], "y": "ab"}
    assert noted(table_of(**columns), "read as 1234. It could also mean 1.234")
    assert noted(table_of(sep=";", **columns), "read as 1.234. It could also mean 1234")
    assert table_of(**columns, told={"kinds": {"x": "decimal-comma"}}).X["x"][0] == 1.234


@pytest.mark.parametrize("cells", [["0", "1", "2", "3+"] * 3, ["5 kg", "5 lb", "7 kg"] * 4])
def test_text_that_only_resembles_numbers_stays_text(cells):
    assert table_of(x=cells, y="ab" * 6).X["x"].tolist() == cells


def test_numbers_are_exact():
    cells = ["0.30000000000000004", "0.3", "1.7e308", "+1e-9"]
    assert table_of(x=cells, y="abab").X["x"].tolist() == [float(cell) for cell in cells]
