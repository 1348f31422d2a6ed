"""The splits that the learner has chosen, as `splits` holds them in the link."""

import re
from urllib.parse import urlencode

from forest_walk.forests.excerpt import within_budget
from forest_walk.forests.grown import Grown
from forest_walk.forests.plain_tree import unlimited
from forest_walk.forests.same_split import place_among
from forest_walk.forests.settings import Settings
from forest_walk.lessons.tree.own_tree import OwnTree, Pick, own_tree
from forest_walk.link_reader import LinkReader
from forest_walk.stage.tabbed import drop_if_stale
from forest_walk.tables.table import Table
from forest_walk.visits.visit import Visit

MOST_SPLITS = 40
_NUMBERING = ("leaf", "branches", "score")  # the settings that a cut's number depends on

Picks = tuple[Pick, ...]


def written(table: Table, picks: Picks) -> str | None:
    """Such as "1.1.2_3.4.1": node, feature and cut for each split, all counted from 1."""
    features = list(table.columns)
    return "_".join(f"{n + 1}.{features.index(f) + 1}.{c + 1}" for n, f, c in picks) or None


def numbering(settings: Settings) -> str:
    return urlencode({name: getattr(settings, name) for name in _NUMBERING})


def read_picks(visit: Visit) -> Picks:
    drop_if_stale(visit, "splits", "made")
    link, table, settings = visit.link, within_budget(visit.table), visit.settings
    text, was = link.text("splits"), link.text("was")
    if not text:
        return ()
    full, parts = unlimited(table, settings), text.split("_")
    if was in (None, numbering(settings)):
        picks = _parsed(parts, full).picks
    else:
        before = Settings.read(LinkReader(f"?{was}"), settings.data, settings.noise, table)
        picks = _renumbered(_parsed(parts, unlimited(table, before)), full)
    if len(picks) < len(parts):  # said even after a change of settings, since work is lost
        link.notes.append(f"Split {len(picks) + 1} cannot be made, so your tree stops before it.")
    return picks


def _parsed(parts: list[str], full: Grown) -> OwnTree:
    """As far as they can be made."""
    tree, features = own_tree(full, ()), list(full.table.columns)
    for part in parts[:MOST_SPLITS]:
        if not re.fullmatch(r"\d{1,6}(\.\d{1,6}){2}", part):
            break
        node, column, cut = (int(number) - 1 for number in part.split("."))
        if node not in range(len(tree)) or column not in range(len(features)):
            break
        if not tree.can_split(node) or cut not in range(len(tree.splits(node, features[column]))):
            break
        tree = own_tree(full, (*tree.picks, Pick(node, features[column], cut)))
    return tree


def _renumbered(before: OwnTree, full: Grown) -> Picks:
    """The same splits under other settings, as far as those allow them."""
    tree = own_tree(full, ())
    for pick in before.picks:
        split = before.splits(pick.node, pick.feature)[pick.cut]
        if (cut := place_among(tree.splits(pick.node, pick.feature), split)) is None:
            break
        tree = own_tree(full, (*tree.picks, pick._replace(cut=cut)))
    return tree.picks
