"""The screens in which one tree is grown on the tennis days, and then upset."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

from forest_core import Group, Split
from forest_walk.forests.case import Case
from forest_walk.forests.plain_tree import PlainTree, plain_tree
from forest_walk.forests.settings import Settings
from forest_walk.lessons.start.cards import (
    Limb,
    day_card,
    fork,
    in_class_order,
    new_day_card,
    pile,
    question_of,
    whole_tree,
)
from forest_walk.lessons.start.screen import Place, Shown, caption, choice, choice_row
from forest_walk.stage.pictures.tokens import class_bar
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.text.formulas import impurity_formula, weighted_formula
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.phrases import capital, count

QUESTIONS = ("Outlook", "Temperature", "Humidity", "Wind")
CHANGES = ("1", "3", "9")  # the days whose answer can be changed
SETTINGS = Settings("tennis", STORIES["tennis"].seed, STORIES["tennis"].trees)


@cache
def tennis_tree(changed: int | None = None) -> PlainTree:
    """On all the days, or with the answer of one of them `changed`."""
    table = bundled_table("tennis")
    if changed is not None:
        answers = table.target_values.copy()
        answers[changed] = next(label for label in table.classes if label != answers[changed])
        table = replace(table, target_values=answers)
    return plain_tree(table, SETTINGS)


def first_questions() -> dict[str, Split]:
    """The best that each feature offers on all the days."""
    offers = {str(offer.feature): offer for offer in tennis_tree().tree(0).candidates(0)}
    return {name: offers[name] for name in QUESTIONS}


def asked(split: Split) -> str:
    return f"{question_of(split).word}?"


def meeting(place: Place) -> Shown:
    table = tennis_tree().table
    cards = [day_card(table, row, QUESTIONS) for row in range(len(table))]
    cards.append(new_day_card(table, place.guess and f"{place.guess}?", QUESTIONS))
    guesses = [choice(a, place.to(None, guess=a), a == place.guess) for a in table.classes]
    text = (
        f"Each card is a day: its weather, and whether tennis was played. Look for a pattern, and "
        f"{bold('make a guess')}."
    )
    if place.guess:
        text = f"You say {bold(place.guess)}. Let us see how a computer finds a rule in the cards."
    return Shown(
        f"Will there be tennis on {table.story.case_name}?",
        text,
        el("div.days.diary", cards),
        choice_row(el("span", "Your guess"), guesses),
    )


def sorting(place: Place) -> Shown:
    grown, splits = tennis_tree(), first_questions()
    headline, choices = "A good question sorts the days.", place.choices(_labels(splits))
    if place.pick is None:
        cards = [day_card(grown.table, row) for row in range(len(grown.table))]
        mixed = pile(cards, 7, caption(_mix(grown.tree(0).group(0))))
        text = f"We want Yes days in one pile and No days in the other. {bold('Try a question.')}"
        return Shown(headline, text, el("div.unsorted", mixed), choices, ("Show me", QUESTIONS[0]))
    split = splits[place.pick]
    settled = sum(branch.group.draws for branch in split.branches if not branch.group.impurity)
    name, rest = bold(asked(split)), len(grown.table) - settled
    text = f"{name} leaves both piles mixed. Can another question do better?"
    if settled:
        text = (
            f"{name} settles {count(settled, 'day')} at once. "
            f"The other {rest} need another question."
        )
    piles = _piles(split, [caption(_mix(branch.group)) for branch in split.branches])
    return Shown(headline, text, piles, choices)


def scoring(place: Place) -> Shown:
    grown, splits = tennis_tree(), first_questions()
    best = min(splits, key=lambda name: splits[name].impurity)
    name = place.pick or best
    split, write = splits[name], grown.score_format()
    meters = [
        [
            class_bar(grown.table, grown.counts(branch.group)),
            caption(f"Gini {bold(write(branch.group.impurity))}"),
            el("small.sum", impurity_formula("Gini", list(grown.counts(branch.group).values()))),
        ]
        for branch in split.branches
    ]
    yes = question_of(split).yes
    as_drawn = replace(split, branches=(split.branches[yes], split.branches[1 - yes]))
    total = caption(f"Average, by size: {weighted_formula(as_drawn, write)}")
    verdict = "That is lowest, so it wins." if name == best else f"{asked(splits[best])} beats it."
    labels = {n: [asked(s), " ", el("b", write(s.impurity))] for n, s in splits.items()}
    return Shown(
        "Gini measures the mix.",
        "It is the chance that two random picks from a pile differ: 0 if all are alike, 0.5 if "
        f"half-and-half. The piles of {bold(asked(split))} average {bold(write(split.impurity))}. "
        + verdict,
        _piles(split, meters, total),
        place.choices(labels, name),
    )


def finishing(place: Place) -> Shown:
    grown = tennis_tree()
    table, tree, name = grown.table, grown.tree(0), grown.table.story.case_name
    if place.pick is None:
        return Shown(
            "Keep asking, and you have a tree.",
            "Split each mixed pile by its best question, until every pile agrees. That is a "
            f"{bold('decision tree')}. Where will {name} land?",
            _tree(grown, waiting=new_day_card(table, None, QUESTIONS)),
            then=(f"Drop {name} in", "drop"),
        )
    (ballot,) = grown.ballots(Case.usual(table))
    answers = []
    for node, child in pairwise(ballot.path):
        word, yes = question_of(_split_at(grown, node))
        answers.append(f"{word}? {'Yes' if child == tree.children(node)[yes] else 'No'}.")
    yours = {None: "", ballot.vote: " So did you."}.get(place.guess, f" You said {place.guess}.")
    return Shown(
        f"The tree says {ballot.vote}.",
        f"{' '.join(answers)} {capital(name)} lands on a {bold(ballot.vote)} pile, so that is "
        f"the tree’s answer.{yours}",
        _tree(grown, ballot.path, ballot.vote),
    )


def changing(place: Place) -> Shown:
    before = tennis_tree()
    choices = place.choices({day: f"Change day {day}" for day in CHANGES})
    if place.pick is None:
        return Shown(
            "What if one card were wrong?",
            "Suppose that someone wrote down the wrong answer for a single day. How much of the "
            f"tree would change? {bold('Try it.')}",
            _tree(before),
            choices,
            (f"Change day {CHANGES[0]}", CHANGES[0]),
        )
    row, days = int(place.pick) - 1, len(before.table)
    after, first = tennis_tree(row), asked(_split_at(before, 0))
    upsets = sum(asked(_split_at(tennis_tree(day), 0)) != first for day in range(days))
    return Shown(
        "Change one day, get another tree.",
        f"Day {place.pick} now says {after.table.target_values[row]}, and the tree has regrown "
        f"around it. One tree is {bold('jumpy')}: {upsets} of the {days} possible slips change "
        "even its first question.",
        _tree(after, changed=row),
        choices,
    )


def _split_at(grown: PlainTree, node: int) -> Split:
    split = grown.tree(0).split(node)
    assert split is not None
    return split


def _labels(splits: dict[str, Split]) -> dict[str, str]:
    return {name: asked(split) for name, split in splits.items()}


def _mix(group: Group) -> str:
    counts = {label: n for label, n in tennis_tree().counts(group).items() if n}
    if len(counts) == 1:
        return f"All {next(iter(counts))}: {bold('settled')}"
    return f"{', '.join(f'{n} {label}' for label, n in counts.items())}: mixed"


def _piles(split: Split, notes: list[Any], total: Content = None) -> Html:
    table, limbs = tennis_tree().table, []
    for branch, note in zip(split.branches, notes, strict=True):
        cards = [day_card(table, r, [split.feature]) for r in in_class_order(table, branch.group)]
        across = -(-len(cards) // 2)
        limbs.append(Limb(pile(cards, across, note), across, len(cards)))
    sorted_out = fork(split, limbs, len(table), now=True).content
    return el("div.sorted", sorted_out, total, cls=classes(scored=total))


def _tree(
    grown: PlainTree,
    path: tuple[int, ...] = (),
    said: str | None = None,
    changed: int | None = None,
    waiting: Html | None = None,
) -> Html:
    table, tree = grown.table, grown.tree(0)

    def cards_at(leaf: int) -> list[Html]:
        rows = tree.group(leaf).rows.tolist()
        cards = [day_card(table, row, cls=classes(slim=True, now=row == changed)) for row in rows]
        return [*cards, *[new_day_card(table, said)] * (leaf in path)]

    return el("div.tree-and-day", whole_tree(tree, cards_at, path), waiting)
