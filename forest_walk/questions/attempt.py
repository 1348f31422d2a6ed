"""Someone's go at a question: what they typed, what help they took, and what they are told."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Self

from forest_walk.link_reader import LinkReader
from forest_walk.questions.answers import LONGEST, Choice
from forest_walk.questions.question import Mark, Question
from forest_walk.stage.controls import anchor, button
from forest_walk.text.markup import Content, Html, classes, el

_UNCOUNTED = "This does not count for your progress, since the answer had been shown."
_HEADLINES = {"right": "✓ Right.", "wrong": "✗ Not yet.", "unread": "That could not be read."}


@dataclass(frozen=True)
class Attempt:
    question: Question
    to: Callable[..., str]  # writes the question's link, with any values added
    answer: str | None = None
    help: str | None = None

    @classmethod
    def read(cls, link: LinkReader, question: Question, to: Callable[..., str]) -> Self:
        answer = (link.text("answer") or "")[:LONGEST]
        taken = link.choice("help", ("hint", "solution")) if link.has("help") else None
        return cls(question, to, answer if answer.strip() else None, taken)

    @cached_property
    def mark(self) -> Mark | None:
        return None if self.answer is None else self.question.mark(self.answer)

    @property
    def is_right(self) -> bool:
        return self.mark is not None and self.mark.outcome == "right"

    @property
    def is_over(self) -> bool:
        return self.is_right or self.help == "solution"

    def link(self, **changes: object) -> str:
        return self.to(**{"answer": self.answer, "help": self.help} | changes)

    @property
    def likely(self) -> list[str]:
        form = self.question.form
        answers = form.options if isinstance(form, Choice) else ()
        return [*(self.link(answer=answer) for answer in answers), self.link(help="hint")]

    def hint_button(self) -> Html:
        return button("Hint", None if self.help or self.is_over else self.link(help="hint"))

    def solution_button(self, label: str) -> Html:
        shown = self.help == "solution"
        return button(label, None if shown else self.link(help="solution"), data_attempt=True)

    def box(self, identity: str | None, onward: str | None = None) -> Html:
        """Progress counts a question once, by `identity`. Without one, it does not count."""
        result = None
        if self.help == "solution":
            result = "shown"
        elif self.mark and self.mark.outcome != "unread":
            result = self.mark.outcome
        hint = self.help == "hint" and not self.is_right
        return el(
            "div.attempt",
            self._entry(),
            el("div", self._feedback(), aria_live="polite"),
            el("p.nudge", el("strong", "Hint. "), self.question.hint, data_focus=True)
            if hint
            else None,
            el("p.aside.when-uncounted", _UNCOUNTED) if self.mark else None,
            el("button.onward", f"{onward} →", data_step="next")
            if onward and self.mark and result
            else None,
            data_question=identity and _fingerprint(identity),
            data_skill=self.question.kind,
            data_result=result,
        )

    def _entry(self) -> Content:
        form = self.question.form
        if isinstance(form, Choice):
            chosen = form.read(self.answer or "")
            options = [
                el(
                    "button",
                    option,
                    data_go=self.link(answer=option),
                    data_attempt=True,
                    data_edits=True,
                    aria_pressed=str(option == chosen).lower(),
                )
                for option in form.options
            ]
            return el(
                "div.options",
                options,
                cls=classes(long=max(map(len, form.options)) > 24),
                role="group",
                aria_label="Your answer",
            )
        typed = el(
            "input",
            type="text",
            name="answer",
            value=self.answer or "",
            maxlength=LONGEST,
            autocomplete="off",
            spellcheck="false",
            aria_label="Your answer",
            data_base=self.link(answer=None),
        )
        entry = el("form.entry", typed, el("button", "Check", type="submit"), data_attempt=True)
        return [entry, None if self.mark else el("p.aside", form.advice)]

    def _feedback(self) -> Content:
        if self.mark is None:
            return None
        outcome, comment, slip, link = self.mark
        return el(
            "p.feedback",
            el("strong", _HEADLINES[outcome]),
            " ",
            None if self.is_right and self.help == "solution" else comment,
            link and [" ", anchor("a.deeper", link, "See for yourself")],
            cls=classes(right=self.is_right),
            data_mark=outcome,
            data_slip=slip,
            data_focus=self.help != "solution",
        )


def seen_mark(identity: str) -> Html:
    return el("span", hidden=True, data_question=_fingerprint(identity), data_result="shown")


def _fingerprint(identity: str) -> str:
    return sha256(identity.encode(errors="replace")).hexdigest()[:12]
