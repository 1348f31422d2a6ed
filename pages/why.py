"""Why a crowd of trees beats one."""

from forest_walk.player.component import play
from forest_walk.scenes.why.page import why_scene

play("why", why_scene)
