"""/oob: the four estimates of error, on the largest bundled table."""

from sklearn.model_selection import KFold, cross_val_score, train_test_split

from experiments import Control
from experiments.why import X, Y, forest
from forest_walk.forests.gap import SEEDS
from forest_walk.lessons.oob.estimates import FOLDS


def four_estimates(seed):
    for each in range(seed, seed + SEEDS):
        forest(oob_score=True, random_state=each).fit(X, Y)

        train, test, y, truth = train_test_split(X, Y, test_size=0.1, random_state=each)
        forest(random_state=each).fit(train, y).score(test, truth)

        rest, test, y, truth = train_test_split(X, Y, test_size=0.2, random_state=each)
        train, middle, y, answers = train_test_split(rest, y, test_size=0.25, random_state=each)
        rivals = [forest(max_features=m, random_state=each).fit(train, y) for m in (1, 2)]
        scores = [rival.score(middle, answers) for rival in rivals]
        rivals[scores.index(max(scores))].score(test, truth)

        parts = KFold(FOLDS, shuffle=True, random_state=each)
        cross_val_score(forest(random_state=each), X, Y, cv=parts)


CONTROLS = [Control("oob?data=tennis&seed={seed}&view=compare", "data", "wildfire", four_estimates)]
