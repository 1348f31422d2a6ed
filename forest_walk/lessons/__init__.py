"""One folder for each page of the course. No lesson imports another."""

from collections.abc import Callable
from importlib import import_module

from forest_walk.stage.scene import Scene
from forest_walk.visits.course import folder_of
from forest_walk.visits.visit import Visit


def scene_of(visit: Visit) -> Scene:
    """Drawn by the function `scene` in the `page.py` of the lesson that the link names."""
    module = import_module(f"{__name__}.{folder_of(visit.link.page)}.page")
    draw: Callable[[Visit], Scene] = module.scene
    return draw(visit)
