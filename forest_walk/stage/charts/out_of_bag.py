"""The out-of-bag error and its coverage, as trees are added."""

from forest_walk.forests.out_of_bag import OutOfBag
from forest_walk.stage.charts.chart import (
    Spec,
    axis,
    count_axis,
    figure,
    label,
    line,
    points,
    rule,
    share_axis,
)
from forest_walk.stage.palette import role


def error_by_size(test: OutOfBag) -> Spec:
    table, (errors, _) = test.grown.table, test.by_size
    shapes, notes = [], []
    top = max((error for error in errors if error), default=1.0)
    if test.error is not None:
        guess, baseline = test.baseline
        if baseline <= 2 * top:  # further off, it would flatten the curve
            top = max(top, baseline)
            text = f"always {table.answer_text(guess)}"
            away = "bottom" if baseline >= test.error else "top"  # from the curve's end
            edge = {"xref": "paper", "xanchor": "right", "yanchor": away}
            shapes = [rule("y", baseline, role("muted"), "dot", 1)]
            notes = [label(text, 1, baseline, role("muted"), **edge)]
    up = share_axis("Error", top * 1.15) | {"hoverformat": ".1%"}
    if table.is_regression:
        up = axis("Squared error", range=[0, top * 1.15])
    curve = line(range(1, len(errors) + 1), errors, role("ink"))
    return figure([curve], count_axis("Trees", len(errors)), up, shapes=shapes, annotations=notes)


def coverage_by_size(test: OutOfBag) -> Spec:
    _, coverage = test.by_size
    curve = line(range(1, len(coverage) + 1), coverage, role("muted"))
    return figure([curve], count_axis("Trees", len(coverage)), share_axis("Rows tested"))


def said_against_truth(test: OutOfBag) -> Spec:
    """Regression's stand-in for a confusion matrix."""
    table, every = test.grown.table, 1 + len(test.rows) // 1000
    ends = list(table.target_range)
    truth, said = table.target_values[test.rows][::every], test.answers[::every].astype(float)
    marks = points(truth, said, color=role("muted"), size=5, opacity=0.6)
    return figure(
        [line(ends, ends, role("ink"), dash="dash"), marks],
        axis(f"True {table.target}"),
        axis("Out-of-bag answer"),
    )
