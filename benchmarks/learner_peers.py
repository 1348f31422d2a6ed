"""Each library, set up to grow the same forest: full depth, leaves of one row, no extras.

A set-up returns `fit()` and `predict(model)`. Recoding a table for a library is not timed.
"""

from functools import partial

import numpy as np
import pandas as pd


def as_codes(X):
    """A float array for libraries without categories. A missing cell gets a code of its own."""
    numeric = pd.api.types.is_numeric_dtype
    columns = [cells if numeric(cells) else pd.factorize(cells)[0] for _, cells in X.items()]
    return np.column_stack(columns).astype(float)


def like_sklearn(classifier, regressor, X, case, threads, **extra):
    forest = partial(
        regressor if case.regression else classifier,
        n_estimators=case.trees,
        max_features=case.max_features,
        random_state=0,
        n_jobs=threads,
        **extra,
    )
    train, y = X[: case.n_train], case.y[: case.n_train]
    return lambda: forest().fit(train, y), lambda model: model.predict(X)


def forest_core(case, threads):
    from forest_core import ForestClassifier, ForestRegressor

    return like_sklearn(ForestClassifier, ForestRegressor, case.X, case, threads)


def sklearn(case, threads):
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    kinds = RandomForestClassifier, RandomForestRegressor
    return like_sklearn(*kinds, as_codes(case.X), case, threads)


def intelex(case, threads, binned=False):
    from sklearnex.ensemble import RandomForestClassifier, RandomForestRegressor

    kinds = RandomForestClassifier, RandomForestRegressor
    bins = 256 if binned else case.n_train  # a bin for every value makes its splits exact
    return like_sklearn(*kinds, as_codes(case.X), case, threads, max_bins=bins)


def ydf(case, threads, binned=False):
    import ydf

    ydf.verbose(0)
    learner = partial(
        ydf.RandomForestLearner,
        label="y",
        task=ydf.Task.REGRESSION if case.regression else ydf.Task.CLASSIFICATION,
        num_trees=case.trees,
        num_candidate_attributes=case.max_features,
        max_depth=-1,
        min_examples=1,
        min_vocab_frequency=1,
        compute_oob_performances=False,
        discretize_numerical_columns=binned,
        num_threads=threads,
    )
    train = case.X[: case.n_train].assign(y=case.y[: case.n_train])

    def predict(model):
        if case.regression:
            too_big = case.n_train > 50_000  # its fast engine refuses trees with so many nodes
            return model.predict(case.X, num_threads=threads, use_slow_engine=too_big)
        return model.predict_class(case.X, num_threads=threads).astype(int)

    return lambda: learner().train(train), predict


# name: (the module it needs, its set-up)
LIBRARIES = {
    "ours": ("forest_core", forest_core),
    "sklearn": ("sklearn", sklearn),
    "ydf": ("ydf", ydf),
    "intelex": ("sklearnex", intelex),
    "ydf-binned": ("ydf", partial(ydf, binned=True)),
    "intelex-binned": ("sklearnex", partial(intelex, binned=True)),
}
EXACT = ("sklearn", "ydf", "intelex")
