"""What one tree does well, and badly."""

from forest_walk.player.component import play
from forest_walk.scenes.tree.page import tree_scene

play("tree", tree_scene)
