"""What release 0.1.0 documented and stored. `released` was written by that release's own code."""

import json
import pickle
from importlib import import_module
from pathlib import Path

import pytest
from support.owning import own_shelf  # noqa: F401
from support.showing import show

from forest_walk.link_reader import with_values
from forest_walk.tables.saving import to_record
from forest_walk.visits.own.carrying import read_lesson

FOLDER = Path(__file__).with_name("released")
KEPT = json.loads((FOLDER / "facts.json").read_text(encoding="utf-8"))
FORESTS = pickle.loads((FOLDER / "forests.pickle").read_bytes())


@pytest.mark.parametrize("module, names", KEPT["modules"].items())
def test_the_documented_names_are_where_they_were(module, names):
    assert [name for name in names if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("forest, kept", [*zip(FORESTS, KEPT["forests"], strict=True)])
def test_a_pickled_forest_answers_and_steps_as_it_did(forest, kept):
    X, y = forest.training_table()
    assert [name for name in kept["has"] if not hasattr(forest, name)] == []
    assert [name for name in kept["its trees have"] if not hasattr(forest.tree(0), name)] == []
    for same in (forest, type(forest)(**forest.get_params()).fit(X, y)):
        assert same.votes(X[:10]).tolist() == kept["votes"]
        assert sum(1 for _ in same.steps(0)) == kept["steps"]


@pytest.mark.parametrize("link, kept", KEPT["links"].items(), ids=lambda item: str(item)[:60])
def test_a_link_opens_the_same_place_on_the_same_forest(link, kept):
    if link.startswith("why?view="):  # it names no table, and /why now opens on another
        link = with_values(link, data="heart")
    shown = show(link)
    assert shown.notes == []
    as_released = show(with_values(link, **kept["values"]))  # what its address bar then said
    assert (as_released.notes, as_released.narration) == ([], shown.narration)
    assert shown.visit.grown.forest.tree(0).sample[:8].tolist() == kept["first draws"]


def test_a_lesson_file_opens_whole():
    link, table = read_lesson((FOLDER / "edited.lesson.json").read_bytes())
    assert [link, json.loads(json.dumps(to_record(table)))] == KEPT["lesson"]
