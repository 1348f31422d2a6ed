"""A few hundred careless moves on every page. After each, controls, address and scene agree."""

import random
import re

import pytest
from support.owning import own_shelf  # noqa: F401
from support.showing import parse, show
from support.views import go

from forest_walk.link_reader import values_in
from forest_walk.stage.header import header
from forest_walk.visits.course import PAGES, default_table
from forest_walk.visits.visit import open_link

MOVES = 200
PRESSABLE = ":is(.rail, .panels, .footer) :is(a[href], [data-go], [data-step], [data-surface])"
FIELDS = ":is(.rail, .panels, .footer) input:is([type=number], [type=text])"
# The centre of one of the things that match and are in sight, and its name.
PICK = """([selector, luck]) => {
    const inSight = [...document.querySelectorAll(`.player ${selector}`)].flatMap((element) => {
        const box = element.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        return element.contains(document.elementFromPoint(x, y)) ? [[x, y, element.name]] : [];
    });
    return inSight[Math.floor(luck * inSight.length)];
}"""
READ = """() => {
    const player = document.querySelector(".player:not(.waiting)");
    if (!player) return null; // it is on its way to another page
    const fields = [...player.querySelectorAll(":scope > :not(dialog) :is(input, select)[name]")];
    return {
        link: player.dataset.link,
        narration: player.querySelector("[data-narration]").textContent,
        fields: fields.map((field) => [field.name, field.value]),
        recipes: JSON.parse(sessionStorage.getItem("forest-walk-recipe") ?? "{}"),
    };
}"""


class Careless:
    def __init__(self, visitor, path):
        self.visitor, self.page, self.luck = visitor, visitor.page, random.Random(path)
        self.start = f"{path}?data={default_table(path)}&trees=6" + "&view=cells" * (path == "data")

    def pick(self, selector):
        return self.page.evaluate(PICK, [selector, self.luck.random()])

    def click(self, selector=PRESSABLE, count=1):
        if found := self.pick(selector):
            self.page.mouse.click(*found[:2], click_count=count)
        return found

    def double_click(self):
        self.click(count=2)

    def step(self):
        for _ in range(self.luck.randint(1, 3)):
            self.page.keyboard.press(self.luck.choice(["PageDown", "PageDown", "PageUp"]))

    def type_and_click_away(self):
        if self.click(FIELDS):
            self.page.keyboard.press("Control+a")
            self.page.keyboard.type(self.luck.choice(["1", "2", "3", "7", "0", "99999"]))
            self.click(self.luck.choice([PRESSABLE, ".narration"]))

    def type_a_seed_and_move_on(self):
        seed = str(self.luck.randrange(100))
        data = values_in(self.visitor.settle().link).get("data")
        if not self.click(".settings .menu > summary"):  # the story has no settings
            return
        self.click("[name=seed]")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(seed)
        self.click(":is(.tabs a, [data-step], .narration)")
        now = values_in(self.visitor.settle().link)
        # A tab may lead to a table that stands in, or back from one, and each has its own seed.
        assert now["seed"] == seed or now["data"] != data

    def choose(self):
        menus = self.page.locator(".player :is(.rail, .panels, .footer) select[name]").all()
        if menus:
            menu = self.luck.choice(menus)
            menu.select_option(index=self.luck.randrange(menu.locator("option").count()))

    def nudge_a_slider(self):
        if self.click("[type=range]"):
            self.page.keyboard.press(self.luck.choice(["ArrowLeft", "ArrowRight"]))

    def go_back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()
            self.step()

    def reload(self):
        self.page.reload()

    def drop_the_socket(self):
        self.visitor.drop_socket()
        self.luck.choice([self.step, self.click])()

    def move(self):
        shares = {
            self.click: 30,
            self.step: 20,
            self.type_and_click_away: 14,
            self.double_click: 8,
            self.nudge_a_slider: 8,
            self.choose: 6,
            self.type_a_seed_and_move_on: 6,
            self.go_back: 5,
            self.reload: 1.5,
            self.drop_the_socket: 1.5,
        }
        (move,) = self.luck.choices(list(shares), list(shares.values()))
        self.visitor.lag(300 if self.luck.random() < 0.02 else 0)
        move()
        return move.__name__


def value_of(field):
    options = field.find("option")
    chosen = [option for option in options if "selected" in option.attributes] or options or [field]
    return chosen[0].attributes["value"]


def check(visitor):
    """`settle` waits for the address. The rest is compared with the scene that Python makes."""
    seen = visitor.settle().page.wait_for_function(READ).json_value()
    for recipe in seen["recipes"].values():
        for link in recipe["links"]:
            open_link(link)
    shown = show(seen["link"])
    assert (shown.scene.link, shown.visit.lost) == (seen["link"], None)
    assert re.sub(r"[\d.]+ ms", "", seen["narration"]) == re.sub(r"[\d.]+ ms", "", shown.narration)
    top = parse("" if shown.scene.is_story else header(shown.visit))
    fields = top.find(has="name") + shown.everything.find(has="name")
    assert [name for name, _ in seen["fields"]] == [field.attributes["name"] for field in fields]
    for (name, value), field in zip(seen["fields"], fields, strict=True):
        if field.attributes.get("type") == "range":
            assert float(value) == pytest.approx(float(value_of(field))), name
        elif name != "answer":  # which may hold a draft
            assert value == value_of(field), name
    return seen["link"]


@pytest.mark.parametrize("path", [path for path in PAGES if path != "course"])  # it only leads away
def test_controls_address_and_scene_agree_after_every_careless_move(new_visitor, path):
    visitor = new_visitor(reduced_motion="reduce")
    careless, moves = Careless(visitor, path), []
    visitor.open(careless.start)
    for _ in range(MOVES):
        try:
            moves.append(careless.move())
            moves.append(link := check(visitor))
        except Exception as fault:
            fault.add_note("\n".join(["The last moves, and where they led:", *moves[-6:]]))
            raise
        if link.partition("?")[0] != path or int(values_in(link)["trees"]) > 30:
            go(visitor, careless.start).settle()
    assert len(set(moves)) > 30
