"""Start here: the story's screens in order, and the frame around each."""

from dataclasses import replace

from forest_walk.lessons.start import days, digits, luck, points, recipe
from forest_walk.lessons.start.screen import Place, Screen, Shown
from forest_walk.stage.controls import anchor, step_button
from forest_walk.stage.frame import next_page, page_link
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import Html, classes, el, join
from forest_walk.visits.visit import Visit

_ONE, _TROUBLE, _CROWD, _PROOF = "One tree", "The trouble", "A crowd", "Does it work?"
SCREENS = [
    Screen("Random forests, from nothing", "", points.promise),
    Screen(_ONE, "Start", days.meeting),
    Screen(_ONE, "Find a rule", days.sorting, days.QUESTIONS),
    Screen(_ONE, "Measure the mix", days.scoring, days.QUESTIONS),
    Screen(_ONE, "Finish the tree", days.finishing, ["drop"]),
    Screen(_TROUBLE, "Try to break it", days.changing, days.CHANGES),
    Screen(_TROUBLE, "Give it more to learn", points.memorising, points.GUESSES),
    Screen(_CROWD, "Call in a crowd", points.differing, points.CROWDS),
    Screen(_CROWD, "Make them differ", luck.drawing_rows, luck.TREES),
    Screen(_CROWD, "Make them differ more", luck.drawing_features, luck.TREES),
    Screen(_CROWD, "Let them vote", points.voting, points.STOPS),
    Screen(_PROOF, "Try real handwriting", digits.contest, digits.ROUNDS),
    Screen(_PROOF, "Test it for free", digits.out_of_bag, digits.JURIES),
    Screen("The recipe", "Put it together", recipe.summary),
]
_GUESSING = range(2, 6)  # the screens from the guess about the new day to the tree's answer


def scene(visit: Visit) -> Scene:
    place = _read_place(visit)
    screen = SCREENS[place.number - 1]
    shown = screen.show(place)
    label, onward = _onward(place, shown)
    back = replace(place, pick=None).link if place.pick else _before(place)
    narration = join(
        el("span.part", screen.part, aria_hidden="true"),
        el("strong.headline", shown.headline),
        " ",
        el("span.text", shown.text),
    )
    return Scene(
        link=place.link,
        narration=narration,
        panels=[el("div.story-room", el("div.story-picture", shown.choices, shown.picture))],
        columns="1",
        rail=_top(place),
        footer=_footer(place, label, onward is not None),
        next=onward,
        back=back,
        is_story=True,
        likely=[place.to(pick) for pick in screen.picks],
    )


def _read_place(visit: Visit) -> Place:
    link = visit.link
    number = link.integer("screen", 1, len(SCREENS))
    picks = SCREENS[number - 1].picks
    pick = link.choice("pick", picks) if picks and link.has("pick") else None
    guessed = number in _GUESSING and link.has("guess")
    return Place(visit, number, pick, link.choice("guess", ("Yes", "No")) if guessed else None)


def _at(place: Place, number: int) -> Place:
    return Place(place.visit, number, None, place.guess if number in _GUESSING else None)


def _onward(place: Place, shown: Shown) -> tuple[str, str | None]:
    if shown.then:
        return shown.then[0], place.to(shown.then[1])
    if place.number == len(SCREENS):
        return next_page(place.visit)[0], None
    return SCREENS[place.number].lead_in, _at(place, place.number + 1).link


def _before(place: Place) -> str | None:
    """The screen before, as Next would have left it."""
    if place.number == 1:
        return None
    before = _at(place, place.number - 1)
    while then := SCREENS[before.number - 1].show(before).then:
        before = replace(before, pick=then[1])
    return before.link


def _top(place: Place) -> Html:
    numbers = range(1, len(SCREENS) + 1)
    dots = [el("i", cls=classes(passed=n < place.number, now=n == place.number)) for n in numbers]
    where = f"Screen {place.number} of {len(SCREENS)}"
    return join(
        el("h1.brand", "Forest Walk"),
        el("div.story-dots", dots, role="img", aria_label=where),
        el(
            "div.story-exits",
            el("button", "Present", data_present=True),
            anchor("a", page_link(place.visit, ""), "Skip to the walk"),
        ),
    )


def _footer(place: Place, label: str, has_next: bool) -> Html:
    onward = step_button(f"{label} →", "next", True)
    if not has_next:
        onward = el(
            "button.primary.next", el("span", f"{label} →"), data_go=next_page(place.visit)[1]
        )
    course = anchor("a", page_link(place.visit, "course"), "See the whole course")
    return join(
        onward,
        step_button("← Back", "back", True) if place.number > 1 else None,
        course if place.number in (1, len(SCREENS)) else None,
    )
