"""The page for your own table."""

from forest_walk import host
from forest_walk.lessons.data import bringing, without_reader
from forest_walk.stage.scene import Scene
from forest_walk.visits.visit import Visit


def scene(visit: Visit) -> Scene:
    if not host.current.has_reader:
        return without_reader.scene(visit)
    from forest_walk.lessons.data import steps  # which brings the reader, and with it pandas

    return steps.scene(visit)


def lost_table_scene(visit: Visit, asked: str) -> Scene:
    if host.current.has_reader:
        return bringing.lost_table_scene(visit, asked)
    return without_reader.lost_table_scene(visit, asked)
