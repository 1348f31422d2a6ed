"""How a node chooses its question."""

from forest_walk.player.component import play
from forest_walk.scenes.split.page import split_scene

play("split", split_scene)
