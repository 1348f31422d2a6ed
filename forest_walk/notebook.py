"""A fitted forest in a notebook: a picture of its trees, and its walk."""

import math
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from forest_core import Forest, ForestClassifier, ForestRegressor, from_sklearn
from forest_core.containers import unpacked
from forest_core.targets import Classes
from forest_walk.export.contents import trees_that_fit
from forest_walk.export.walk_file import still_html, walk_html
from forest_walk.forests.case import Case, cell_parameters, link_text
from forest_walk.forests.grown import Grown
from forest_walk.forests.settings import Settings
from forest_walk.link_reader import LinkReader, write_link
from forest_walk.stage.panels import aside, panel
from forest_walk.stage.pictures.tokens import legend
from forest_walk.stage.trees.drawing import TreeView, tree_picture
from forest_walk.tables.table import Story, Table
from forest_walk.text.markup import el
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

Fitted = ForestClassifier | ForestRegressor

_TREES_PICTURED, _TREES_PLAYED = 6, 10


@dataclass(frozen=True)
class PlayedWalk:
    """Plays as a cell's result. `html` is the whole page, to save as a file."""

    html: str

    def _repr_html_(self) -> str:
        return _framed(self.html, "The walk of a random forest", 780)

    def __repr__(self) -> str:
        return "<The walk of a random forest: show it in a notebook, or save its .html>"


def play(
    forest: Any,
    case: Any = None,
    trees: Collection[int] | None = None,
    *,
    X: Any = None,
    y: Any = None,
) -> PlayedWalk:
    """The walk of a fitted forest. One of scikit-learn's also needs the `X` and `y` it learned.

    `case` is the row to ask about, as a dict, a Series or a one-row DataFrame; a typical row by
    default. `trees` are those shown growing, counted from 0; the first few by default.
    """
    if not isinstance(forest, Forest):
        if X is None or y is None:
            raise ValueError(
                f"A {type(forest).__name__} does not keep its rows. For a scikit-learn forest, "
                "pass those that it was fitted on: play(model, X=X, y=y)."
            )
        forest = from_sklearn(forest, X, y)
    visit = _visit(forest)
    if case is not None:
        forest.verdict(case)  # the learner names whatever is wrong with it
        visit = replace(visit, case=_case(visit, case, forest.feature_names_in_))
    if trees is None:
        shown: Collection[int] = trees_that_fit(visit)[
            : 2 if forest.from_sklearn_ else _TREES_PLAYED
        ]
    elif isinstance(trees, Collection) and len(trees):
        shown = [forest.tree(tree).number + 1 for tree in trees]
    else:
        raise ValueError(f"trees must list one or more trees, such as [0, 1], not {trees!r}.")
    return PlayedWalk(walk_html(visit, shown, lessons=forest.from_sklearn_))


def trees_html(forest: Fitted) -> str:
    grown = _visit(forest).grown
    total = grown.settings.trees
    panels = [
        panel(
            f"Tree {index + 1}",
            f"of {total:,} · {count(len(grown.tree(index)), 'node')}",
            el("div.tree-holder", tree_picture(grown, index, TreeView(), None)),
            foot=aside(legend(grown.table)),
        )
        for index in range(min(total, _TREES_PICTURED))
    ]
    page = still_html(el("div.player.gallery", panels))
    return el("div", el("code", repr(forest)), _framed(page, "The forest’s first trees", 600))


def _framed(page: str, title: str, height: int) -> str:
    """In a frame, so that our styles and keys and the notebook's leave each other alone."""
    style = f"width:100%;height:{height}px;border:0"
    return el("iframe", srcdoc=page, title=title, style=style, allowfullscreen=True)


def _visit(forest: Fitted) -> Visit:
    if not forest._model.counts_tell_all:
        raise ValueError(
            "This forest cannot be shown: its trees weighed their rows, so no count of draws "
            "would give their scores. That comes of weights without a bootstrap, of "
            "class_weight='balanced_subsample', or of weights before scikit-learn 1.9."
        )
    forest = _readably_named(forest)
    X, y = forest.training_table()
    regression = isinstance(forest, ForestRegressor)
    table = Table.of(X, y, "regression" if regression else "classification", Story("Your table"))
    settings = _settings(forest, len(table))
    link = LinkReader("?")
    return Visit(
        link, table, settings, Case.read(link, table), None, fitted=Grown(table, settings, forest)
    )


def _readably_named(forest: Fitted) -> Fitted:
    """A copy in which "2 ≤ 1.5" reads "x2 ≤ 1.5", and "50 0" reads "50 class 0"."""
    model, named = forest._model, copy(forest)
    if not model.columns.labelled:
        names = tuple(f"x{name}" for name in model.columns.names)
        model = replace(model, columns=replace(model.columns, names=names, labelled=True))
    if isinstance(model.target, Classes) and model.target.labels.dtype.kind in "iuf":
        labels = np.array([f"class {label}" for label in model.target.labels.tolist()], object)
        model = replace(model, target=replace(model.target, labels=labels))
    named._fitted = model
    return named


def _settings(forest: Fitted, rows: int) -> Settings:
    """They only put the forest's rules into words: nothing is grown from them."""
    told = forest.fitted_params_
    leaf = told["min_samples_leaf"]
    return Settings(
        data="notebook",
        seed=forest.seed_,
        trees=told["n_estimators"],
        features=forest.max_features_,
        depth=told["max_depth"],
        leaf=math.ceil(leaf * rows) if isinstance(leaf, float) else leaf,
        leaves=told["max_leaf_nodes"],
        prune=told["ccp_alpha"],
        sample=100 * len(forest.tree(0).sample) / rows,
        replace="yes" if told["bootstrap"] else "no",
        draw=told["feature_draw"],
        score="entropy" if told["criterion"] == "entropy" else "gini",
        cuts=told["splitter"],
        branches=told["categorical_split"],
        voting=told.get("voting", "hard"),
    )


def _case(visit: Visit, case: Any, features: Any) -> Case:
    case = unpacked(case, "The case")
    if isinstance(case, pd.DataFrame):
        case = case.iloc[0]
    by_name = hasattr(case, "keys") and set(case.keys()) == set(features)
    cells = [case[name] for name in features] if by_name else np.array(case, object).ravel()
    categories = visit.table.categories
    values = {
        name: link_text(None if pd.isna(cell) else cell if feature in categories else float(cell))
        for cell, (feature, name) in zip(cells, cell_parameters(visit.table).items(), strict=True)
    }
    read = Case.read(link := LinkReader(write_link("", values)), visit.table)
    if link.notes:
        raise ValueError("The walk can only ask about categories that the forest has seen.")
    return read
