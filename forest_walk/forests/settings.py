"""The settings that all pages share, and the work they may ask for. Links use the fields' names."""

from collections.abc import Sized
from dataclasses import MISSING, dataclass, fields
from typing import Any, Self

import numpy as np

from forest_walk.forests.fitting import fit
from forest_walk.link_reader import LinkReader
from forest_walk.memo import memo
from forest_walk.tables.simulated import USUAL_NOISE
from forest_walk.tables.table import Table

# Links depend on these two limits, so they may only rise.
MOST_DRAWS = 3_000_000  # rows times trees, which memory follows
MOST_WORK = 200_000_000  # that, times the features tried at a split, which time follows

MOST_TREES = 1000
LAST_SEED = 999_999_999
MOST_DEPTH = 100
MOST_LEAVES = 100_000

# The first option of each is the default. The values are the options' names on screen.
CHOICES = {
    "replace": {"yes": "With replacement", "no": "Without replacement"},
    "draw": {"split": "At every split", "tree": "Once a tree", "unused": "Never twice on a path"},
    "score": {"gini": "Gini", "entropy": "Entropy"},
    "cuts": {"best": "The best threshold", "random": "One random cut"},
    "branches": {"binary": "Two groups", "multiway": "A branch a value"},
    "voting": {"hard": "One tree, one vote", "soft": "Mean leaf shares"},
}
CLASSIFICATION_ONLY = ("score", "voting")


@dataclass(frozen=True)
class Settings:
    """Links leave defaults out, so changing one here would change links that users have kept."""

    data: str
    seed: int
    trees: int
    features: int | None = None
    depth: int | None = None
    leaf: int = 1
    leaves: int | None = None
    prune: float = 0.0
    sample: float = 100  # per cent of the table's rows
    replace: str = "yes"
    draw: str = "split"
    score: str = "gini"
    cuts: str = "best"
    branches: str = "binary"
    voting: str = "hard"
    noise: int = USUAL_NOISE

    @classmethod
    def read(cls, link: LinkReader, data: str, noise: int, table: Table) -> Self:
        seed = link.integer("seed", 0, LAST_SEED, table.story.seed)
        trees = link.integer("trees", 1, MOST_TREES, table.story.trees)
        features = link.optional_integer("features", 1, len(table.columns))
        return cls(
            data=data,
            noise=noise,
            seed=seed,
            trees=_within_budget(link, table, trees, features),
            features=features,
            depth=link.optional_integer("depth", 1, MOST_DEPTH),
            leaf=link.integer("leaf", 1, len(table)),
            leaves=link.optional_integer("leaves", 2, MOST_LEAVES),
            prune=link.number("prune", 0, 1e300, 0.0),
            sample=link.integer("sample", 1, 100, 100),
            **{name: link.choice(name, CHOICES[name]) for name in choices_for(table)},
        )

    def in_link(self) -> dict[str, object]:
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.default is MISSING or getattr(self, field.name) != field.default
        }

    def draws(self, rows: Sized) -> int:
        return max(1, int(len(rows) * self.sample + 50) // 100)

    def forest_parameters(self, table: Table) -> dict[str, Any]:
        parameters: dict[str, Any] = {
            "n_estimators": self.trees,
            "random_state": self.seed,
            "max_depth": self.depth,
            "min_samples_leaf": self.leaf,
            "max_leaf_nodes": self.leaves,
            "ccp_alpha": self.prune,
            "max_samples": None if self.sample == 100 else self.draws(table),
            "bootstrap": self.replace == "yes",
            "feature_draw": self.draw,
            "splitter": self.cuts,
            "categorical_split": self.branches,
        }
        if self.features is not None:
            parameters["max_features"] = self.features
        if not table.is_regression:
            parameters |= {"criterion": self.score, "voting": self.voting}
        return parameters


SETTING_NAMES = tuple(field.name for field in fields(Settings))


def _within_budget(link: LinkReader, table: Table, trees: int, features: int | None) -> int:
    most = most_trees(table, features)
    if trees > most:
        fault = f"{trees:,} trees on {len(table):,} rows is more work than one forest may take."
        cure = "For more trees, use fewer rows."
        if most != most_trees(table, 1):
            cure = "For more trees, use fewer rows, or fewer features a split."
        link.note(f"{fault} So {most:,} are grown. {cure}", fault)
    return min(trees, most)


def choices_for(table: Table) -> list[str]:
    return [n for n in CHOICES if not (table.is_regression and n in CLASSIFICATION_ONLY)]


def most_trees(table: Table, features: int | None) -> int:
    return max(1, min(MOST_DRAWS, MOST_WORK // features_a_split(table, features)) // len(table))


@memo(4)
def features_a_split(table: Table, chosen: int | None) -> int:
    """The learner has its own default, which a forest of one leaf reveals."""
    return chosen or fit(table, {"n_estimators": 1}, np.arange(1)).max_features_
