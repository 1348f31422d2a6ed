"""Values that would be misread without a word: dates, amounts, and labels of another type."""

import pickle
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from examples import HERE, plain_tree

from forest_core import ForestRegressor

ROWS = [[0], [1], [2]]
DAY = date(2020, 1, 1)
TIMES = [
    DAY,
    datetime(2020, 1, 1, tzinfo=UTC),
    time(9, 30),
    timedelta(days=1),
    pd.Timestamp(DAY),
    pd.Period("2020-01"),
    pd.DateOffset(months=1),
    np.datetime64(5, "ns"),
    np.timedelta64(5, "ns"),
]


def column(cells, dtype=object):
    return pd.DataFrame({"c": pd.Series(cells, dtype=dtype)})


@pytest.mark.parametrize("value", [*TIMES, 1j], ids=repr)
@pytest.mark.parametrize("beside", [None, 1.5, "soon"])
def test_dates_times_and_complex_numbers_are_refused_among_objects(value, beside):
    table, message = column([beside, value]), f"'c' is of type {type(value).__name__}"
    with pytest.raises(ValueError, match=message):
        plain_tree(table, [0, 1])
    forest = plain_tree(column([beside, beside]), [0, 1])
    with pytest.raises(ValueError, match=message):
        forest.predict(table)
    with pytest.raises(ValueError, match=message):
        forest.verdict({"c": value})


@pytest.mark.parametrize(
    "table",
    [
        column([DAY], "datetime64[ns]"),
        column([DAY], "datetime64[s, UTC]"),
        column(["2020-01"], "period[M]"),
        column([DAY], pd.ArrowDtype(pa.date32())),
        column([time(9)], pd.ArrowDtype(pa.time64("us"))),
        *(make({"c": [value]}) for make in (pl.DataFrame, pa.table) for value in TIMES[:4]),
        np.array([(DAY,)], [("c", "M8[D]")]),
        np.ma.array([[1], [2]], "M8[ns]", mask=[[0], [1]]),
        [[DAY]],
    ],
)
def test_a_column_of_dates_or_times_is_refused_in_any_table(table):
    with pytest.raises(ValueError, match="Dates and times are not supported"):
        plain_tree(table, [0] * len(table))
    for cells in ["2020-01-01"], [1.5]:
        with pytest.raises(ValueError, match="Dates and times are not supported"):
            plain_tree(column(cells), [0]).predict(table)


@pytest.mark.parametrize("value", TIMES, ids=repr)
def test_a_date_is_no_amount_to_predict(value):
    with pytest.raises(ValueError, match=r"y is of type .* Dates and times"):
        plain_tree([[0]], pd.Series([value], dtype=object), ForestRegressor)


def test_dates_can_be_made_categories():
    days = [DAY, date(2021, 1, 1), DAY]
    forest = plain_tree(column(days, "category"), ["a", "b", "a"])
    assert forest.predict(column([*days, date(1999, 1, 1)])).tolist() == ["a", "b", "a", "a"]


def test_the_order_of_a_categorical_is_not_used():
    sizes = column(["S", "M", "L"], pd.CategoricalDtype(["S", "M", "L"], ordered=True))
    split = plain_tree(sizes, [0, 1, 0]).tree(0).split(0)
    assert [branch.categories for branch in split.branches] == [("S", "L"), ("M",)]


@pytest.mark.parametrize(
    "y",
    [
        [10, 12.25, 15],
        np.array([10, 12.25, 15], np.float32),
        np.array([10, 12.25, 15], object),
        pd.array([10, 12.25, 15], "Float64"),
        pd.DataFrame({"price": [10, 12.25, 15]}),
        pl.Series([10.0, 12.25, 15.0]),
        [Decimal(10), Decimal("12.25"), Decimal(15)],
        [10, Fraction(49, 4), 15],
    ],
)
def test_a_classifier_sends_amounts_to_the_regressor(y):
    message = r"such as (12.25|49/4): use ForestRegressor"
    with pytest.raises(ValueError, match=message):
        plain_tree(ROWS, y)
    with pytest.raises(ValueError, match=message):
        plain_tree(ROWS, [10, 12, 15]).score(ROWS, y)
    assert plain_tree(ROWS, y, ForestRegressor).predict(ROWS).tolist() == [10, 12.25, 15]


@pytest.mark.parametrize(
    "y",
    [
        [1.0, -2.0, 1e300],
        [Decimal(1), Decimal("2.0"), Decimal("1e40")],
        pd.Categorical([0.5, 1.0, 1.5]),
        pd.Series([0.5, 1.0, 1.5], dtype="category"),
        ["0.5", "1.0", "1.5"],
    ],
)
def test_whole_numbers_and_declared_categories_are_classes(y):
    forest = plain_tree(ROWS, y)
    assert forest.predict(ROWS).tolist() == list(y)
    assert forest.score(ROWS, list(y)[::-1]) == 1 / 3


def test_an_older_forest_of_amounts_and_dates_still_loads_and_answers():
    forest = pickle.loads((HERE / "cases" / "amounts_and_dates.pickle").read_bytes())
    table = pd.DataFrame({"size": [1, 2, 3, 4], "day": [date(2020, 1, d) for d in (1, 1, 2, 9)]})
    assert forest.predict(table).tolist() == [10.5, 12.25, 15.75, 17.5]
    assert forest.score(table, [10.5, 12.25, 15.75, 99.5]) == 0.75


@pytest.mark.parametrize(
    ("classes", "y"),
    [
        (["0", "1", "1"], [0, 1, 1]),
        (np.array(["0", "1", "1"]), np.array([0.0, 1.0, 1.0])),
        ([0, 1, 1], ["0", "1", "1"]),
        ([0, 1, 1], pd.Categorical(["0", "1", "1"])),
        ([0, 1, 1], [0, 1, "1"]),
        ([False, True, True], ["False", "True", "True"]),
        (["a", "b", "b"], [b"a", b"b", b"b"]),
        (["2020-01-01"] * 3, [DAY] * 3),
        ([DAY] * 3, ["2020-01-01"] * 3),
    ],
)
def test_labels_of_another_type_are_not_scored(classes, y):
    with pytest.raises(ValueError, match="classes are of another type"):
        plain_tree(ROWS, classes).score(ROWS, y)


@pytest.mark.parametrize(
    ("classes", "y"),
    [
        ([0, 1, 1], [0.0, 1.0, 7.0]),
        ([0, 1, 1], [False, True, False]),
        ([False, True, True], [0, 1, 2]),
        (np.array(["a", "b", "b"]), pd.Series(["a", "b", "new"])),
        (np.array([0, 1, 1], "M8[D]").astype("M8[ns]"), np.array([0, 1, 2], "M8[D]")),
    ],
)
def test_a_new_label_of_the_same_kind_is_just_a_miss(classes, y):
    assert plain_tree(ROWS, classes).score(ROWS, y) == 2 / 3
