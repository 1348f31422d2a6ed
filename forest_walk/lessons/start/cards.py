"""The tennis days as weather cards, and the questions that sort them."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from forest_core import Group, Split, Tree
from forest_walk.stage.pictures.tokens import answer_style
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, classes, el

# A value as a word for the weather. A split is worded by the first of these that it singles out.
_WORDS = {
    "Overcast": "Overcast",
    "Sunny": "Sunny",
    "Rain": "Rainy",
    "Hot": "Hot",
    "Mild": "Mild",
    "Cool": "Cool",
    "High": "Humid",
    "Strong": "Windy",
}
_LACKING = {"Normal": "Not humid", "Weak": "Not windy"}
_CLOUD = "M7 {}a4 4 0 0 1-.6-7.95a5.8 5.8 0 0 1 11.2-.9a4.45 4.45 0 0 1-.1 8.85z"
_SKIES = {  # a shape to fill, and lines to draw
    "Sunny": (
        "M12 7.4a4.6 4.6 0 1 0 .01 0z",
        "M12 1.5v2.6M12 19.9v2.6M1.5 12h2.6M19.9 12h2.6M4.6 4.6l1.8 1.8M17.6 17.6l1.8 1.8"
        "M4.6 19.4l1.8-1.8M17.6 6.4l1.8-1.8",
    ),
    "Overcast": (_CLOUD.format(18.5), ""),
    "Rain": (_CLOUD.format(15), "M8 18l-1.2 4M12.6 18l-1.2 4M17.2 18l-1.2 4"),
}


class Question(NamedTuple):
    word: str  # such as "Humid"
    yes: int  # the branch that answers yes


class Limb(NamedTuple):
    """What hangs below one answer to a question."""

    content: Html
    width: int  # in cards
    days: int
    lit: bool = False


def question_of(split: Split) -> Question:
    singled_out = {branch.categories: at for at, branch in enumerate(split.branches)}
    return next(Question(w, singled_out[v,]) for v, w in _WORDS.items() if (v,) in singled_out)


def day_card(
    table: Table, row: int, about: Sequence[Hashable] = (), cls: str = "", **attributes: object
) -> Html:
    """It shows its sky, and in words the features that it is `about`."""
    label = table.target_values[row]
    attributes = {"data_key": f"day-{row}"} | attributes
    style = f"{answer_style(table, label)} {cls}"
    return _card(table.row_name(row), table.row(row), label, about, style, attributes)


def new_day_card(table: Table, said: str | None, about: Sequence[Hashable] = ()) -> Html:
    cells: Mapping[Any, str] = table.story.case
    return _card(table.story.case_name, cells, said or "?", about, "new", {"data_key": "day-new"})


def _card(
    name: str,
    cells: Mapping[Hashable, str],
    label: str,
    about: Sequence[Hashable],
    style: str,
    attributes: Mapping[str, Any],
) -> Html:
    shape, lines = _SKIES[cells["Outlook"]]
    sky = el("svg", el("path", d=shape), el("path.rays", d=lines), viewBox="0 0 24 24")
    words = _WORDS | _LACKING if len(about) == 1 else _WORDS
    weather = [el("span", words[cells[f]]) for f in about if cells[f] in words]
    every = ", ".join((_WORDS | _LACKING)[value] for value in cells.values())
    return el(
        "i.token.day",
        el("small", name),
        sky,
        el("span.weather", weather) if about else None,
        el("b", label),
        cls=f"{style} {cells['Outlook'].lower()} {classes(full=len(about) > 1)}",
        role="img",
        aria_label=f"{name}, {every}. Tennis: {label}",
        **attributes,
    )


def pile(cards: Sequence[Html], across: int, *below: Content) -> Html:
    return el("div.heap-of-days", el("div.days", cards, style=f"--across:{across}"), below)


def in_class_order(table: Table, group: Group) -> list[int]:
    return sorted(group.rows.tolist(), key=lambda row: table.classes[table.target_values[row]])


def fork(split: Split, limbs: Sequence[Limb], total: int, now: bool = False) -> Limb:
    """A question over its limbs, which come in the order of its branches. Yes goes left."""
    word, yes = question_of(split)
    ordered, width = [limbs[yes], limbs[1 - yes]], sum(limb.width for limb in limbs)
    middles = 50 * ordered[0].width / width, 100 - 50 * ordered[1].width / width
    lines, labels = [], []
    for limb, x, label in zip(ordered, middles, ("yes", "no"), strict=True):
        thickness = f"stroke-width:{0.15 + 0.9 * limb.days / total:.2f}em"
        curve = f"M50 0C50 70 {x:.1f} 20 {x:.1f} 100"
        lines.append(el("path", d=curve, style=thickness, cls=classes(lit=limb.lit)))
        labels.append(el("small", label, style=f"left:{(50 + 2 * x) / 3:.1f}%"))
    curves = el("svg", lines, viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden="true")
    lit = any(limb.lit for limb in limbs)
    below = [
        el("div", limb.content, style=f"flex:{limb.width}", role="group", aria_label=f"{word}? {a}")
        for limb, a in zip(ordered, ("Yes", "No"), strict=True)
    ]
    content = el(
        "div.fork",
        el("strong.asked", f"{word}?", cls=classes(lit=lit or now)),
        el("div.limbs", curves, labels, aria_hidden="true"),
        el("div.twigs", below),
    )
    return Limb(content, width, sum(limb.days for limb in limbs), lit)


def whole_tree(tree: Tree, cards_at: Callable[[int], list[Html]], path: Collection[int]) -> Html:
    """Each leaf is a column of its days."""

    def limb(node: int) -> Limb:
        if split := tree.split(node):
            return fork(split, [limb(child) for child in tree.children(node)], tree.group(0).draws)
        return Limb(pile(cards_at(node), 1), 1, tree.group(node).draws, node in path)

    levels = f"--levels:{tree.depth.max()}"
    return el("div.day-tree", limb(0).content, style=levels)
