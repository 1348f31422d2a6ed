"""Worksheets as one HTML file that needs nothing else to print."""

from pathlib import Path
from typing import Literal

import numpy as np

from forest_walk.forests.out_of_bag import out_of_bag
from forest_walk.memo import memo
from forest_walk.stage.words.rules import condition
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import Story, Table
from forest_walk.text.markup import Html, el
from forest_walk.worksheets import limits
from forest_walk.worksheets.pages import exercise_page, key_page
from forest_walk.worksheets.variants import PLACES, Variant, find_variant, places, usable_part

Part = Literal["both", "exercises", "key"]

_PAGES = {"both": (exercise_page, key_page), "exercises": (exercise_page,), "key": (key_page,)}


def worksheet_html(
    table: Table | None = None,
    variants: int = 1,
    seed: int = 0,
    rows: int = limits.USUAL_ROWS,
    part: Part = "both",
) -> str:
    """A page for each variant, and after them all a page of answers for each.

    Each variant takes `rows` rows of `table`, which is Tennis by default. A ValueError says why
    a table or a number will not do.
    """
    limits.check("The number of variants", variants, limits.VARIANTS)
    limits.check("The seed", seed, limits.SEEDS)
    limits.check("The number of rows", rows, limits.ROWS)
    if part not in _PAGES:
        raise ValueError(f"The part must be both, exercises or key, not {part!r}.")
    return _document(
        _variants(bundled_table("tennis") if table is None else table, variants, seed, rows), part
    )


def one_file_each(table: Table, variants: int, seed: int, rows: int) -> dict[str, bytes]:
    """By name: each student's sheet, the worked key, and a table of the answers to mark by."""
    from forest_walk.reading.download import as_csv  # which needs pandas, and Share does not

    found, width = _variants(table, variants, seed, rows), len(str(variants))
    pages = {f"sheet-{v.number:0{width}}.html": _document([v], "exercises") for v in found}
    pages["key.html"] = _document(found, "key")
    lines = [_answers(variant) for variant in found]
    columns = {name: np.array([line[name] for line in lines], object) for name in lines[0]}
    answers = as_csv(Table.ending_in_target(columns, Story("Answers")))
    return {name: html.encode() for name, html in pages.items()} | {"answers.csv": answers}


def _answers(variant: Variant) -> dict[str, str]:
    grown, test = variant.grown, out_of_bag(variant.grown)
    line = {"Variant": str(variant.number)}
    for ballot in grown.ballots(variant.case):
        tree, name = grown.tree(ballot.tree), f"Tree {ballot.tree + 1}"
        for place, node in zip(PLACES, places(tree), strict=True):
            split = tree.split(node)
            asked = condition(grown.table, split, 0) if split else f"leaf: {tree.answer(node)}"
            line[f"{name}, {place.lower()}"] = asked
        line[f"{name}, vote"] = str(ballot.vote)
    line["Forest’s answer"] = str(grown.verdict(variant.case).answer)
    return line | {"Out-of-bag error": f"{test.losses.sum():.0f} of {len(test.rows)}"}


def _document(found: list[Variant], part: Part) -> str:
    head = el(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        el("title", "A random forest by hand" + ": answer key" * (part == "key")),
        el("style", Html(Path(__file__).with_name("print.css").read_text(encoding="utf-8"))),
    )
    body = el("body", [page(variant) for page in _PAGES[part] for variant in found])
    return f"<!doctype html>\n{el('html', head, body, lang='en')}\n"


@memo(1)
def _variants(table: Table, count: int, seed: int, rows: int) -> list[Variant]:
    """Kept, since a key is often asked for straight after its exercises."""
    source = usable_part(table, rows)
    return [find_variant(source, rows, seed, number) for number in range(1, count + 1)]
