"""How a forest predicts a number."""

from forest_walk.player.component import play
from forest_walk.scenes.regression.page import regression_scene

play("regression", regression_scene)
