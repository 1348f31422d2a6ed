"""Buttons, fields and sliders. Each one leads to a link, which the player opens."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from urllib.parse import urlencode

from forest_walk.stage.charts.chart import MARGIN
from forest_walk.text.markup import Content, Html, classes, el
from forest_walk.text.numbers import exact
from forest_walk.text.phrases import plural

_MOST_STOPS, _NEAR_STOPS = 400, 20


def anchor(selector: str, link: str | None, *content: Content, **attributes: object) -> Html:
    """A link, or the same thing greyed out when there is nowhere to go."""
    cls = str(attributes.pop("cls", ""))
    href = None if link is None else f"./{link}"
    disabled = "true" if link is None else None
    return el(selector, *content, cls=cls, href=href, aria_disabled=disabled, **attributes)


def button(label: Content, link: str | None, primary: bool = False, **attributes: object) -> Html:
    """The second click of a double click does nothing, unless the button has `data_repeats`."""
    style = classes(primary=primary)
    return el("button", label, cls=style, data_go=link, disabled=link is None, **attributes)


def step_button(label: str, direction: str, enabled: bool) -> Html:
    """Next or Back. Unlike `button`, every click counts, even before the scene has arrived."""
    return el(
        "button",
        el("span", label),
        cls="primary next" if direction == "next" else "",
        data_step=direction,
        aria_disabled=None if enabled else "true",
    )


def play_controls() -> Html:
    speeds = [
        el("option", f"{speed}×", value=speed, selected=speed == 1) for speed in (0.5, 1, 2, 4, 8)
    ]
    return el(
        "span.play",
        el(
            "button",
            el("span.when-paused", "▶\ufe0e Play"),
            el("span.when-playing", "❚❚ Pause"),
            data_play=True,
        ),
        el("select", speeds, data_speed=True, data_keep=True, aria_label="Speed"),
    )


def transport(next_label: str | None, has_back: bool, at_end: str = "The end") -> list[Html]:
    """With no next step, `at_end` stands there: words for the idle button, or another button."""
    onward = step_button(f"{next_label} →" if next_label else at_end, "next", bool(next_label))
    return [
        step_button("← Back", "back", has_back),
        at_end if isinstance(at_end, Html) and not next_label else onward,
        play_controls(),
    ]


def field(label: Content, control: Html, hint: str | None = None) -> Html:
    return el("label.field", el("span", label, hint and el("small", hint)), control)


def select(
    name: str,
    options: Mapping[str, str],
    chosen: object,
    label: str | None = None,
    resets: Iterable[str] = (),
) -> Html:
    """Sets `name` in the link, and takes out `resets`, which made sense only for the old value."""
    return el(
        "select",
        [el("option", text, value=v, selected=v == str(chosen)) for v, text in options.items()],
        name=name,
        aria_label=label,
        data_also=resetting(resets),
    )


def resetting(names: Iterable[str]) -> str | None:
    return urlencode(dict.fromkeys(names, "")) or None


def number(
    name: str,
    value: float | None,
    low: float | None = None,
    high: float | None = None,
    blank: str | None = None,
    step: float | str = 1,
    **attributes: object,
) -> Html:
    return el(
        "input",
        type="number",
        name=name,
        value="" if value is None else exact(value),
        min=low,
        max=high,
        step=step,
        placeholder=blank,
        cls="",
        **attributes,
    )


def slider(
    name: str,
    value: float,
    low: float,
    high: float,
    label: str,
    base: str,
    stops: Sequence[float] | None = None,
    steps: bool = False,
) -> Html:
    """Opens `base` with `name` set, as it is dragged.

    With `stops` it snaps to the nearest of them. With `steps` it runs along the page's own
    steps, and so works in an exported file too.
    """
    share = 100 * (value - low) / (high - low) if high > low else 100
    return el(
        "input",
        type="range",
        name=name,
        value=exact(value),
        min=exact(low),
        max=exact(high),
        step=1 if stops is None else "any",
        aria_label=label,
        style=f"--filled:{share:.1f}%",
        data_base=base,
        data_stops=" ".join(map(exact, _thinned(stops, value))) if stops else None,
        data_steps=steps,
    )


def _thinned(stops: Sequence[float], value: float) -> list[float]:
    """About one a pixel, and all those near `value`, which the arrow keys go through."""
    at = bisect_left(stops, value)
    near = stops[max(0, at - _NEAR_STOPS) : at + _NEAR_STOPS]
    return sorted({*stops[:: 1 + len(stops) // _MOST_STOPS], *near, stops[-1]})


def over_chart(
    name: str,
    value: float,
    span: tuple[float, float],
    label: str,
    base: str,
    stops: Sequence[float],
) -> Html:
    """An unseen slider to lay over a chart whose x axis covers `span`."""
    along = slider(name, value, *span, label, base, stops=stops, steps=True)
    # The thumb is 1 rem wide, and its centre must travel exactly along the x axis.
    right, left = (MARGIN[side] / 16 - 0.5 for side in "rl")
    return el("div.over-chart", along, style=f"inset:0 {right}rem 0 {left}rem")


def scrubber(label: str, control: Html, extent: str | None = None) -> Html:
    return el("div.scrubber", el("div", el("span", label), el("span.extent", extent)), control)


def pager(
    shown: range, total: int, link: Callable[[int], str], noun: str, arrows: str = "←→"
) -> Content:
    """Moves a window along `total` things. `link` is given the first one to show, from 1."""
    starts = max(0, shown.start - len(shown)), min(total - len(shown), shown.stop)
    return [
        button(
            arrow,
            None if start == shown.start else link(start + 1),
            aria_label=f"{way} {plural(noun)}",
            data_repeats=True,
        )
        for arrow, way, start in zip(arrows, ("Earlier", "Later"), starts, strict=True)
        if len(shown) < total
    ]


def tabs(items: Iterable[tuple[str, str | None, bool]], label: str, resume: bool = False) -> Html:
    """(text, link, is it the current one) for each. To `resume` is to return to where one was."""
    return el(
        "nav.tabs",
        [anchor("a", link, text, aria_current=now and "step") for text, link, now in items],
        aria_label=label,
        data_resumes=resume,
    )
