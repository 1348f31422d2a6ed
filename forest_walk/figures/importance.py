"""What one shuffled column costs each tree."""

from collections.abc import Hashable

from forest_walk.figures.chart import Spec, axis, count_axis, figure, points, rule
from forest_walk.palette import role
from forest_walk.summaries.importance import Measures


def rise_by_tree(measures: Measures, feature: Hashable, now: int, only_now: bool) -> Spec:
    """In the units of `words.importance.rise_text`."""
    regression = measures.grown.table.is_regression
    scale, by_tree = 1 if regression else 100, measures.permutation.by_tree[feature]
    rises = {tree: scale * float(by_tree[tree]) for tree in measures.permutation.trees}
    low, high = min(0, *rises.values()), max(0, *rises.values())
    room = (high - low) / 10 or 1
    trees, grey = [tree + 1 for tree in rises], role("edge" if only_now else "muted")
    traces = [
        points(trees, rises.values(), "a tree", color=grey, size=7),
        points([now + 1], [rises[now]], f"tree {now + 1}", color=role("accent"), size=13),
    ]
    shapes = [rule("y", 0, role("muted"), "solid", 1)]
    if not only_now:
        shapes.append(rule("y", scale * measures.permutation.scores[feature], role("ink"), width=2))
    up = axis("Rise" if regression else "Rise (points)", range=[low - room, high + room])
    across = count_axis("Tree", measures.grown.settings.trees)
    return figure(traces, across, up | {"hoverformat": ".3g"}, shapes=shapes)
