"""What a screen of the story is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forest_walk.text.markup import Content, Html, el
from forest_walk.visits.visit import Visit


@dataclass(frozen=True)
class Place:
    visit: Visit
    number: int  # of the screen, from 1
    pick: str | None = None  # what the learner has done there, if anything yet
    guess: str | None = None  # about the new day, until the tree has answered

    @property
    def link(self) -> str:
        return self.to(self.pick)

    def to(self, pick: str | None, **more: object) -> str:
        values = {"screen": self.number, "pick": pick, "guess": self.guess}
        return self.visit.to(**values | more)

    def choices(self, labels: Mapping[str, Content], chosen: str | None = None) -> Html:
        """A button for each pick."""
        chosen = chosen or self.pick
        return choice_row([choice(text, self.to(p), p == chosen) for p, text in labels.items()])


class Shown(NamedTuple):
    headline: str
    text: str
    picture: Html
    choices: Html | None = None
    then: tuple[str, str] | None = None  # Next stays on this screen: its words, and its pick


class Screen(NamedTuple):
    part: str
    lead_in: str  # on the button that leads here
    show: Callable[[Place], Shown]
    picks: Sequence[str] = ()


def choice(label: Content, link: str, chosen: bool | None = None) -> Html:
    pressed = None if chosen is None else str(chosen).lower()
    return el("button.choice", label, data_go=link, aria_pressed=pressed)


def choice_row(*content: Content) -> Html:
    return el("div.choices", content, data_key="choices")


def caption(*text: Content) -> Html:
    return el("p.caption", text)


def tree_mark(number: int, label: Content = None, cls: str = "") -> Html:
    """One tree of a crowd."""
    return el("i.token.sapling", label, cls=cls, data_key=f"sapling-{number}")
