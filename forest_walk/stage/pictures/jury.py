"""One row's jury, in the walk and on the out-of-bag page. A juror's path opens beside it."""

from collections.abc import Callable
from typing import NamedTuple

from forest_walk.forests.case import Case
from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.stage.pictures.out_of_bag import grid_panel, jury_panel
from forest_walk.stage.trees.panel import path_panel
from forest_walk.stage.words import out_of_bag as words
from forest_walk.text.markup import Html, bold
from forest_walk.visits.visit import Visit


class Jury(NamedTuple):
    narration: str
    panels: list[Html]  # the third, if there is one, is the juror's


def read_juror(visit: Visit, row: int) -> int | None:
    number = visit.link.optional_integer("juror", 1, visit.settings.trees)
    if number and not out_of_bag(visit.grown).left_out[number - 1, row]:
        visit.link.note(
            f"Tree {number} drew {visit.table.row_name(row)}, so it is not on its jury."
        )
        return None
    return number


def jury_of(
    visit: Visit,
    row: int,
    juror: int | None,
    row_link: Callable[[int], str],
    here: Callable[..., str],
) -> Jury:
    """`juror` counts from 1. `here` writes this view's link, with any values added."""
    test, case = out_of_bag(visit.grown), Case.of_row(visit.table, row)
    verdict, opened = test.verdict(row), juror - 1 if juror else None

    def juror_link(tree: int) -> str:
        return here(juror=tree + 1)

    panels = [
        grid_panel(test, row, row_link, juror_link),
        jury_panel(test, row, verdict, juror_link, opened),
    ]
    if opened is None or verdict is None:
        return Jury(words.jury(test, row, verdict), panels)
    ballot = visit.grown.ballots(case)[opened]
    narration = (
        f"{bold(f'Tree {juror}')} never drew {case.name}, and its path ends in "
        f"{bold(visit.table.answer_text(ballot.vote))}. It is one of a jury of {verdict.trees:,}. "
        f"{words.ruling(test, row, verdict)}"
    )
    return Jury(narration, [*panels, path_panel(visit, case, ballot, here(), "Close")])
