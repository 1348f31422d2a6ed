"""Bias, variance and the correlation between trees, over fresh simulated training tables.

All three are about what would happen with other training rows, so one real table cannot give them.
Each seed draws several tables and gives an unbiased estimate of its own, and so a spread.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from forest_core import ForestRegressor
from forest_walk.forests.gap import SEEDS, Spread
from forest_walk.tables.simulated import Floats

FEATURES, ROWS, TABLES_A_SEED = 6, 60, 8
TABLES = SEEDS * TABLES_A_SEED
# ρ and σ² come from trees that are not in the forest. From its own trees, the formula for its
# variance would be true by algebra, and so no test.
FOREST_TREES, SPARE_TREES = 32, 8
FOREST_SIZES = (1, 2, 4, 8, 16, 32)

CASES = np.random.RandomState(2**32 - 1).rand(60, FEATURES)
# For drawing: the first feature runs from 0 to 1 while the others stay in the middle.
SLICE = np.column_stack([np.linspace(0, 1, 41), np.full((41, FEATURES - 1), 0.5)])


class Recipe(NamedTuple):
    seed: int
    noise: float  # its standard deviation
    depth: int | None = None
    features: int = FEATURES
    crowd: bool = True  # or else one plain tree on all the rows


def truth(X: Floats) -> Floats:
    """A wave along the first feature, and a gentle slope along each of the others."""
    return np.asarray(1.5 * np.sin(2 * np.pi * X[:, 0]) + 1.5 * (X[:, 1:] - 0.5).sum(axis=1))


def training_tables(seed: int, noise: float) -> list[tuple[Floats, Floats]]:
    random = np.random.RandomState(seed)
    tables = random.rand(TABLES_A_SEED, ROWS, FEATURES)
    return [(X, truth(X) + noise * random.randn(ROWS)) for X in tables]


@dataclass(frozen=True, eq=False)
class Retrained:
    """Every figure is worked out case by case, and then averaged over CASES."""

    votes: Floats  # (seeds, tables, cases, trees)
    curves: Floats  # (tables, points): the answers along SLICE

    def variance(self, trees: int = FOREST_TREES) -> Spread:
        return Spread.of(self._answers(trees).var(axis=1, ddof=1).mean(axis=1))

    @cached_property
    def miss(self) -> Spread:
        """The mean squared distance from the truth: bias² and variance together."""
        return Spread.of(((self._answers() - truth(CASES)) ** 2).mean(axis=(1, 2)))

    @property
    def squared_bias(self) -> Spread:
        return self.miss - self.variance()

    @cached_property
    def tree_variance(self) -> Spread:
        """σ²"""
        return Spread.of(self._spare.var(axis=1, ddof=1).mean(axis=(1, 2)))

    @cached_property
    def floor(self) -> Spread:
        """ρσ²: the covariance of two different trees, over tables."""
        swings = self._spare - self._spare.mean(axis=1, keepdims=True)
        products = swings.sum(axis=3) ** 2 - (swings**2).sum(axis=3)
        pairs = SPARE_TREES * (SPARE_TREES - 1)
        return Spread.of(products.sum(axis=1).mean(axis=1) / pairs / (TABLES_A_SEED - 1))

    @property
    def rho(self) -> float:
        return self.floor.mean / self.tree_variance.mean

    def formula(self, trees: float) -> Spread:
        """ρσ² + (1 − ρ)σ²/B"""
        pairs = zip(self.floor.values, self.tree_variance.values, strict=True)
        return Spread.of(floor + (variance - floor) / trees for floor, variance in pairs)

    @property
    def typical_case(self) -> int:
        """The case whose own variance is nearest the average."""
        variances = self._answers().var(axis=1, ddof=1).mean(axis=0)
        return int(np.abs(variances - variances.mean()).argmin())

    def votes_on(self, case: int) -> Floats:
        """(tables, trees)"""
        return self.votes[:, :, case, :FOREST_TREES].reshape(TABLES, -1)

    @property
    def across_cases(self) -> float:
        """Not ρ, though often taken for it: one forest's trees, correlated across cases."""
        pairs = np.triu_indices(FOREST_TREES, 1)
        return float(np.mean(np.asarray(np.corrcoef(self.votes[0, 0].T))[pairs]))

    @property
    def _spare(self) -> Floats:
        return self.votes[..., FOREST_TREES:]

    def _answers(self, trees: int = FOREST_TREES) -> Floats:
        return np.asarray(self.votes[..., :trees].mean(axis=3))


@lru_cache(maxsize=24)
def retrained(recipe: Recipe) -> Retrained:
    asked, votes = np.vstack([CASES, SLICE]), []
    for seed in range(recipe.seed, recipe.seed + SEEDS):
        for number, (X, y) in enumerate(training_tables(seed, recipe.noise)):
            forest = ForestRegressor(
                FOREST_TREES + SPARE_TREES if recipe.crowd else 1,
                max_features=recipe.features,
                max_depth=recipe.depth,
                bootstrap=recipe.crowd,
                random_state=seed * TABLES_A_SEED + number,
            )
            votes.append(forest.fit(X, y).votes(asked))
    at_cases, on_slice = np.split(np.array(votes), [len(CASES)], axis=1)
    return Retrained(
        at_cases.reshape(SEEDS, TABLES_A_SEED, len(CASES), -1).copy(),
        on_slice[..., :FOREST_TREES].mean(axis=2),
    )
