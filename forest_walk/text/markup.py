"""HTML in which text stays text: only what `el` built is trusted, every other string is escaped."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TypeAlias

# Unicode keeps these two for a program's own use, so bold can ride inside an f-string.
_BOLD, _END_BOLD = "\ufdd0", "\ufdd1"
_VOID = {"input", "br"}
_LEFTWARDS = "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]"
_LEFTWARD_WORDS = re.compile(rf"{_LEFTWARDS}(?:[ '\"_/\u200c-]*{_LEFTWARDS})*")


class Html(str):
    """Markup that is safe to put in the page."""

    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def bold(text: object) -> str:
    return f"{_BOLD}{text}{_END_BOLD}"


def in_its_place(text: str) -> str:
    """Hebrew or Arabic would draw the figure after it into its own run, and so past itself."""
    return text if text.isascii() else _LEFTWARD_WORDS.sub("\\g<0>\u200e", text)


def join(*content: Content) -> Html:
    return Html("".join(map(_render, content)))


def el(selector: str, *content: Content, cls: str = "", **attributes: object) -> Html:
    """An element such as `el("a.button", "Next", href=link)`. None and False are left out."""
    tag, classes = _parse(selector)
    classes = f"{classes} {escape(cls)}".strip() if cls else classes
    opening = f'{tag} class="{classes}"' if classes else tag
    for name, value in attributes.items():
        if type(value) in (int, float):
            opening += f' {_hyphenated(name)}="{value}"'
        elif value is not None and value is not False:
            opening += f' {_hyphenated(name)}="{"" if value is True else escape(str(value))}"'
    inner = "".join(map(_render, content))
    return Html(f"<{opening}>" if tag in _VOID else f"<{opening}>{inner}</{tag}>")


def classes(**flags: object) -> str:
    """The class names whose flag is set."""
    return " ".join([name.replace("_", "-") for name, flag in flags.items() if flag])


@cache
def _parse(selector: str) -> tuple[str, str]:
    tag, *names = selector.split(".")
    return tag, escape(" ".join(names))


@cache
def _hyphenated(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _render(part: Content) -> str:
    if isinstance(part, Html):
        return part
    if isinstance(part, str):
        text = escape(in_its_place(part), quote=False)
        return text.replace(_BOLD, "<b>").replace(_END_BOLD, "</b>")
    if part is None or part is False:
        return ""
    if isinstance(part, (list, Iterable)):  # a list is much the quicker to tell
        return "".join(map(_render, part))
    return str(part)
