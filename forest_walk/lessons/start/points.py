"""The screens on the plane: the promise, one tree's mistakes, a crowd's, and the vote."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forest_walk.lessons.start.moons import (
    POINTS,
    TREES,
    field,
    moons,
    point_marks,
    regions,
    small_map,
)
from forest_walk.lessons.start.screen import Place, Shown, caption, choice_row
from forest_walk.stage.controls import slider
from forest_walk.text.markup import Html, bold, classes, el, join
from forest_walk.text.phrases import count

_GUESSES = {"0": "None", "10": "About 10", "30": "About 30"}
GUESSES = (*_GUESSES, "show")
CROWDS = ("copies", "different")
_SIZES = (1, 3, 5, 9, 15, 25, 51, TREES)
STOPS = tuple(str(stop) for stop in range(1, len(_SIZES) + 1))
_SHOWN, _CROWD = 6, 5


def promise(place: Place) -> Shown:
    maps = [
        el("div", el("small", f"Tree {tree + 1}"), small_map(regions(range(tree, tree + 1), True)))
        for tree in range(_SHOWN)
    ]
    starts = [100 * (tree + 0.5) / _SHOWN for tree in range(_SHOWN)]
    curves = "".join(
        f"M{x:.1f} 0C{x:.1f} 70 {35 + 0.3 * x:.1f} 30 {35 + 0.3 * x:.1f} 100" for x in starts
    )
    threads = el(
        "svg.threads", el("path", d=curves), viewBox="0 0 100 100", preserveAspectRatio="none"
    )
    said = "Blue and orange points. Each tree parts them with a jagged border, the vote smoothly."
    together = field(
        regions(range(TREES)), point_marks(moons().seen), f"{TREES} trees, voting", said
    )
    return Shown(
        "Every tree is a little wrong. Together they do better.",
        "Grow one tree, break it, and mend it with a crowd. It takes six minutes.",
        join(el("div.members", el("div", maps), threads, aria_hidden="true"), together),
    )


def memorising(place: Place) -> Shown:
    seen, new, lone, _ = moons()
    choices = choice_row(el("span", "Your guess"), place.choices(_GUESSES))
    if place.pick is None:
        right = int((lone.predict(seen.columns) == seen.target_values).sum())
        label = f"{right} of {POINTS} right"
        return Shown(
            "A tree memorises, flukes and all.",
            "Each example is now a point. Each question cuts the map, and the shade is the tree’s "
            "answer. It boxes in every odd point. "
            f"{bold(f'How many of {POINTS} new ones will it get wrong?')}",
            field(regions(), point_marks(seen), label, f"One tree’s boxes: {label}"),
            choices,
            ("Show new points", "show"),
        )
    wrong = _lone_mistakes()
    nearest = min(_GUESSES, key=lambda guess: abs(int(guess) - wrong.sum()))
    label = f"{wrong.sum()} of {POINTS} new points wrong"
    return Shown(
        f"On new points, it gets {wrong.sum()} wrong.",
        "Good guess. "
        * (place.pick == nearest)
        + "Ringed points lie in the wrong shade. The tree bent its borders to fit flukes, and "
        f"flukes do not repeat. That is {bold('overfitting')}.",
        field(regions(), point_marks(new, wrong), label, f"One tree’s boxes: {label}"),
        choices,
    )


def differing(place: Place) -> Shown:
    data, copies = moons(), place.pick != "different"
    own = data.wrong(data.forest.votes(data.new.columns))[:, :_CROWD].T
    tricky = np.flatnonzero(own.any(axis=0) | _lone_mistakes())
    tricky = tricky[np.argsort(-own.sum(axis=0)[tricky], kind="stable")]
    members = np.tile(_lone_mistakes(), (_CROWD, 1)) if copies else own
    voted = _lone_mistakes() if copies else _mistakes_by_size()[_CROWD - 1]

    def line(name: str, trees: range, wrong: NDArray[Any], cls: str = "") -> Html:
        cells = [el("i", cls=classes(wrong=missed)) for missed in wrong[tricky]]
        return el(
            "div",
            small_map(regions(None if copies else trees, True)),
            el("span", name),
            el("div.misses-of", cells),
            el("span", el("b", int(wrong.sum())), " wrong"),
            cls=cls,
        )

    picture = el(
        "div.voters",
        [line(f"Tree {t + 1}", range(t, t + 1), wrong) for t, wrong in enumerate(members)],
        line("Their vote", range(_CROWD), voted, "voted"),
        caption("Each column is a new point that some tree misses. Solid bars are mistakes."),
    )
    labels = {"copies": f"{_CROWD} copies", "different": f"{_CROWD} different trees"}
    choices = place.choices(labels, "copies" if copies else None)
    if copies:
        return Shown(
            "A crowd of copies is no wiser.",
            f"Let {_CROWD} copies of that tree vote. They all slip on the same points, so the "
            f"majority still gets {bold(voted.sum())} wrong.",
            picture,
            choices,
            ("Use different trees", "different"),
        )
    return Shown(
        "A crowd helps only if its members differ.",
        f"These trees make about {members.sum() / _CROWD:.0f} mistakes each, but often on "
        f"different points, where they are outvoted. The majority gets {bold(voted.sum())} wrong.",
        picture,
        choices,
    )


def voting(place: Place) -> Shown:
    stop = int(place.pick or 1)
    size = _SIZES[stop - 1]
    wrong, trees = _mistakes_by_size()[size - 1], count(size, "tree")
    along = slider("pick", stop, 1, len(_SIZES), "How many trees vote", place.to(None), steps=True)
    label = f"{wrong.sum()} of {POINTS} new points wrong"
    picture = field(regions(range(size)), point_marks(moons().new, wrong), label, label)
    choices = choice_row(el("span", "Trees"), along, el("b", size))
    if size == 1:
        text = (
            "Back on the map, this tree drew its rows, and one of the two measurements for each "
            f"question. Alone it gets {wrong.sum()} wrong. {bold('Add more')}, and let the "
            "majority colour each spot."
        )
        return Shown("Now let them vote.", text, picture, choices, ("Add trees", STOPS[-1]))
    return Shown(
        "The boxes melt into a boundary.",
        f"Each tree’s flukes are outvoted, and faint colour means a close vote. {trees} get "
        f"{bold(wrong.sum())} wrong, where the tree that memorised got {_lone_mistakes().sum()}.",
        picture,
        choices,
    )


@cache
def _lone_mistakes() -> NDArray[np.bool_]:
    return moons().wrong(moons().lone.predict(moons().new.columns))


@cache
def _mistakes_by_size() -> NDArray[np.bool_]:
    """(trees, new points)"""
    return moons().wrong(moons().forest.predict_by_size(moons().new.columns)).T
