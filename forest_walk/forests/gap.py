"""The one rule behind every verdict: when a gap is beyond luck, over rows or over seeds."""

import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

SEEDS = 8

_FEWEST_PAIRS = 5  # fewer cannot show how large luck is


class Gap(NamedTuple):
    figure: float
    rival: float
    luck: float = 0.0  # how far apart luck alone could put them; 0 if no luck is involved

    @property
    def size(self) -> float:
        """Rounding error is no gap."""
        return 0.0 if math.isclose(self.figure, self.rival) else self.figure - self.rival

    @property
    def is_nil(self) -> bool:
        return not (self.size or self.luck)

    def sign(self, *ways_to_write: Callable[[float], str]) -> int:
        """1 if the figure is clearly the larger, -1 if the rival is, and otherwise 0.

        A gap is clear if it is beyond luck, and if the digits that are printed show that.
        """
        size = abs(self.size)
        clear = size > self.luck and all(
            write(self.figure) != write(self.rival) and write(size) != write(self.luck)
            for write in ways_to_write
        )
        return int(math.copysign(1, self.size)) if clear else 0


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


def luck_of(differences: NDArray[Any]) -> float:
    """Two standard errors of their mean. They are one a row, or one a tree."""
    if len(differences) < _FEWEST_PAIRS:
        return math.inf
    unit = float(np.abs(differences).max()) or 1  # so that their squares cannot overflow
    return 2 * unit * float((differences / unit).std(ddof=1)) / math.sqrt(len(differences))


def gap_between(losses: NDArray[Any], rivals: NDArray[Any]) -> Gap:
    """Of two means over the same rows, so that the luck which both had cancels."""
    return Gap(float(losses.mean()), float(rivals.mean()), luck_of(losses - rivals))
