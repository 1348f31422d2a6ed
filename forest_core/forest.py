"""What a classifying forest and a regression forest have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, fields, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from . import importance
from .algorithm.layout import Array
from .checks import indices, whole
from .containers import pandas
from .model import Model, grow_model
from .parameters import count_threads, read_counts, read_rules
from .ranked import rank
from .sampling import counts_in, draw_by_weight
from .steps import Step, TreeVoted, Verdict
from .targets import Classes, Target
from .ties import read_verdict
from .tree import Tree
from .weights import row_weights

if TYPE_CHECKING:
    import pandas as pd


class NotFittedError(ValueError, AttributeError):
    """An AttributeError too, so that `hasattr(forest, "classes_")` is False before `fit`."""


@dataclass(eq=False, repr=False)
class Forest(ABC):
    """The base of ForestClassifier and ForestRegressor. docs/python.md explains the parameters."""

    n_estimators: int = 100
    _: KW_ONLY
    criterion: str
    max_features: int | float | str | None
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0
    bootstrap: bool = True
    max_samples: int | float | None = None
    feature_draw: str = "split"
    splitter: str = "best"
    categorical_split: str = "binary"
    random_state: int | None = None
    n_jobs: int | None = None
    oob_score: bool | Callable[[Any, Any], float] = False

    _criteria: ClassVar[tuple[str, ...]]

    @abstractmethod
    def _learn_target(self, y: Any, n_rows: int) -> tuple[Target, Array]: ...

    @abstractmethod
    def _score(self, answers: Array, truth: Array) -> float: ...

    def _votes_softly(self) -> bool:
        return False

    def fit(
        self,
        X: Any,
        y: Any,
        on_step: Callable[[Step], object] | None = None,
        *,
        sample_weight: Any = None,
        draw_counts: Any = None,
        on_trees: Callable[[range], object] | None = None,
        on_pause: Callable[[int], object] | None = None,
    ) -> Self:
        """Grow the trees. `on_step` is called with every step of every tree, in order.

        `sample_weight` sets each row's chance of being drawn.
        `draw_counts`, shaped as `draw_counts_`, gives the trees their samples.
        `on_trees` is told of each batch of trees as it is finished, and may raise to stop the fit.
        So may `on_pause`, which is told the tree in hand a few times a second.
        """
        if not (on_step is None or callable(on_step)):
            raise ValueError("on_step must be a function. Pass weights by name, as sample_weight=.")
        n_trees, threads = whole("n_estimators", self.n_estimators, 1), count_threads(self.n_jobs)
        ranked = rank(X)
        n_features, n_rows = ranked.ranks.shape
        target, encoded = self._learn_target(y, n_rows)
        params = self.get_params()
        weights = row_weights(sample_weight, params.get("class_weight"), target, encoded)
        rules = read_rules(params, self._criteria, n_rows, n_features, target.scale, weights)
        given = None if draw_counts is None else read_counts(draw_counts, n_trees, n_rows)
        samples = None
        if weights is not None:
            if given is not None or not rules.bootstrap:
                name = "class_weight" if sample_weight is None else "sample_weight"
                raise ValueError(
                    f"{name} weights the draws: use bootstrap=True, without draw_counts."
                )
            samples = draw_by_weight(rules.seed, n_trees, weights, rules.n_draws)
            given = counts_in(samples, n_rows)
        if given is not None:  # there must be room for the largest sample
            rules = rules._replace(n_draws=int(given.sum(axis=1).max()))
        n_classes = len(target.labels) if isinstance(target, Classes) else 1
        table, soft = ranked.table(encoded, n_classes), self._votes_softly()
        model = grow_model(
            ranked.columns, target, table, rules, n_trees, soft, threads, given, on_trees, on_pause
        )
        self._fitted = replace(model, samples=samples, weighted=weights is not None)
        self.fitted_params_, self._target_name = params, getattr(y, "name", None)
        if on_step is not None:
            for step in self.steps():
                on_step(step)
        return self

    @property
    def _model(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        return self._fitted

    # Answers

    def predict(self, X: Any) -> Array:
        model = self._model
        return model.target.decode(model.poll(model.encode(X))[1][0])

    def predict_by_size(self, X: Any) -> Array:
        """(rows, trees): the forest's answer after its first 1, 2, ... trees."""
        model = self._model
        return model.target.decode(model.poll(model.encode(X), by_size=True)[1].T)

    def votes(self, X: Any) -> Array:
        """(rows, trees): each tree's answer."""
        model = self._model
        return model.votes(model.encode(X)).T

    def verdict(
        self, case: Any, trees: Iterable[int] | None = None, soft: bool | None = None
    ) -> Verdict:
        """What all the trees, or the given ones, say together. `soft` overrules `voting`."""
        model, voters = self._model, None
        if soft is not None:
            model = replace(model, soft=soft)
        if trees is not None:
            voters = np.zeros((model.n_trees, 1), bool)
            voters[indices("trees", trees, model.n_trees)] = True
        tally, answers = model.poll(model.lay_out(model.columns.encode_case(case)), voters)
        return read_verdict(tally, answers[0, 0], model.way, model.target)

    # Steps

    def tree(self, tree: int) -> Tree:
        return Tree(self._model, tree)

    def steps(self, tree: int | None = None) -> Iterator[Step]:
        """The steps of one tree, or of one tree after another."""
        if tree is not None:
            return self.tree(tree).steps()
        return (step for tree in range(self._model.n_trees) for step in self.steps(tree))

    def vote_steps(self, case: Any) -> Iterator[TreeVoted]:
        model = self._model
        cases = model.columns.encode_case(case)
        leaves = [leaf for _, leaves in model.leaves(model.lay_out(cases)) for leaf in leaves[:, 0]]
        return (Tree(model, tree)._voted(cases[:, 0], leaf) for tree, leaf in enumerate(leaves))

    # What the fit found

    @property
    def n_features_in_(self) -> int:
        return len(self._model.columns.names)

    @property
    def feature_names_in_(self) -> Array:
        return np.fromiter(self._model.columns.names, dtype=object)

    @property
    def max_features_(self) -> int:
        return self._model.rules.max_features

    @property
    def seed_(self) -> int:
        """`random_state`, or the seed that was picked because it is None."""
        return self._model.rules.seed

    @property
    def from_sklearn_(self) -> bool:
        return self._model.borrowed

    @property
    def weighted_(self) -> bool:
        """Whether the rows had different chances of being drawn."""
        return self._model.weighted

    @property
    def draw_counts_(self) -> Array:
        """(trees, rows): how often each tree drew each row."""
        return self._model.draw_counts

    @property
    def feature_importances_(self) -> Array:
        return importance.impurity_importances(self._model)

    def impurity_shares(self) -> Array:
        """(trees, features): each one's share of a tree's gains; NaN if the tree gains nothing."""
        return importance.impurity_shares(self._model)

    def training_table(self) -> "tuple[pd.DataFrame, pd.Series[Any]]":
        """X and y as the forest learned them."""
        model = self._model
        y = model.target.decode(model.table.target)
        name = "target" if self._target_name is None else self._target_name
        columns, series = model.columns.decode(model.cases), pandas().Series
        X = {name: series(cells, dtype=cells.dtype) for name, cells in columns.items()}
        return pandas().DataFrame(X), series(y, name=name)

    # Out of bag

    @property
    def oob_rows_(self) -> Array:
        """Whether some tree left each row out."""
        return ~np.isnan(self._model.oob_answers)

    @property
    def oob_prediction_(self) -> Array:
        """Each row's answer from the trees that never drew it; None or NaN if there are none."""
        return self._model.target.decode_gaps(self._model.oob_answers)

    @property
    def oob_score_(self) -> float:
        """Accuracy, R² or the function `oob_score`, on `oob_rows_`; NaN if there are none."""
        model, covered = self._model, self.oob_rows_
        if not covered.any():
            return np.nan
        answers, truth = model.oob_answers[covered], model.table.target[covered]
        if model.borrowed:  # scikit-learn answers an untested row with 0, or its first class
            answers, truth = np.nan_to_num(model.oob_answers), model.table.target
        if callable(metric := self.fitted_params_.get("oob_score")):
            return float(metric(model.target.decode(truth), model.target.decode(answers)))
        return self._score(answers, truth)

    def oob_prediction_by_size(self) -> tuple[Array, Array]:
        """`oob_prediction_` and `oob_rows_` after the first 1, 2, ... trees, as (rows, trees)."""
        model = self._model
        answers = model.poll(model.own_cases, model.draw_counts == 0, by_size=True)[1].T
        return model.target.decode_gaps(answers), ~np.isnan(answers)

    def oob_permutation_importances(self) -> Array:
        """(trees, features): how each tree's out-of-bag error rises when a feature is shuffled."""
        return importance.permutation_importances(self._model)

    @property
    def oob_permutation_importances_(self) -> Array:
        """The mean rise, over the trees that left some row out; NaN if none did."""
        rises = self.oob_permutation_importances()
        scored = rises[~np.isnan(rises[:, 0])]
        return np.asarray(scored.mean(axis=0) if len(scored) else rises[0])

    def oob_shuffle(self, tree: int, feature: Hashable) -> tuple[Array, Array]:
        """A tree's out-of-bag rows, and the row whose value of `feature` each one is given."""
        model = self._model
        return importance.oob_shuffle(
            model, self.tree(tree).number, model.columns.position(feature)
        )

    # What scikit-learn asks of an estimator

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := sorted(params.keys() - self.get_params().keys()):
            raise ValueError(f"{type(self).__name__} has no parameter {unknown[0]!r}.")
        vars(self).update(params)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return "_fitted" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this, so it is installed

        classifies = "gini" in self._criteria
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True, categorical=True, string=True),
        )

    def _repr_html_(self) -> str | None:
        """A notebook calls this. It is the one place where the core reaches for a picture."""
        if not self.__sklearn_is_fitted__():
            return None
        return str(import_module("forest_walk.notebook").trees_html(self))

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={value!r}"
            for field in fields(self)
            if repr(value := getattr(self, field.name)) != repr(field.default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"
