"""What the player may ask for besides scenes: the Share sheet, and the files that it offers."""

import logging
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from secrets import randbelow
from typing import Any

from forest_walk import host
from forest_walk.export import code
from forest_walk.export.walk_file import read_trees, walk_html
from forest_walk.forests.fitting import TooDeep
from forest_walk.host import NotYet
from forest_walk.lessons import scene_of
from forest_walk.quizzes.bank import pools
from forest_walk.quizzes.formats import Pools, moodle, qti
from forest_walk.sharing.sheet import MOST_VARIANTS, Shared, share_sheet
from forest_walk.stage.interludes import OUR_FAULT
from forest_walk.tables.saving import memory_as_text
from forest_walk.text.markup import el
from forest_walk.visits.own.carrying import LESSON_SUFFIX, lesson_file
from forest_walk.visits.visit import open_link
from forest_walk.worksheets import worksheet_html

_MOST_CELLS_IN_CODE = 1_000_000


def _export(shared: Shared) -> str:
    trees = read_trees(shared.fields.get("only", ""), shared.visit.settings.trees)
    return walk_html(
        replace(shared.visit, home=None),
        trees,
        shared.ticked("charts"),
        "&ask=room" in shared.scene.link,
        shared.ticked("story"),
    )


def _variants(shared: Shared) -> int:
    variants = shared.fields.get("variants", "")
    if variants not in map(str, range(1, MOST_VARIANTS + 1)):
        raise ValueError(f"Ask for 1 to {MOST_VARIANTS} variants. The commands can make more.")
    return int(variants)


def _worksheet(shared: Shared) -> str:
    return worksheet_html(shared.visit.table, _variants(shared), shared.visit.settings.seed)


def _quiz(write: Callable[[Pools], bytes]) -> Callable[[Shared], bytes]:
    """From a new seed, or a student with the same link could save the keys."""
    return lambda shared: write(pools(shared.visit.table, _variants(shared), randbelow(10**9)))


def _lesson(shared: Shared) -> str:
    if not shared.visit.own:
        return lesson_file(shared.link_as_asked, None)
    table = shared.visit.table
    return host.current.run(lesson_file, shared.link_as_asked, table, memory=memory_as_text(table))


def _code(write: Callable[..., str], library: code.Library) -> Callable[[Shared], str]:
    def written(shared: Shared) -> str:
        subject = shared.subject
        if subject.table.size > _MOST_CELLS_IN_CODE:
            raise ValueError(
                f"Code holds its table, and may have {_MOST_CELLS_IN_CODE:,} cells. Use fewer rows "
                "or columns, or open your file in Python with “forest_walk.read_table”."
            )
        return write(subject, shared.visit.case, library)

    return written


# How each file's name ends, and what writes it.
_FILES: dict[str, tuple[str, Callable[[Shared], str | bytes]]] = {
    "export": ("_walk.html", _export),
    "worksheet": ("_worksheets.html", _worksheet),
    "moodle": ("_quiz.xml", _quiz(moodle)),
    "qti": ("_quiz.zip", _quiz(qti)),
    "lesson": (LESSON_SUFFIX, _lesson),
    "script": ("_forest.py", _code(code.script, "forest_core")),
    "notebook": ("_forest.ipynb", _code(code.notebook, "forest_core")),
    "sklearn-script": ("_sklearn.py", _code(code.script, "scikit-learn")),
    "sklearn-notebook": ("_sklearn.ipynb", _code(code.notebook, "scikit-learn")),
}


def run_task(name: str, link: str, fields: Mapping[str, str]) -> dict[str, Any]:
    try:
        if (visit := open_link(link)).lost:
            return _cannot("There is nothing to share until the table is here.") | {
                "lost": visit.lost
            }
        return _result(name, Shared(visit, scene_of(visit), fields))
    except NotYet:
        return _cannot("The forest is still growing. Share it when it is ready.")
    except TooDeep as refusal:
        return _cannot(str(refusal))
    except Exception:
        logging.getLogger(__name__).exception("Could not share a view")
        return _cannot(f"That could not be made. {OUR_FAULT}")


def _result(name: str, shared: Shared) -> dict[str, Any]:
    sheet = share_sheet(shared)
    if name not in _FILES:
        return {"dialog": sheet, "copy": True}
    ending, write = _FILES[name]
    stem = re.sub(r"\W+", "_", shared.visit.table.story.title).strip("_").lower() or "table"
    try:
        made = write(shared)
    except ValueError as problem:
        return {"dialog": share_sheet(shared, str(problem))}
    contents = {"text": made} if isinstance(made, str) else {"base64": b64encode(made).decode()}
    return {"dialog": sheet, "file": {"name": stem + ending, **contents}}


def _cannot(why: str) -> dict[str, Any]:
    return {"dialog": el("form.share", el("header", why, el("button", "Close", data_close=True)))}
