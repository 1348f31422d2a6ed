"""Tables and forests that several test files use."""

from pathlib import Path

import numpy as np
import pandas as pd

from forest_core import ForestClassifier

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def plain_tree(X, y, kind=ForestClassifier, **params):
    """A forest of one tree that has every row and every feature."""
    return kind(1, bootstrap=False, max_features=None, **params).fit(X, y)


def read_case(name):
    (path,) = (HERE / "cases").glob(f"{name}_*.csv")
    table = pd.read_csv(path, engine="pyarrow")  # pandas 3.0's own can be out in the last digit
    return table.iloc[:, :-1], table.iloc[:, -1]


def tennis():
    table = pd.read_csv(ROOT / "datasets" / "tennis.csv")
    return table[["Outlook", "Temperature", "Humidity", "Wind"]], table["Play"]


def mixed_table(n=150, seed=0):
    """Numbers, words and missing cells, with three classes and a numeric target."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "size": rng.normal(size=n),
            "age": rng.integers(0, 9, n),
            "colour": rng.choice(["red", "green", "blue", "grey", "pink"], n),
            "weight": rng.normal(size=n).round(2),
        }
    )
    number = (X["size"] + X["age"] / 4 + (X["colour"] == "red") + rng.normal(size=n)).to_numpy()
    X.loc[rng.random(n) < 0.1, "weight"] = np.nan
    X.loc[rng.random(n) < 0.1, "colour"] = None
    return X, np.array(["low", "mid", "high"])[np.digitize(number, [0.5, 2])], number


def questions(tree):
    """The (feature, threshold) of each node, and None for a leaf."""
    splits = map(tree.split, range(len(tree)))
    return [split and (split.feature, split.threshold) for split in splits]


def partition(tree):
    return [tree.group(node).rows.tolist() for node in range(len(tree))]
