"""Name the rule that settled a tie. The algorithm itself only needs the winner."""

from collections.abc import Sequence

from .algorithm.vote import VOTES_THEN_SHARES, Tally, lead
from .steps import TieRule, Verdict
from .targets import Classes, Target


def table_rule(level: Sequence[int], classes: Classes) -> TieRule | None:
    """What settles a tie that only the table can settle. `level` is in order of class number."""
    if len(level) < 2:
        return None
    if classes.as_sorted:
        return "sorted"
    return "commoner" if classes.sizes[level[0]] > classes.sizes[level[1]] else "first"


def read_verdict(tally: Tally, answer: float, way: int, target: Target) -> Verdict:
    """The verdict on a tally's first case."""
    trees = int(tally.votes.sum())
    if trees == 0:
        nothing = len(target.labels) if isinstance(target, Classes) else 0
        return Verdict(None, 0, (0,) * nothing, (0.0,) * nothing, (), None)
    if not isinstance(target, Classes):
        return Verdict(target.decode_one(answer), trees, (), (), (), None)
    leads = [
        lead(tally, 0, trees, number, int(answer), way) for number in range(len(target.labels))
    ]
    tied = [target.decode_one(number) for number in target.order if leads[number][0] == 0]
    rule = table_rule([number for number, both in enumerate(leads) if both == (0, 0)], target)
    if len(tied) > 1 and rule is None:
        rule = "mean_share" if way == VOTES_THEN_SHARES else "votes"
    return Verdict(
        answer=target.decode_one(answer),
        trees=trees,
        votes=tuple(tally.votes[0, target.order].tolist()),
        shares=tuple(((tally.votes + tally.sums)[0, target.order] / trees).tolist()),
        tied=tuple(tied) if len(tied) > 1 else (),
        tie=rule,
    )
