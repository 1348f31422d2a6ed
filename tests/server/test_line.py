"""Only a few requests are worked on at once, and none keeps its place while it waits."""

import contextvars
from contextlib import ExitStack

import pytest

from forest_walk.memo import SizedCache
from forest_walk.server import background, line


def free_places():
    def count():
        with ExitStack() as held:
            return sum(held.enter_context(line.place(0)) for _ in range(line.PLACES + 2))

    return contextvars.Context().run(count)


def test_a_place_is_given_back_once_however_the_work_ends():
    with line.place(0):
        assert free_places() == line.PLACES - 1
        line.step_aside()
        line.step_aside()
    with pytest.raises(KeyError), line.place(0):
        raise KeyError
    assert free_places() == line.PLACES


def test_heavy_work_leaves_its_place_to_the_class():
    with line.place(0), background.turn(0):
        assert free_places() == line.PLACES
    with line.place(0):
        free = background.in_background(SizedCache(9), "job", lambda _: free_places(), 1, 1)
        assert free == line.PLACES
