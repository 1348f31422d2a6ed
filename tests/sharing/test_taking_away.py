"""Scripts, notebooks, lesson files, tables in links, and the export command's refusals."""

import json
import re
import runpy

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from support.showing import parse, show
from support.views import OTHERS

from forest_walk.cli import main
from forest_walk.export import code
from forest_walk.export.walk_file import read_trees
from forest_walk.forests.grown import Subject
from forest_walk.paths import APP_FOLDER
from forest_walk.sharing.tasks import run_task
from forest_walk.tables.bundled import bundled_table
from forest_walk.visits.own import carrying, shelf
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.own.saved import Saved
from forest_walk.visits.visit import open_link

AWKWARD = (
    '"a\\",<b>,"""""""+print(1)+""""""",target\n'
    "1,$5-$9 *hot*,0.30000000000000004,back\\\n"
    ",None,0.3,=1+1\n"
    "3,![x](y),1e-9,back\\\n"
    "4,日本,,=1+1\n"
)
LINKS = [
    "?data=tennis",
    "?data=olympic&seed=3&score=entropy&branches=multiway&draw=unused&sample=80&x4=?",
    "?data=penguins&trees=12&cuts=random&voting=soft&leaf=3&case=4",
    "?data=cars&trees=9&leaves=20&prune=0.1&replace=no&sample=60",
    "own",
]


def awkward():
    return shelf.keep(Draft.of_file(AWKWARD.encode(), "awkward\nprint(2)"))


def opened(link):
    return open_link(f"?data={awkward().name}" if link == "own" else link)


def run(tmp_path, text):
    (path := tmp_path / "script.py").write_text(text, encoding="utf-8")
    return runpy.run_path(str(path))


@pytest.mark.parametrize("link", LINKS)
def test_the_script_grows_the_very_forest_on_screen(link, tmp_path, capsys):
    visit = opened(link)
    ran, ours = (
        run(tmp_path, code.script(Subject.of(visit.grown, "it"), visit.case, "forest_core")),
        visit.grown.forest,
    )
    assert np.array_equal(ran["forest"].votes(ran["X"]), ours.votes(visit.table.X))
    assert list(ran["X"]) == list(visit.table.X)
    assert f"The forest: {visit.grown.verdict(visit.case).answer}\n" in capsys.readouterr().out


def shared(task, link, **fields):
    return run_task(task, link, fields)


@pytest.mark.parametrize(
    "link",
    [
        "plane?data=penguins&view=vote",
        "plane?data=penguins&view=vote&first=5&add=40_15_2&remove=3",
        "plane?data=moons&view=random&of=forest",
        "importance?data=heart&view=copy&copies=2",
    ],
)
def test_code_from_a_lesson_has_the_error_on_screen(link, tmp_path):
    forest = run(tmp_path, shared("script", link)["file"]["text"])["forest"]
    assert f" {1 - forest.oob_score_:.1%}" in f"{show(link).narration} {show(link).panels.text}"


@pytest.mark.parametrize("view", ["shapes", "choose", "depth&limit=3", "prune", "drop"])
def test_code_from_the_tree_lesson_grows_the_tree_on_screen(view, tmp_path):
    link = f"tree?data=penguins&view={view}"
    forest = run(tmp_path, shared("script", link)["file"]["text"])["forest"]
    assert forest.n_estimators == 1
    subtitles = [title.find("span")[0].text for title in show(link).panels.find(cls="panel-title")]
    assert any(text.startswith(f"{forest.tree(0).is_leaf.sum()} leaves") for text in subtitles)


def test_code_from_an_edited_plane_keeps_each_trees_sample(tmp_path):
    link = "plane?data=moons&view=edit&add=0_0_2&remove=5"
    forest = run(tmp_path, shared("script", link)["file"]["text"])["forest"]
    before = run(tmp_path, shared("script", "plane?data=moons&view=edit")["file"]["text"])["forest"]
    assert np.array_equal(forest.draw_counts_[:, :-1], np.delete(before.draw_counts_, 4, axis=1))


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB scores")
@pytest.mark.parametrize("task", ["script", "sklearn-script"])
@pytest.mark.parametrize("link", [*OTHERS, "tree?view=depth&limit=0"])
def test_code_from_any_view_runs_and_names_its_forest(link, task, tmp_path):
    result = shared(task, link)
    name = re.search(r"The code grows (.*?)\.", parse(result["dialog"]).text)[1]
    assert name in result["file"]["text"].partition("\n")[0]
    assert run(tmp_path, result["file"]["text"])["forest"].n_features_in_


def test_a_shared_link_has_nothing_of_the_senders_attempt():
    link = "practice?kind=gini&number=2&answer=0.1&help=solution"
    (field,) = parse(shared("share", link)["dialog"]).find(has="data-link-to-copy")
    assert field.attributes["value"] == "practice?data=tennis&seed=527&trees=6&kind=gini&number=2"


@pytest.mark.parametrize(
    ("site", "told"),
    [
        ("http://192.168.1.20:8501/", True),
        ("http://localhost:8501/", False),
        ("https://a.b/", False),
    ],
)
def test_share_says_how_to_keep_a_file_that_came_by_plain_http(site, told):
    assert ("choose Keep" in shared("share", "?data=tennis", site=site)["dialog"]) == told


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB scores")
@pytest.mark.parametrize("link", LINKS)
def test_the_scikit_learn_script_runs_and_says_where_it_differs(link, tmp_path):
    visit = opened(link)
    text = code.script(Subject.of(visit.grown, "it"), visit.case, "scikit-learn")
    forest = run(tmp_path, text)["forest"]
    assert len(forest.estimators_) == visit.settings.trees
    assert forest.max_leaf_nodes == visit.settings.leaves
    assert "the same seed draws other rows" in text
    assert ("cannot group categories" in text) == bool(visit.table.categories)


@pytest.mark.parametrize("library", ["forest_core", "scikit-learn"])
def test_the_notebook_runs(library):
    visit = open_link("?data=olympic-four")
    notebook = nbformat.reads(
        code.notebook(Subject.of(visit.grown, "it"), visit.case, library), as_version=4
    )
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": APP_FOLDER}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("The forest: " in output.get("text", "") for output in outputs)
    pictures = [output for output in outputs if "text/html" in output.get("data", {})]
    assert len(pictures) == 2 * (library == "forest_core")


def same(a, b):
    pd.testing.assert_frame_equal(a.X, b.X)
    pd.testing.assert_series_equal(a.y, b.y)
    return (a.task, a.story) == (b.task, b.story)


def test_a_table_comes_back_from_a_link_and_a_lesson_file_unchanged():
    table = awkward().table
    assert same(open_link(f"?data=own-0&table={carrying.pack(table)}").table, table)
    link, back = carrying.read_lesson(carrying.lesson_file("vote?seed=3", table).encode())
    assert link == "vote?seed=3"
    assert same(Saved.of(back, travels=False).table, table)
    assert carrying.pack(bundled_table("penguins")) is None


# Written by version 1 of the formats. Every later release must open them.
KEPT_LINK = (
    "?data=own-1&seed=2&trees=3&table=1.eNp9UMGKAjEM_RXJuYgu6mHuCx4X9iiDdGpci51WmxSVof9uooPrXvb"
    "QkJe8l7x0ALZ0hAZcsER-751lnyIYcCmUPhI0mwGi7VE461QySevo405gLH2HWakYghJhLuBjupS4gLaal_A74Il_h"
    "bIDf1K-vUutgE6e_SP8ElP_62ISdEMaY1tbA8RKagZgz0HHfF5tr7O7VFigpOeC9Dj0gWIqmuV0EUBypcNnw1nC7ei"
    "FDziJeJlobWzJjmqeX4fqRncjitWZAc6otVWtd9F1b2I"
)
KEPT_LESSON = {
    "format": "Forest Walk lesson",
    "version": 1,
    "link": "?data=own-1&seed=2&trees=3",
    "table": {
        "task": "classification",
        "columns": [
            {"name": "Hours", "kind": "number", "cells": ["1", "2.5", "4"]},
            {"name": "Slept", "kind": "category", "cells": ["a", "b", "a"]},
            {"name": "Pass", "kind": "category", "cells": ["no", "yes", "yes"]},
        ],
        "story": {
            "title": "Exam",
            "about": "",
            "question": "",
            "noun": "row",
            "source": "",
            "case_name": "the new case",
            "case": {},
            "classes": [],
            "seed": 0,
            "trees": 6,
        },
    },
}


def test_version_1_still_opens():
    assert show(KEPT_LINK).visit.table.X.to_dict("list") == {
        "Hours": [1, 2.5, 4],
        "Slept": ["a", "b", "a"],
    }
    link, table = carrying.read_lesson(json.dumps(KEPT_LESSON).encode())
    assert (link, table.y.tolist()) == ("?data=own-1&seed=2&trees=3", ["no", "yes", "yes"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "from a newer Forest Walk"),
        ({"version": "1"}, "it has no version"),
        ({"format": "other"}, "not a Forest Walk lesson"),
        ({"link": 7}, "it has no link"),
        ({"table": {"columns": []}}, "The saved table is damaged"),
        ({"table": 3}, "The saved table is damaged"),
    ],
)
def test_a_bad_lesson_file_names_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        carrying.read_lesson(json.dumps(KEPT_LESSON | change).encode())


def test_a_cut_lesson_file_or_link_is_called_damaged():
    with pytest.raises(ValueError, match="not complete JSON"):
        carrying.read_lesson(json.dumps(KEPT_LESSON).encode()[:-9])
    for cut in (KEPT_LINK[:-30], KEPT_LINK[:-3]):
        visit = open_link(cut)
        assert visit.lost
        assert "cut short" in visit.link.notes[0]
    assert "newer" in open_link(KEPT_LINK.replace("table=1.", "table=2.")).link.notes[0]


def test_trees_are_picked_as_people_write_them():
    assert read_trees(" 7, 1 - 3;2 ", 9) == [1, 2, 3, 7]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--data", "tenis"], "'tenis' is neither a file nor one of tennis"),
        (["--data", "tennis", "--seed", "x"], "“seed=x” is not a number.$"),
        (["--data", "tennis", "--trees", "0"], "“trees=0” is outside 1 to 1000.$"),
        (["--data", "tennis", "--only", "9"], "“9” is not a tree or a range of trees from 1 to 6"),
        (["--data", "cars", "--only", "1-9"], "Pick fewer trees, such as 1-2"),
    ],
)
def test_a_bad_export_writes_nothing_and_says_why(options, cause, tmp_path):
    with pytest.raises(SystemExit, match=cause):
        main(["export", *options, "-o", str(tmp_path / "walk.html")])
    assert not list(tmp_path.iterdir())
