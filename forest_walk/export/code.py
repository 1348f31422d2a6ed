"""This table and these settings as a script or a notebook, for forest_core or scikit-learn."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from forest_core.cells import is_missing
from forest_walk.forests.case import Case
from forest_walk.forests.grown import Grown, Subject, grow
from forest_walk.tables.table import Column, Table

Library = Literal["forest_core", "scikit-learn"]

_CELLS_A_LINE = 8
_OURS_ONLY = ("feature_draw", "splitter", "categorical_split", "voting")


class Cell(NamedTuple):
    """Users' text goes only into `code`, and only through `repr`."""

    note: str
    code: str


def script(subject: Subject, case: Case, library: Library) -> str:
    parts = [
        "".join(f"# {line}".rstrip() + "\n" for line in cell.note.splitlines()) + cell.code
        for cell in _CELLS[library](subject, _asking(subject.table, case))
    ]
    return "\n\n".join(parts) + "\n"


def notebook(subject: Subject, case: Case, library: Library) -> str:
    cells = _CELLS[library](subject, _asking(subject.table, case))
    if library == "forest_core":
        cells += [
            Cell("A fitted forest shows its trees.", "forest"),
            Cell("One call plays its walk.", "from forest_walk import play\n\nplay(forest, case)"),
        ]
    return as_notebook(cells)


def as_notebook(cells: Iterable[Cell]) -> str:
    written: list[dict[str, Any]] = []
    for note, code in cells:
        written.append({"cell_type": "markdown", "source": note})
        written.append(
            {"cell_type": "code", "source": code, "outputs": [], "execution_count": None}
        )
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [cell | {"id": f"cell-{n}", "metadata": {}} for n, cell in enumerate(written)],
    }
    return json.dumps(document, indent=1)


def _asking(table: Table, case: Case) -> Case:
    """A lesson's table may have fewer columns than the case, or more."""
    given, usual = dict(case.cells), Case.usual(table).cells
    return replace(case, cells=tuple((name, given.get(name, value)) for name, value in usual))


def _with_forest_core(subject: Subject, case: Case) -> list[Cell]:
    grown = grow(subject.table, subject.settings)
    kind = type(grown.forest).__name__
    defaults = type(grown.forest)().get_params()
    parameters = {
        name: value
        for name, value in _parameters(grown).items()
        if name == "n_estimators" or value != defaults[name]
    }
    samples, given = [], ""
    if subject.draw_counts is not None:
        counts = "".join(f"    {tree},\n" for tree in subject.draw_counts.tolist())
        samples = [Cell("How often each tree drew each row.", f"draw_counts = [\n{counts}]")]
        given = ", draw_counts=draw_counts"
    report = (
        'print("Each tree:", forest.votes(case)[0].tolist())\n'
        'print("The forest:", forest.predict(case)[0])'
    )
    if grown.forest.oob_rows_.any():
        report += f'\nprint("Out-of-bag {_score_name(grown)}:", forest.oob_score_)'
    return [
        Cell(
            f"This grows {subject.name}, as Forest Walk did: same draws, same splits, same votes.\n"
            "It needs Forest Walk installed.",
            f"import pandas as pd\n\nfrom forest_core import {kind}",
        ),
        *_data(grown.table, case),
        *samples,
        Cell("Grow the forest.", f"forest = {_call(kind, parameters)}.fit(X, y{given})"),
        Cell("Ask it about the case.", report),
    ]


def _with_scikit_learn(subject: Subject, case: Case) -> list[Cell]:
    grown, settings = grow(subject.table, subject.settings), subject.settings
    family = "ExtraTrees" if settings.cuts == "random" else "RandomForest"
    kind = family + type(grown.forest).__name__.removeprefix("Forest")
    parameters = {n: v for n, v in _parameters(grown).items() if n not in _OURS_ONLY}
    report = 'print("The forest:", forest.predict(case_numbers)[0])'
    if settings.replace == "yes":
        parameters["oob_score"] = True
        report += f'\nprint("Out-of-bag {_score_name(grown)}:", forest.oob_score_)'
    else:
        del parameters["max_samples"]
    differences = "\n".join(f"- {difference}" for difference in _differences(grown))
    return [
        Cell(
            f"The table and settings of {subject.name}, in scikit-learn.\n"
            f"Its results will differ from Forest Walk's:\n\n{differences}",
            f"import pandas as pd\nfrom sklearn.ensemble import {kind}",
        ),
        *_data(grown.table, case),
        Cell(
            "scikit-learn takes only numbers, so each category becomes a column of 0 and 1.",
            "coded = pd.get_dummies(pd.concat([X, case])).to_numpy(dtype=float)\n"
            "X_numbers, case_numbers = coded[:-1], coded[-1:]",
        ),
        Cell("Grow the forest.", f"forest = {_call(kind, parameters)}.fit(X_numbers, y)"),
        Cell("Ask it about the case.", report),
    ]


_CELLS: dict[Library, Callable[[Subject, Case], list[Cell]]] = {
    "forest_core": _with_forest_core,
    "scikit-learn": _with_scikit_learn,
}


def _differences(grown: Grown) -> list[str]:
    table, settings = grown.table, grown.settings
    applies = {
        "It has its own random numbers, so the same seed draws other rows and features.": True,
        "It averages the leaves' class shares instead of counting one vote a tree.": (
            not table.is_regression and settings.voting == "hard"
        ),
        "It cannot group categories or branch many ways. Each 0/1 column counts as a feature.": (
            bool(table.categories)
        ),
        "Its out-of-bag score counts rows that no tree left out. Ours skips them.": (
            settings.replace == "yes"
        ),
        "It always draws features afresh at every split.": settings.draw != "split",
        "Without replacement it takes every row, and has no out-of-bag score.": (
            settings.replace == "no"
        ),
        "It rounds features to about 7 digits, and breaks ties by other rules.": True,
    }
    return [difference for difference, holds in applies.items() if holds]


def _parameters(grown: Grown) -> dict[str, Any]:
    parameters = grown.settings.forest_parameters(grown.table)
    return parameters | {"max_features": grown.forest.max_features_}


def _score_name(grown: Grown) -> str:
    return "R2" if grown.table.is_regression else "accuracy"


def _data(table: Table, case: Case) -> list[Cell]:
    features = {name: _column(cells) for name, cells in table.columns.items()}
    target = f"pd.Series({_column(table.target_values)}, name={table.target!r})"
    cells = {name: f"[{_literal(value)}]" for name, value in case.cells}
    source = "".join(f"# {line}\n" for line in table.story.source.splitlines())
    return [
        Cell(
            "The table.",
            f'{source}nan = float("nan")  # a missing cell\nX = {_frame(features)}\ny = {target}',
        ),
        Cell("The case to ask about.", f"case = {_frame(cells)}"),
    ]


def _frame(columns: Mapping[Any, str]) -> str:
    lines = "".join(f"    {name!r}: {values},\n" for name, values in columns.items())
    return f"pd.DataFrame({{\n{lines}}})"


def _column(column: Column) -> str:
    cells = [_literal(value) for value in column.tolist()]
    lines = (cells[at : at + _CELLS_A_LINE] for at in range(0, len(cells), _CELLS_A_LINE))
    return "[\n" + "".join(f"        {', '.join(line)},\n" for line in lines) + "    ]"


def _literal(value: Any) -> str:
    return "nan" if is_missing(value) else repr(value.item() if hasattr(value, "item") else value)


def _call(name: str, parameters: Mapping[str, Any]) -> str:
    return f"{name}(\n" + "".join(f"    {n}={value!r},\n" for n, value in parameters.items()) + ")"
