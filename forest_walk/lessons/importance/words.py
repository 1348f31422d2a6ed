"""Narration of importance. Every verdict is worked out from the numbers on screen."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import pairwise
from math import isinf

from forest_core import LeafMade
from forest_walk.forests.excerpt import rows_used
from forest_walk.forests.gap import Gap
from forest_walk.forests.grown import Grown
from forest_walk.lessons.importance.measures import (
    Gain,
    Measure,
    Measures,
    Scores,
    Shuffle,
    changes,
    ranked,
)
from forest_walk.stage.words.findings import (
    amount,
    error_name,
    error_text,
    gap_text,
    in_points,
    signed,
)
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import Digits, percent
from forest_walk.text.phrases import count, listed

_NOTICEABLE = 0.01  # a share of impurity importance below this misleads nobody

_WHY_NO_SPLIT = {
    "pure": "In tree 1, every row in its sample has the same answer.",
    "unsplittable": "In tree 1, no feature tells the rows in its sample apart.",
    "min_samples_leaf": "In tree 1, any split leaves fewer rows than the smallest leaf allows.",
    "pruned": "In tree 1, pruning cut off every split.",
}


def share_text(share: float) -> str:
    return percent(share, 1)


def gain_digits(grown: Grown, gain: float) -> Digits:
    tiny = 0 < gain < 0.0005 and not grown.table.is_regression
    return Digits(1) if tiny else grown.score_format()


def gain_text(grown: Grown, gain: float) -> str:
    return gain_digits(grown, gain)(gain)


def rise_text(table: Table, rise: float) -> str:
    return signed(amount(table, rise))


def share_sign(table: Table, gap: Gap) -> int:
    return 0 if table.is_small else gap.sign(share_text, in_points)


def rise_sign(table: Table, gap: Gap) -> int:
    return 0 if table.is_small else gap.sign(partial(amount, table))


def rise_unit(table: Table) -> str:
    return "squared error" if table.is_regression else "points of error"


def nothing_gained(grown: Grown) -> str:
    opening = f"Every importance is {bold('zero')}."
    if any(len(grown.tree(index)) > 1 for index in range(grown.settings.trees)):
        return f"{opening} No split gains anything: each leaves its groups as mixed as before."
    (leaf,) = grown.tree(0).steps_at(0)
    assert isinstance(leaf, LeafMade)
    why = _WHY_NO_SPLIT.get(leaf.reason, "In tree 1, the rules allow no split.")
    return f"{opening} No tree makes a split, so no feature earns anything. {why}"


def earned(grown: Grown, gain: Gain, number: int, total: float, draws: int) -> str:
    name = bold(gain.split.feature)
    write = grown.score_format([gain.group.impurity, gain.split.impurity])
    if not gain.amount:
        level = write(gain.group.impurity)
        return f"Split {number} leaves {grown.score} at {level}, so {name} gains nothing."
    so_far = f" That makes about {gain_text(grown, total)} in all." * (total > gain.amount)
    return (
        f"Split {number} lowers {grown.score} from {write(gain.group.impurity)} to "
        f"{write(gain.split.impurity)}, for {gain.group.draws:,} of the {draws:,} draws. So {name} "
        f"gains {bold(gain_text(grown, gain.amount))}.{so_far} "
        "Features that gain more count as more important."
    )


def added_up(measures: Measures, index: int, splits: int, sums: Scores) -> str:
    whole, forest = sum(sums.values()), measures.impurity
    own = f"Tree {index + 1} gains nothing, so it is left out."
    if whole:
        shares = {name: part / whole for name, part in sums.items()}
        top = _top("this tree", shares, lambda first, other: Gap(shares[first], shares[other]))
        own = (
            f"Tree {index + 1} gains {gain_text(measures.grown, whole)} in all, from "
            f"{count(splits, 'split')}. {top}"
        )
    first, *others = ranked(forest.scores)
    too_few = _too_few(measures.grown.table, *(forest.against(first, name) for name in others))
    top = _top("the forest", forest.scores, forest.against)
    if too_few:
        share = bold(share_text(forest.scores[first]))
        top = f"In the forest, {bold(first)} gets {share}. {too_few}"
    return f"{own} The mean of such shares is {bold('impurity importance')}. {top}"


def untested(grown: Grown) -> str:
    return (
        f"Every tree drew every {grown.table.story.noun}, so there are "
        f"{bold('no out-of-bag rows')} to shuffle, and this forest has no permutation importance."
    )


def before_shuffle(table: Table, shuffle: Shuffle, index: int) -> str:
    return (
        f"On the {count(len(shuffle.rows), table.story.noun)} that tree {index + 1} never drew, "
        f"its {error_name(table)} is "
        f"{bold(error_text(table, float(shuffle.losses[0].mean())))}. If it relies on "
        f"{bold(shuffle.feature)}, shuffling that column should make it worse."
    )


def after_shuffle(table: Table, shuffle: Shuffle, index: int, asks: bool) -> str:
    before, after = (error_text(table, float(each.mean())) for each in shuffle.losses)
    name, changed = bold(shuffle.feature), int(shuffle.changed.sum())
    if not changed:
        why = "No row crossed a split that matters." if asks else "It never asks about that column."
        return (
            f"With {name} shuffled, none of tree {index + 1}’s answers change. {why} "
            f"The rise is {bold(0)}."
        )
    moved = f"Its {error_name(table)} rises from {before} to {bold(after)}."
    if before == after:
        moved = f"Its {error_name(table)} stays at {bold(after)}."
    elif shuffle.losses[1].mean() < shuffle.losses[0].mean():
        moved = f"Its {error_name(table)} falls, by luck, from {before} to {bold(after)}."
    return (
        f"With {name} shuffled, tree {index + 1} changes {changed:,} of its "
        f"{count(len(shuffle.rows), 'answer')}. {moved} "
        "The column keeps its values, but loses its link to the truth."
    )


def mean_rise(measures: Measures, feature: Hashable) -> str:
    table, rises = measures.grown.table, measures.permutation
    rise, others = rises.above_zero(feature), len(rises.scores) - 1
    verdict = "That is no sign that the forest needs it."
    if rise_sign(table, rise) > 0:
        beaten = sum(rise_sign(table, rises.against(feature, n)) > 0 for n in rises.scores)
        if not beaten:
            verdict = "That is more than luck."
        elif beaten == others:
            verdict = "That is more than luck, and clearly ahead of every other feature."
        else:
            verdict = (
                f"That is more than luck, and clearly ahead of {beaten} of the other "
                f"{count(others, 'feature')}."
            )
    return (
        f"Over {count(len(rises.trees), 'tree')}, shuffling {bold(feature)} changes the "
        f"{error_name(table)} by {bold(gap_text(table, rise))} on average: "
        f"its permutation importance. {_too_few(table, rise) or verdict}"
    )


def noise_kind(values: int | None) -> str:
    return {None: "a different value in each row", 2: "a coin toss"}.get(values, f"{values} values")


def noise_verdict(measures: Measures, noise: Hashable, values: int | None) -> str:
    table, shares = measures.grown.table, measures.impurity
    share, rise = shares.above_zero(noise), measures.permutation.above_zero(noise)
    beaten = sum(share_sign(table, shares.against(noise, name)) > 0 for name in shares.scores)
    opening = (
        f"Pure noise ({noise_kind(values)}) gets {bold(share_text(share.figure))} of impurity "
        "importance."
    )
    opening += f" The noise is clearly ahead of {count(beaten, 'other feature')}." * bool(beaten)
    if not measures.permutation.trees:
        return f"{opening} No row is out of bag, so there is nothing to shuffle."
    verdict = {
        (True, False): "Only impurity is fooled.",
        (True, True): "This time both are fooled.",
        (False, True): "This time only shuffling is fooled.",
        (False, False): "This time neither is clearly fooled.",
    }[share.figure >= _NOTICEABLE and share_sign(table, share) > 0, rise_sign(table, rise) > 0]
    verdict = _too_few(table, share, rise) or verdict
    return f"{opening} Shuffling it costs {bold(gap_text(table, rise))}. {bold(verdict)}"


def noise_trend(table: Table, shares: Sequence[Measure], noise: Hashable) -> str:
    """`shares` run from the most values to the fewest."""
    in_order = all(more.scores[noise] > fewer.scores[noise] for more, fewer in pairwise(shares))
    if in_order and share_sign(table, shares[0].against(noise, noise, shares[-1])) > 0:
        return "More values offer more thresholds, so one is likelier to fit the sample by chance."
    return "More values usually earn more, as they offer more thresholds. Here that is not clear."


def copy_verdict(plain: Measures, wider: Measures, feature: Hashable, copies: int) -> str:
    table, (share, rise) = plain.grown.table, changes(plain, wider, feature)
    opening = (
        f"With {'one copy' if copies == 1 else f'{copies} copies'} beside it, {bold(feature)} goes "
        f"from {share_text(share.rival)} to {bold(share_text(share.figure))} by impurity."
    )
    if not plain.permutation.trees:
        return f"{opening} No row is out of bag, so there is nothing to shuffle."
    had_credit = rise_sign(table, plain.permutation.above_zero(feature)) > 0
    verdict = {
        (True, True): "Both are fooled: the copies share its credit.",
        (True, False): "This time only impurity is clearly fooled.",
        (False, True): "This time only shuffling is clearly fooled.",
        (False, False): "This time neither is clearly fooled.",
    }[share_sign(table, share) < 0, had_credit and rise_sign(table, rise) < 0]
    return (
        f"{opening} By shuffling, it goes from {rise_text(table, rise.rival)} to "
        f"{bold(rise_text(table, rise.figure))}. It is as useful as ever. "
        f"{bold(_too_few(table, share, rise) or verdict)}"
    )


def size_note(table: Table, trees: int, measures: Measures) -> str | None:
    if measures.grown.table is table and table.is_small:
        return f"With so few {table.nouns}, another seed can give another ranking."
    rows, used = len(measures.rows), measures.grown.settings.trees
    parts = [rows_used(table, rows)] * (rows < len(table))
    parts += [count(used, "tree")] * (used < trees)
    return f"This page uses {listed(parts)}." if parts else None


def _top(place: str, shares: Scores, against: Callable[[Hashable, Hashable], Gap]) -> str:
    first, *others = ranked(shares)
    level = [name for name in others if not against(first, name).sign(share_text)]
    share = bold(share_text(shares[first]))
    if level:
        return (
            f"In {place}, {bold(first)} gets {share}, with no clear lead over {listed(level, 2)}."
        )
    return f"In {place}, {bold(first)} leads with {share}."


def _too_few(table: Table, *gaps: Gap) -> str | None:
    if table.is_small:
        return f"But {count(len(table), table.story.noun)} are too few to judge by."
    return "Too few trees to rule out luck." if any(isinf(gap.luck) for gap in gaps) else None
