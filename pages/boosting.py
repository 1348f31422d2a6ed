from forest_walk.server.component import play

play("boosting")
