"""What a view hands to the page, and the parts that several views share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from forest_walk.forests.trials import Trial
from forest_walk.stage.panels import definitions, panel
from forest_walk.stage.trial_notes import larger_tables, scope
from forest_walk.text.markup import Content, Html, el, join
from forest_walk.text.phrases import count
from forest_walk.visits.visit import Visit


class Dial(NamedTuple):
    """One of a view's own values: a whole number in its link, and a slider in its footer."""

    name: str
    value: int
    stops: range
    default: int
    text: str


class Experiment(NamedTuple):
    narration: str
    panels: Sequence[Html]
    columns: str
    dials: Sequence[Dial] = ()


def read_dial(
    visit: Visit, name: str, stops: range, default: int, text: Callable[[int], str]
) -> Dial:
    given = visit.link.integer(name, stops[0], stops[-1], default)
    value = min(stops, key=lambda stop: abs(stop - given))
    if value != given:
        visit.link.note(f"“{name}={given}” is not on the slider, so {value} is used.")
    return Dial(name, value, stops, default, text(value))


def read_stop(visit: Visit, texts: Sequence[str], default: int) -> Dial:
    """A slider along a list. `default` counts from 0, and the link from 1."""
    stops = range(1, len(texts) + 1)
    return read_dial(visit, "stop", stops, stops[default], lambda stop: texts[stop - 1])


def depth_text(depth: int | None) -> str:
    return f"Depth limit: {depth or 'none'}{' (stumps)' * (depth == 1)}"


def trial_of(visit: Visit) -> Trial:
    return Trial.within_budget(visit.table, visit.settings)


def question_panel(
    question: str, subtitle: Content, *content: Content, foot: Content = None
) -> Html:
    return el("div.stacked.why-question", panel(question, subtitle, *content, foot=foot))


def testing_note(visit: Visit, trial: Trial, view: str) -> Html:
    """How the errors were measured, and the way to a larger table if this one is too small."""
    rows = f"{trial.held_out_rows:,} of {count(len(trial.table), trial.table.story.noun)}"
    how = (
        f"Each seed holds out a different {rows}, and learns from the rest · {scope(visit, trial)}"
    )
    return join(el("p.aside", how), larger_tables(visit, view))


def terms(*names: str) -> Html:
    return definitions(*names, "Spread")
