"""Why ordinary cuts make a staircase of a slanted border, and a forest whose cuts may slant."""

from dataclasses import replace
from functools import cache

import numpy as np

from forest_core import ForestClassifier
from forest_walk.forests.gap import SEEDS
from forest_walk.lessons.plane import turning
from forest_walk.lessons.plane.setup import Setup
from forest_walk.lessons.plane.turning import ANGLES, DIRECTIONS, Cloud, turned_tree
from forest_walk.stage.charts.chart import axis, chart, figure, grip, line, points, rule
from forest_walk.stage.controls import button, over_chart, scrubber, slider
from forest_walk.stage.guessing import Guess, after_a_guess, band
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, figure_line, panel
from forest_walk.stage.pictures.grids import borders
from forest_walk.stage.pictures.regions import shaded
from forest_walk.stage.pictures.scatter import SHAPE, cell_places, scatter
from forest_walk.stage.tabbed import Slide, Tab, unsuited
from forest_walk.stage.trial_notes import RUN_AGAIN, new_seed
from forest_walk.stage.words.findings import by_sign, error_sign, mean_error, with_spread
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.phrases import count

_STRENGTH, _GAP = 0.4, 5
_clean_diagonal = cache(lambda: turning.diagonal(0))


def slanted_view(setup: Setup, tab: Tab) -> Slide:
    # The lesson's own tables show no clean slant, so they give way unless they are asked for.
    usual = "diagonal" if setup.settings.data in ("moons", "diagonal") else "table"
    source = tab.visit.link.choice("points", ("diagonal", "table"), usual)
    if source == "table" and len(setup.plane.table.classes) < 2:
        return unsuited(tab, "It needs points of two classes or more.", ["diagonal"])
    cloud = _clean_diagonal() if source == "diagonal" else turning.cloud_of(setup.plane.numbered)
    chosen = None if source == usual else source

    def show() -> Slide:
        forests = tab.visit.link.take_if("of", "forest") or tab.at_end
        slide = _forests(setup, tab, cloud, chosen) if forests else _turning(tab, cloud, chosen)
        other = "table" if source == "diagonal" else "diagonal"
        link = tab.to(**{**slide.values, "points": None if other == usual else other})
        switch = button(
            "Use the table’s points" if other == "table" else "Use a clean diagonal", link
        )
        return replace(slide, controls=[slide.controls, switch])

    return after_a_guess(tab, show, lambda: _guess(cloud))


def _cuts(cloud: Cloud, degrees: int) -> int:
    return turned_tree(cloud, degrees).leaves - 1


def _guess(cloud: Cloud) -> Guess:
    picture = _picture(cloud, None, "Points of each class")
    return Guess(
        "A tree asks about one feature at a time, so each cut is level or upright.",
        "How many cuts will it need to part these points?",
        ["One", "2 to 5", "6 or more"],
        band(_cuts(cloud, 0), 2, 6),
        panel("The points", "a clean diagonal parts them" if cloud.noise == 0 else None, picture),
    )


def _turning(tab: Tab, cloud: Cloud, chosen: str | None) -> Slide:
    asked = tab.visit.link.integer("turn", 0, ANGLES[-1])
    turn = min(ANGLES, key=lambda angle: abs(angle - asked))
    cuts = {angle: _cuts(cloud, angle) for angle in ANGLES}
    best, base = min(cuts, key=cuts.__getitem__), tab.to(points=chosen)
    said = turned_tree(cloud, turn).forest.predict(2 * cell_places() - 1).reshape(SHAPE)
    ground = shaded(said, np.ones(SHAPE), _STRENGTH, _GAP), el("path.border", d=borders(said))
    narration = (
        f"Turned by {turn}°, the very same points take {bold(count(cuts[turn], 'cut'))}, against "
        f"{cuts[0]:,} as they were. A tree cares which way the axes happen to point."
    )
    if turn == 0:
        narration = (
            f"This tree takes {bold(count(cuts[0], 'cut'))}. Each is level or upright, so a border "
            f"that slants can only be followed by a {bold('staircase')}."
        )
    where = f"Turned by {turn}°"
    spec = figure(
        [
            line(cuts, cuts.values(), role("ink")),
            points([turn], [cuts[turn]], color=role("accent"), size=16),
        ],
        axis("Turn", range=[0, ANGLES[-1]], ticksuffix="°", dtick=15, showgrid=False),
        axis("Cuts needed", range=[0, 1.25 * max(cuts.values()) + 1]),
        shapes=[rule("x", turn, role("accent"), "solid", 3)],
        annotations=[grip(min(max(turn, 6), 84), 0.94)],
    )
    handle = over_chart("turn", turn, (0, ANGLES[-1]), where, base, ANGLES)
    onward = "Let the cuts slant", tab.to(points=chosen, of="forest")
    return Slide(
        values={"points": chosen, "turn": turn, "of": None},
        narration=narration,
        panels=[
            panel("One tree’s regions", where.lower(), _picture(cloud.turned(turn), ground, where)),
            panel("Cuts at every angle", None, chart(spec, "The cuts needed at each turn", handle)),
        ],
        columns="1 1",
        controls=scrubber(where, slider("turn", turn, 0, ANGLES[-1], where, base, ANGLES)),
        next=("Turn the points", tab.to(points=chosen, turn=best)) if turn == 0 < best else onward,
        back=tab.to(points=chosen, turn=0) if turn else None,
    )


def _forests(setup: Setup, tab: Tab, cloud: Cloud, chosen: str | None) -> Slide:
    settings, table = setup.settings, cloud.table()
    angles, errors = turning.directions(settings.seed), turning.errors(cloud, settings)
    panels = []
    for title, used, error in (
        ("An ordinary forest", angles[:2], errors[0]),
        (f"With {DIRECTIONS} random directions too", angles, errors[1]),
    ):
        forest = turning.forest_along(cloud, used, settings)
        assert isinstance(forest, ForestClassifier)
        cells = turning.along(2 * cell_places() - 1, used)
        said, shares = forest.predict(cells).reshape(SHAPE), np.sort(forest.predict_proba(cells))
        lead = (shares[:, -1] - shares[:, -2]).round(9).reshape(SHAPE)
        ground = shaded(said, lead, _STRENGTH, _GAP), el("path.border", d=borders(said))
        score = figure_line(with_spread(table, error), f"error on new points, over {SEEDS} samples")
        how = "Each direction is one more column." if len(used) > 2 else "It has the two columns."
        foot = el("div.plane-swing", score, aside(how))
        panels.append(panel(title, None, _picture(cloud, ground, title), foot=foot))
    verdict = by_sign(
        error_sign(table, errors[1].against(errors[0])),
        "Here slanted cuts do better. The price is that a question no longer names one feature.",
        "Here that gap could be luck.",
        "Here slanted cuts do worse.",
    )
    best = min(ANGLES, key=lambda angle: _cuts(cloud, angle))
    values = {"points": chosen, "of": "forest"}
    return Slide(
        values=values,
        narration=f"On new points the ordinary forest has error {mean_error(table, errors[0])}, "
        f"and the slanted one {mean_error(table, errors[1])}. {verdict}",
        panels=panels,
        columns="1 1",
        controls=[
            el("div.scrubber"),
            button(RUN_AGAIN, tab.to(**values, seed=new_seed(tab.visit))),
        ],
        back=tab.to(points=chosen, turn=best),
    )


def _picture(cloud: Cloud, ground: Content, said: str) -> Html:
    return scatter((cloud.places + 1) / 2, cloud.hues, ground, said)
