"""Questions about how one tree grows."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from forest_core import Candidate, Group, Split, Tree
from forest_walk.forests.grown import Grown
from forest_walk.questions.answers import Choice, Members, Number
from forest_walk.questions.question import Question, Slip, numbered
from forest_walk.stage.pictures.working import group_working
from forest_walk.stage.trees.layout import path_to
from forest_walk.stage.words.nodes import beats, mix, tie_winner
from forest_walk.stage.words.rules import branch_label, last_condition
from forest_walk.text import formulas
from forest_walk.text.markup import bold
from forest_walk.text.numbers import decimal
from forest_walk.text.phrases import count, listed, plural

_MOST_DRAWN, _MOST_CONTENDERS = 3, 4
_MOST_CONDITIONS = 3
_REPEATS = "You counted each row once. A row that was drawn twice counts twice."


def left_out_rows(grown: Grown, index: int) -> Question:
    counts, noun = grown.tree(index).draw_counts, grown.table.story.noun
    out, drawn, repeated = (
        frozenset(np.flatnonzero(mask).tolist()) for mask in (counts == 0, counts > 0, counts > 1)
    )
    slips = [Slip("in-bag", drawn, "Those are the ones it drew. Out of bag means never drawn.")]
    if repeated:
        slips += [
            Slip("repeats", repeated, "Those are the repeats. Out of bag means never drawn."),
            Slip(
                "none",
                frozenset(),
                "Each repeat takes up a draw, so some rows never came up. Which?",
            ),
        ]
    return Question(
        kind="left-out",
        prompt=f"Tree {index + 1} made {count(int(counts.sum()), 'draw')} from a table of "
        f"{count(len(counts), noun)}. {bold(f'Which {plural(noun)} are out of bag')} "
        "for this tree?",
        form=Members(noun, len(counts)),
        right=[out],
        slips=slips,
        hint=f"Go through the numbers 1 to {len(counts)}, and look for each among the draws.",
        working=[
            f"Drawn at least once: {numbered(noun, drawn)}.",
            f"That is {len(drawn)} of {len(counts)}, which leaves {len(out)} never drawn.",
        ],
        conclusion=f"Out of bag: {bold(numbered(noun, out))}.",
    )


def node_gini(grown: Grown, index: int, node: int) -> Question:
    tree = grown.tree(index)
    group = tree.group(node)
    gini, shares = formulas.gini(group), [Fraction(n, group.draws) for n in group.counts if n]
    return Question(
        kind="gini",
        prompt=f"In tree {index + 1}, {_whole_way(grown, tree, node)} holds the draws shown. "
        f"{bold('What is its Gini?')}",
        form=Number(),
        right=[gini],
        slips=[
            Slip("repeats", _gini_of_rows(grown, group), _REPEATS),
            Slip("no-minus", 1 - gini, "That is the sum of the squared shares. Take it from 1."),
            Slip(
                "minority",
                1 - max(shares),
                "That is the share outside the largest class. Gini squares every class’s share.",
            ),
            Slip("half", gini / 2, "That is half of it: a pair can differ in either order."),
            Slip(
                "entropy",
                -sum(float(share) * np.log2(float(share)) for share in shares),
                "That is the entropy. Gini uses squares, not logarithms.",
            ),
        ],
        hint="Count the draws of each class, repeats included. Square each class’s share, and "
        "take the squares from 1.",
        working=[
            f"Count every draw, repeats too: {mix(grown, group)}, so {group.draws} in all.",
            group_working(grown, group),
        ],
        conclusion=f"Its Gini is {bold(gini)} ({decimal(gini)}).",
    )


def split_gini(grown: Grown, index: int, node: int, split: Split) -> Question:
    tree, groups = grown.tree(index), [branch.group for branch in split.branches]
    score, ginis = formulas.weighted_gini(split), [formulas.gini(group) for group in groups]
    before, rows = formulas.gini(tree.group(node)), sum(len(group.rows) for group in groups)
    weigh = "Weight each by its share of the draws: a large group matters more."
    once = sum(Fraction(len(g.rows), rows) * _gini_of_rows(grown, g) for g in groups)
    by_rows = sum(Fraction(len(g.rows), rows) * formulas.gini(g) for g in groups)
    terms = formulas.weighted_terms(split, ginis)
    return Question(
        kind="weighted",
        prompt=f"In tree {index + 1}, {_whole_way(grown, tree, node)} tries this split on "
        f"{split.feature}. {bold('What is the split’s weighted Gini?')}",
        form=Number(),
        right=[score],
        slips=[
            Slip("unweighted", sum(ginis) / len(ginis), f"You averaged the groups alike. {weigh}"),
            Slip("added", sum(ginis), f"You left out the weights of the groups. {weigh}"),
            Slip("repeats", once, _REPEATS),
            Slip("row-weights", by_rows, "You weighted by different rows. Weights count draws."),
            Slip("gain", before - score, "That is the gain: the node’s Gini minus the answer."),
            Slip("parent", before, "That is the node’s Gini before the split. Score its groups."),
        ],
        hint="Work out each group’s Gini. Multiply it by that group’s share of the node’s draws, "
        "and add up.",
        working=[
            *(
                f"{branch_label(grown.table, split, at)} has {mix(grown, group)}.\n"
                + group_working(grown, group)
                for at, group in enumerate(groups)
            ),
            f"Weight each by its share of the draws:\n{terms}",
        ],
        conclusion=f"The weighted Gini is {bold(score)} ({decimal(score)}).",
    )


def contenders(grown: Grown, index: int, node: int) -> tuple[Candidate, list[Candidate]]:
    """The winner, and as many candidates as can be compared by eye, in the order drawn."""
    tree = grown.tree(index)
    candidates, taken = tree.candidates(node), tree.split(node)
    winner = next(c for c in candidates if taken and c.feature == taken.feature)
    drawn = [winner, *(c for c in candidates if c.drawn and c is not winner)][:_MOST_DRAWN]
    undrawn = sorted((c for c in candidates if not c.drawn), key=lambda c: c.impurity)
    most = _MOST_CONTENDERS if len(grown.table) <= 20 else _MOST_DRAWN
    return winner, sorted([*drawn, *undrawn][:most], key=candidates.index)


def winning_split(grown: Grown, index: int, node: int) -> Question:
    winner, shown = contenders(grown, index, node)
    drawn = [candidate for candidate in shown if candidate.drawn]
    best = [c.feature for c in drawn if c is winner or c.tied]
    write = grown.score_format(c.impurity for c in drawn if not c.tied)
    conclusion = f"{bold(winner.feature)} wins, with {write(winner.impurity)}."
    if len(best) > 1:
        conclusion = (
            f"{listed(map(bold, best))} tie at {write(winner.impurity)}, so each is right. "
            f"The tree takes {tie_winner(grown)}, {winner.feature}."
        )
    undrawn = [candidate.feature for candidate in shown if not candidate.drawn]
    barred = f"{listed(undrawn)} were not drawn, so cannot win."
    if len(undrawn) == 1:
        barred = f"{undrawn[0]} was not drawn, so cannot win."
    return Question(
        kind="winner",
        prompt=f"In tree {index + 1}, {_whole_way(grown, grown.tree(index), node)} needs a "
        "question, and features have been drawn for it. "
        f"{bold(f'Which split wins, by {grown.score}?')}",
        form=Choice([str(candidate.feature) for candidate in shown]),
        right=[str(feature) for feature in best],
        slips=_losing_slips(grown, winner, shown),
        hint=f"Only drawn features compete. Weight each group’s {grown.score} by its share of the "
        "draws, and add up. The lowest wins.",
        working=[
            f"{bold(c.feature)}: {' | '.join(mix(grown, b.group) for b in c.branches)}.\n"
            + formulas.weighted_formula(c, write)
            for c in drawn
        ]
        + [barred] * bool(undrawn),
        conclusion=conclusion,
    )


def _losing_slips(grown: Grown, winner: Candidate, shown: Sequence[Candidate]) -> list[Slip]:
    def unweighted(candidate: Candidate) -> float:
        return round(float(np.mean([b.group.impurity for b in candidate.branches])), 12)

    slips = []
    for candidate in shown:
        name = str(candidate.feature)
        if not candidate.drawn:
            kind, why = "undrawn", f"{name} was not drawn."
            if beats(candidate, winner):
                kind, why = "best-undrawn", f"{name} would score lower, but it was not drawn."
            slips.append(Slip(kind, name, f"{why} Only drawn features compete at a node."))
        elif unweighted(candidate) < unweighted(winner):
            why = f"{name} looks better only if the groups count alike. Weight them by their draws."
            slips.append(Slip("unweighted", name, why))
        else:
            why = f"Another drawn feature scores lower than {name}. The lowest {grown.score} wins."
            slips.append(Slip("higher", name, why))
    return slips


def _whole_way(grown: Grown, tree: Tree, node: int) -> str:
    """Every condition from the root down, or none: the last alone would pick out other rows."""
    way = path_to(tree, node)[1:]
    if len(way) > _MOST_CONDITIONS:
        return f"this node, {len(way)} questions down,"
    conditions = " and then ".join(last_condition(grown.table, tree, step) for step in way)
    return f"the node where {conditions}" if way else "the root"


def _gini_of_rows(grown: Grown, group: Group) -> Fraction:
    """Wrong on purpose: it ignores how often each row was drawn."""
    counts = tuple(Counter(grown.table.target_values[group.rows]).values())
    return formulas.gini(Group(group.rows, len(group.rows), counts, None, 0.0))
