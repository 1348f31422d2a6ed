"""Opens a link without a browser, and reads the scene as a person would."""

import json
from dataclasses import dataclass
from html.parser import HTMLParser

from forest_walk.lessons import scene_of
from forest_walk.stage.scene import Scene
from forest_walk.text.markup import join
from forest_walk.visits.visit import Visit, open_link

VOID = {"input", "br"}


class Node:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    @property
    def text(self):
        return "".join(c if isinstance(c, str) else c.text for c in self.children)

    def find(self, tag=None, cls=None, has=None):
        """Descendants with this tag, class and attribute."""
        found = []
        for child in self.children:
            if isinstance(child, Node):
                classes = child.attributes.get("class", "").split()
                if (
                    tag in (None, child.tag)
                    and cls in (None, *classes)
                    and has in (None, *child.attributes)
                ):
                    found.append(child)
                found += child.find(tag, cls, has)
        return found


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("root", {})]

    def handle_starttag(self, tag, attributes):
        node = Node(tag, {name: value or "" for name, value in attributes})
        self.open[-1].children.append(node)
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    return parser.open[0]


@dataclass
class Shown:
    visit: Visit
    scene: Scene
    notes: list

    @property
    def narration(self):
        return parse(join(self.scene.narration)).text

    @property
    def panels(self):
        return parse("".join(self.scene.panels))

    @property
    def everything(self):
        return parse("".join([self.scene.rail, *self.scene.panels, self.scene.footer]))

    @property
    def figures(self):
        return [
            json.loads(n.attributes["data-figure"]) for n in self.panels.find(has="data-figure")
        ]

    @property
    def links(self):
        page = self.everything
        hrefs = [n.attributes["href"].removeprefix("./") for n in page.find("a", has="href")]
        return hrefs + [n.attributes["data-go"] for n in page.find(has="data-go")]

    def marked(self, attribute):
        return {n.attributes[attribute]: n.text for n in self.panels.find(has=attribute)}


def show(link):
    visit = open_link(link)
    scene = scene_of(visit)
    return Shown(visit, scene, visit.link.finish())


def play_through(link, direction="next", strides=False):
    """By single steps, or with `strides` as the main button goes."""
    while link:
        shown = show(link)
        yield shown
        single = not strides and getattr(shown.scene, f"single_{direction}")
        link = single or getattr(shown.scene, direction)
