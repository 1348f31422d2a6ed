"""A hiring panel: a majority beats its members only where their mistakes differ."""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from forest_walk.forests.gap import Gap
from forest_walk.lessons.why.experiment import Experiment, question_panel, read_dial
from forest_walk.lessons.why.pictures import blocks
from forest_walk.stage.charts.chart import Spec, axis, chart, figure, line, points, rule, share_axis
from forest_walk.stage.palette import role
from forest_walk.stage.panels import aside, figure_line, panel
from forest_walk.stage.pictures.findings import block_key
from forest_walk.text.markup import Html, bold, classes, el
from forest_walk.text.numbers import percent
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit

MOST_VOTERS = 25
CANDIDATES = 30


def crowd(visit: Visit) -> Experiment:
    dials = [
        read_dial(visit, "voters", range(1, MOST_VOTERS + 1, 2), 11, "Interviewers: {}".format),
        read_dial(visit, "skill", range(30, 96, 5), 70, "Each is right {}% of the time".format),
        read_dial(
            visit, "copying", range(0, 101, 10), 80, "Calls that the like-minded copy: {}%".format
        ),
    ]
    voters, skill, copying = dials[0].value, dials[1].value / 100, dials[2].value / 100
    panels = {"Independent": 0.0, "Like-minded": copying}
    apart, alike = (majority_accuracy(voters, skill, share) for share in panels.values())
    grids = question_panel(
        "When is a crowd wiser than its members?",
        "a made-up hiring panel",
        block_key(
            (0, "a right call"),
            (2, "a wrong call · a row for each interviewer, a column for each candidate"),
        ),
        [
            interview_grid(name, interviews(voters, skill, share, visit.settings.seed))
            for name, share in panels.items()
        ],
        foot=aside(
            f"On {percent(copying)} of their calls the like-minded repeat one shared opinion, "
            f"itself right {percent(skill)} of the time. So each is as good as an independent."
        ),
    )
    long_run = panel(
        "In the long run",
        "exact chances of a right call",
        el(
            "div.figures",
            figure_line(percent(skill), "one interviewer"),
            figure_line(percent(apart, 1), "independent majority", "independent"),
            figure_line(percent(alike, 1), "like-minded majority", "like-minded"),
        ),
        chart(
            accuracy_by_panel_size(voters, skill, copying),
            "The majority’s accuracy against the size of the panel",
        ),
        foot=aside("In a forest, each tree is an interviewer and each new case a candidate."),
    )
    narration = (
        f"With {count(voters, 'interviewer')}, each right {percent(skill)} of the time, an "
        f"independent majority is right {bold(percent(apart, 1))} of the time, and a like-minded "
        f"one {bold(percent(alike, 1))}. {_moral(voters, skill, copying, apart, alike)}"
    )
    return Experiment(narration, [grids, long_run], "58 42", dials)


def _moral(voters: int, skill: float, copying: float, apart: float, alike: float) -> str:
    write = partial(percent, places=1)
    if voters == 1:
        return "One interviewer is no crowd: add some."
    if (gain := Gap(apart, skill).sign(write)) < 0:
        return "Voting does not rescue members who are worse than chance."
    if not gain:
        return "A crowd of coin tosses is still a coin toss."
    if not copying:
        return "Nobody copies, so both panels are independent."
    if not Gap(apart, alike).sign(write):
        return "So little copying hardly shows. Try more."
    return "A crowd gains when its members make different mistakes."


def accuracy_by_panel_size(voters: int, skill: float, copying: float) -> Spec:
    sizes, traces = range(1, MOST_VOTERS + 1, 2), []
    for name, share, colour, dash in [
        ("Independent", 0.0, "ink", "solid"),
        ("Like-minded", copying, "muted", "dash"),
    ]:
        curve = [majority_accuracy(size, skill, share) for size in sizes]
        now = points([voters], [curve[voters // 2]], color=role("accent"), size=13)
        traces += [line(sizes, curve, role(colour), name, dash), now | {"showlegend": False}]
    low, high = (0.5, 1.0) if skill > 0.5 else (0.0, 0.5 + 0.5 * (skill == 0.5))
    return figure(
        traces,
        axis("Interviewers", tickvals=list(sizes[::2]), showgrid=False),
        share_axis("Majority right") | {"range": [low - 0.02, high + 0.02], "hoverformat": ".1%"},
        legend=True,
        shapes=[rule("x", voters, role("accent"), "solid", 1) | {"layer": "below"}],
    )


def majority_accuracy(voters: int, skill: float, copying: float) -> float:
    """Exact, for an odd number of voters."""
    alone = (1 - copying) * skill
    return skill * _most_right(voters, alone + copying) + (1 - skill) * _most_right(voters, alone)


def interviews(voters: int, skill: float, copying: float, seed: int) -> NDArray[np.bool_]:
    """(voters, candidates): who judged rightly. The luck stays put as the settings move."""
    random = np.random.RandomState(seed)
    common = random.rand(CANDIDATES) < skill
    own, copies = random.rand(2, MOST_VOTERS, CANDIDATES)[:, :voters]
    return np.where(copies < copying, common, own < skill)


def majority_right(right: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(right.mean(axis=0) > 0.5)


def _most_right(voters: int, chance: float) -> float:
    return sum(
        comb(voters, right) * chance**right * (1 - chance) ** (voters - right)
        for right in range(voters // 2 + 1, voters + 1)
    )


def interview_grid(name: str, right: NDArray[np.bool_]) -> Html:
    """An interviewer a row, a candidate a column, and the majority's verdicts beneath."""
    majority = majority_right(right)
    marks = [el("i", "✓" if good else "✗", cls=classes(wrong=not good)) for good in majority]
    score = f"majority right on {majority.sum()} of these {len(majority)}"
    return el(
        "div.why-interviews",
        el("p", el("strong", name), " ", el("span", score)),
        el("small", count(len(right), "interviewer")),
        blocks(np.where(right, 0, 2)),
        el("small", "Majority"),
        el("div.why-majority", marks),
    )
