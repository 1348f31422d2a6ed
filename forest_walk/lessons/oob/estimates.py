"""Four ways to estimate a forest's error on new rows, each tried on several seeds."""

from typing import NamedTuple

import numpy as np

from forest_walk.forests.fitting import Rows, folds, shuffled
from forest_walk.forests.gap import Spread
from forest_walk.forests.trials import Part, Trial, error_on, out_of_bag_error, remembered
from forest_walk.tables.simulated import SHAPES, shape_columns, wildfire_columns
from forest_walk.tables.table import Table

FOLDS = 5
FEWEST_ROWS = 3  # one each to learn from, to choose with and to test on
FRESH_ROWS = 2000


class Estimate(NamedTuple):
    error: Spread | None  # None when some seed left no row out of bag
    tested: int  # rows, on the first seed
    forests: int  # grown for one estimate


class Estimates(NamedTuple):
    out_of_bag: Estimate
    two_way: Estimate  # 90/10
    three_way: Estimate  # 60/20/20
    cross_validation: Estimate


@remembered(16)
def estimates(trial: Trial) -> Estimates:
    rows = len(trial.table)
    parts = min(FOLDS, rows)

    return Estimates(
        _out_of_bag(trial),
        Estimate(Spread.of(_two_way(trial, s) for s in trial.seeds), _share(rows, 0.1), 1),
        Estimate(
            Spread.of(_three_way(trial, seed) for seed in trial.seeds),
            _share(rows, 0.2),
            len(feature_choices(trial)),
        ),
        Estimate(Spread.of(_cross_validated(trial, s) for s in trial.seeds), rows, parts),
    )


def feature_choices(trial: Trial) -> list[int]:
    """What the middle part of a 60/20/20 split chooses between: features a split."""
    usual = trial.features
    return sorted({usual, usual // 2 or min(2, trial.all_features)})


@remembered(16)
def error_on_fresh_rows(trial: Trial) -> float | None:
    """What all four are after, for the first seed's forest. Only a simulation has more rows."""
    data = trial.settings.data
    if data == "wildfire":
        columns = wildfire_columns(FRESH_ROWS, seed=1)
    elif data in SHAPES:
        columns = shape_columns(data, trial.settings.noise, FRESH_ROWS, seed=1)
    else:
        return None
    fresh = Table.ending_in_target(columns, trial.table.story)
    return error_on(Part(fresh, np.arange(FRESH_ROWS)), trial.grown.forest)


def _out_of_bag(trial: Trial) -> Estimate:
    whole = trial.part(np.arange(len(trial.table)))
    forests = [trial.learn(whole, seed) for seed in trial.seeds]
    found = [e for forest in forests if (e := out_of_bag_error(whole, forest)) is not None]
    error = Spread.of(found) if len(found) == len(forests) else None
    return Estimate(error, int(forests[0].oob_rows_.sum()), 1)


def _two_way(trial: Trial, seed: int) -> float:
    test, train = _cut(trial, seed, 0.1)
    return error_on(test, trial.learn(train, seed))


def _three_way(trial: Trial, seed: int) -> float:
    test, validation, train = _cut(trial, seed, 0.2, 0.2)
    forests = [trial.but(features=count).learn(train, seed) for count in feature_choices(trial)]
    return error_on(test, min(forests, key=lambda forest: error_on(validation, forest)))


def _cross_validated(trial: Trial, seed: int) -> float:
    rows = len(trial.table)

    def total_loss(train: Rows, test: Rows) -> float:
        return len(test) * error_on(trial.part(test), trial.learn(trial.part(train), seed))

    return sum(total_loss(*fold) for fold in folds(rows, FOLDS, seed)) / rows


def _cut(trial: Trial, seed: int, *shares: float) -> list[Part]:
    """A part of the table for each share, and then the rest."""
    table = trial.table
    ends = np.cumsum([_share(len(table), share) for share in shares])
    return [trial.part(rows) for rows in np.split(shuffled(len(table), seed), ends)]


def _share(rows: int, share: float) -> int:
    return max(1, round(share * rows))
