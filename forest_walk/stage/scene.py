"""All that is on screen at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from forest_walk.forests.grown import Subject
from forest_walk.text.markup import Html


@dataclass(frozen=True)
class Scene:
    link: str  # the address that restores this very scene
    narration: str
    panels: Sequence[Html]
    columns: str  # the panels' relative widths, such as "4 4 5"
    rail: Html  # the line above the narration
    footer: Html
    next: str | None = None
    back: str | None = None
    # Where Next and Back stride over several steps, these take one.
    single_next: str | None = None
    single_back: str | None = None
    finishes: bool = False  # the page counts as done here, even though it has more steps
    is_story: bool = False  # one large picture beside the narration, and no header
    anchor: str | None = None  # where a changed setting starts from; the link itself by default
    alias: str | None = None  # another link that opens this scene
    reveal: str | None = None  # in Present, Next goes here first
    # What code saved from here grows; the walk's forest by default.
    subject: Subject | None = field(default=None, compare=False)
    spare: int | None = None  # the panel that a narrow projector can do without
    order: Sequence[int] = ()  # the panels on a phone, from the top; left to right by default
    likely: Sequence[str] = ()  # worth fetching before they are asked for
    seconds: float | None = None  # on screen during play; time to read the narration by default

    @property
    def is_end(self) -> bool:
        return self.finishes or (self.next is None and self.back is not None)
