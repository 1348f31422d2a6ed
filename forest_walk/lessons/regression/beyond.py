"""Drag past the data: the forest's answer stops changing."""

import math

import numpy as np

from forest_walk.forests.case import Case
from forest_walk.forests.gap import gap_between
from forest_walk.forests.grown import Grown, Subject
from forest_walk.forests.one_feature import Slice, answers_at, staircases, without_end
from forest_walk.lessons.regression.along import Along, choice, feature_choice, limit_choice
from forest_walk.lessons.regression.charts import past_the_data
from forest_walk.stage.charts.chart import chart
from forest_walk.stage.controls import over_chart, select
from forest_walk.stage.panels import aside, definitions, figure_line, heading, panel
from forest_walk.stage.pictures.votes import tally
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.stage.words.findings import by_sign, error_sign, error_text
from forest_walk.text.markup import Content, Html, bold, el
from forest_walk.text.numbers import with_minus
from forest_walk.text.phrases import count, plural

_HIDDEN = {"none": "Nothing", "low": "The lowest quarter", "high": "The highest quarter"}


def beyond_view(along: Along, tab: Tab) -> Slide:
    link, (part, depth, _) = tab.visit.link, along
    end = link.choice("hide", _HIDDEN, "low" if tab.at_end else "none")
    seen, hidden = without_end(part, end)
    grown = seen.forest(tab.visit.settings, depth)
    stops = _stops(part)
    span = stops[0], stops[-1]
    usual, far = _usual_probe(part, stops, end), stops[-3]
    probe = link.number("value", *span, usual)
    x, answers = staircases(grown, *span)
    answer = float(grown.verdict(_case(part, probe)).answer)
    kept = {"hide": None if end == "none" else end}
    onward, back = None, tab.to() if (end, probe) != ("none", usual) else None
    if end == "none":
        onward = "Hide some data", tab.to(hide="low")
        if probe < far:
            onward = "Go further out", tab.to(value=far)
    else:
        back = tab.to(value=far)
    spec = past_the_data(seen, hidden, x, answers.mean(axis=1), (probe, answer))
    drag = over_chart("value", probe, span, "Drag along the feature", tab.to(**kept), stops)
    return Slide(
        values=kept | {"value": probe},
        narration=_narration(grown, seen, hidden, probe),
        panels=[
            panel(
                f"{part.table.target} from {part.feature} alone",
                None,
                chart(spec, "The forest’s answer, which is flat past the data", drag),
                how="drag anywhere on the chart",
            ),
            _answers_panel(grown, seen, hidden, probe),
        ],
        columns="68 32",
        controls=[
            el("div.scrubber"),
            choice("Hide from the forest", select("hide", _HIDDEN, end)),
            limit_choice(depth),
            feature_choice(part),
        ],
        next=onward,
        back=back,
        lasting=kept,
        subject=Subject.of(grown, "the forest on this one feature"),
        likely=[tab.to(**kept, value=s) for s in sorted(stops, key=lambda s: abs(s - probe))[:20]],
    )


def _stops(part: Slice) -> list[float]:
    """Round numbers that reach well past the data, but not below 0 if the data never do."""
    low, high = part.span
    reach = 0.6 * max(high - low, 1e-9 * abs(high), 1e-300)
    power = 10.0 ** math.floor(math.log10(reach / 12))
    gap = next(power * size for size in (5, 2, 1) if power * size <= reach / 12 or size == 1)
    start = max(low - reach, 0) if low > 0 else low - reach
    numbers = range(math.floor(start / gap), math.ceil((high + reach) / gap) + 1)
    return [float(f"{number * gap:.14g}") for number in numbers]


def _usual_probe(part: Slice, stops: list[float], end: str) -> float:
    """A little past the data, or out among the rows that are hidden."""
    low, high = part.span
    wanted = {"none": high + (high - low) / 8, "low": low, "high": high}[end]
    return min(stops, key=lambda stop: abs(stop - wanted))


def _case(part: Slice, value: float) -> Case:
    return Case("the probe", None, ((part.feature, value),), ())


def _narration(grown: Grown, seen: Slice, hidden: Slice, probe: float) -> str:
    text, noun, (low, high) = seen.whole.answer_text, seen.table.story.noun, seen.span
    edge = min(max(probe, low), high)
    here = text(grown.verdict(_case(seen, probe)).answer)
    lead = f"At {seen.feature} {bold(seen.text(probe))} the forest says {bold(here)}."
    if probe == edge:
        return (
            f"{lead} That is within its data, which run from {seen.text(low)} to "
            f"{seen.text(high)}. Now drag into the shade."
        )
    last = f"the {'highest' if probe > edge else 'lowest'} value it saw"
    lead += f" It says exactly the same at {seen.text(edge)}, {last}."
    if len(hidden.rows) and (hidden.x[0] > edge) == (probe > edge):
        return (
            f"{lead} The mean of the {count(len(hidden.rows), noun)} hidden on this side is "
            f"{bold(text(hidden.y.mean()))}. A forest {bold('does not extrapolate')} a trend."
        )
    return (
        f"{lead} Past the data every tree stays in its last leaf, so a forest "
        f"{bold('does not extrapolate')}."
    )


def _answers_panel(grown: Grown, seen: Slice, hidden: Slice, probe: float) -> Html:
    case, text = _case(seen, probe), seen.whole.answer_text
    verdict = grown.verdict(case)
    straight = float(seen.straight_line(np.array([probe]))[0])
    figures = [
        figure_line(text(verdict.answer), "the forest", "forest"),
        figure_line(with_minus(text(straight)), "a straight line", "line"),
    ]
    return panel(
        f"At {seen.text(probe)}",
        None,
        el(
            "div.one-figures",
            el("div.figures", figures),
            el("div", heading("Each tree’s answer"), tally(grown, grown.ballots(case), verdict)),
            _conclusion(grown, seen, hidden),
        ),
        foot=definitions("Extrapolation"),
    )


def _conclusion(grown: Grown, seen: Slice, hidden: Slice) -> Content:
    low, high = (seen.whole.answer_text(end) for end in (seen.y.min(), seen.y.max()))
    bounds = f"Every answer is a mean of values it saw, so it lies between {low} and {high}."
    if not len(hidden.rows):
        text = f"{bounds} A line carries on, for better or worse."
        return el("p.one-conclusion", text, data_conclusion=True)
    table, noun = seen.whole, seen.table.story.noun
    forest, straight = answers_at(grown, hidden.x).mean(axis=1), seen.straight_line(hidden.x)
    gap = gap_between((forest - hidden.y) ** 2, (straight - hidden.y) ** 2)
    verdict = by_sign(
        error_sign(table, gap),
        "Here staying flat does better.",
        "That gap could be luck.",
        "Staying flat costs it.",
    )
    text = (
        f"On the hidden {plural(noun)}, the forest’s squared error is "
        f"{bold(error_text(table, gap.figure))} and the line’s is "
        f"{bold(error_text(table, gap.rival))}. {verdict}"
    )
    return [
        el("p.one-conclusion", text, data_conclusion=True),
        aside(_tied(seen, hidden) or bounds),
    ]


def _tied(seen: Slice, hidden: Slice) -> str | None:
    """Why the rows hidden are not a quarter, if they are far from it."""
    rows = len(seen.rows) + len(hidden.rows)
    if abs(len(hidden.rows) - rows / 4) <= max(1, rows / 100):
        return None
    return (
        f"Rows with the same {seen.feature} stay together, so {len(hidden.rows):,} of the "
        f"{rows:,} are hidden, and not an exact quarter."
    )
