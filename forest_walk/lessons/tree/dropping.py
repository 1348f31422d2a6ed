"""Drop one row, grow the tree again, and see how much of it changes."""

from itertools import groupby

from forest_walk.forests.case import Case
from forest_walk.forests.grown import Subject
from forest_walk.forests.plain_tree import PlainTree, plain_tree
from forest_walk.lessons.tree.changes import (
    Parting,
    changes_without,
    depths_changed,
    unmatched,
    without_row,
)
from forest_walk.stage.controls import anchor
from forest_walk.stage.panels import heading, panel
from forest_walk.stage.pictures.tokens import answer, token
from forest_walk.stage.pictures.votes import case_card
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.panel import framed, read_opened, room_of
from forest_walk.stage.words.rules import cut_label
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.phrases import capital, count

_ROOM = room_of(480)
_STEPS = 3  # Next shows the rows that change the tree highest up


def dropping_view(tab: Tab) -> Slide:
    table = tab.table
    whole = plain_tree(table, tab.visit.settings)
    depths = depths_changed(whole)
    stops = list(depths)[:_STEPS]
    row = tab.visit.link.integer("row", 1, len(table), stops[-tab.at_end] + 1) - 1
    other = without_row(whole, row)
    changes = list(changes_without(whole, row))
    gone, new = unmatched(whole, row)
    values = {
        "row": row + 1,
        "left": read_opened(tab, "left", whole.tree(0)),
        "right": read_opened(tab, "right", other.tree(0)),
    }

    def side(grown: PlainTree, name: str, title: str, tops: list[int], new: set[int]) -> Html:
        tree, opened = grown.tree(0), values[name]
        focus = opened - 1 if opened else next(iter(tops), None)
        about = count(grown.leaves, "leaf") + " · dashed: changed" * bool(tops)
        view = TreeView(focus=focus, marked=new.union(tops))
        return framed(
            grown, tree, title, about, view, lambda n: tab.to(**values | {name: n}), _ROOM
        )

    at = stops.index(row) if row in stops else len(stops)
    after = stops[at + 1] if at + 1 < len(stops) else None
    label = f"Drag to drop any {table.story.noun}: now {row + 1:,} of {len(table):,}"
    return Slide(
        values=values,
        narration=_narration(tab, whole, other, row, changes),
        panels=[
            _rows_panel(tab, depths, row),
            side(whole, "left", f"All {len(table):,}", [c.first for c in changes], gone),
            side(
                other, "right", f"Without {table.row_name(row)}", [c.second for c in changes], new
            ),
        ],
        columns="29 50 50",
        spare=0,
        controls=tab.stepper("row", row + 1, range(1, len(table) + 1), label),
        next=None if after is None else (f"Drop {table.row_name(after)}", tab.to(row=after + 1)),
        back=tab.to(row=stops[at - 1] + 1) if at else None,
        lasting={},
        subject=Subject.of(whole, "the tree on all the rows"),
    )


def _narration(
    tab: Tab, whole: PlainTree, other: PlainTree, row: int, changes: list[Parting]
) -> str:
    table, case = tab.table, tab.visit.case
    was, now = (table.answer_text(grown.ballots(case)[0].vote) for grown in (whole, other))
    ending = f"{capital(case.name)} still gets {was}."
    if was != now:
        ending = f"The answer for {case.name} goes from {bold(was)} to {bold(now)}."
    name = bold(table.row_name(row))
    if not changes:
        same = bold("just as before")
        return f"Without {name}, every question sorts the other rows {same}. {ending}"
    first, second = changes[0]
    depth = int(whole.tree(0).depth[first])
    place = f"a node at depth {depth}" if depth else bold("the root itself")
    before, after = whole.tree(0).split(first), other.tree(0).split(second)
    if before and after and before.feature == after.feature:
        cut = cut_label(tab.table, after)[:40]
        what = f"Without {name}, {place} splits {after.feature} another way ({cut})."
    elif before and after:
        what = (
            f"Without {name}, {place} asks about {bold(after.feature)} instead of "
            f"{bold(before.feature)}."
        )
    elif before:
        what = (
            f"Without {name}, {place} stops asking about {bold(before.feature)} and becomes a leaf."
        )
    else:
        what = f"Without {name}, {place} stops being a leaf."
    new = sum(bool(other.tree(0).is_leaf[node]) for node in unmatched(whole, row)[1])
    regrouped = f" The regrown tree has {count(other.leaves, 'leaf')}, with {bold(new)} new."
    return f"{what}{regrouped * bool(new)} {ending}"


def _rows_panel(tab: Tab, depths: dict[int, int | None], now: int) -> Html:
    table = tab.table

    def effect(row: int) -> str:
        depth = depths[row]
        return "No change" if depth is None else "Changes a lower node" if depth else "New root"

    piles = [
        [heading(title), _tokens(tab, sorted(rows), now)] for title, rows in groupby(depths, effect)
    ]
    changing = sum(depth is not None for depth in depths.values())
    tried = count(len(depths), table.story.noun) + " tried at random" * (len(depths) < len(table))
    conclusion = f"Not one of the {tried} changes the tree: here it is steady."
    if changing:
        conclusion = (
            f"For {bold(f'{changing} of the {tried}')}, dropping just that one changes the tree. "
            "One tree is unsteady, so a forest averages many."
        )
    truth = answer(table, table.target_values[now])
    few = len(table.columns) <= 6
    card = case_card(table, Case.of_row(table, now), truth, brief=True) if few else None
    return panel(
        f"Drop one {table.story.noun}",
        "click any",
        el("div.one-routes", piles, card and [heading(capital(table.row_name(now))), card]),
        foot=el("p.one-conclusion", conclusion, data_conclusion=True),
    )


def _tokens(tab: Tab, rows: list[int], now: int) -> Html:
    links = [
        anchor("a", tab.to(row=row + 1), token(tab.table, row), cls=classes(now=row == now))
        for row in rows
    ]
    return el("div.tokens.one-rows", links)
