"""A hiring panel: a majority beats its members only where their mistakes differ."""

from functools import partial

from forest_walk.figures.chart import chart
from forest_walk.figures.hiring import accuracy_by_panel_size
from forest_walk.markup import bold, el
from forest_walk.pictures.crowds import block_key, interview_grid
from forest_walk.pictures.panels import aside, figure_line, panel
from forest_walk.scenes.why.experiment import Experiment, question_panel, read_dial
from forest_walk.summaries.gap import Gap
from forest_walk.summaries.hiring import MOST_VOTERS, interviews, majority_accuracy
from forest_walk.visit import Visit
from forest_walk.words.numbers import percent
from forest_walk.words.phrases import count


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
