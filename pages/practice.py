"""Questions made from live forests."""

from forest_walk.player.component import play
from forest_walk.scenes.practice.page import practice_scene

play("practice", practice_scene)
