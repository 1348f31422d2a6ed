"""Worksheets as one HTML file that needs nothing else to print."""

from pathlib import Path
from typing import Literal

from forest_walk.memo import memo
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import Table
from forest_walk.text.markup import Html, el
from forest_walk.worksheets import limits
from forest_walk.worksheets.pages import exercise_page, key_page
from forest_walk.worksheets.variants import Variant, find_variant, usable_part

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
    found = _variants(bundled_table("tennis") if table is None else table, variants, seed, rows)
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
