"""Your own table."""

from forest_walk.player.component import play
from forest_walk.scenes.data.page import data_scene

play("data", data_scene)
