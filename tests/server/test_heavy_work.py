"""Large forests and large files: progress, giving up, taking turns, and worker processes."""

import os
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cached_property

import numba
import numpy as np
import pandas as pd
import pytest
from support.owning import bring, changed, own_shelf, sent
from support.showing import show

from forest_core import ForestClassifier
from forest_walk import host, read_table
from forest_walk.forests import grown
from forest_walk.forests.grown import small_forests
from forest_walk.server import background, tuning, warming, worker
from forest_walk.server.tuning import unlock_cached_properties
from forest_walk.sharing import tasks
from forest_walk.tables.bundled import STORIES
from forest_walk.tables.saving import to_record
from forest_walk.visits.own import carrying, shelf
from forest_walk.visits.own.files import open_file
from forest_walk.visits.own.saved import Saved
from forest_walk.visits.visit import open_link

__all__ = ["own_shelf"]  # a fixture for every test here

HEAVY = 100_000_000
MIXED = b"size,weight,region,y\n" + b"".join(
    b"%d,%.2f,%s,%d\n" % (n % 97, n % 89 / 7, [b"EU", b"", b"Asia"][n % 3], n % 5 % 2)
    for n in range(20_000)
)


@pytest.fixture(autouse=True)
def on_a_server(monkeypatch):
    monkeypatch.setattr(host, "current", host.current)
    tuning.take_turns_within_budgets()


def page_that_waits(seconds):
    page = copy_context()
    page.run(background.patience.set, seconds)
    return page.run


@pytest.fixture
def paused_fit(monkeypatch):
    """Fits pause after their first batch of trees, until `go_on` is set."""
    batches, paused, go_on, fit = [], threading.Event(), threading.Event(), grown.fit

    def fit_with_pause(table, parameters, advance):
        def pause(trees):
            batches.append(trees)
            advance(trees)
            paused.set()
            assert go_on.wait(30)

        return fit(table, parameters, advance=pause)

    monkeypatch.setattr(grown, "fit", fit_with_pause)
    yield batches, paused, go_on
    go_on.set()


def test_a_slow_forest_counts_its_trees_and_then_shows_its_page(paused_fit):
    batches, paused, go_on = paused_fit
    link = f"vote?data={bring(MIXED)}&trees=100&depth=2"
    page_that_waits(0)(sent, link)
    assert paused.wait(30)
    waiting, _ = page_that_waits(0)(sent, link)
    done = batches[0]
    assert 0 < done < 100
    assert f"{done} of 100 trees grown." in waiting.text
    assert waiting.find("progress")[0].attributes["value"] == str(done)
    go_on.set()
    again = waiting.find(has="data-again")[0].attributes["data-again"] + "1"
    ready, scene = page_that_waits(30)(sent, again)
    assert not ready.find("progress")
    assert (scene["link"], scene["notice"]) == (show(link).scene.link, None)


def test_a_fit_that_nobody_asks_for_stops_at_its_next_batch(paused_fit, monkeypatch):
    batches, paused, go_on = paused_fit
    visit = open_link(f"?data={bring(MIXED)}&trees=150&depth=2")
    with pytest.raises(host.NotYet):
        page_that_waits(0)(grown.grow, visit.table, visit.settings)
    assert paused.wait(30)
    monkeypatch.setattr(background, "ABANDONED_AFTER", 0)
    go_on.set()
    with background.turn(0):
        assert len(batches) == 2
        assert sum(batches) < 150
    assert grown.large_forests.get((visit.table, visit.settings)) is None


def test_a_forest_waits_its_turn_and_an_edit_is_not_made_again_meanwhile():
    data = bring(MIXED)
    with background.turn(0):
        link = f"data?data={data}&view=cells&trees=100&depth=1&droprow=1"
        waiting, scene = page_that_waits(0)(sent, link)
        assert "Waiting for another" in waiting.text
        assert "Here are 14" in show("?data=tennis&seed=8").narration
    assert "droprow" not in waiting.find(has="data-again")[0].attributes["data-again"]
    assert len(open_link(scene["link"]).table) == 19_999


def test_a_worker_takes_the_room_of_large_forests_and_leaves_small_ones():
    links = f"?data={bring(MIXED)}&trees=100&depth=1", "?data=tennis"
    large, small = (open_link(link).grown for link in links)
    with background.turn(grown.large_forests.budget):
        pass
    assert open_link(links[0]).grown is not large
    assert open_link(links[1]).grown is small


def test_only_a_few_trees_of_a_large_forest_stay_open(monkeypatch):
    monkeypatch.setattr(grown, "_OPEN_TREES", 5_000_000)
    forest = open_link(f"?data={bring(MIXED)}&trees=4&depth=1").grown
    trees = [weakref.ref(forest.tree(index)) for index in range(4)]
    assert [tree() is not None for tree in trees] == [False, False, True, True]
    assert forest.tree(3) is trees[3]()


def test_code_that_would_hold_a_very_large_table_is_refused(monkeypatch):
    monkeypatch.setattr(tasks, "_MOST_CELLS_IN_CODE", 50_000)
    result = tasks.run_task("script", f"?data={bring(MIXED)}&trees=1&depth=1", {})
    assert "file" not in result
    assert "may have 50,000 cells" in result["dialog"]


def test_only_heavy_work_has_a_process_of_its_own():
    assert worker.run(os.getpid, memory=1000) == os.getpid()
    assert worker.run(os.getpid, memory=HEAVY) != os.getpid()
    if sys.platform != "win32":
        assert worker.run(os.nice, 0, memory=HEAVY) == min(19, os.nice(0) + 10)
        assert worker.run(os.nice, 0, memory=HEAVY, urgent=True) == os.nice(0)


def test_a_workers_refusal_comes_back_in_its_own_words():
    with pytest.raises(ValueError, match="Line 3 has more cells"):
        worker.run(open_file, b"a,b\n1,x\n2,5,y\n3,z\n", "mine.csv", memory=HEAVY)


@pytest.mark.parametrize("job", [(os._exit, 1), (time.sleep, 60)], ids=["dies", "hangs"])
def test_a_worker_that_does_not_answer_gives_a_clear_error(job, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 0.5)
    with pytest.raises(ValueError, match="could not finish with this table"):
        worker.run(*job, memory=HEAVY)
    assert background._turn.acquire(timeout=30)
    background._turn.release()


def test_a_large_table_is_the_same_table_with_each_text_held_once():
    large = shelf.find(bring(MIXED, "large"))
    assert len(set(map(id, large.table.columns["region"]))) == 3

    ours = open_link(f"?data={large.name}&trees=3").grown.forest
    read = read_table(MIXED)
    theirs = ForestClassifier(3, random_state=0).fit(read.X, read.y)
    assert np.array_equal(ours.feature_importances_, theirs.feature_importances_)

    edited = changed(large.name, "r2c3=Africa&droprow=1")
    assert edited.X["region"].tolist()[:3] == ["Africa", "Asia", "EU"]
    lesson = tasks.run_task("lesson", f"?data={large.name}&trees=3", {})["file"]["text"]
    back = carrying.read_lesson(lesson.encode())[1]
    pd.testing.assert_frame_equal(back.X, read.X)
    _, opened = open_file(lesson.encode(), "large.lesson.json")
    assert opened.name == Saved.of(back, travels=False).name
    assert len(set(map(id, opened.table.columns["region"]))) == 3
    assert to_record(opened.table) == to_record(back)


def test_a_worker_is_asked_to_compile_only_what_is_not_compiled(monkeypatch):
    asked, add_one = [], numba.njit(lambda number: number + 1)
    monkeypatch.setattr(warming, "warm_up", lambda: add_one(1))
    monkeypatch.setattr(
        worker, "run", lambda *job, memory, urgent: asked.append((len(add_one.signatures), urgent))
    )
    warming._warm()
    warming._warm()
    assert asked == [(0, True)]
    assert len(add_one.signatures) == 1


def test_one_visitors_cached_property_does_not_hold_up_anothers():
    unlock_cached_properties()
    both_inside = threading.Barrier(2, timeout=10)

    class Visit:
        @cached_property
        def place(self):
            return both_inside.wait()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda visit: visit.place, [Visit(), Visit()])) == [0, 1]


@pytest.mark.parametrize("data", STORIES)
def test_no_bundled_tables_usual_forest_waits_behind_heavy_work(data):
    visit = open_link(f"?data={data}&seed=91")
    assert visit.grown is small_forests.get((visit.table, visit.settings))
