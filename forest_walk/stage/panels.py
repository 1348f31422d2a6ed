"""The frames that pictures sit in."""

import re

from forest_walk.stage.words.terms import TERMS
from forest_walk.text.markup import Content, Html, el
from forest_walk.text.phrases import capital

_PICTURE = re.compile(r'<svg class="tree[ "]|<div class="(chart|ranking)[ "]')


def panel(
    title: str,
    subtitle: Content,
    *content: Content,
    foot: Content = None,
    tools: Content = None,
    how: str | None = None,
) -> Html:
    """A titled card. `content` scrolls if it must; `foot` stays at the bottom.

    `how` says what to click. Unlike the subtitle, it is left out of a saved picture.
    """
    body = el("div.panel-body", *content)
    hint = how and el("span.how", " · " * bool(subtitle), how)
    saving = _save_buttons(title) if _PICTURE.search(body) else None
    return el(
        "section.panel",
        el("div.panel-title", el("h2", title), el("span", subtitle, hint), saving, tools),
        body,
        foot and el("div.panel-foot", foot),
    )


def _save_buttons(title: str) -> Html:
    buttons = [
        el("button", f"↓{kind.upper()}", data_save=kind, aria_label=f"Save {kind.upper()}: {title}")
        for kind in ("svg", "png")
    ]
    return el("div.save", buttons)


def stacked(*panels: Html) -> Html:
    """Several panels in one column."""
    return el("div.stacked", *panels)


def heading(text: Content) -> Html:
    return el("h3", text)


def aside(*text: Content) -> Html:
    return el("p.aside", *text)


def definitions(*terms: str) -> Html:
    names = [capital(term) for term in terms]
    return el(
        "dl.terms", [el("div", el("dt", f"{name}:"), " ", el("dd", TERMS[name])) for name in names]
    )


def figure_line(value: Content, label: Content, name: str | None = None) -> Html:
    """One big number and what it is."""
    return el("div.figure", el("strong", value, data_figure_of=name), el("span", label))
