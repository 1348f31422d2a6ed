"""One setting turned through its range, with the errors at each stop."""

from dataclasses import dataclass

import numpy as np

from forest_walk.forests.gap import Gap, Spread
from forest_walk.forests.trials import Errors, Trial, errors, errors_by_size

SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 150)
DEPTHS = (1, 2, 4, 8, None)
_MOST_FEATURE_STOPS = 5


@dataclass(frozen=True)
class Sweep:
    stops: tuple[int | None, ...]  # rising; None is no limit
    errors: list[Errors]

    def held_out(self, at: int) -> Spread:
        return self.errors[at].held_out

    def against_last(self, at: int) -> Gap:
        return self.held_out(at).against(self.held_out(-1))

    @property
    def challenger(self) -> int:
        """The earlier stop with the best claim to beat the last: a clear win, else the lowest."""
        gaps = [self.against_last(at) for at in range(max(1, len(self.stops) - 1))]
        return min(range(len(gaps)), key=lambda at: (gaps[at].sign() >= 0, gaps[at].size))


def sweep_trees(trial: Trial, at_least: int) -> Sweep:
    sizes = SIZES if at_least <= SIZES[-1] else (*SIZES, at_least)
    return Sweep(sizes, errors_by_size(trial.but(trees=1), sizes))


def sweep_depth(trial: Trial) -> Sweep:
    return Sweep(DEPTHS, [errors(trial.but(depth=depth)) for depth in DEPTHS])


def sweep_features(trial: Trial) -> Sweep:
    """From one feature to all, in even ratios, and through the number in use."""
    counts = set(range(1, trial.all_features + 1))
    if len(counts) > _MOST_FEATURE_STOPS:
        spaced = np.geomspace(1, trial.all_features, _MOST_FEATURE_STOPS - 1)
        counts = {*map(round, spaced.tolist()), trial.features}
    stops = tuple(sorted(counts))
    return Sweep(stops, [errors(trial.but(features=count)) for count in stops])
