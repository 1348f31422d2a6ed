"""A number measured once a seed."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from forest_walk.forests.gap import Gap

SEEDS = 8


@dataclass(frozen=True)
class Spread:
    values: tuple[float, ...]  # one a seed

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        return cls(tuple(map(float, values)))

    @cached_property
    def mean(self) -> float:
        return statistics.fmean(self.values)

    @cached_property
    def sd(self) -> float:
        return statistics.stdev(self.values)

    def __sub__(self, other: "Spread") -> "Spread":
        """Seed by seed, so that the luck which both had cancels. Rounding error is no gap."""
        pairs = zip(self.values, other.values, strict=True)
        return Spread.of(0 if math.isclose(a, b) else a - b for a, b in pairs)

    def against(self, rival: "Spread") -> Gap:
        """Luck here is the standard deviation, and not the standard error.

        The seeds share their rows, so more seeds must not turn one table's accident into an effect.
        """
        return Gap(self.mean, rival.mean, (self - rival).sd)
