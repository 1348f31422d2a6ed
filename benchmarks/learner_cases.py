"""The tables that the learner is timed on."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

TENNIS = Path(__file__).parents[1] / "datasets" / "tennis.csv"
FROM_FOLDER = ("votes", "letters")


@dataclass
class Case:
    """The first `n_train` rows are fitted, the rest are scored, and all of `X` is predicted."""

    X: pd.DataFrame
    y: np.ndarray
    n_train: int
    regression: bool = False
    trees: int = 100

    @property
    def max_features(self):
        p = self.X.shape[1]
        return max(p // 3 if self.regression else int(p**0.5), 1)

    def score(self, answers):
        """Accuracy or R² on the rows that were held out."""
        answers, truth = answers[self.n_train : len(self.y)], self.y[self.n_train :]
        if self.regression:
            return 1 - np.mean((answers - truth) ** 2) / truth.var()
        return np.mean(answers == truth)


def frame(X):
    return pd.DataFrame(X).add_prefix("x")


def shuffled(X, y, regression=False):
    order = np.random.default_rng(0).permutation(len(y))
    y = np.asarray(y) if regression else pd.factorize(y)[0]
    return Case(X.iloc[order].reset_index(drop=True), y[order], len(y) * 4 // 5, regression)


def from_csv(path, skip=0):
    table = pd.read_csv(path)
    return shuffled(table.iloc[:, skip:-1], table.iloc[:, -1])


def from_sklearn(load, regression=False):
    X, y = load(return_X_y=True)
    return shuffled(frame(X), y, regression)


def synthetic(rows, regression):
    if regression:
        X, y = datasets.make_friedman1(rows + 2000, n_features=20, noise=1, random_state=0)
    else:
        X, y = datasets.make_classification(rows + 2000, 20, n_informative=10, random_state=0)
    return Case(frame(X), y, rows, regression, trees=20 if regression else 50)


def grid():
    """Two moons, followed by the 200 x 200 points of a plot of the forest's regions."""
    X, y = datasets.make_moons(375, noise=0.3, random_state=0)
    axes = np.linspace(X.min(axis=0), X.max(axis=0), 200).T
    points = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    return Case(frame(np.concatenate([X, points])), y, 300)


def loaders(folder):
    return {
        "tennis": partial(from_csv, TENNIS, skip=1),
        "iris": partial(from_sklearn, datasets.load_iris),
        "breast-cancer": partial(from_sklearn, datasets.load_breast_cancer),
        "digits": partial(from_sklearn, datasets.load_digits),
        "diabetes": partial(from_sklearn, datasets.load_diabetes, regression=True),
        **{name: partial(from_csv, folder / f"{name}.csv") for name in FROM_FOLDER if folder},
        "classes-10k": partial(synthetic, 10_000, regression=False),
        "classes-100k": partial(synthetic, 100_000, regression=False),
        "numbers-10k": partial(synthetic, 10_000, regression=True),
        "numbers-100k": partial(synthetic, 100_000, regression=True),
        "grid": grid,
    }
