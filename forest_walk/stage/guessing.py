"""A view that asks for a guess before it shows its answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from forest_walk.stage.controls import button
from forest_walk.stage.panels import panel
from forest_walk.stage.tabbed import Slide, Tab
from forest_walk.text.markup import Html, bold, el


class Guess(NamedTuple):
    setting: str  # what the learner needs to know
    question: str
    options: Sequence[str]
    right: int | None  # None if the figures cannot tell
    picture: Html  # a panel that gives nothing away


def after_a_guess(tab: Tab, show: Callable[[], Slide], ask: Callable[[], Guess]) -> Slide:
    """The question comes first, unless the link has any of the slide's own values.

    The slide that answers it must therefore always name one.
    """
    link, slide = tab.visit.link, show()
    lasting = slide.values if slide.lasting is None else slide.lasting
    revealed = replace(slide, back=slide.back or tab.to(), lasting=lasting)
    if not link.has("guess") and (tab.at_end or link.given & slide.values.keys()):
        return revealed
    guess = ask()
    if made := link.optional_integer("guess", 1, len(guess.options)):
        reply = f"You said “{guess.options[made - 1]}”."
        if guess.right is not None:
            right = guess.options[guess.right]
            reply = "Good guess." if made - 1 == guess.right else f"{reply} It is “{right}”."
        values = {**slide.values, "guess": made}
        return replace(revealed, values=values, narration=f"{reply} {slide.narration}")
    links = [tab.to(**slide.values, guess=number + 1) for number in range(len(guess.options))]
    options = el("div.guesses", map(button, guess.options, links))
    return Slide(
        values={},
        narration=f"{guess.setting} {bold(guess.question)}",
        panels=[guess.picture, panel("Make a guess", "nothing is marked", options)],
        columns="2 1",
        controls=el("div.scrubber"),
        next=("Show me", tab.to(**slide.values)),
        likely=links,
        subject=slide.subject,
    )


def band(value: float, *limits: float) -> int:
    """How many of the rising limits it has reached."""
    return sum(value >= limit for limit in limits)
