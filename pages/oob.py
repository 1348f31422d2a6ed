"""How a forest tests itself."""

from forest_walk.player.component import play
from forest_walk.scenes.oob import oob_scene

play("oob", oob_scene)
