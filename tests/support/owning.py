"""Bringing and changing a table without a browser."""

import uuid

import pytest
from support.showing import parse, show

from forest_walk.player.answers import answer
from forest_walk.visits.own import shelf
from forest_walk.visits.own.draft import Draft


@pytest.fixture(autouse=True)
def own_shelf():
    token = shelf.visitor.set(uuid.uuid4().hex)
    yield
    shelf.visitor.reset(token)


def bring(data, title="mine"):
    return shelf.keep(Draft.of_file(data, title)).name


def changed(data, changes):
    shown = show(f"data?data={data}&{changes}")
    assert shown.notes == []
    assert show(shown.scene.link).scene == shown.scene
    return shown.visit.table


def sent(link):
    """The narration and panels that the player would get, and the rest of the scene."""
    message = answer([link])
    (scene,) = message["scenes"]
    return parse("".join(message["pieces"])), scene
