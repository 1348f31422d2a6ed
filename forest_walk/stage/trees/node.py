"""One node of a tree in detail: its words, its size, and its box."""

from typing import Literal, NamedTuple

from forest_core import Group, Split
from forest_walk.forests.grown import Grown
from forest_walk.memo import memo
from forest_walk.stage.pictures.pixels import pointer
from forest_walk.stage.pictures.tokens import answer_style, counts_text, glyph
from forest_walk.stage.trees.layout import NODE_HEIGHT, Drawable, shortened, text_width
from forest_walk.stage.words.rules import branch_label, question
from forest_walk.text.markup import Content, Html, el, join
from forest_walk.text.phrases import capital, count

_TITLE, _SMALL = 14, 12.5  # font sizes
_NARROWEST, _WIDEST = 74, 190
_WIDEST_DETAIL = 112
_POINTER = 36

State = Literal["done", "waiting", "ghost"]


class _Face(NamedTuple):
    """A node's words."""

    title: str
    undecided_title: str
    detail: Html
    undecided_detail: Html
    label: str
    box_width: int
    width: int  # with the label
    pointer: Html | None  # to the pixel that it asks about


def node_width(grown: Grown, tree: Drawable, node: int) -> int:
    """The room that it needs across, with its branch's label."""
    return _face(grown, tree, node).width


@memo(1024)
def node_box(grown: Grown, tree: Drawable, node: int, state: State, folded: bool) -> Html:
    face, top = _face(grown, tree, node), -NODE_HEIGHT // 2

    def outline(shift: int) -> Html:
        left, width = -face.box_width / 2 + shift, face.box_width - 2 * shift
        return el("rect.box", x=left, y=top + shift, width=width, height=NODE_HEIGHT, rx=8)

    if state == "ghost":
        return el("g", el("title", "Still to come"), outline(0))
    title = face.title if state == "done" else face.undecided_title
    group = tree.group(node)
    about = f"{count(group.draws, 'draw')}, {count(len(group.rows), 'different row')}"
    if not grown.table.is_regression:
        about += f": {counts_text(grown, group)}"
    indent = _POINTER if face.pointer and state == "done" else 0
    words = [
        el("text.title", shortened(title, _TITLE, _WIDEST - 14), y=top + 18),
        _bar(grown, group, face.box_width - 16 - indent, top + 24),
        el("text.detail", face.detail if state == "done" else face.undecided_detail, y=top + 45),
    ]
    if indent:
        left = 5 - face.box_width / 2
        pixel = el("svg", face.pointer, x=left, y=-indent / 2, width=indent, height=indent)
        words = [pixel, el("g", words, transform=f"translate({indent / 2})")]
    return el(
        "g",
        el("title", f"{face.label}{' → ' * bool(node)}{title} ({about}){' Folded.' * folded}"),
        [outline(8), outline(4)] if folded else None,
        outline(0),
        el("text.label", shortened(face.label, _SMALL, _WIDEST), y=top - 4),
        words,
    )


def _bar(grown: Grown, group: Group, width: float, y: float) -> Content:
    """The classes' shares, or for regression where the mean lies on the target's range."""
    table = grown.table
    if group.mean is not None:
        low, high = table.target_range
        share = (group.mean - low) / (high - low) if high > low else 0.5
        parts = [("grey4", share), ("track", 1 - share)]
    else:
        counts = grown.counts(group)
        parts = [(answer_style(table, c), n / group.draws) for c, n in counts.items() if n]
    left, pieces = -width / 2, []
    for style, share in parts:
        size = f"{max(0.0, share * width):.1f}"
        pieces.append(el("rect.share", cls=style, x=f"{left:.1f}", y=y, width=size, height=7))
        left += share * width
    return pieces


@memo(4)
def _split(tree: Drawable, node: int) -> Split | None:
    """Each of its children asks for it, and there may be a thousand."""
    return tree.split(node)


@memo(1024)
def _face(grown: Grown, tree: Drawable, node: int) -> _Face:
    table, group, split = grown.table, tree.group(node), _split(tree, node)
    undecided = f"{capital(grown.score)} {grown.score_text(group.impurity)}"
    if table.is_regression:
        undecided = f"Mean {table.answer_text(group.mean)}"
        detail = _size(grown, group)
        drawn: Content = detail
    else:
        detail, drawn = _class_detail(grown, group)
    title = question(table, split) if split else table.answer_text(tree.answer(node))
    title = table.short(title, table.target)
    label = ""
    if node and (above := _split(tree, parent := int(tree.parent[node]))):
        label = branch_label(grown.table, above, tree.children(parent).index(node))
    widths = [text_width(title, _TITLE) * 1.04, text_width(undecided, _TITLE)]
    box = min(_WIDEST, int(max(_NARROWEST, 10 + max(*widths, text_width(detail, _SMALL)))))
    pixel = pointer(table, split.feature) if split else None
    box += _POINTER * bool(pixel)
    width = max(box, min(_WIDEST, int(text_width(label, _SMALL))))
    # Under the title "No medal", "1 No medal" would only stutter.
    final = _size(grown, group) if detail == f"{group.draws:,} {title}" else drawn
    return _Face(title, undecided, join(final), join(drawn), label, box, width, pixel)


def _size(grown: Grown, group: Group) -> str:
    """A lone tree that takes every row once has made no draws to speak of."""
    settings = grown.settings
    plain = (settings.trees, settings.replace, settings.sample) == (1, "no", 100)
    return count(group.draws, grown.table.story.noun if plain else "draw")


def _class_detail(grown: Grown, group: Group) -> tuple[str, Content]:
    """The fullest account of the classes that fits, as text and as it is drawn."""
    table, counts = grown.table, {label: n for label, n in grown.counts(group).items() if n}
    named = [counts_text(grown, group), " · ".join(f"{n:,} {c}" for c, n in counts.items())]
    options: list[tuple[str, Content]] = [(text, text) for text in named]

    def mark(label: object, draws: int) -> Content:
        return el("tspan.mark", glyph(table, label), cls=answer_style(table, label)), f" {draws:,}"

    # "W" stands in for a class's mark, which is about as wide.
    marks = [[mark(label, n), "  "] for label, n in counts.items()]
    options.append(("  ".join(f"W {n:,}" for n in counts.values()), marks))
    # Failing that, the largest class, so that the bar's hues are never the only clue.
    most, among = max(counts, key=counts.__getitem__), f" of {group.draws:,}"
    options.append((f"W {counts[most]:,}{among}", [mark(most, counts[most]), among]))
    fitting = (option for option in options if text_width(option[0], _SMALL) <= _WIDEST_DETAIL)
    return next(fitting, options[-1])
