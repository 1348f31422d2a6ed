"""A made-up hiring panel, whose members may share their mistakes.

On each candidate there is a common opinion, right as often as any one member. Each member repeats
it with chance `copying`, and otherwise judges alone. So copying changes nobody's own accuracy.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

MOST_VOTERS = 25
CANDIDATES = 30


def majority_accuracy(voters: int, skill: float, copying: float) -> float:
    """Exact, for an odd number of voters."""
    alone = (1 - copying) * skill
    return skill * _most_right(voters, alone + copying) + (1 - skill) * _most_right(voters, alone)


def interviews(voters: int, skill: float, copying: float, seed: int) -> NDArray[np.bool_]:
    """(voters, candidates): who judged rightly. The luck stays put as the settings move."""
    random = np.random.RandomState(seed)
    common = random.rand(CANDIDATES) < skill
    own, copies = random.rand(2, MOST_VOTERS, CANDIDATES)[:, :voters]
    return np.where(copies < copying, common, own < skill)


def majority_right(right: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(right.mean(axis=0) > 0.5)


def _most_right(voters: int, chance: float) -> float:
    return sum(
        comb(voters, right) * chance**right * (1 - chance) ** (voters - right)
        for right in range(voters // 2 + 1, voters + 1)
    )
