"""The frames that pictures sit in."""

from forest_walk.markup import Content, Html, el
from forest_walk.words.phrases import capital
from forest_walk.words.terms import TERMS


def panel(
    title: str, subtitle: Content, *content: Content, foot: Content = None, tools: Content = None
) -> Html:
    """A titled card. `content` scrolls if it must; `foot` stays at the bottom."""
    return el(
        "section.panel",
        el("div.panel-title", el("h2", title), el("span", subtitle), tools),
        el("div.panel-body", *content),
        foot and el("div.panel-foot", foot),
    )


def stacked(*panels: Html) -> Html:
    """Several panels in one column."""
    return el("div.stacked", *panels)


def heading(text: Content) -> Html:
    return el("h3", text)


def aside(*text: Content) -> Html:
    return el("p.aside", *text)


def definitions(*terms: str) -> Html:
    names = [capital(term) for term in terms]
    return el("dl.terms", [el("div", el("dt", name), " ", el("dd", TERMS[name])) for name in names])


def figure_line(value: Content, label: Content, name: str | None = None) -> Html:
    """One big number and what it is."""
    return el("div.figure", el("strong", value, data_figure_of=name), el("span", label))
