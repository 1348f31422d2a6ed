"""Narration of importance. Every verdict is worked out from the numbers on screen."""

from collections.abc import Hashable
from itertools import pairwise

from forest_core import LeafMade
from forest_walk.grown import Grown
from forest_walk.markup import bold
from forest_walk.summaries.importance import Gain, Measures, Scores, Shuffle, leaders
from forest_walk.tables.table import Table
from forest_walk.words.findings import error_name
from forest_walk.words.numbers import decimal, percent, significant
from forest_walk.words.phrases import capital, count, listed, verb
from forest_walk.words.testing import error_text

_NOTICEABLE = 0.01  # a share of impurity importance below this misleads nobody
_CLEAR_FALL = 0.9  # a score has fallen once it is below this much of what it was

_WHY_NO_SPLIT = {
    "pure": "every row in its sample has the same answer",
    "unsplittable": "no feature tells the rows in its sample apart",
    "min_samples_leaf": "any split would leave fewer rows than the smallest leaf allows",
    "pruned": "pruning cut off every split",
}


def share_text(share: float) -> str:
    return percent(share, 1)


def gain_text(grown: Grown, gain: float) -> str:
    tiny = 0 < gain < 0.0005
    return (
        significant(gain, 1) if tiny and not grown.table.is_regression else grown.score_text(gain)
    )


def rise_text(table: Table, rise: float) -> str:
    """In percentage points, or in the squared error's own units."""
    size = significant(abs(rise), 3) if table.is_regression else decimal(abs(100 * rise), 1)
    return size if float(size) == 0 else f"{'−' if rise < 0 else '+'}{size}"


def rise_unit(table: Table) -> str:
    return "squared error" if table.is_regression else "percentage points of error"


def nothing_gained(grown: Grown) -> str:
    opening = f"Every importance is {bold('zero')}, because"
    if any(len(grown.tree(index)) > 1 for index in range(grown.settings.trees)):
        return f"{opening} no split gains anything: each leaves its groups as mixed as before."
    (leaf,) = grown.tree(0).steps_at(0)
    assert isinstance(leaf, LeafMade)
    why = _WHY_NO_SPLIT.get(leaf.reason, "the rules allow no split")
    return f"{opening} no tree makes a split, so no feature earns anything. In tree 1, {why}."


def earned(grown: Grown, gain: Gain, number: int, total: float, draws: int) -> str:
    name, write = bold(gain.split.feature), grown.score_text
    if not gain.amount:
        level = write(gain.group.impurity)
        return f"Split {number} leaves {grown.score} at {level}, so {name} gains nothing."
    so_far = f", which brings its total to {gain_text(grown, total)}" * (total > gain.amount)
    return (
        f"Split {number} lowers {grown.score} from {write(gain.group.impurity)} to "
        f"{write(gain.split.impurity)}, for {gain.group.draws:,} of the {draws:,} draws. So {name} "
        f"gains {bold(gain_text(grown, gain.amount))}{so_far}. "
        "Features that gain more count as more important."
    )


def added_up(measures: Measures, index: int, splits: int, sums: Scores) -> str:
    whole, forest = sum(sums.values()), measures.impurity
    own = f"Tree {index + 1} gains nothing, so it is left out."
    if whole:
        own = (
            f"Tree {index + 1}’s {count(splits, 'split')} {verb(splits, 'gains', 'gain')} "
            f"{gain_text(measures.grown, whole)} in all, and {_top(sums)} "
            f"{share_text(max(sums.values()) / whole)} of it."
        )
    return (
        f"{own} Averaged over the forest, {_top(forest)} {bold(share_text(max(forest.values())))}: "
        "that is impurity importance."
    )


def untested(grown: Grown) -> str:
    return (
        f"Every tree drew every {grown.table.story.noun}, so there are "
        f"{bold('no out-of-bag rows')} to shuffle, and this forest has no permutation importance."
    )


def before_shuffle(table: Table, shuffle: Shuffle, index: int) -> str:
    return (
        f"Tree {index + 1} never drew {count(len(shuffle.rows), table.story.noun)}, and its "
        f"{error_name(table)} on {verb(len(shuffle.rows), 'it', 'them')} is "
        f"{bold(error_text(table, float(shuffle.losses[0].mean())))}. If it relies on "
        f"{bold(shuffle.feature)}, shuffling that column should make it worse."
    )


def after_shuffle(table: Table, shuffle: Shuffle, index: int, asks: bool) -> str:
    before, after = (error_text(table, float(each.mean())) for each in shuffle.losses)
    opening, changed = f"With {bold(shuffle.feature)} shuffled,", int(shuffle.changed.sum())
    if not changed:
        why = "no row crossed a split that matters" if asks else "it never asks about that column"
        return f"{opening} none of tree {index + 1}’s answers change: {why}. The rise is {bold(0)}."
    moved = f"stays at {bold(after)}"
    if before != after:
        better = shuffle.losses[1].mean() < shuffle.losses[0].mean()
        moved = f"{'falls, by luck,' if better else 'rises'} from {before} to {bold(after)}"
    return (
        f"{opening} {changed:,} of tree {index + 1}’s {count(len(shuffle.rows), 'answer')} "
        f"{verb(changed, 'changes', 'change')}, and its {error_name(table)} {moved}. "
        "The column keeps its values, but loses its link to the truth."
    )


def mean_rise(measures: Measures, feature: Hashable) -> str:
    scores = measures.permutation
    above = sum(score > scores[feature] for score in scores.values())
    level = sum(score == scores[feature] for score in scores.values()) > 1
    verdict = f"It {'ties for' if level else 'is'} number {above + 1} of {len(scores)}."
    if not _beyond_luck(measures, feature):
        verdict = "That is no sign that the forest needs it."
    if measures.luck(feature) is None:
        verdict = "One tree is too few to rule out luck."
    return (
        f"Over {count(len(measures.tested), 'tree')}, shuffling {bold(feature)} changes the "
        f"{error_name(measures.grown.table)} by {_with_luck(measures, feature)} on average: "
        f"its permutation importance. {verdict}"
    )


def noise_kind(values: int | None) -> str:
    return {None: "a different value in each row", 2: "a coin toss"}.get(values, f"{values} values")


def noise_verdict(measures: Measures, noise: Hashable, values: int | None) -> str:
    share = measures.impurity[noise]
    beaten = sum(score < share for score in measures.impurity.values())
    opening = (
        f"Pure noise ({noise_kind(values)}) gets {bold(share_text(share))} of impurity importance"
    )
    opening += f", ahead of {count(beaten, 'other feature')}." if beaten else "."
    if not measures.tested:
        return f"{opening} No row is out of bag, so there is nothing to shuffle."
    verdict = {
        (True, False): "Only impurity is fooled.",
        (True, True): "This time both are fooled.",
        (False, True): "This time only shuffling is fooled.",
        (False, False): "This time neither is fooled.",
    }[share >= _NOTICEABLE, _beyond_luck(measures, noise)]
    if measures.luck(noise) is None:
        verdict = "One tree is too few to judge."
    elif (table := measures.grown.table).is_small:
        verdict = f"But {count(len(table), table.story.noun)} are too few to judge either by."
    return f"{opening} Shuffling it costs {_with_luck(measures, noise)}. {bold(verdict)}"


def noise_trend(shares: list[float]) -> str:
    """`shares` run from the most values to the fewest."""
    if all(more > fewer for more, fewer in pairwise(shares)):
        return "More values offer more thresholds, so one is likelier to fit the sample by chance."
    return "More values usually earn more, as they offer more thresholds. Here they do not."


def copy_verdict(plain: Measures, wider: Measures, feature: Hashable, copies: int) -> str:
    table, was, now = plain.grown.table, plain.impurity[feature], wider.impurity[feature]
    opening = (
        f"With {'one copy' if copies == 1 else f'{copies} copies'} beside it, {bold(feature)} goes "
        f"from {share_text(was)} to {bold(share_text(now))} by impurity"
    )
    if not plain.tested:
        return f"{opening}. No row is out of bag, so there is nothing to shuffle."
    rose, rises = plain.permutation[feature], wider.permutation[feature]
    verdict = {
        (True, True): "Both are fooled: the copies share its credit.",
        (True, False): "This time only impurity clearly falls.",
        (False, True): "This time only shuffling clearly falls.",
        (False, False): "This time neither clearly falls.",
    }[now < _CLEAR_FALL * was, rose > 0 and rises < _CLEAR_FALL * rose]
    return (
        f"{opening}, and from {rise_text(table, rose)} to {bold(rise_text(table, rises))} by "
        f"shuffling. It is as useful as ever. {bold(verdict)}"
    )


def size_note(table: Table, trees: int, measures: Measures) -> str | None:
    if table.is_small:
        return f"With so few {table.story.noun}s, another seed can give another ranking."
    rows, used = len(measures.rows), measures.grown.settings.trees
    parts = [f"a random {rows:,} of the {len(table):,} rows"] * (rows < len(table))
    parts += [count(used, "tree")] * (used < trees)
    return capital(f"to stay quick, this page uses {listed(parts)}.") if parts else None


def _top(scores: Scores) -> str:
    first = leaders(scores)
    return f"{bold(listed(first, 3))} {verb(len(first), 'leads', 'tie, each')} with"


def _beyond_luck(measures: Measures, feature: Hashable) -> bool:
    return measures.permutation[feature] > (measures.luck(feature) or 0)


def _with_luck(measures: Measures, feature: Hashable) -> str:
    table, luck = measures.grown.table, measures.luck(feature)
    spread = "" if luck is None else f" ± {rise_text(table, luck).lstrip('+')}"
    unit = "" if table.is_regression else " points"
    return f"{bold(rise_text(table, measures.permutation[feature]))}{spread}{unit}"
