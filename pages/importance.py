"""Which features matter."""

from forest_walk.player.component import play
from forest_walk.scenes.importance.page import importance_scene

play("importance", importance_scene)
