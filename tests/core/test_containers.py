"""Tables from other libraries keep their names and their gaps."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from examples import ROOT, mixed_table, plain_tree
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from forest_core import ForestClassifier, ForestRegressor, rank

X, LABELS, NUMBERS = mixed_table(40)
BACKWARDS = X.iloc[:, ::-1]


class OtherTable:
    """As modin's and Dask's are: named columns, and no `to_pandas`."""

    def __init__(self, frame):
        self.columns, self.frame = list(frame), frame

    def __getitem__(self, name):
        return self.frame[name]

    def __array__(self, dtype=None, copy=None):
        return self.frame.to_numpy()


def records(frame):
    return frame.to_records(index=False)


def masked_records(frame):
    mask = np.array(records(frame.isna()))
    return np.ma.array(np.array(records(frame.fillna({"colour": "red", "weight": 9}))), mask=mask)


NAMED = [pl.from_pandas, pa.table, pa.record_batch, records, masked_records, OtherTable]


def fit(table, y=LABELS):
    return ForestClassifier(5, random_state=0).fit(table, y)


@pytest.fixture(scope="module")
def forest():
    return fit(X)


@pytest.mark.parametrize("make", NAMED)
def test_any_named_table_is_read_as_a_dataframe_is(forest, make):
    other = fit(make(X))
    assert list(other.steps(0)) == list(forest.steps(0))
    assert other.feature_names_in_.tolist() == list(X)
    assert_array_equal(other.votes(BACKWARDS), forest.votes(X))
    assert_array_equal(forest.votes(make(BACKWARDS)), forest.votes(X))
    assert_array_equal(forest.votes(rank(make(X))), forest.votes(X))
    assert list(forest.vote_steps(make(BACKWARDS[3:4]))) == list(forest.vote_steps(X[3:4]))


@pytest.mark.parametrize("make", NAMED)
def test_a_named_table_must_have_the_forests_columns(forest, make):
    with pytest.raises(ValueError, match=r"Unknown columns \['years'\]"):
        forest.predict(make(X.rename(columns={"age": "years"})))
    with pytest.raises(ValueError, match=r"Missing columns \['age'\]"):
        forest.predict(make(X.drop(columns="age")))


def test_rows_that_name_their_cells_are_matched_by_name(forest):
    tuples = list(BACKWARDS.itertuples(index=False))
    series = [(X if row % 2 else BACKWARDS).iloc[row] for row in range(len(X))]
    for rows in tuples, series:
        assert_array_equal(forest.votes(rows), forest.votes(X))
    row = X["weight"].isna().argmax()
    for rows in tuples, records(BACKWARDS), masked_records(BACKWARDS):
        assert list(forest.vote_steps(rows[row])) == list(forest.vote_steps(X.iloc[row]))


def test_rows_with_other_names_go_by_position(forest):
    rows = [pd.Series(row) for row in X.to_numpy()]
    assert_array_equal(forest.votes(rows), forest.votes(X))


@pytest.mark.parametrize(
    "table",
    [
        pl.DataFrame({"c": pl.Series(["b", None, "a"], dtype=kind)})
        for kind in (pl.String, pl.Categorical, pl.Enum(["a", "b"]), pl.Object)
    ]
    + [
        pa.table({"c": pa.array(["b", None, "a"]).dictionary_encode()}),
        np.ma.array([["b"], ["b"], ["a"]], mask=[[0], [1], [0]]),
        np.array([["b"], [None], ["a"]], np.dtypes.StringDType(na_object=None)),
    ],
)
def test_categories_keep_their_values_and_their_gaps(table):
    learned, _ = plain_tree(table, [0, 1, 2]).training_table()
    assert learned.iloc[:, 0].fillna("gap").tolist() == ["b", "gap", "a"]


@pytest.mark.parametrize("dtype", [float, np.float32, int, np.uint8, bool, str, object])
def test_a_masked_cell_is_missing(dtype):
    rng = np.random.default_rng(0)
    cells, mask = rng.integers(0, 4, (40, 3)).astype(dtype), rng.random((40, 3)) < 0.3
    masked, gaps = np.ma.array(cells, mask=mask), np.where(mask, None, cells)
    expected = fit(gaps)
    for table in masked, list(masked):
        assert list(fit(table).steps(0)) == list(expected.steps(0))
        assert_array_equal(expected.votes(table), expected.votes(gaps))
    row = mask[:, 0].argmax()
    for case in masked[row], dict(enumerate(masked[row])):
        assert list(expected.vote_steps(case)) == list(expected.vote_steps(gaps[row]))
    assert list(fit(np.ma.array(cells)).steps(0)) == list(fit(cells).steps(0))


def test_what_a_mask_hides_is_not_checked():
    learned, _ = plain_tree(np.ma.masked_invalid([[1], [np.inf]]), [0, 1]).training_table()
    assert_array_equal(learned[0], [1, np.nan])


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
@pytest.mark.parametrize(
    "y",
    [
        *(np.ma.array([1, 2, 3], dtype, mask=[0, 1, 0]) for dtype in (int, float, str, "M8[ns]")),
        np.ma.array([[1], [2], [3]], mask=[[0], [1], [0]]),
        ["a", np.ma.masked, "b"],
        pl.Series(["a", None, "b"]),
        pl.DataFrame({"y": [1, None, 3]}),
        pa.chunked_array([pa.array(["a", None, "b"]).dictionary_encode()]),
    ],
)
def test_a_masked_or_null_target_is_missing(kind, y):
    table = [[1], [2], [3]]
    with pytest.raises(ValueError, match="y is missing in row 1"):
        kind(2).fit(table, y)
    with pytest.raises(ValueError, match="y is missing in row 1"):
        kind(2).fit(table, [1, 2, 3]).score(table, y)


@pytest.mark.parametrize(
    "y",
    [pl.Series(LABELS), pa.array(LABELS), pa.table({"y": LABELS}), np.rec.fromarrays([LABELS])],
)
def test_a_target_can_come_from_any_library(forest, y):
    assert_array_equal(fit(X, y).votes(X), forest.votes(X))
    assert forest.score(X, y) == forest.score(X, LABELS)


@pytest.mark.parametrize("make", [sparse.csr_matrix, sparse.coo_array, sparse.dok_array])
def test_sparse_input_is_refused_as_sparse(make):
    dense = np.eye(3)
    forest = plain_tree(dense, [0, 1, 2])
    for call in (
        lambda: plain_tree(make(dense), [0, 1, 2]),
        lambda: plain_tree(dense, make(dense[:, :1])),
        lambda: forest.predict(make(dense)),
        lambda: forest.verdict(make(dense[:1])),
    ):
        with pytest.raises(ValueError, match=r"is sparse.*toarray"):
            call()


def test_the_advice_for_an_encoder_works():
    colours = X[["colour"]]
    with pytest.raises(ValueError, match="sparse_output=False"):
        make_pipeline(OneHotEncoder(), ForestClassifier(2)).fit(colours, LABELS)
    steps = make_pipeline(OneHotEncoder(sparse_output=False), ForestClassifier(2))
    assert steps.fit(colours, LABELS)[-1].n_features_in_ == 6


def test_a_dict_of_columns_is_a_table(forest):
    for columns in (X.to_dict("list"), dict(X.items()), {n: c.to_numpy() for n, c in X.items()}):
        assert fit(columns).votes(columns).tolist() == forest.votes(X).tolist()
    for wrong in ({"a": 1}, {"a": [1, 2], "b": [1]}, {"a": [[1], [2]]}):
        with pytest.raises(ValueError, match="a column for each name, all of one length"):
            fit(wrong)


@pytest.mark.parametrize("table", [pl.from_pandas(X).lazy(), iter([[1]])])
def test_what_is_no_table_is_named(table):
    with pytest.raises(ValueError, match=f"rows and columns, not a {type(table).__name__}"):
        fit(table)


@pytest.mark.parametrize("rows", [X.to_dict("records"), list(masked_records(X))])
def test_a_list_of_records_must_be_made_a_table_first(forest, rows):
    with pytest.raises(ValueError, match="make a DataFrame of it"):
        forest.predict(rows)


def test_the_learner_needs_none_of_these_libraries():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['polars', 'pyarrow', 'scipy', 'sklearn']));"
        "from forest_core import ForestClassifier as F;"
        "print(F(1, bootstrap=False).fit([['a'], ['b']], [0, 1]).score([['b']], [1]))"
    )
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)) == 1
