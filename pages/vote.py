"""How many trees give one answer."""

from forest_walk.player.component import play
from forest_walk.scenes.vote import vote_scene

play("vote", vote_scene)
