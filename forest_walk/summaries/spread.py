"""A number measured once a seed, and the one rule for telling an effect from luck."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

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

    @property
    def sign(self) -> int:
        """Of a gap: -1 or 1 if it is larger than its spread, and otherwise 0.

        The bar is the standard deviation and not the standard error: the seeds share their rows,
        so more seeds must not be able to turn one table's accident into an effect.
        """
        return (self.mean > self.sd) - (self.mean < -self.sd)

    @property
    def is_nil(self) -> bool:
        return not any(self.values)
