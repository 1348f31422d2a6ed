"""The waterfall, and for pictures a map of what pushes up and what pushes down."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

from forest_walk.lessons.explain.asking import Asking
from forest_walk.stage.panels import aside
from forest_walk.stage.pictures.pixels import board
from forest_walk.text.markup import Content, Html, classes, el, join


def waterfall(
    asking: Asking, start: str, names: Sequence[Content], totals: Iterable[float], end: str
) -> Html:
    """`totals` has the start, and then the running total after each of `names`."""
    shown = [asking.rounded(total) for total in totals]
    low, high = min(shown), max(shown)
    if not asking.table.is_regression:
        low, high = Decimal(0), Decimal(100)

    def bar(a: Decimal, b: Decimal, cls: str) -> Html:
        left, width = ((length / (high - low or 1)) for length in (min(a, b) - low, abs(b - a)))
        return el("span.fall-track", el("i", cls=cls, style=f"left:{left:.2%};width:{width:.2%}"))

    def level(name: str, at: Decimal) -> Html:
        return el("li.level", el("span", name), bar(at, at, "mark"), el("b", asking.text(at)))

    moves = [
        el(
            "li",
            el("span", name),
            bar(a, b, classes(up=b > a, down=b < a)),
            el("b", asking.move(b - a)),
        )
        for name, (a, b) in zip(names, pairwise(shown), strict=True)
    ]
    return el(
        "ol.waterfall",
        level(start, shown[0]),
        moves,
        level(end, shown[-1]),
        style=f"--lines:{len(moves) + 2}",
    )


def push_map(
    asking: Asking,
    pushes: Mapping[Hashable, float],
    link: Callable[[Hashable], str] | None = None,
    lit: Hashable = None,
) -> Html:
    most = max(map(abs, pushes.values())) or 1

    def cell(name: Hashable) -> Html:
        size = asking.rounded(pushes.get(name, 0))
        strength = abs(pushes.get(name, 0)) / most if size else 0
        return el(
            "a" if link else "span",
            ("+" if size > 0 else "−") if strength > 0.1 else None,
            cls=classes(dark=strength > 0.5, lit=name == lit),
            style=f"--ink-share:{strength:.0%}",
            title=f"{name}: {asking.move(size)}",
            href=link and f"./{link(name)}",
        )

    said = "Each pixel, stronger if it moves the estimate more"
    key = aside(f"+ raises {asking.name}, and − lowers it.")
    return join(board(cell, role="group", aria_label=said), key)
