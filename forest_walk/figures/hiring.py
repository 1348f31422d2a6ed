"""How often a panel's majority is right, as the panel grows."""

from forest_walk.figures.chart import Spec, axis, figure, line, points, rule, share_axis
from forest_walk.palette import role
from forest_walk.summaries.hiring import MOST_VOTERS, majority_accuracy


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
