"""How trees cut the plane into regions."""

from forest_walk.player.component import play
from forest_walk.scenes.plane.page import plane_scene

play("plane", plane_scene)
