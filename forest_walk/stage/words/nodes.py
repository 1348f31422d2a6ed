"""Narration of what happens at a node."""

from collections.abc import Hashable

from forest_core import Candidate, FeaturesDrawn, Group, LeafMade, NodeSplit, SplitsScored, Tree
from forest_walk.forests.grown import Grown
from forest_walk.stage.words.rules import branch_label, condition, last_condition
from forest_walk.stage.words.verdicts import tie_break
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import Digits
from forest_walk.text.phrases import capital, count, listed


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
    score, held = bold(grown.score_text(group.impurity)), mix(grown, group)
    start = f"All {group.draws:,} draws start in the tree’s top node, the {bold('root')}: {held}."
    if group.draws == 1:
        start = f"The one draw starts in the tree’s top node, the {bold('root')}: {held}."
    measure = f"{name} measures how mixed a node is: {score}."
    if grown.table.is_regression:
        measure = f"{name} measures how spread out a node is: {score}."
    aim = "Questions will push it towards 0." if len(tree) > 1 else "0 would mean all alike."
    return f"{start} {measure} {aim if group.impurity else 'There is nothing to sort.'}"


def features_drawn(grown: Grown, tree: Tree, step: FeaturesDrawn) -> str:
    place, total = where(grown.table, tree, step.node), len(grown.table.columns)
    first = step.features[: len(step.features) - step.extra]
    names = listed(map(bold, first), 4)
    if step.extra:
        vain = f"At {place}, we draw {names}, but none of them can split these draws."
        if len(first) == 1:
            vain = f"At {place}, we draw {names}, but it cannot split these draws."
        return f"{vain} So we keep drawing until one can: {bold(step.features[-1])}."
    if grown.settings.draw == "tree":
        return f"At {place}, the tree may use the features it drew once for all its nodes: {names}."
    if len(step.features) == total:
        return f"At {place}, every feature is in play, so none can be missed: {names}."
    if grown.settings.draw == "unused":
        return (
            f"At {place}, we draw {len(first)} of the {count(len(step.pool), 'feature')} "
            f"not yet used on this path: {names}."
        )
    rule = "Only these may be asked about here."
    if step.node:
        rule = "Every node draws afresh, from all of them."
    elif len(first) == 1:
        rule = "Only this one may be asked about here."
    return f"At {place}, we draw {len(first)} of the {total} features at random: {names}. {rule}"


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
    name, score = bold(feature), capital(grown.score)
    change = f"{score} falls from {before} to {bold(after)}."
    if before == after:
        change = f"{score} stays at {bold(after)}, but a later question may gain from it."
    if tied := [c.feature for c in rivals if c.tied]:
        return (
            f"{listed([feature, *tied], 4)} {bold('tie')} for the best score. {change} "
            f"A tie goes to {tie_winner(grown)}, {name}.{_not_drawn(scored, winner, brief=True)}"
        )
    if drawn == 1:
        lead = f"{name} is the only feature drawn, so it has no rival."
    elif not rivals:
        lead = f"Of the {drawn} features drawn, only {name} can split these draws."
    elif grown.table.is_regression:
        lead = f"Of the {drawn} features drawn, {name} leaves the tightest groups."
    else:
        lead = f"Of the {drawn} features drawn, {name} leaves the purest groups."
    return f"{lead} {change}{_not_drawn(scored, winner)}"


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
    lead = f"The node {bold('splits')} on {bold(step.feature)}."
    if len(branches) > 2:
        parts = [
            f"{b.group.draws:,} {branch_label(grown.table, split, i)}"
            for i, b in enumerate(branches)
        ]
        return f"{lead} The draws take a branch for each value: {listed(parts, 4)}."
    left, right = (branch.group.draws for branch in branches)
    return (
        f"{lead} To the left: the {count(left, 'draw')} where {condition(grown.table, split, 0)}. "
        f"To the right: the other {right:,}. "
        f"{_same_answers(grown, tree, step) or 'Each group is a new node.'}"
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
    leaf = f"At {where(grown.table, tree, step.node)}, we stop and make {bold(f'leaf {number}')}."
    if not step.node:
        leaf = f"The tree is one {bold('leaf')}."
    if step.tie:
        says = f"The leaf’s classes {bold('tie')}. {tie_break(step.tie, answer)}"
    elif step.reason == "pure":
        says = f"The leaf answers {answer}."
    elif grown.table.is_regression:
        says = f"The leaf answers with the mean of its draws: {answer}."
    else:
        says = f"The leaf answers with the commonest class: {answer}."
    return f"{leaf} {why_it_stops(grown, step)} {says}"


def why_it_stops(grown: Grown, step: LeafMade) -> str:
    settings, draws = grown.settings, step.group.draws
    value, fewest = grown.table.answer_text(step.answer), settings.leaf
    reasons = {
        "pure": {
            1: "There is just one draw, so nothing is left to sort.",
            2: f"Both draws are {value}: the node is pure.",
        }.get(draws, f"All {draws:,} draws are {value}: the node is pure."),
        "unsplittable": "The draws are mixed, but no feature tells them apart.",
        "max_depth": f"The depth limit of {settings.depth} is reached.",
        "min_samples_leaf": f"Any split leaves under {fewest} different rows on a side.",
        "max_leaf_nodes": f"The limit of {settings.leaves} leaves allows no further split.",
        "unrecorded": "One of its limits stops it, though scikit-learn does not record which.",
        "pruned": f"The branch that grew gained no more than α = {settings.prune:g} for each "
        "leaf it added, so it is pruned.",
    }
    # A short pool of features, or random cuts, can miss a split that is there to be had.
    if settings.draw != "split":
        reasons["unsplittable"] = "The draws are mixed, but no feature open to it tells them apart."
    if (settings.draw, settings.cuts) != ("split", "best"):
        reasons["min_samples_leaf"] = (
            f"Each split on offer leaves under {fewest} different rows on a side."
        )
    return reasons[step.reason]


def _not_drawn(scored: SplitsScored, winner: Candidate, brief: bool = False) -> str:
    others = sorted((c for c in scored.candidates if not c.drawn), key=lambda c: c.impurity)
    better = [candidate.feature for candidate in others if beats(candidate, winner)]
    if better:
        missed = f" {listed(better, 2)} would have done better, but were not drawn."
        if len(better) == 1:
            missed = f" {better[0]} would have done better, but was not drawn."
        return missed if brief else f"{missed} That is how the trees come to differ."
    return " No undrawn feature would have done better." if others and not brief else ""
