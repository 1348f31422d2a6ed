"""/practice: a new question of the kinds that search longest for a suitable forest."""

from experiments import Control

CONTROLS = [
    Control("practice?data=olympic&seed={seed}&kind=gini", "kind", kind)
    for kind in ("trace", "error")
]
