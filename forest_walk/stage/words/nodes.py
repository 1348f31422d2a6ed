"""Narration of what happens at a node."""

from collections.abc import Hashable

from forest_core import Candidate, FeaturesDrawn, Group, LeafMade, NodeSplit, SplitsScored, Tree
from forest_walk.forests.grown import Grown
from forest_walk.stage.words.rules import branch_label, condition, last_condition
from forest_walk.stage.words.verdicts import TIE_RULES
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import Digits
from forest_walk.text.phrases import capital, count, listed, verb


def where(table: Table, tree: Tree, node: int) -> str:
    """Such as "the root" or "the node where Wind is Weak"."""
    return f"the node where {last_condition(table, tree, node)}" if node else "the root"


def mix(grown: Grown, group: Group) -> str:
    """Such as "8 Yes and 6 No"."""
    if group.mean is not None:
        return f"mean {grown.table.answer_text(group.mean)}"
    return listed((f"{n:,} {label}" for label, n in grown.counts(group).items() if n), 4)


def root(grown: Grown, tree: Tree) -> str:
    group, name = tree.group(0), bold(capital(grown.score))
    measures = "how spread out they are" if grown.table.is_regression else "how mixed they are"
    draws = "The one draw starts" if group.draws == 1 else f"All {group.draws:,} draws start"
    aim = "Questions will push it towards 0." if len(tree) > 1 else "0 would mean all alike."
    aim = aim if group.impurity else "There is nothing to sort."
    return (
        f"{draws} in the tree’s top node, the {bold('root')}: {mix(grown, group)}. "
        f"{name} measures {measures}: {bold(grown.score_text(group.impurity))}. {aim}"
    )


def features_drawn(grown: Grown, tree: Tree, step: FeaturesDrawn) -> str:
    place, total = f"At {where(grown.table, tree, step.node)}", len(grown.table.columns)
    first = step.features[: len(step.features) - step.extra]
    names = listed(map(bold, first), 4)
    if step.extra:
        return (
            f"{place}, we draw {names}, but {verb(len(first), 'it cannot', 'none of them can')} "
            f"split these draws. So we keep drawing until one can: {bold(step.features[-1])}."
        )
    if grown.settings.draw == "tree":
        return f"{place}, the tree may use the features it drew once for all its nodes: {names}."
    if len(step.features) == total:
        return f"{place}, every feature is in play, so none can be missed: {names}."
    if grown.settings.draw == "unused":
        return (
            f"{place}, we draw {len(first)} of the {count(len(step.pool), 'feature')} "
            f"not yet used on this path: {names}."
        )
    fresh = (
        "Every node draws afresh, from all of them."
        if step.node
        else f"Only {verb(len(first), 'this one', 'these')} may be asked about here."
    )
    return f"{place}, we draw {len(first)} of the {total} features at random: {names}. {fresh}"


def winner_of(scored: SplitsScored, feature: Hashable) -> Candidate:
    return next(candidate for candidate in scored.candidates if candidate.feature == feature)


def beats(candidate: Candidate, winner: Candidate) -> bool:
    return candidate.impurity < winner.impurity and not candidate.tied


def score_format(grown: Grown, scored: SplitsScored, winner: Candidate) -> Digits:
    """With enough digits to set the winner apart from whatever comes closest to it."""
    others = [scored.impurity, *(c.impurity for c in scored.candidates if not c.tied)]
    by_distance = sorted(set(others), key=lambda score: abs(score - winner.impurity))
    return grown.score_format(by_distance[:3])


def splits_scored(grown: Grown, scored: SplitsScored, feature: Hashable, drawn: int) -> str:
    winner = winner_of(scored, feature)
    write = score_format(grown, scored, winner)
    rivals = [c for c in scored.candidates if c.drawn and c is not winner]
    before, after = write(scored.impurity), write(winner.impurity)
    change = f"falls from {before} to {bold(after)}"
    if before == after:
        change = f"stays at {bold(after)}, but a later question may gain from it"
    if tied := [c.feature for c in rivals if c.tied]:
        return (
            f"{listed([feature, *tied], 4)} {bold('tie')}: {grown.score} {change}. "
            f"A tie goes to {tie_winner(grown)}, {bold(feature)}."
            + _not_drawn(scored, winner, brief=True)
        )
    if rivals:
        words = ("tighter", "tightest") if grown.table.is_regression else ("purer", "purest")
        better = words[len(rivals) > 1]
        lead = f"Of the {drawn} features drawn, {bold(feature)} leaves the {better} groups"
    elif drawn == 1:
        lead = f"{bold(feature)} is the only feature drawn, so it has no rival"
    else:
        lead = f"Of the {drawn} features drawn, only {bold(feature)} can split these draws"
    return f"{lead}: {grown.score} {change}.{_not_drawn(scored, winner)}"


def tie_winner(grown: Grown) -> str:
    """Which of several features with the same score a tree takes."""
    return "the first column" if _takes_column_order(grown) else "the one drawn first"


def _takes_column_order(grown: Grown) -> bool:
    everything = grown.forest.max_features_ == len(grown.table.columns)
    return everything and grown.settings.replace == "no" and grown.settings.sample == 100


def has_luck(grown: Grown) -> bool:
    """Without any, all the trees are the same."""
    numbers = len(grown.table.columns) > len(grown.table.categories)
    return not _takes_column_order(grown) or (grown.settings.cuts == "random" and numbers)


def node_split(grown: Grown, tree: Tree, step: NodeSplit) -> str:
    split, branches = step.split, step.split.branches
    lead = f"The node {bold('splits')} on {bold(step.feature)}"
    if len(branches) > 2:
        parts = [
            f"{b.group.draws:,} {branch_label(grown.table, split, i)}"
            for i, b in enumerate(branches)
        ]
        return f"{lead}, with a branch for each value. The draws go their ways: {listed(parts, 4)}."
    left, right = (branch.group.draws for branch in branches)
    return (
        f"{lead}. The {count(left, 'draw')} where {condition(grown.table, split, 0)} "
        f"{verb(left, 'goes', 'go')} left, and the other {right:,} {verb(right, 'goes', 'go')} "
        f"right. {_same_answers(grown, tree, step) or 'Each group is a new node.'}"
    )


def _same_answers(grown: Grown, tree: Tree, step: NodeSplit) -> str | None:
    """A last split that changes no answer looks like a mistake."""
    table = grown.table
    children, before = list(tree.children(step.node)), tree.group(step.node).impurity
    answers = {tree.answer(child) for child in children}
    if table.is_regression or len(answers) > 1 or not tree.is_leaf[children].all():
        return None
    write = grown.score_format([before, step.split.impurity])
    if write(before) == write(step.split.impurity):
        return None
    return (
        f"{capital(grown.score)} falls from {write(before)} to {write(step.split.impurity)}, "
        f"though both sides will answer {table.answer_text(*answers)}: it rewards purer groups."
    )


def leaf_made(grown: Grown, tree: Tree, step: LeafMade) -> str:
    answer = bold(grown.table.answer_text(step.answer))
    number = int(tree.is_leaf[: step.node + 1].sum())
    lead = f"At {where(grown.table, tree, step.node)}, {why_it_stops(grown, step)}"
    leaf = (
        f"It becomes {bold(f'leaf {number}')}" if step.node else f"The tree is one {bold('leaf')}"
    )
    if step.tie:
        return f"{lead}. {leaf}: a {bold('tie')}, won by {answer} as {TIE_RULES[step.tie]}."
    if step.reason == "pure":
        return f"{lead}. {leaf}, which answers {answer}."
    basis = "their mean" if grown.table.is_regression else "the commonest class"
    return f"{lead}. {leaf}, which answers with {basis}: {answer}."


def why_it_stops(grown: Grown, step: LeafMade) -> str:
    settings, draws = grown.settings, step.group.draws
    if step.reason == "pure":
        if draws == 1:
            return "there is just one draw, so nothing is left to sort"
        value = grown.table.answer_text(step.answer)
        return f"{'both' if draws == 2 else f'all {draws:,}'} draws are {value}: the node is pure"
    open_to_it = "no feature" if settings.draw == "split" else "no feature open to it"
    # Random cuts, or a short pool of features, can miss a split that the leaf size would allow.
    splits = (
        "any split"
        if (settings.draw, settings.cuts) == ("split", "best")
        else "each split on offer"
    )
    return {
        "unsplittable": f"the draws are mixed, but {open_to_it} tells them apart",
        "max_depth": f"the depth limit of {settings.depth} is reached",
        "min_samples_leaf": f"{splits} leaves under {settings.leaf} different rows on a side",
        "max_leaf_nodes": f"the limit of {settings.leaves} leaves allows no further split",
        "unrecorded": "one of its limits stops it, though scikit-learn does not record which",
        "pruned": f"the branch that grew gained no more than α = {settings.prune:g} for each "
        "leaf it added, so it is pruned",
    }[step.reason]


def _not_drawn(scored: SplitsScored, winner: Candidate, brief: bool = False) -> str:
    others = sorted((c for c in scored.candidates if not c.drawn), key=lambda c: c.impurity)
    better = [candidate.feature for candidate in others if beats(candidate, winner)]
    if better:
        missed = f" {listed(better, 2)} would have done better, but "
        missed += f"{verb(len(better), 'was', 'were')} not drawn."
        return missed if brief else f"{missed} That is how the trees come to differ."
    return " No undrawn feature would have done better." if others and not brief else ""
