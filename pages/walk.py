"""The walk: a forest grows, one decision at a time."""

from forest_walk.player.component import play
from forest_walk.scenes.walk.page import walk_scene

play("", walk_scene)
