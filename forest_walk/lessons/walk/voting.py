"""A case travels down every tree, and the tally builds."""

from functools import partial

from forest_core import Verdict
from forest_walk.lessons.walk.walk import Shot, Walk
from forest_walk.questions.pictures import covered
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import aside, definitions, heading, panel
from forest_walk.stage.pictures.tokens import answer
from forest_walk.stage.pictures.votes import asked, case_card, mean_shares, route, tally
from forest_walk.stage.timeline import Position
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.thumbnail import ballot_cards, tree_cards
from forest_walk.stage.words.verdicts import outcome
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.phrases import capital, count, listed

_MOST_CARDS = 15


def case_shot(walk: Walk) -> Shot:
    case, trees = walk.visit.case, walk.visit.settings.trees
    gives = f"Then that tree casts one {bold('vote')}."
    if walk.visit.settings.voting == "soft":
        gives = "Then that tree gives each class’s share in that leaf."
    elif walk.table.is_regression:
        gives = "Then that tree gives a number."
    narration = (
        f"The forest is grown. Now for our {bold('case')}, {case.name}. It will answer each "
        f"tree’s questions until it reaches a leaf. {gives}"
    )
    forest = tree_cards(walk.grown, range(min(trees, _MOST_CARDS)), partial(_ballot_link, walk))
    return Shot(
        narration,
        [
            walk.case_panel(case_card(walk.table, case), foot=definitions("Case")),
            tally_panel(walk, 0, None),
            panel("The forest", _shown(trees), forest),
        ],
    )


def ballot_shot(walk: Walk) -> Shot:
    grown, table, case, index = walk.grown, walk.table, walk.visit.case, walk.moment.subject
    ballots = grown.ballots(case)
    ballot, so_far = ballots[index], grown.verdict(case, range(index + 1))
    features = list(dict.fromkeys(feature for _, feature, _, _ in asked(grown, ballot)))
    name, says = f"Tree {index + 1}", bold(table.answer_text(ballot.vote))
    vote = {
        (True, False): f"{name} asks about {listed(features, 4)}, and votes {says}.",
        (True, True): f"{name} asks about {listed(features, 4)}, and answers {says}.",
        (False, False): f"{name} is one leaf, so it just votes {says}.",
        (False, True): f"{name} is one leaf, so it just answers {says}.",
    }[bool(features), table.is_regression]
    if table.is_regression:
        standing = f"The mean so far is {table.answer_text(so_far.answer)}."
    else:
        votes = grown.tally(ballots[: index + 1])
        standing = f"So far: {listed((f'{n:,} for {c}' for c, n in votes.items() if n), 4)}."
    tallied = tally_panel(walk, index + 1, so_far)
    if walk.ask != "no" and index + 1 == len(ballots):
        # The full tally would answer the question that comes next.
        standing, tallied = "That was the last tree.", panel("The tally", None, covered())
    view = TreeView(focus=ballot.path[-1], path=ballot.path)
    panels = [
        walk.case_panel(
            el(
                "div.questioned",
                case_card(table, case, lit=features),
                heading(f"Tree {index + 1} asks"),
                route(grown, ballot, case),
                cls=_density(len(case.cells), max(len(other.path) for other in ballots)),
            ),
        ),
        tallied,
        walk.tree_panel(index, view),
    ]
    narration = f"{vote} {standing}"
    return Shot(narration, panels[-1:] if walk.zoomed else panels)


def verdict_shot(walk: Walk) -> Shot:
    grown, table, case = walk.grown, walk.table, walk.visit.case
    verdict, ballots = grown.verdict(case), grown.ballots(case)
    narration = f"{outcome(grown, verdict)} That is the forest’s answer for {case.name}."
    if not verdict.tie and not table.is_regression and len({b.vote for b in ballots}) > 1:
        narration += " The trees disagree because each had its own luck."
    hard = not table.is_regression and grown.settings.voting == "hard"
    left = walk.case_panel(
        case_card(table, case, answer(table, verdict.answer)),
        mean_shares(grown, verdict) if verdict.tie and hard else None,
        foot=anchor("a.deeper", walk.visit.to("vote"), "Go deeper: change the case"),
    )
    cards = ballot_cards(grown, ballots[:_MOST_CARDS], partial(_ballot_link, walk))
    right = panel(f"{capital(case.name)} in every tree", _shown(len(ballots)), cards)
    return Shot(narration, [left, tally_panel(walk, len(ballots), verdict, final=True), right])


def tally_panel(walk: Walk, voted: int, verdict: Verdict | None, final: bool = False) -> Html:
    grown, table = walk.grown, walk.table
    result = None
    if final and verdict:
        answered = el("span.result", answer(table, verdict.answer), data_verdict=True)
        result = el("p.compare", "The forest says", answered, data_focus=True)
    rule = definitions("Tie" if final and verdict and verdict.tie else "Vote")
    if table.is_regression:
        rule = aside("Each dot is one tree’s answer. The forest’s answer is their mean, the line.")
    elif grown.settings.voting == "soft":
        rule = definitions("Leaf share")
    return panel(
        "The tally",
        f"{voted:,} of {count(grown.settings.trees, 'tree')}",
        tally(grown, grown.ballots(walk.visit.case)[:voted], verdict),
        result,
        foot=rule,
    )


def _density(features: int, longest_path: int) -> str:
    """It goes by the longest path in any tree, so that the panel keeps its look between trees."""
    packed = features + longest_path > 14
    return classes(packed=packed, tight=packed and features / 2 + longest_path > 15)


def _ballot_link(walk: Walk, tree: int) -> str:
    position = Position(walk.timeline.vote, tree + 1)
    return walk.approach(position) if position > walk.position else walk.link(position)


def _shown(trees: int) -> str:
    return count(trees, "tree") if trees <= _MOST_CARDS else f"the first {_MOST_CARDS} of {trees:,}"
