"""A fitted scikit-learn forest as one of ours, with its very trees and samples."""

from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from .algorithm.layout import MAX_DEPTH, MISSING, NODE, PURE, UNRECORDED, Array, Grove
from .containers import as_table
from .estimators import ForestClassifier, ForestRegressor
from .model import Model
from .parameters import read_rules
from .ranked import Ranked, rank
from .sampling import counts_in
from .targets import Classes, Target, as_column, learn_numbers

_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
_CRITERIA |= {"squared_error": "squared_error", "friedman_mse": "squared_error"}
_FINEST = 2**30  # a leaf lists whole numbers, so weights with fractions become shares of this
_NOT_ITS_DATA = "X and y are not the rows that the model was fitted on, in the same order:"


def from_sklearn(model: Any, X: Any, y: Any) -> ForestClassifier | ForestRegressor:
    """`model` is a random forest or extra-trees model that was fitted on `X` and `y`."""
    _check_model(model)
    ranked = _ranked_as(model, X)
    n_features, n_rows = ranked.ranks.shape
    if n_rows != (fitted := getattr(model, "_n_samples", n_rows)):
        raise ValueError(f"X has {n_rows:,} rows, but the model was fitted on {fitted:,}.")
    target, encoded = _target_as(model, as_column(y, n_rows))
    samples = np.array(model.estimators_samples_, np.int32)
    weights = getattr(model, "_sample_weight", None)
    if weights is not None and not model.bootstrap:
        samples = samples[:, weights > 0]
    forest = _unfitted_like(model, samples.shape[1])
    params, counts = forest.get_params(), counts_in(samples, n_rows)
    rules = read_rules(params, forest._criteria, n_rows, n_features, target.scale, None)
    table = ranked.table(encoded, len(target.labels) if isinstance(target, Classes) else 1)
    blank = Model(ranked.columns, target, table, rules, isinstance(target, Classes), 1, [], [])
    weighs = not model.bootstrap and weights is not None
    weighs |= getattr(model, "class_weight", None) == "balanced_subsample"
    trees = [
        _Copy(tree, blank, drawn, weighs)
        for tree, drawn in zip(model.estimators_, counts, strict=True)
    ]
    forest._fitted = replace(
        blank,
        rules=rules._replace(n_draws=samples.shape[1], max_leaves=0),
        batches=[range(number, number + 1) for number in range(len(trees))],
        groves=[tree.grove for tree in trees],
        given=counts,
        samples=samples,
        weighted=weights is not None and model.bootstrap,
        borrowed=True,
        counts_tell_all=all(tree.counts_tell_all for tree in trees),
    )
    forest.fitted_params_, forest._target_name = params, getattr(y, "name", None)
    return forest


def _check_model(model: Any) -> None:
    name, kinds = type(model).__name__, ()
    if any(kind.__module__.startswith("sklearn.") for kind in type(model).__mro__):
        ensemble = import_module("sklearn.ensemble")
        names = (a + b for a in ("RandomForest", "ExtraTrees") for b in ("Classifier", "Regressor"))
        kinds = tuple(getattr(ensemble, kind) for kind in names)
    if not isinstance(model, kinds):
        inside = {"steps": "model[-1], with the X that reached it", "cv": "its best_estimator_"}
        advice = "".join(f" Pass {part}." for sign, part in inside.items() if hasattr(model, sign))
        raise ValueError(f"A {name} is not a scikit-learn random forest or extra trees.{advice}")
    faults = {
        "it is not fitted yet": not hasattr(model, "estimators_"),
        "it predicts several targets": getattr(model, "n_outputs_", 1) > 1,
        f"its criterion is {model.criterion!r}": model.criterion not in _CRITERIA,
        "monotonic_cst has changed its leaves": np.any(getattr(model, "monotonic_cst", None)),
    }
    if fault := next((fault for fault, found in faults.items() if found), None):
        raise ValueError(f"This {name} cannot be shown: {fault}.")


def _ranked_as(model: Any, X: Any) -> Ranked:
    """To scikit-learn every column is a number, and so True is 1."""
    names, columns = as_table(X)
    if len(columns) != model.n_features_in_:
        raise ValueError(
            f"X has {len(columns)} features, but the model has {model.n_features_in_}."
        )
    known = list(getattr(model, "feature_names_in_", names or ()))
    if names is not None and names != known:
        raise ValueError(f"X has the columns {names}, but the model was fitted on {known}.")
    try:
        numbers = np.array([np.asarray(column, np.float64) for column in columns])
    except (TypeError, ValueError) as fault:
        raise ValueError(f"X must be the numbers that the model was given: {fault}.") from None
    return rank(dict(zip(known, numbers, strict=True)) if known else numbers.T)


def _target_as(model: Any, y: Array) -> tuple[Target, Array]:
    if not hasattr(model, "classes_"):
        return learn_numbers(y)
    numbers = {label: number for number, label in enumerate(model.classes_.tolist())}
    if unknown := [label for label in y.tolist() if label not in numbers]:
        raise ValueError(f"y holds {unknown[0]!r}, but the model's classes are {list(numbers)}.")
    codes = np.array([numbers[label] for label in y.tolist()])
    sizes, order = np.bincount(codes, minlength=len(numbers)), np.arange(len(numbers))
    return Classes(model.classes_, sizes, order, as_sorted=True), codes.astype(np.float64)


def _unfitted_like(model: Any, draws: int) -> ForestClassifier | ForestRegressor:
    seed, first = model.random_state, model.estimators_[0]
    shared: dict[str, Any] = {
        "n_estimators": len(model.estimators_),
        "criterion": _CRITERIA[model.criterion],
        "max_features": int(min(first.max_features_, model.n_features_in_)),
        "splitter": first.splitter,
        "random_state": seed if isinstance(seed, int) else 0,
        "max_samples": draws if model.bootstrap else None,
    }
    copied = (
        "max_depth",
        "min_samples_leaf",
        "max_leaf_nodes",
        "ccp_alpha",
        "bootstrap",
        "oob_score",
    )
    shared |= {name: getattr(model, name) for name in copied}
    if hasattr(model, "classes_"):
        return ForestClassifier(voting="soft", **shared)
    return ForestRegressor(**shared)


class _Copy:
    """One tree in our layout, checked against the rows that it is said to have drawn."""

    def __init__(self, estimator: Any, model: Model, counts: Array, weighs: bool) -> None:
        """A tree that `weighs` its rows was given more than how often each was drawn."""
        self.theirs, self.model = estimator.tree_, model
        rows = np.flatnonzero(counts)
        self.cases, self.y = model.cases[:, rows], model.table.target[rows]
        # (nodes, rows drawn), marking those that reach each node
        self.reach = estimator.tree_.decision_path(np.array(self.cases.T, np.float32, order="C")).T
        self.counts_tell_all = self._check(counts[rows].astype(np.float64), weighs)
        self.grove = self._grove(estimator.max_depth)

    def _check(self, draws: Array, weighs: bool) -> bool:
        theirs, reach = self.theirs, self.reach
        if (reach @ np.ones(len(draws)) != theirs.n_node_samples).any():
            raise ValueError(f"{_NOT_ITS_DATA} X sends other rows to the trees' nodes.")
        sizes, values = reach @ draws, theirs.value[:, 0]
        if isinstance(self.model.target, Classes):
            sums = reach @ (draws[:, None] * (self.y[:, None] == np.arange(values.shape[1])))
            possible = ((sums > 0) == (values > 0)).all()
        else:
            values, sums = values / self.model.target.scale, reach @ (draws * self.y)[:, None]
            alone = theirs.n_node_samples == 1  # whose value no weight can change
            possible = np.allclose((sums / sizes[:, None])[alone], values[alone])
        sizes_agree = np.allclose(sizes, theirs.weighted_n_node_samples)
        values_agree = np.allclose(sums / sizes[:, None], values)
        if not possible or (sizes_agree and not values_agree and not weighs):
            raise ValueError(f"{_NOT_ITS_DATA} y gives the trees' nodes other answers.")
        return sizes_agree and values_agree

    def _grove(self, max_depth: int | None) -> Grove:
        theirs, target = self.theirs, self.model.target
        inner = theirs.children_left >= 0
        # We store siblings side by side. A parent comes before its children in both layouts.
        order = np.r_[
            0, np.column_stack([theirs.children_left, theirs.children_right])[inner].ravel()
        ]
        nodes = np.zeros(theirs.node_count, NODE)
        nodes["child"][order] = np.arange(len(nodes))
        nodes["child"][inner] = 1 + 2 * np.arange(inner.sum())
        deepest = theirs.compute_node_depths() - 1 == max_depth
        ours = np.where(self._is_pure(), PURE, np.where(deepest, MAX_DEPTH, UNRECORDED))
        nodes["feature"] = np.where(inner, theirs.feature, ours)
        nodes["larger"] = inner & (theirs.missing_go_to_left == 0)
        values = theirs.value[:, 0]
        answers = (
            values.argmax(axis=1) if isinstance(target, Classes) else values[:, 0] / target.scale
        )
        nodes["value"] = np.where(inner, _last_to_go_left(theirs.threshold), answers)
        listings: list[tuple[Any, Any]] = [(0, 2)]
        for node in np.flatnonzero(inner & self._saw_missing()).tolist():
            nodes["listing"][node] = len(listings)
            listings += [(1, 2), (MISSING, nodes["larger"][node])]
        for node in np.flatnonzero(~inner & (ours != PURE) & isinstance(target, Classes)).tolist():
            shares = np.asarray(np.round(values[node] * self._total(node)), np.int64)
            listed = [(number, shares[number]) for number in np.flatnonzero(shares)]
            nodes["listing"][node] = len(listings)
            listings += [(len(listed), shares.sum()), *listed]
        decreases = theirs.compute_feature_importances(normalize=False)[None]
        roots = np.array([0, len(nodes)], np.int64)
        return Grove(nodes[order], roots, np.array(listings, np.int32), decreases)

    def _total(self, node: int) -> float:
        return float(self.theirs.weighted_n_node_samples[node] if self.counts_tell_all else _FINEST)

    def _is_pure(self) -> Array:
        reach = self.reach.tocsr()
        y, starts = self.y[reach.indices], reach.indptr[:-1]
        return np.asarray(np.minimum.reduceat(y, starts) == np.maximum.reduceat(y, starts))

    def _saw_missing(self) -> Array:
        saw, features = np.zeros(self.theirs.node_count, bool), self.theirs.feature
        for feature in np.flatnonzero(np.isnan(self.cases).any(axis=1)):
            saw |= (features == feature) & (self.reach @ np.isnan(self.cases[feature]) > 0)
        return saw


def _last_to_go_left(thresholds: Array) -> Array:
    """scikit-learn rounds a cell to float32 first. Our thresholds do that rounding for it."""
    low = thresholds.astype(np.float32)
    low = np.where(low > thresholds, np.nextafter(low, np.float32(-np.inf)), low)
    edge = low.astype(np.float64) / 2 + np.nextafter(low, np.float32(np.inf)).astype(np.float64) / 2
    return np.where(edge.astype(np.float32) > low, np.nextafter(edge, -np.inf), edge)
