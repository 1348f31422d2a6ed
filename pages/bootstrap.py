"""How each tree gets its own sample."""

from forest_walk.player.component import play
from forest_walk.scenes.bootstrap import bootstrap_scene

play("bootstrap", bootstrap_scene)
